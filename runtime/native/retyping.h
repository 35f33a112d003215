/* Putting loaded values in the lists that a field stores: `_core/retyping.py`, in C. */

#ifndef STUBGEN_RETYPING_H
#define STUBGEN_RETYPING_H

#include "field_tests.h"

/* What a value that fails the test becomes, if other containers are all that it needs.
 * Otherwise NULL, with no error set unless there was one. `made` is `Shared.made`, and
 * the caller keeps `value` alive for as long as that is used. */
PyObject *retype(Test *test, PyObject *value, PyObject *made);

#endif
