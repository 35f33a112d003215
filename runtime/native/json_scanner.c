/* Reading JSON's scalars. */

#include "json_scanner.h"

#define MOST_DIGITS 18 /* What a `long long` always holds. */

static bool
skip_digits(Cursor *at)
{
    const char *start = *at;
    while (is_digit(**at)) {
        ++*at;
    }
    return *at > start;
}

static PyObject *
scan_number(Cursor *at)
{
    const char *start = *at;
    const char *digits = *at += *start == '-';
    if (!skip_digits(at) || (*digits == '0' && *at > digits + 1)) {
        return NULL;
    }
    const char *whole = *at;
    if (**at == '.') {
        ++*at;
        if (!skip_digits(at)) {
            return NULL;
        }
    }
    if (**at == 'e' || **at == 'E') {
        ++*at;
        *at += **at == '+' || **at == '-';
        if (!skip_digits(at)) {
            return NULL;
        }
    }
    if (*at > whole) {
        char *end;
        double number = PyOS_string_to_double(start, &end, NULL);
        return number == -1.0 && PyErr_Occurred() ? NULL : PyFloat_FromDouble(number);
    }
    if (whole - digits > MOST_DIGITS) {
        return NULL;
    }
    long long number = 0;
    for (const char *digit = digits; digit < whole; digit++) {
        number = number * 10 + (*digit - '0');
    }
    return PyLong_FromLongLong(*start == '-' ? -number : number);
}

static PyObject *
scan_word(Cursor *at, const char *word, PyObject *value)
{
    size_t size = strlen(word);
    if (strncmp(*at, word, size) != 0) {
        return NULL;
    }
    *at += size;
    return Py_NewRef(value);
}

PyObject *
scan_scalar(Cursor *at)
{
    Span content;
    skip_space(at);
    switch (**at) {
    case '"':
        return scan_string(at, &content)
                   ? PyUnicode_DecodeASCII(content.start, (Py_ssize_t)content.size,
                                           NULL)
                   : NULL;
    case 't':
        return scan_word(at, "true", Py_True);
    case 'f':
        return scan_word(at, "false", Py_False);
    case 'n':
        return scan_word(at, "null", Py_None);
    default:
        return scan_number(at);
    }
}
