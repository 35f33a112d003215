/* The slow path of `tracking.h`. */

#include "tracking.h"

#include "lists.h"
#include "sets.h"

static bool
items_are_acyclic(PyObject *list, int depth)
{
    for (Py_ssize_t i = 0; i < list_size(list); i++) {
        if (!is_acyclic(list_items(list)[i], depth)) {
            return false;
        }
    }
    return true;
}

static bool
entries_are_acyclic(PyObject *map, int depth)
{
    PyObject *dict = *(PyObject **)((char *)map + runtime.frozen_map_offset);
    if (dict == NULL || !PyDict_CheckExact(dict)) {
        return false;
    }
    Py_ssize_t position = 0;
    PyObject *key, *value;
    while (PyDict_Next(dict, &position, &key, &value)) {
        if (!is_acyclic(key, depth) || !is_acyclic(value, depth)) {
            return false;
        }
    }
    return true;
}

bool
other_is_acyclic(PyObject *value, int depth)
{
    bool is_list = is_list_value(value);
    if (is_list || is_frozen_map(value)) {
        if (!PyObject_GC_IsTracked(value)) {
            return true;
        }
        if (depth == 0 || !(is_list ? items_are_acyclic(value, depth - 1)
                                    : entries_are_acyclic(value, depth - 1))) {
            return false;
        }
        PyObject_GC_UnTrack(value);
        return true;
    }
    if (Py_IS_TYPE(value, runtime.dtype) || is_flags(value)) {
        return true;
    }
    /* The members of enums and singletons live as long as their tables, so they are
     * never garbage. */
    Table *table = table_if_made(Py_TYPE(value));
    return table != NULL && (table->is_enum || table->shape == SHAPE_SINGLETON ||
                             (table_is_node(table) && !PyObject_GC_IsTracked(value)));
}
