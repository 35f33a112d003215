/* Copy the `Test` and `Demands` of `_core/field_tests.py` into C structs. */

#include "field_test_reader.h"

#include "attributes.h"

PyObject *mixed_metaclass;

void
demands_free(Demands *demands)
{
    for (Py_ssize_t i = 0; i < demands->count; i++) {
        Py_XDECREF(demands->fields[i].name);
        test_free(demands->fields[i].test);
    }
    test_free(demands->of);
    PyMem_Free(demands);
}

void
test_free(Test *test)
{
    if (test == NULL) {
        return;
    }
    for (Py_ssize_t i = 0; i < test->count; i++) {
        test_free(test->parts[i]);
    }
    if (test->demands != NULL) {
        demands_free(test->demands);
    }
    Py_XDECREF(test->known);
    Py_XDECREF(test->cls);
    Py_DECREF(test->source);
    PyMem_Free(test);
}

/* Whether the test has just the operands that its op is known to take. */
static bool
is_well_formed(const Test *test)
{
    switch (test->op) {
    case OP_EXACT:
        return PyType_Check(test->cls);
    case OP_INSTANCE:
        return true;
    case OP_LIST:
        return (test->cls == Py_None || test->cls == (PyObject *)runtime.frozen_list) &&
               test->count == 1;
    case OP_SET:
    case OP_DICT:
        return test->cls == Py_None && test->count == (test->op == OP_SET ? 1 : 2);
    default:
        return test->cls == Py_None;
    }
}

Test *
test_new(PyObject *source)
{
    static const char *const names[] = {"exact", "instance", "either", "list",
                                        "tuple", "dict",     "dtype",  "frozen",
                                        "view",  "equals",   "set",    NULL};
    int op;
    PyObject *parts;
    if (runtime_import(&mixed_metaclass, "_mixins", "Mixed") == NULL ||
        read_choice(source, "op", names, &op) < 0 ||
        read_tuple(source, "parts", &parts) < 0) {
        return NULL;
    }
    Py_ssize_t count = PyTuple_GET_SIZE(parts);
    Test *test = PyMem_Calloc(1, sizeof(Test) + (size_t)count * sizeof(Test *));
    if (test == NULL) {
        Py_DECREF(parts);
        PyErr_NoMemory();
        return NULL;
    }
    test->op = op < 0 ? OP_PYTHON : (Op)op;
    test->source = Py_NewRef(source);
    test->count = count;
    int status = read_object(source, "cls", &test->cls);
    for (Py_ssize_t i = 0; i < count && status == 0; i++) {
        test->parts[i] = test_new(PyTuple_GET_ITEM(parts, i));
        status = test->parts[i] == NULL ? -1 : 0;
    }
    Py_DECREF(parts);
    if (status < 0) {
        test_free(test);
        return NULL;
    }
    if (!is_well_formed(test)) {
        test->op = OP_PYTHON;
    }
    return test;
}

Test *
read_test(PyObject *owner, const char *name)
{
    PyObject *source;
    if (read_object(owner, name, &source) < 0) {
        return NULL;
    }
    Test *test = test_new(source);
    Py_DECREF(source);
    return test;
}

static int
read_demand(PyObject *pair, PyObject *cls, Demand *demand)
{
    PyObject *name, *source;
    if (!PyArg_Parse(pair, "(UO)", &name, &source)) {
        return -1;
    }
    demand->name = Py_NewRef(name);
    demand->offset = -1;
    if (PyType_Check(cls) && is_subtype((PyTypeObject *)cls, runtime.node)) {
        demand->offset = slot_offset((PyTypeObject *)cls, name);
        if (demand->offset < 0) {
            return -1;
        }
    }
    demand->test = test_new(source);
    return demand->test == NULL ? -1 : 0;
}

Demands *
demands_new(PyObject *source)
{
    bool is_recursive;
    PyObject *fields;
    if (read_flag(source, "recursive", &is_recursive) < 0 ||
        read_tuple(source, "fields", &fields) < 0) {
        return NULL;
    }
    Py_ssize_t count = is_recursive ? 0 : PyTuple_GET_SIZE(fields);
    Demands *demands =
        PyMem_Calloc(1, sizeof(Demands) + (size_t)count * sizeof(Demand));
    if (demands == NULL) {
        Py_DECREF(fields);
        PyErr_NoMemory();
        return NULL;
    }
    demands->count = count;
    int status = 0;
    if (!is_recursive && (demands->of = read_test(source, "of")) == NULL) {
        status = -1;
    }
    for (Py_ssize_t i = 0; i < count && status == 0; i++) {
        status = read_demand(PyTuple_GET_ITEM(fields, i), demands->of->cls,
                             &demands->fields[i]);
    }
    Py_DECREF(fields);
    if (status < 0) {
        demands_free(demands);
        return NULL;
    }
    return demands;
}
