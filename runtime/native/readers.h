/* What the scope functions share: the class `Reader` of `_engines/variables.py`.
 *
 * Each is given its Python engine, and leaves in that object's attributes what the
 * engine's own `run` would have.
 */

#ifndef STUBGEN_READERS_H
#define STUBGEN_READERS_H

#include "scoped.h"

typedef struct Reader Reader;

/* An engine's own state begins with this. */
struct Reader {
    PyObject *engine;
    /* From a variable that has had a global definition to its result, and the serial
     * number of that region. */
    WordMap defined;
    int (*use_free)(Run *, PyObject *a, Result combined, Result *result);
};

/* Whether an unbound variable is being defined here; or -1. */
int reader_is_global_definition(Run *run, PyObject *a);

/* Hooks for an `Engine`. */
int reader_next_entry(Run *run, Frame *frame, Child *child);
int reader_unbound(Run *run, PyObject *a, PyObject *b, Result combined, Result *result);

/* Whether `value` has no parts, as `parts.is_leaf` says; or -1. */
int value_is_leaf(PyObject *value);

/* The result for `root`, with `None` for none. It is `NotImplemented` if Python must do
 * the work. `intercept` is only for a root that is a variable or no node. After an
 * exception, the engine's `trace` has the path. */
PyObject *reader_run(const Engine *hooks, Reader *self, PyObject *root);

#endif
