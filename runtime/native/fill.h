/* The last step of every allocator: put borrowed values in a fresh node. */

#ifndef STUBGEN_FILL_H
#define STUBGEN_FILL_H

#include "allocation.h"
#include "tracking.h"

static inline PyObject *
fill_node(Table *table, Allocation *allocation, PyObject *const *values)
{
    PyTypeObject *type = table->type;
    bool is_untracked = allocation->has_only_fields;
    PyObject *node =
        LIKELY(is_untracked)
            ? PyObject_GC_New(PyObject, type)
            : PyObject_CallMethod((PyObject *)&PyBaseObject_Type, "__new__", "O", type);
    if (node == NULL) {
        return NULL;
    }
    if (LIKELY(is_untracked)) {
        memset(node + 1, 0, (size_t)type->tp_basicsize - sizeof(PyObject));
    }
    bool can_be_in_cycle = false;
    for (Py_ssize_t i = 0; i < table->field_count; i++) {
        const Field *field = &table->fields[i];
        *field_slot(node, field) = Py_NewRef(values[i]);
        if (field->role != ROLE_LEAF && !can_be_in_cycle) {
            can_be_in_cycle = !is_acyclic(values[i], TRACKING_DEPTH);
        }
    }
    if (is_untracked && can_be_in_cycle) {
        PyObject_GC_Track(node);
    }
    return node;
}

#endif
