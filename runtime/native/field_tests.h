/* What a field may hold: `_core/field_tests.py`, in C. */

#ifndef STUBGEN_FIELD_TESTS_H
#define STUBGEN_FIELD_TESTS_H

#include "table.h"

/* Whether the field may hold `value` exactly as it is: 1, 0, or -1 with an error.
 * Python may run. */
int field_admits(Field *field, PyObject *value);

/* Whether its type is a list or a tuple. Ask only after `field_admits` has answered. */
bool field_stores_tuples(const Field *field);

#endif
