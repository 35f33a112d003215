/* Reading the plain data that the Python runtime describes itself with. */

#ifndef STUBGEN_ATTRIBUTES_H
#define STUBGEN_ATTRIBUTES_H

#include "core.h"

/* Each reads the attribute `name` into `result`, and returns -1 on an error. */

/* A new reference. */
int read_object(PyObject *object, const char *name, PyObject **result);

/* A new reference to a tuple of its items. */
int read_tuple(PyObject *object, const char *name, PyObject **result);

int read_flag(PyObject *object, const char *name, bool *result);

int read_size(PyObject *object, const char *name, Py_ssize_t *result);

/* Its position among `choices`, which end with NULL. It is -1 for any other value. */
int read_choice(PyObject *object, const char *name, const char *const *choices,
                int *result);

#endif
