/* Making nodes. Engines make them only through these, which keep singletons single and
 * spare the cycle collector.
 *
 * `values` has one borrowed item for each of `table->fields`, and the caller keeps them
 * alive. Each function returns a new reference, or NULL with an error. Python may run.
 */

#ifndef STUBGEN_ALLOCATE_H
#define STUBGEN_ALLOCATE_H

#include "table.h"

/* As `_unchecked_`: for values that the fields are known to admit. */
PyObject *node_unchecked(Table *table, PyObject *const *values);

/* As `_new_`. A value of `UNSET` takes the default, and those of derived fields are not
 * read. With `custom_new`, the result may be any object. */
PyObject *node_new(Table *table, PyObject *const *values);

/* As `_replace_`: coercion, `derive` and `check`. A value of NULL or `UNSET` keeps that
 * of `node`, which is of the table's class. Those of derived fields are not read. */
PyObject *node_replace(Table *table, PyObject *node, PyObject *const *values);

#endif
