/* What a field may hold: `_core/field_tests.py`, in C.
 *
 * Tests nest as deep as a schema's types do, so they recurse. Only a recursive view
 * goes as deep as a program, and Python tests those on a stack of its own.
 */

#include "field_tests.h"

#include "attributes.h"
#include "field_test_reader.h"
#include "lists.h"
#include "sets.h"

static inline int test_passes(Test *test, PyObject *value);

/* Steals `result`, which may be NULL. */
static int
truth_of(PyObject *result)
{
    int truth = result == NULL ? -1 : PyObject_IsTrue(result);
    Py_XDECREF(result);
    return truth;
}

static int
ask_python(Test *test, PyObject *value)
{
    static PyObject *passes;
    if (runtime_import(&passes, "_core.field_tests", "passes") == NULL) {
        return -1;
    }
    return truth_of(PyObject_CallFunctionObjArgs(passes, test->source, value, NULL));
}

/* Whether `isinstance` asks only for its descendants, as `_mixins.Mixed` does too. */
static inline bool
is_plain_class(PyObject *cls)
{
    return PyType_CheckExact(cls) || (PyObject *)Py_TYPE(cls) == mixed_metaclass;
}

static inline int
is_instance(PyObject *value, PyObject *cls)
{
    if (LIKELY(is_plain_class(cls))) {
        if (is_subtype(Py_TYPE(value), (PyTypeObject *)cls)) {
            return 1;
        }
        /* Any other object may claim a `__class__`, as a mock does. */
        if (is_plain_scalar(value) || is_node_object(value)) {
            return 0;
        }
    }
    return PyObject_IsInstance(value, cls);
}

static int
meets_demands(Test *test, PyObject *node)
{
    if (UNLIKELY(test->demands == NULL)) {
        PyObject *source = PyObject_CallMethod(test->source, "function", NULL);
        Demands *made = source == NULL ? NULL : demands_new(source);
        Py_XDECREF(source);
        if (made == NULL) {
            return -1;
        }
        if (test->demands == NULL) {
            test->demands = made;
        }
        else {
            demands_free(made);
        }
    }
    Demands *demands = test->demands;
    if (demands->of == NULL) {
        return ask_python(test, node);
    }
    int verdict = test_passes(demands->of, node);
    for (Py_ssize_t i = 0; i < demands->count && verdict > 0; i++) {
        Demand *demand = &demands->fields[i];
        PyObject *held = NULL;
        if (demand->offset >= 0 &&
            is_subtype(Py_TYPE(node), (PyTypeObject *)demands->of->cls)) {
            held = Py_XNewRef(*(PyObject **)((char *)node + demand->offset));
        }
        if (held == NULL && (held = PyObject_GetAttr(node, demand->name)) == NULL) {
            return -1;
        }
        verdict = test_passes(demand->test, held);
        Py_DECREF(held);
    }
    return verdict;
}

static int
is_pinned_value(Test *test, PyObject *value)
{
    if (test->known == NULL) {
        PyObject *pinned = PyObject_CallMethod(test->source, "function", NULL);
        if (pinned == NULL) {
            return -1;
        }
        if (test->known == NULL) {
            test->known = Py_NewRef(pinned);
        }
        Py_DECREF(pinned);
    }
    PyObject *pinned = test->known;
    if (is_plain_scalar(pinned) && !PyFloat_CheckExact(pinned)) {
        return Py_IS_TYPE(value, Py_TYPE(pinned))
                   ? PyObject_RichCompareBool(value, pinned, Py_EQ)
                   : 0;
    }
    Table *table = table_if_made(Py_TYPE(pinned));
    return table != NULL && table->is_enum ? value == pinned : ask_python(test, value);
}

static int
names_dtype(Test *test, PyObject *value)
{
    if (value == test->known) {
        return 1;
    }
    if (!PyUnicode_CheckExact(value)) {
        return 0;
    }
    static PyObject *is_dtype;
    if (runtime_import(&is_dtype, "_core.dtype", "is_dtype") == NULL) {
        return -1;
    }
    int verdict = truth_of(PyObject_CallOneArg(is_dtype, value));
    if (verdict > 0) {
        Py_XSETREF(test->known, Py_NewRef(value));
    }
    return verdict;
}

static int
is_frozen(Test *test, PyObject *value)
{
    bool is_tuple = PyTuple_CheckExact(value);
    for (Py_ssize_t i = 0; i < (is_tuple ? PyTuple_GET_SIZE(value) : 1); i++) {
        PyObject *item = is_tuple ? PyTuple_GET_ITEM(value, i) : value;
        if (!is_plain_scalar(item) && !is_node_object(item)) {
            return ask_python(test, value);
        }
    }
    return 1;
}

/* Whether each key passes, if `side` is 0, or each value, if it is 1. */
static int
side_passes(Test *test, PyObject *dict, int side)
{
    int verdict = 1;
    Py_ssize_t position = 0;
    PyObject *entry[2];
    while (verdict > 0 && PyDict_Next(dict, &position, &entry[0], &entry[1])) {
        Py_INCREF(entry[side]);
        verdict = test_passes(test->parts[side], entry[side]);
        Py_DECREF(entry[side]);
    }
    return verdict;
}

