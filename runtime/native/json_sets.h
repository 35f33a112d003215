/* The array that JSON stores for a set. */

#ifndef STUBGEN_JSON_SETS_H
#define STUBGEN_JSON_SETS_H

#include "table.h"

/* A new tuple of the items of a `frozenset`, as `in_order` of `_core/sets.py` gives. If
 * the field does not admit it, the set itself. `orders` is a dict, in which it keeps
 * what Python has sorted. */
PyObject *set_as_array(Field *field, PyObject *set, PyObject *orders);

#endif
