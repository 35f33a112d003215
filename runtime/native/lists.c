/* Making a `FrozenList` with no call into Python. */

#include "lists.h"

/* An empty one that is not the shared one. It may start a collection. */
static inline PyListObject *
blank(void)
{
    return (PyListObject *)runtime.frozen_list->tp_alloc(runtime.frozen_list, 0);
}

/* Give it `count` items, all NULL. It steals `list`, which may be NULL. */
static inline PyObject *
with_room(PyListObject *list, Py_ssize_t count)
{
    if (list == NULL) {
        return NULL;
    }
    if (count == 0) {
        Py_DECREF(list);
        return Py_NewRef(runtime.empty_list);
    }
    if ((list->ob_item = PyMem_Calloc((size_t)count, sizeof(PyObject *))) == NULL) {
        Py_DECREF(list);
        return PyErr_NoMemory();
    }
    list->allocated = count;
    Py_SET_SIZE(list, count);
    return (PyObject *)list;
}

PyObject *
frozen_list_new(Py_ssize_t count)
{
    return count == 0 ? Py_NewRef(runtime.empty_list) : with_room(blank(), count);
}

PyObject *
list_as(PyTypeObject *type, PyObject *source)
{
    if (type != runtime.frozen_list) {
        return PyTuple_CheckExact(source) ? Py_NewRef(source) : PyList_AsTuple(source);
    }
    /* A collection may change the source, so its size is read after the allocation. */
    PyListObject *empty = blank();
    Py_ssize_t count = list_size(source);
    PyObject *list = with_room(empty, count);
    for (Py_ssize_t i = 0; list != NULL && i < count; i++) {
        PyList_SET_ITEM(list, i, Py_NewRef(list_items(source)[i]));
    }
    return list;
}
