/* Keeping one node of a singleton class for each value. */

#ifndef STUBGEN_SINGLETONS_H
#define STUBGEN_SINGLETONS_H

#include "allocation.h"

/* The one node that has these borrowed values, made now if there is none. */
PyObject *intern_node(Table *table, Allocation *allocation, PyObject *const *values);

#endif
