/* Copy the `Test` and `Demands` of `_core/field_tests.py` into C structs. */

#ifndef STUBGEN_FIELD_TEST_READER_H
#define STUBGEN_FIELD_TEST_READER_H

#include "field_tests.h"

typedef struct {
    PyObject *name;
    Py_ssize_t offset; /* -1 unless it is a slot. */
    Test *test;
} Demand;

struct Demands {
    Test *of; /* NULL for a recursive view. */
    Py_ssize_t count;
    Demand fields[];
};

/* `_mixins.Mixed`, which is imported when the first test is read. */
extern PyObject *mixed_metaclass;

/* Each of these returns NULL with an error set if it fails. */
Test *test_new(PyObject *source);
Test *read_test(PyObject *owner, const char *name);
Demands *demands_new(PyObject *source);

/* `test` may be NULL. */
void test_free(Test *test);
void demands_free(Demands *demands);

#endif
