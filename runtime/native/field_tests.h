/* What a field may hold: `_core/field_tests.py`, in C. */

#ifndef STUBGEN_FIELD_TESTS_H
#define STUBGEN_FIELD_TESTS_H

#include "table.h"

/* In the order of `names`, in `test_new` of field_test_reader.c. */
typedef enum {
    OP_EXACT,
    OP_INSTANCE,
    OP_EITHER,
    OP_LIST,
    OP_TUPLE,
    OP_DICT,
    OP_DTYPE,
    OP_FROZEN,
    OP_VIEW,
    OP_EQUALS,
    OP_SET,
    OP_PYTHON,
} Op;

typedef struct Demands Demands;

struct Test {
    Op op;
    PyObject *source; /* The Python `Test`. */
    PyObject *cls;
    PyObject *known;  /* The last dtype that passed, or the value that a view pins. */
    Demands *demands; /* Read on first use, since a view may name itself. */
    Py_ssize_t count;
    Test *parts[];
};

/* Whether the field may hold `value` exactly as it is: 1, 0, or -1 with an error.
 * Python may run. */
int field_admits(Field *field, PyObject *value);

/* The same for one test. A field has its `test` once `field_admits` has answered. */
int test_admits(Test *test, PyObject *value);

/* The class in which a list or a tuple is stored, or NULL for any other test. */
static inline PyTypeObject *
test_list_class(const Test *test)
{
    if (test->op != OP_LIST && test->op != OP_TUPLE) {
        return NULL;
    }
    return test->cls == Py_None ? &PyTuple_Type : (PyTypeObject *)test->cls;
}

#endif
