/* The array that JSON stores for a set. */

#include "json_sets.h"

#include "field_tests.h"
#include "sets.h"

/* Whether its items are scalars of one class, which `in_order` sorts by value alone. */
static bool
is_uniform(PyObject *set)
{
    Py_ssize_t position = 0;
    PyObject *first = set_next(set, &position);
    for (PyObject *item = first; item != NULL; item = set_next(set, &position)) {
        if (!is_plain_scalar(item) || !Py_IS_TYPE(item, Py_TYPE(first))) {
            return false;
        }
    }
    return true;
}

static PyObject *
sort_in_python(PyObject *set, PyObject *orders)
{
    static PyObject *in_order;
    if (runtime_import(&in_order, "_core.sets", "in_order") == NULL) {
        return NULL;
    }
    if (has_numbers(set)) { /* An equal set may have other items. */
        return PyObject_CallOneArg(in_order, set);
    }
    PyObject *items = Py_XNewRef(PyDict_GetItemWithError(orders, set));
    if (items == NULL && !PyErr_Occurred()) {
        items = PyObject_CallOneArg(in_order, set);
        if (items != NULL && PyDict_SetItem(orders, set, items) < 0) {
            Py_CLEAR(items);
        }
    }
    return items;
}

PyObject *
set_as_array(Field *field, PyObject *set, PyObject *orders)
{
    int verdict = field_admits(field, set);
    if (verdict <= 0) {
        return verdict < 0 ? NULL : Py_NewRef(set);
    }
    bool sorts_here = is_uniform(set);
    PyObject *source = sorts_here ? Py_NewRef(set) : sort_in_python(set, orders);
    /* Each holder's array is an entry of its own, so what is kept is copied. */
    PyObject *items = source == NULL ? NULL : PySequence_List(source);
    PyObject *array = items == NULL || (sorts_here && PyList_Sort(items) < 0)
                          ? NULL
                          : PyList_AsTuple(items);
    Py_XDECREF(items);
    Py_XDECREF(source);
    return array;
}
