/* Reading the common tokens of JSON from ASCII text.
 *
 * It takes only what `json.loads` takes, and gives the same values. It declines the
 * rest, valid or not, such as a string with an escape. The text is that of a `str`, so
 * a NUL ends it, and no token holds one: that is the only check of bounds.
 */

#ifndef STUBGEN_JSON_SCANNER_H
#define STUBGEN_JSON_SCANNER_H

#include "core.h"

typedef const char *Cursor;

typedef struct {
    const char *start;
    size_t size;
} Span;

static inline void
skip_space(Cursor *at)
{
    while (UNLIKELY(**at <= ' ') &&
           (**at == ' ' || **at == '\n' || **at == '\t' || **at == '\r')) {
        ++*at;
    }
}

/* Each of these skips white space, and then tells whether it read what it names. */

static inline bool
scan_mark(Cursor *at, char mark)
{
    skip_space(at);
    if (**at != mark) {
        return false;
    }
    ++*at;
    return true;
}

static inline bool
is_unescaped(char character)
{
    return character >= ' ' && character != '"' && character != '\\';
}

static inline bool
scan_string(Cursor *at, Span *content)
{
    if (!scan_mark(at, '"')) {
        return false;
    }
    const char *end = *at;
    while (is_unescaped(*end)) {
        end++;
    }
    *content = (Span){*at, (size_t)(end - *at)};
    *at = end + (*end == '"');
    return *end == '"';
}

static inline bool
span_equals(Span span, const char *text, size_t size)
{
    return span.size == size && memcmp(span.start, text, size) == 0;
}

/* The name of an object's member, and its colon. */
static inline bool
scan_name(Cursor *at, const char *name, size_t size)
{
    Span found;
    return scan_string(at, &found) && span_equals(found, name, size) &&
           scan_mark(at, ':');
}

static inline bool
is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* An integer from 0 to `limit` - 1. A fraction after it is left for the next read to
 * decline. */
static inline bool
scan_index(Cursor *at, Py_ssize_t limit, Py_ssize_t *index)
{
    skip_space(at);
    const char *start = *at;
    uint64_t number = 0;
    while (is_digit(**at) && number < (uint64_t)limit) {
        number = number * 10 + (uint64_t)(*(*at)++ - '0');
    }
    *index = (Py_ssize_t)number;
    return *at > start && number < (uint64_t)limit &&
           (*start != '0' || *at == start + 1);
}

/* A number, a string, `true`, `false` or `null`, as a new reference. It is NULL, with
 * no error set, if it declines. */
PyObject *scan_scalar(Cursor *at);

#endif
