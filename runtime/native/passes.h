/* The loop under `structural_map`, `rewrite` and the classes of passes.
 *
 * `_engines/rewrite.py` is the specification. Python says, in a `Row`, how each class
 * of value comes apart and which handlers it has. C reads and rebuilds the usual nodes,
 * lists and maps itself, and calls the row's own functions for anything else, so a run
 * never has to start again.
 *
 *   pass_rows.c     Rows: finding one, reading children by it, and rebuilding
 *   pass_handlers.c Choosing and calling a handler
 *   pass_loop.c     The loop
 *   pass_steps.c    One descent from a root: its start, its end and its generator
 *   pass_frames.c   The frames as Python sees them, for cursors and messages
 *   pass_run.c      The state that the descents of one run share
 *   passes.c        The ways in from Python
 */

#ifndef STUBGEN_PASSES_H
#define STUBGEN_PASSES_H

#include "stack.h"
#include "table.h"
#include "wordmap.h"

/* What the loop needs of the Python runtime, each under its name there. */
typedef struct {
    PyObject *Any, *CALL, *Done, *Inside, *Pending, *SKIP, *Splice, *Stopped;
    PyObject *UNRESOLVED, *as_root, *conclude, *culprit, *form_of, *mask;
    PyObject *record_failure, *replacement;
    Py_ssize_t done_offset; /* Of `Done.result`. It is 0 until all are loaded. */
} PassSeam;

extern PassSeam pass_seam;

int pass_seam_load(void);

/* Positions of handlers that are no index. */
#define BY_VIEW (-1)
#define NO_HANDLER (-2)

typedef enum {
    LAYOUT_UNKNOWN = -1,
    LAYOUT_FIELDS,
    LAYOUT_ITEMS,
    LAYOUT_ENTRIES,
} RowLayout;

/* A Python `Row`, compiled for one class. */
typedef struct {
    PyObject_VAR_HEAD
    PyObject *source;
    PyObject *form;
    Table *table; /* With `LAYOUT_FIELDS`. */
    RowLayout layout;
    Py_ssize_t enter;
    Py_ssize_t leave;
    bool remembers;
    bool is_unique;
    bool always_builds;
    bool builds_plainly;
    bool is_idle; /* It is that of a node with no children and no handlers. */
    Field *fields[];
} PassRow;

typedef struct Steps Steps;

typedef struct {
    PyObject_HEAD
    PyObject *table;
    PyObject *compiled; /* The table's dict from a class to its row, or to `None`. */
    PyObject *enters;   /* These two are tuples, or NULL if there are none. */
    PyObject *leaves;
    PyObject *on_repeat;
    PyObject *failure;
    Steps *active; /* The innermost descent that has started and not ended. */
    bool every;
    bool keeps_results;
    /* Nothing leads back into the program: no handler can descend, and no result is
     * taken apart. A value that only its parent holds is then met only once. */
    bool is_one_way;
    unsigned steps;
    /* Each maps an object to an object, and owns both. */
    WordMap rows; /* The part of `compiled` that it has needed. */
    WordMap memo;
    WordMap rebuilt;
    WordMap results;
} Run;

/* A child, which is NULL if hidden, and its result, which is NULL if it is the child.
 */
typedef struct {
    PyObject *child;
    PyObject *result;
} ChildSlot;

/* A value in progress. Its children are the slots from `first` up to the next frame's.
 */
typedef struct {
    PyObject *original; /* Borrowed from its slot in the frame above. */
    PyObject *value;
    PassRow *row;     /* NULL until it is known, and once the value is replaced. */
    PyObject *mirror; /* The frame as Python sees it, once that has been asked for. */
    Py_ssize_t first;
    Py_ssize_t next;
    bool remembers;
    bool is_inside; /* It stands for an `Inside`, so it has no handlers. */
    bool has_changes;
    bool has_entered; /* One of its children has had a frame. */
    bool children_are_inside;
    bool is_sole;        /* Only its parent holds it, in a run that is one way. */
    bool holds_children; /* C has read them, and the value has a reference to each. */
} PassFrame;

typedef enum {
    STEPS_FRESH,
    STEPS_RUNNING,
    STEPS_ENTERING, /* These two wait for an async handler. */
    STEPS_LEAVING,
    STEPS_ENDED,
} StepsState;

