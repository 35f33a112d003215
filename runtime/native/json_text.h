/* Writing JSON's scalars, as Python's `json` does, at the end of a `Stack` of ASCII. */

#ifndef STUBGEN_JSON_TEXT_H
#define STUBGEN_JSON_TEXT_H

#include "stack.h"

static inline int
write_bytes(Stack *text, const char *bytes, size_t size)
{
    char *end = stack_extend(text, size);
    if (end == NULL) {
        return -1;
    }
    memcpy(end, bytes, size);
    return 0;
}

#define WRITE_LITERAL(text, literal) \
    write_bytes((text), "" literal, sizeof(literal) - 1)

/* Copy a `str` that is already JSON. It is an error unless that is ASCII. */
int write_ascii(Stack *text, PyObject *string);

int write_integer(Stack *text, long long number);

/* Write `None`, a `bool`, a `float`, a `str`, or an `int` of under 64 bits, and return
 * 1. For any other value, write nothing and return 0. */
int write_scalar(Stack *text, PyObject *value);

/* What lies after the first `start` bytes, as a `str`. */
PyObject *text_since(const Stack *text, size_t start);

#endif
