/* How the entries of a node class are written: `_Layout` of `_storage/json_writer.py`.
 */

#ifndef STUBGEN_JSON_LAYOUT_H
#define STUBGEN_JSON_LAYOUT_H

#include "table.h"

typedef struct JsonLayout {
    struct JsonLayout *in_full; /* The class's layout when it has no payload. */
    PyObject *pieces;  /* The text before each stored field, and after the last. */
    PyObject *split;   /* NULL unless Python must mark dtypes, or sets in containers. */
    PyObject *omitted; /* NULL unless a payload leaves some fields to the reader. */
    Py_ssize_t part_count; /* The stored fields that are not inline. */
    Py_ssize_t count;
    Field *stored[];
} JsonLayout;

/* NULL with an error. Python runs on first use. */
JsonLayout *json_layout(Table *table, bool in_full);

#endif
