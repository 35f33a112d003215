/* The two classes of list: a tuple, and the `FrozenList` of `_core/frozen.py`.
 *
 * A `FrozenList` refuses every change, but `list.append(items, x)` and `heapq` go round
 * that. So after any call into Python, read its size again before one of its items.
 */

#ifndef STUBGEN_LISTS_H
#define STUBGEN_LISTS_H

#include "core.h"

static inline bool
is_frozen_list(PyObject *value)
{
    return Py_IS_TYPE(value, runtime.frozen_list);
}

static inline bool
is_list_value(PyObject *value)
{
    return PyTuple_CheckExact(value) || is_frozen_list(value);
}

static inline Py_ssize_t
list_size(PyObject *list)
{
    return Py_SIZE(list);
}

/* Borrowed, until Python next runs. It takes Python's own lists too. */
static inline PyObject **
list_items(PyObject *list)
{
    return PyTuple_CheckExact(list) ? ((PyTupleObject *)list)->ob_item
                                    : ((PyListObject *)list)->ob_item;
}

PyObject *frozen_list_new(Py_ssize_t count);

/* A list of `type`, whose `count` items the caller sets before Python next runs. */
static inline PyObject *
list_new(PyTypeObject *type, Py_ssize_t count)
{
    return type == runtime.frozen_list ? frozen_list_new(count) : PyTuple_New(count);
}

/* A list of `type` with `count` borrowed items, which Python cannot reach to change. */
static inline PyObject *
list_from(PyTypeObject *type, PyObject *const *items, Py_ssize_t count)
{
    PyObject *list = list_new(type, count);
    if (list != NULL) {
        PyObject **slots = list_items(list);
        for (Py_ssize_t i = 0; i < count; i++) {
            slots[i] = Py_NewRef(items[i]);
        }
    }
    return list;
}

/* The items of a tuple, a list or a `FrozenList`, in a list of `type`. */
PyObject *list_as(PyTypeObject *type, PyObject *source);

#endif
