/* The memo of a deep copy, which maps the `id` of each value to its copy.
 *
 * Filling that dict costs as much as copying. When `copy.deepcopy` made it for this one
 * call, nobody else can read it, so the entries wait here until Python code is given
 * it.
 */

#ifndef STUBGEN_COPY_MEMO_H
#define STUBGEN_COPY_MEMO_H

#include "stack.h"
#include "wordmap.h"

typedef struct {
    PyObject *dict;
    bool is_ours;     /* It came empty, and no Python code has been given it since. */
    bool is_deferred; /* Its entries are in `waiting`. */
    Stack waiting;
    WordMap shared; /* Those of `waiting` that may be asked for, by address. */
} CopyMemo;

/* `dict` is the argument of a `__deepcopy__` in C. */
int memo_init(CopyMemo *memo, PyObject *dict);

void memo_free(CopyMemo *memo);

/* The dict, complete, to give to Python code. Borrowed. */
PyObject *memo_share(CopyMemo *memo);

/* Whether a value that the caller owns one reference to can have been met before. */
static inline bool
memo_may_know(const CopyMemo *memo, PyObject *value)
{
    return !memo->is_ours || Py_REFCNT(value) > 2;
}

/* A new reference to the copy of `value`, or NULL, with an error or without. */
PyObject *memo_find(CopyMemo *memo, PyObject *value);

/* Record `copy`, which it steals, unless `value` has one. A new reference to the one
 * that it has now, or NULL with an error. */
PyObject *memo_add(CopyMemo *memo, PyObject *value, PyObject *copy);

#endif