static int
map_passes(Test *test, PyObject *map)
{
    PyObject *dict = Py_XNewRef(frozen_map_dict(map));
    if (dict == NULL) {
        return -1;
    }
    int verdict = side_passes(test, dict, 0);
    if (verdict > 0) {
        verdict = side_passes(test, dict, 1);
    }
    Py_DECREF(dict);
    return verdict;
}

static int
items_pass(Test *test, PyObject *value)
{
    bool is_list = test->op == OP_LIST;
    int verdict = Py_IS_TYPE(value, test_list_class(test)) &&
                  (is_list || list_size(value) == test->count);
    for (Py_ssize_t i = 0; verdict > 0 && i < list_size(value); i++) {
        PyObject *item = Py_NewRef(list_items(value)[i]);
        verdict = test_passes(test->parts[is_list ? 0 : i], item);
        Py_DECREF(item);
    }
    return verdict;
}

static int
set_passes(Test *test, PyObject *set)
{
    if (!is_flags(set)) {
        return ask_python(test, set);
    }
    int verdict = 1;
    Py_ssize_t position = 0;
    for (PyObject *item; verdict > 0 && (item = set_next(set, &position)) != NULL;) {
        verdict = test_passes(test->parts[0], item);
    }
    return verdict;
}

static Py_NO_INLINE int
compound_passes(Test *test, PyObject *value)
{
    int verdict = 0;
    switch (test->op) {
    case OP_EITHER:
        for (Py_ssize_t i = 0; verdict == 0 && i < test->count; i++) {
            verdict = test_passes(test->parts[i], value);
        }
        return verdict;
    case OP_LIST:
    case OP_TUPLE:
        return items_pass(test, value);
    case OP_DICT:
        return is_frozen_map(value) ? map_passes(test, value) : 0;
    case OP_SET:
        return PyFrozenSet_CheckExact(value) ? set_passes(test, value) : 0;
    case OP_DTYPE:
        return names_dtype(test, value);
    case OP_FROZEN:
        return is_frozen(test, value);
    case OP_VIEW:
        return meets_demands(test, value);
    case OP_EQUALS:
        return is_pinned_value(test, value);
    default:
        return ask_python(test, value);
    }
}

static inline int
test_passes(Test *test, PyObject *value)
{
    if (test->op == OP_INSTANCE) {
        return is_instance(value, test->cls);
    }
    if (test->op == OP_EXACT) {
        return (PyObject *)Py_TYPE(value) == test->cls;
    }
    return compound_passes(test, value);
}

/* Give each enum that a field names its table, so that `table_if_made` knows it. */
static int
make_enum_tables(const Test *test)
{
    if (test->op == OP_EXACT && table_for((PyTypeObject *)test->cls) == NULL) {
        return -1;
    }
    for (Py_ssize_t i = 0; i < test->count; i++) {
        if (make_enum_tables(test->parts[i]) < 0) {
            return -1;
        }
    }
    return 0;
}

static Py_NO_INLINE int
make_field_test(Field *field)
{
    PyObject *form;
    if (read_object(field->info, "_form", &form) < 0) {
        return -1;
    }
    Test *test = read_test(form, "test");
    Py_DECREF(form);
    if (test == NULL || make_enum_tables(test) < 0) {
        test_free(test);
        return -1;
    }
    if (field->test == NULL) {
        field->test = test;
    }
    else {
        test_free(test);
    }
    return 0;
}

int
field_admits(Field *field, PyObject *value)
{
    if (UNLIKELY(field->test == NULL) && make_field_test(field) < 0) {
        return -1;
    }
    return test_passes(field->test, value);
}

int
test_admits(Test *test, PyObject *value)
{
    return test_passes(test, value);
}

static void
release_test(PyObject *capsule)
{
    test_free(PyCapsule_GetPointer(capsule, NULL));
}

static PyObject *
apply_test(PyObject *capsule, PyObject *value)
{
    int verdict = test_passes(PyCapsule_GetPointer(capsule, NULL), value);
    return verdict < 0 ? NULL : PyBool_FromLong(verdict);
}

static PyObject *
predicate(PyObject *Py_UNUSED(module), PyObject *source)
{
    static PyMethodDef definition = {"passes", apply_test, METH_O, NULL};
    Test *test = test_new(source);
    PyObject *capsule = test == NULL ? NULL : PyCapsule_New(test, NULL, release_test);
    if (capsule == NULL) {
        test_free(test);
        return NULL;
    }
    PyObject *function = PyCFunction_New(&definition, capsule);
    Py_DECREF(capsule);
    return function;
}

int
field_tests_exec(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"predicate", predicate, METH_O, NULL},
        {NULL, NULL, 0, NULL},
    };
    return PyModule_AddFunctions(module, functions);
}
