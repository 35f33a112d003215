/* Keeping one node of a singleton class for each value.
 *
 * `_interned_` decides which nodes are the same, by a structural key that is dear to
 * make. A shortcut finds a node again when it is given the very objects that it holds,
 * such as its defaults, or equal text and integers.
 */

#include "singletons.h"

#include "fill.h"

static inline bool
compares_by_value(PyObject *value)
{
    return PyUnicode_CheckExact(value) || PyLong_CheckExact(value);
}

/* A tuple of each value that counts, or else of its address. */
static PyObject *
shortcut_key(const Route *counted, PyObject *const *values, bool *is_text)
{
    PyObject *key = PyTuple_New(counted->count);
    *is_text = true;
    for (Py_ssize_t i = 0; key != NULL && i < counted->count; i++) {
        PyObject *value = values[counted->fields[i]->index];
        PyObject *item =
            compares_by_value(value) ? Py_NewRef(value) : PyLong_FromVoidPtr(value);
        if (item == NULL) {
            Py_DECREF(key);
            return NULL;
        }
        PyTuple_SET_ITEM(key, i, item);
        *is_text &= PyUnicode_CheckExact(value);
    }
    return key;
}

/* Whether the node holds these values beyond doubt. An extern may have changed since.
 */
static bool
holds_values(PyObject *node, Table *table, PyObject *const *values)
{
    if (!Py_IS_TYPE(node, table->type) || table->compared.holds_externs) {
        return false;
    }
    for (Py_ssize_t i = 0; i < table->compared.count; i++) {
        const Field *field = table->compared.fields[i];
        PyObject *held = *field_slot(node, field), *value = values[field->index];
        bool is_same = held == value
                           ? is_acyclic(value, TRACKING_DEPTH)
                           : held != NULL && compares_by_value(value) &&
                                 Py_IS_TYPE(held, Py_TYPE(value)) &&
                                 PyObject_RichCompareBool(held, value, Py_EQ) == 1;
        if (!is_same) {
            return false;
        }
    }
    return true;
}

/* As in `_allocate.py`. `key` is NULL unless every value that counts is text. */
static PyObject *
find_or_add(Table *table, Allocation *allocation, PyObject *const *values,
            PyObject *key)
{
    static PyObject *singleton_key;
    if (key == NULL &&
        runtime_import(&singleton_key, "_engines.keys", "singleton_key") == NULL) {
        return NULL;
    }
    PyObject *node = fill_node(table, allocation, values);
    if (node == NULL) {
        return NULL;
    }
    key = key == NULL ? PyObject_CallOneArg(singleton_key, node) : Py_NewRef(key);
    PyObject *kept =
        key == NULL ? NULL
                    : Py_XNewRef(PyDict_SetDefault(allocation->interned, key, node));
    Py_XDECREF(key);
    Py_DECREF(node);
    return kept;
}

PyObject *
intern_node(Table *table, Allocation *allocation, PyObject *const *values)
{
    bool is_text;
    PyObject *key = shortcut_key(&table->compared, values, &is_text);
    if (key == NULL) {
        return NULL;
    }
    PyObject *node = Py_XNewRef(PyDict_GetItemWithError(
        is_text ? allocation->interned : allocation->shortcuts, key));
    if (node != NULL && !is_text && !holds_values(node, table, values)) {
        Py_CLEAR(node);
    }
    if (node == NULL && !PyErr_Occurred()) {
        node = find_or_add(table, allocation, values, is_text ? key : NULL);
        if (node != NULL && !is_text && holds_values(node, table, values) &&
            PyDict_SetItem(allocation->shortcuts, key, node) < 0) {
            Py_CLEAR(node);
        }
    }
    Py_DECREF(key);
    return node;
}
