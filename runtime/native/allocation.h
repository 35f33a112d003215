/* What the allocators need to know about a class, beyond its table. */

#ifndef STUBGEN_ALLOCATION_H
#define STUBGEN_ALLOCATION_H

#include "table.h"

typedef struct {
    PyObject *function;
    bool is_lazy;      /* It is still a `LazyHook`. */
    Py_ssize_t result; /* The field that it derives, or -1 for a check. */
    Py_ssize_t count;
    Py_ssize_t *arguments; /* Indices of fields. */
} Hook;

typedef struct Allocation {
    Py_ssize_t given_count; /* The fields that are not derived. */
    Py_ssize_t hook_count;
    Hook *hooks;          /* In the order in which they run. */
    Hook custom_new;      /* Its function is NULL if there is none. */
    PyObject *names;      /* Of every field, as a tuple. */
    PyObject *interned;   /* The dict of a singleton's nodes. */
    PyObject *shortcuts;  /* A dict that finds some of those nodes sooner. */
    bool has_only_fields; /* Its nodes have no `__dict__` and no other slot. */
    /* For each field, the list that holds its shared default once that is known. It is
     * NULL if the field has no default. */
    PyObject *defaults[];
} Allocation;

Allocation *allocation_make(Table *table);

/* NULL with an error. Python runs on first use. */
static inline Allocation *
allocation_of(Table *table)
{
    return LIKELY(table->allocation != NULL) ? table->allocation
                                             : allocation_make(table);
}

/* A new reference to the function to call. */
PyObject *hook_function(Hook *hook);

#endif
