/* Writing JSON's scalars, as Python's `json` does. */

#include "json_text.h"

#include "stack.h"

int
text_grow(Text *text, size_t more)
{
    Py_ssize_t capacity = grown_capacity(text->size, more);
    if (capacity < 0) {
        return -1;
    }
    capacity = Py_MAX(capacity, 400);
    if (text->string == NULL ? (text->string = PyUnicode_New(capacity, 127)) == NULL
                             : PyUnicode_Resize(&text->string, capacity) < 0) {
        return -1;
    }
    text->bytes = PyUnicode_DATA(text->string);
    text->capacity = (size_t)capacity;
    return 0;
}

int
write_ascii(Text *text, PyObject *string)
{
    if (!PyUnicode_Check(string) || !PyUnicode_IS_ASCII(string)) {
        PyErr_SetString(PyExc_TypeError, "expected ASCII text");
        return -1;
    }
    size_t size = (size_t)PyUnicode_GET_LENGTH(string);
    return write_bytes(text, PyUnicode_DATA(string), size);
}

int
write_integer(Text *text, long long number)
{
    unsigned long long rest = (unsigned long long)number;
    if (number < 0) {
        rest = 0 - rest;
    }
    size_t size = 1 + (number < 0);
    /* No `long long` is as large as the last power of ten that fits. */
    for (unsigned long long power = 10; power <= rest; power *= 10) {
        size++;
    }
    char *start = text_extend(text, size);
    if (start == NULL) {
        return -1;
    }
    *start = '-';
    do {
        start[--size] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    return 0;
}

static int
write_float(Text *text, double number)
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
write_code_unit(Text *text, Py_UCS4 unit)
{
    char escape[6] = {'\\', 'u'};
    for (int i = 0; i < 4; i++) {
        escape[2 + i] = "0123456789abcdef"[unit >> (12 - 4 * i) & 15];
    }
    return write_bytes(text, escape, sizeof(escape));
}

static int
write_escape(Text *text, Py_UCS4 character)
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
write_string(Text *text, PyObject *string)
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
write_scalar(Text *text, PyObject *value)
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
text_since(const Text *text, size_t start)
{
    PyObject *string = PyUnicode_New((Py_ssize_t)(text->size - start), 127);
    if (string != NULL) {
        memcpy(PyUnicode_DATA(string), text->bytes + start, text->size - start);
    }
    return string;
}

PyObject *
text_enclose(Text *text, PyObject *head, PyObject *tail)
{
    /* Writing the head at the end checks it, and makes room for it. */
    size_t size = text->size;
    if (write_ascii(text, head) < 0) {
        return NULL;
    }
    size_t head_size = text->size - size;
    memmove(text->bytes + head_size, text->bytes, size);
    memcpy(text->bytes, PyUnicode_DATA(head), head_size);
    if (write_ascii(text, tail) < 0 ||
        PyUnicode_Resize(&text->string, (Py_ssize_t)text->size) < 0) {
        return NULL;
    }
    PyObject *string = text->string;
    *text = (Text){0};
    return string;
}
