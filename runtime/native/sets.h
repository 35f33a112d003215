/* What a `set[T]` field holds: `_core/sets.py`, in C. */

#ifndef STUBGEN_SETS_H
#define STUBGEN_SETS_H

#include "table.h"

/* The next item of a `frozenset`, borrowed, or NULL after the last. `*position` starts
 * at 0. */
static inline PyObject *
set_next(PyObject *set, Py_ssize_t *position)
{
    PySetObject *self = (PySetObject *)set;
    while (*position <= self->mask) {
        setentry *entry = &self->table[(*position)++];
        /* What was removed on the way to building it has a hash of -1. */
        if (entry->key != NULL && entry->hash != -1) {
            return entry->key;
        }
    }
    return NULL;
}

/* Whether `is_flags` is sure to say so, which makes it a leaf. It may say no of an enum
 * that has no table yet. No Python runs. */
static inline bool
is_flags(PyObject *value)
{
    if (!PyFrozenSet_CheckExact(value)) {
        return false;
    }
    Py_ssize_t position = 0;
    for (PyObject *item; (item = set_next(value, &position)) != NULL;) {
        Table *table = is_plain_scalar(item) ? NULL : table_if_made(Py_TYPE(item));
        if (PyFloat_CheckExact(item)
                ? isnan(PyFloat_AS_DOUBLE(item))
                : !is_plain_scalar(item) && !(table && table->is_enum)) {
            return false;
        }
    }
    return true;
}

/* Whether it has an item that `==` could take for one of another type or sign. */
static inline bool
has_numbers(PyObject *set)
{
    Py_ssize_t position = 0;
    for (PyObject *item; (item = set_next(set, &position)) != NULL;) {
        if (PyLong_Check(item) || PyFloat_Check(item)) {
            return true;
        }
    }
    return false;
}

#endif