/* One call of `Run.steps`. The first frame stands for no value, and holds the root. */
struct Steps {
    PyObject_HEAD
    Run *run;
    Steps *outer;
    PyObject *root;
    PyObject *frozen;
    PyObject *expect;
    PyObject *form;
    PyObject *argument; /* That of the handler or the builder that is running. */
    PyObject *pending;
    PyObject *blame;
    PyObject *caller; /* The mirror of the frame above, once that has been asked for. */
    StepsState state;
    bool handles_root;
    Stack frames;
    Stack slots;
};

extern PyTypeObject PassRowType, RunType, StepsType;

static inline PassFrame *
top_frame(Steps *steps)
{
    return STACK_TOP(&steps->frames, PassFrame);
}

static inline ChildSlot *
slot_at(Steps *steps, Py_ssize_t index)
{
    return &STACK_ITEMS(&steps->slots, ChildSlot)[index];
}

static inline Py_ssize_t
slot_count(Steps *steps)
{
    return STACK_COUNT(&steps->slots, ChildSlot);
}

/* Give the top frame one more child, which may be NULL. */
static inline int
push_slot(Steps *steps, PyObject *child)
{
    ChildSlot *slot = STACK_PUSH(&steps->slots, ChildSlot);
    if (slot == NULL) {
        return -1;
    }
    *slot = (ChildSlot){Py_XNewRef(child), NULL};
    return 0;
}

static inline bool
is_node_value(PyObject *value)
{
    TableCacheEntry *entry = table_cache_entry(Py_TYPE(value));
    return entry->type == Py_TYPE(value) ? table_is_node(entry->table)
                                         : PyObject_TypeCheck(value, runtime.node);
}

static inline bool
is_exactly(PyObject *value, PyObject *class)
{
    return Py_IS_TYPE(value, (PyTypeObject *)class);
}

/* pass_run.c */

/* It holds no handlers yet. */
int run_prepare(Run *run, PyObject *table, bool every);

/* Map `key` to `value`, in one of the maps of a run. */
int remember(WordMap *map, PyObject *key, PyObject *value);

void forget(WordMap *map, PyObject *key);

/* Borrowed, or NULL. */
static inline PyObject *
recall(const WordMap *map, PyObject *key)
{
    Word *value = wordmap_find_address(map, key);
    return value == NULL ? NULL : (PyObject *)*value;
}

/* pass_rows.c */

int row_look_up(Run *run, PyTypeObject *type, PyObject **row);

/* Set `row` to that of a class, to `None` if its values are left alone, or to NULL if
 * they must be resolved. Borrowed. */
static inline int
row_of(Run *run, PyTypeObject *type, PyObject **row)
{
    *row = recall(&run->rows, (PyObject *)type);
    return LIKELY(*row != NULL) ? 0 : row_look_up(run, type, row);
}

/* Give the top frame its row by `Table.resolve`, and the value that it stands for. */
int row_resolve(Steps *steps);

/* Push the children of the top frame. */
int row_read(Steps *steps);

int push_slots(Steps *steps, PyObject *children);

/* The value of the top frame over its changed children. */
PyObject *row_build(Steps *steps);

/* pass_handlers.c */

/* The outcome of the handler at a row's `position`, as `_engines/rewrite.py` lists
 * them. */
PyObject *call_handler(Steps *steps, bool is_enter, Py_ssize_t position,
                       PyObject *value);

/* pass_loop.c */

/* Push a frame for the child in the last slot that the top frame has taken. */
PassFrame *push_frame(Steps *steps, PyObject *original);

void pop_frame(Steps *steps);

/* Go on, with `outcome` for the handler that was awaited, if one was. Returns 0 when
 * the root is done, 1 when `steps->pending` is to be awaited, and -1 on an error. */
int loop_advance(Steps *steps, PyObject *outcome, bool is_entering);

/* pass_steps.c */

/* It is untracked. One that ends within a single call can be in no cycle of garbage,
 * and the collector would spend long on its stacks. */
Steps *steps_new(Run *run, PyObject *root, bool handles_root, PyObject *expect);

/* The result of a whole descent. Each async handler is run in a loop of its own. */
PyObject *steps_complete(Run *run, PyObject *root, bool handles_root, PyObject *expect);

/* Borrowed. */
PyObject *steps_blame(Steps *steps);

/* pass_frames.c. Each gives a `Frame`, or `None`. */

PyObject *mirror_top(Steps *steps);
PyObject *mirror_call(Steps *steps);

#endif
