/* Writing JSON's scalars, as Python's `json` does. */

#include "json_text.h"

int
write_ascii(Stack *text, PyObject *string)
{
    if (!PyUnicode_Check(string) || !PyUnicode_IS_ASCII(string)) {
        PyErr_SetString(PyExc_TypeError, "expected ASCII text");
        return -1;
    }
    size_t size = (size_t)PyUnicode_GET_LENGTH(string);
    return write_bytes(text, PyUnicode_DATA(string), size);
}

int
write_integer(Stack *text, long long number)
{
    char digits[24];
    char *end = digits + sizeof(digits), *start = end;
    unsigned long long rest = (unsigned long long)number;
    if (number < 0) {
        rest = 0 - rest;
    }
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        *--start = '-';
    }
    return write_bytes(text, start, (size_t)(end - start));
}

static int
write_float(Stack *text, double number)
{
    if (isnan(number)) {
        return WRITE_LITERAL(text, "NaN");
    }
    if (isinf(number)) {
        return number > 0 ? WRITE_LITERAL(text, "Infinity")
                          : WRITE_LITERAL(text, "-Infinity");
    }
    char *digits = PyOS_double_to_string(number, 'r', 0, Py_DTSF_ADD_DOT_0, NULL);
    if (digits == NULL) {
        return -1;
    }
    int status = write_bytes(text, digits, strlen(digits));
    PyMem_Free(digits);
    return status;
}

static int
write_code_unit(Stack *text, Py_UCS4 unit)
{
    char escape[6] = {'\\', 'u'};
    for (int i = 0; i < 4; i++) {
        escape[2 + i] = "0123456789abcdef"[unit >> (12 - 4 * i) & 15];
    }
    return write_bytes(text, escape, sizeof(escape));
}

static int
write_escape(Stack *text, Py_UCS4 character)
{
    static const char named[] = "\"\\\b\f\n\r\t", names[] = "\"\\bfnrt";
    for (size_t i = 0; i < sizeof(named) - 1; i++) {
        if (character == (Py_UCS4)named[i]) {
            char escape[2] = {'\\', names[i]};
            return write_bytes(text, escape, sizeof(escape));
        }
    }
    if (character < 0x10000) {
        return write_code_unit(text, character);
    }
    return write_code_unit(text, Py_UNICODE_HIGH_SURROGATE(character)) < 0
               ? -1
               : write_code_unit(text, Py_UNICODE_LOW_SURROGATE(character));
}

static int
write_string(Stack *text, PyObject *string)
{
#if PY_VERSION_HEX < 0x030C0000
    if (PyUnicode_READY(string) < 0) {
        return -1;
    }
#endif
    int kind = PyUnicode_KIND(string);
    const void *data = PyUnicode_DATA(string);
    int status = WRITE_LITERAL(text, "\"");
    for (Py_ssize_t i = 0; i < PyUnicode_GET_LENGTH(string) && status == 0; i++) {
        Py_UCS4 character = PyUnicode_READ(kind, data, i);
        char byte = (char)character;
        bool is_plain =
            character >= ' ' && character <= '~' && byte != '"' && byte != '\\';
        status = is_plain ? write_bytes(text, &byte, 1) : write_escape(text, character);
    }
    return status < 0 ? -1 : WRITE_LITERAL(text, "\"");
}

int
write_scalar(Stack *text, PyObject *value)
{
    int status;
    if (PyLong_CheckExact(value)) {
        int overflow;
        long long number = PyLong_AsLongLongAndOverflow(value, &overflow);
        if (overflow) {
            return 0;
        }
        status = write_integer(text, number);
    }
    else if (PyUnicode_CheckExact(value)) {
        status = write_string(text, value);
    }
    else if (PyFloat_CheckExact(value)) {
        status = write_float(text, PyFloat_AS_DOUBLE(value));
    }
    else if (PyBool_Check(value)) {
        status = value == Py_True ? WRITE_LITERAL(text, "true")
                                  : WRITE_LITERAL(text, "false");
    }
    else if (value == Py_None) {
        status = WRITE_LITERAL(text, "null");
    }
    else {
        return 0;
    }
    return status < 0 ? -1 : 1;
}

PyObject *
text_since(const Stack *text, size_t start)
{
    PyObject *string = PyUnicode_New((Py_ssize_t)(text->size - start), 127);
    if (string != NULL) {
        memcpy(PyUnicode_DATA(string), text->items + start, text->size - start);
    }
    return string;
}
