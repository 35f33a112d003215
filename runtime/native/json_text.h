/* Writing JSON's scalars, as Python's `json` does, at the end of a growing `str`. */

#ifndef STUBGEN_JSON_TEXT_H
#define STUBGEN_JSON_TEXT_H

#include "core.h"

/* ASCII, written straight into the `str` that will be the result. It starts zeroed. */
typedef struct {
    PyObject *string; /* Owned. Only its first `size` characters are set. */
    char *bytes;
    size_t size, capacity;
} Text;

int text_grow(Text *text, size_t more);

/* Room for `size` more bytes, uninitialised; NULL with `MemoryError`. */
static inline char *
text_extend(Text *text, size_t size)
{
    if (UNLIKELY(size >= text->capacity - text->size) && text_grow(text, size) < 0) {
        return NULL;
    }
    text->size += size;
    return text->bytes + text->size - size;
}

static inline int
write_bytes(Text *text, const char *bytes, size_t size)
{
    char *end = text_extend(text, size);
    if (end == NULL) {
        return -1;
    }
    memcpy(end, bytes, size);
    return 0;
}

#define WRITE_LITERAL(text, literal) \
    write_bytes((text), "" literal, sizeof(literal) - 1)

/* Copy a `str` that is already JSON. It is an error unless that is ASCII. */
int write_ascii(Text *text, PyObject *string);

int write_integer(Text *text, long long number);

/* Write `None`, a `bool`, a `float`, a `str`, or an `int` of under 64 bits, and return
 * 1. For any other value, write nothing and return 0. */
int write_scalar(Text *text, PyObject *value);

/* What lies after the first `start` bytes, as a `str`. */
PyObject *text_since(const Text *text, size_t start);

/* All that was written, between two pieces of JSON. The text is then empty. */
PyObject *text_enclose(Text *text, PyObject *head, PyObject *tail);

#endif
