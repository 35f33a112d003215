/* Which values the cycle collector need never look at.
 *
 * A node is immutable, so one that holds only such values can be in no cycle either.
 * Leaving it untracked keeps a large program from slowing every collection.
 */

#ifndef STUBGEN_TRACKING_H
#define STUBGEN_TRACKING_H

#include "table.h"

/* How many containers deep to look. Whatever lies deeper stays tracked. */
#define TRACKING_DEPTH 3

bool other_is_acyclic(PyObject *value, int depth);

/* Whether `value` can never be part of a cycle of garbage. A list or a map of which
 * that is true is untracked on the way. No Python runs. */
static inline bool
is_acyclic(PyObject *value, int depth)
{
    PyTypeObject *type = Py_TYPE(value);
    if (!PyType_IS_GC(type)) {
        return true;
    }
    TableCacheEntry *entry = table_cache_entry(type);
    if (entry->type == type && table_is_node(entry->table) &&
        !PyObject_GC_IsTracked(value)) {
        return true;
    }
    return other_is_acyclic(value, depth);
}

#endif
