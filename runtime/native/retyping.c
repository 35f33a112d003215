/* Give a loaded array the class that its field stores: `_core/retyping.py`, in C.
 *
 * It recurses only as deep as the field's type does.
 */

#include "retyping.h"

#include "lists.h"
#include "tracking.h"

static PyObject *
fitted(Test *test, PyObject *value, PyObject *made)
{
    int verdict = test_admits(test, value);
    return verdict > 0   ? Py_NewRef(value)
           : verdict < 0 ? NULL
                         : retype(test, value, made);
}

static PyObject *
retype_items(Test *test, PyObject *tuple, PyObject *made)
{
    bool is_list = test->op == OP_LIST;
    Py_ssize_t count = PyTuple_GET_SIZE(tuple);
    if (!is_list && count != test->count) {
        return NULL;
    }
    /* It is nobody else's, so Python cannot change it while its items are tested. */
    PyObject *list = list_new(test_list_class(test), count);
    for (Py_ssize_t i = 0; list != NULL && i < count; i++) {
        PyObject *item =
            fitted(test->parts[is_list ? 0 : i], PyTuple_GET_ITEM(tuple, i), made);
        if ((list_items(list)[i] = item) == NULL) {
            Py_CLEAR(list);
        }
    }
    return list;
}

/* The lists in keys are tuples already. */
static PyObject *
retype_entries(Test *test, PyObject *map, PyObject *made)
{
    PyObject *old = frozen_map_dict(map);
    PyObject *dict = old == NULL ? NULL : PyDict_Copy(old);
    Py_ssize_t position = 0;
    PyObject *key, *value;
    while (dict != NULL && PyDict_Next(dict, &position, &key, &value)) {
        PyObject *item = test_admits(test->parts[0], key) > 0
                             ? fitted(test->parts[1], value, made)
                             : NULL;
        if (item == NULL || PyDict_SetItem(dict, key, item) < 0) {
            Py_CLEAR(dict);
        }
        Py_XDECREF(item);
    }
    return frozen_map_adopt(dict);
}

/* It declines if an item is repeated. Python goes through a dict too, which decides the
 * order in which the set gives its items. */
static PyObject *
retype_as_set(Test *test, PyObject *tuple)
{
    PyObject *items = PyDict_New();
    for (Py_ssize_t i = 0; items != NULL && i < PyTuple_GET_SIZE(tuple); i++) {
        PyObject *item = PyTuple_GET_ITEM(tuple, i);
        if (test_admits(test->parts[0], item) <= 0 ||
            PyDict_SetItem(items, item, Py_None) < 0 || PyDict_GET_SIZE(items) <= i) {
            Py_CLEAR(items);
        }
    }
    PyObject *set = items == NULL ? NULL : PyFrozenSet_New(items);
    Py_XDECREF(items);
    if (set != NULL && test_admits(test, set) <= 0) {
        Py_CLEAR(set);
    }
    return set;
}

PyObject *
retype(Test *test, PyObject *value, PyObject *made)
{
    PyObject *new = NULL;
    if (test->op == OP_EITHER) {
        for (Py_ssize_t i = 0; new == NULL && i < test->count && !PyErr_Occurred();
             i++) {
            new = retype(test->parts[i], value, made);
        }
        return new;
    }
    if (test->op == OP_SET) {
        return PyTuple_CheckExact(value) ? retype_as_set(test, value) : NULL;
    }
    bool is_map = test->op == OP_DICT && is_frozen_map(value);
    if (!is_map && !(test_list_class(test) != NULL && PyTuple_CheckExact(value))) {
        return NULL;
    }
    PyObject *key = PyLong_FromVoidPtr(value);
    PyObject *known =
        key == NULL ? NULL : Py_XNewRef(PyDict_GetItemWithError(made, key));
    if (known != NULL && test_admits(test, known) > 0) {
        new = Py_NewRef(known);
    }
    else if (!PyErr_Occurred()) {
        /* It lives to the end of the load, and would slow each collection till then. */
        (void)is_acyclic(value, TRACKING_DEPTH);
        new = (is_map ? retype_entries : retype_items)(test, value, made);
        if (new != NULL && PyDict_SetItem(made, key, new) < 0) {
            Py_CLEAR(new);
        }
    }
    Py_XDECREF(known);
    Py_XDECREF(key);
    return new;
}
