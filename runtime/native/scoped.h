/* The traversal that knows where each variable is visible: `_engines/loop.py` and
 * `scoped.py`, in C. docs/architecture.md explains the design and its words.
 *
 * Where Python has a task, this has a `Frame`. Where Python has a subclass, this has an
 * `Engine`. Unless a comment says otherwise, a function returns 0, or -1 to end the
 * run: with an exception, or with `Run.stop` set.
 *
 * One thing is new. A value that only its parent holds is met once for each time that
 * the parent is, so the memo passes it by unless a shared value is being worked out.
 */

#ifndef STUBGEN_SCOPED_H
#define STUBGEN_SCOPED_H

#include "lists.h"
#include "scopes.h"
#include "sets.h"
#include "stages.h"

typedef struct Run Run;

/* The list or field that takes what a value exports. `group` is 0 if there is none. */
typedef struct {
    Index group;
    Index hoisted;
} Holder;

typedef struct {
    Word mode; /* 0 outside any `def` field. */
    PyObject *owner;
    const Stage *stage;
    Index group, hoisted;
    Index serial;
    bool is_pattern, is_global;
} Region;

typedef enum {
    /* These go through the children of a value. */
    FRAME_PLAIN,
    FRAME_STAGED,
    FRAME_LIST,
    FRAME_MAP,
    FRAME_CONTAINER,
    /* These wait for the one result of the frame above them. */
    FRAME_REMEMBER,
    FRAME_DEFINITION,
    FRAME_UNBOUND,
    FRAME_FIRST_USE,
    FRAME_FIRST_SITE,
    FRAME_ENGINE,
} FrameKind;

typedef struct {
    PyObject *a, *b;   /* Owned. */
    PyObject *xs, *ys; /* Owned, or NULL: children that are not read from slots. */
    Table *table;
    Py_ssize_t next; /* How many children have been begun. */
    uint8_t kind;
    bool is_waiting;  /* A child has been begun, and its result has not come. */
    bool has_changed; /* A result is another object than its child. */
    bool has_region;  /* It has pushed one. */
    bool assumes;
    Holder holder;
    Index mark;
    union {
        struct {
            Index base, groups, hoisted;
        } node;
        struct {
            Index defined, shown, hoisted;
        } list;
        struct {
            Index outermost, generation, effects;
        } memo;
        Index binder;
        Py_ssize_t base; /* For a map: where its results begin. */
    };
} Frame;

typedef struct {
    PyObject *a, *b; /* Borrowed. */
    Holder holder;
} Child;

/* The hooks of `Scoped`. A result that a hook is given is borrowed, and one that it
 * gives is new. Those marked "optional" may be NULL. */
typedef struct {
    bool has_two_sides, compares, builds;
    bool uses_are_alike; /* See `_UseCounter.use_of`. */
    bool has_results;
    bool owns_results; /* They are objects. */

    /* Only for an engine that compares. For the others, a leaf is inert. */
    int (*leaf)(Run *, PyObject *a, PyObject *b, Result *result);
    /* Optional if there are no results. One that builds is asked only if a child has
     * changed, and only one that hashes is sure to be asked if all are inert. */
    int (*combine)(Run *, const Frame *, Result *results, Py_ssize_t count,
                   Result *result);
    /* Gives the next child of a map and returns 1, or returns 0 after the last. It
     * keeps its state in the frame's `xs`, `ys`, `next` and `mark`. */
    int (*next_entry)(Run *, Frame *, Child *child);
    int (*unbound)(Run *, PyObject *a, PyObject *b, Result combined, Result *result);
    /* Optional: by default, the result is `combined`. */
    int (*define)(Run *, PyObject *a, Result combined, Result *result);
    /* Optional: by default, it is that of the definition. */
    int (*use)(Run *, Index binder, Result *result);
    int (*defined_at)(Run *, PyObject *a, bool shadows);              /* Optional. */
    int (*meet)(Run *, PyObject *a, PyObject *b, const Table *table); /* Optional. */
    /* Optional: sees each node first, if `Run.intercepts` is set. It returns 1 if it
     * has given the result. If it pushes a FRAME_ENGINE, then `after` sees the result.
     */
    int (*intercept)(Run *, PyObject *a, Table *table, Holder holder, Result *result);
    int (*after)(Run *, const Frame *, Result result);
} Engine;

typedef enum {
    STOP_NOT,
    STOP_DIFFER,
    STOP_ASK_PYTHON
} Stop;

#define NO_LEVEL UINT32_MAX
#define RECENT_COUNT 16

struct Run {
    const Engine *engine;
    void *state;       /* The engine's own. */
    PyObject *visible; /* Borrowed, or NULL. */
    bool intercepts;
    Stop stop;
    unsigned steps;

    Stack frames, results;
    Scopes scopes;
    Region region;
    Stack regions; /* Those further out. */
    Index region_count, hoist_count;
    WordMap globals; /* From a variable to a bit for each side. */
    WordMap
        waiting; /* From a variable and a list to its next `scope: all` definition. */
    WordMap barren;
    Stack held; /* Objects whose addresses are keys. */

    WordMap met, memo;
    Py_ssize_t open_shared; /* How many of the frames are for shared values. */
    Index generation, outermost;
    Index unrepeatable; /* Raised by a result that must not be reused. */
    bool assumes;
    /* Closed results that were recalled lately, as types are. The memo holds them. */
    PyObject *recent[2][RECENT_COUNT];
    Result recent_results[RECENT_COUNT];
};

static inline size_t
recent_place(const PyObject *a)
{
    return (size_t)(((uint64_t)(Word)a * 0x9E3779B97F4A7C15u) >> 32) % RECENT_COUNT;
}

/* scoped.c */

Run *run_new(const Engine *engine, void *state, PyObject *visible);
void run_free(Run *run);

/* After an exception, put the path at which it was raised at the start of `trace`. */
void run_trace(Run *run, PyObject *trace);

/* The step that a frame is taking, as `paths.py` has it. */
PyObject *frame_step(Run *run, const Frame *frame);

/* Deliver the result for two values, or push the frames that will. */
int run_visit(Run *run, PyObject *a, PyObject *b, Holder holder, bool is_shared);

/* Begin on the children of a node or a container. */
int run_open(Run *run, PyObject *a, PyObject *b, Table *table, Holder holder);

/* scoped_loop.c */

int run_values(Run *run, PyObject *a, PyObject *b, Result *result);

/* Hand the top frame the result of its child `a`. It steals the result. */
int run_deliver(Run *run, PyObject *a, Result result);

/* scoped_fields.c */

int region_push(Run *run, Region region);
void region_pop(Run *run);
int open_staged(Run *run, Frame *frame);
int open_list(Run *run, Frame *frame);

/* Each gives the next child and returns 1, or returns 0 after the last. */
int next_stage(Run *run, Frame *frame, Child *child);
int next_item(Run *run, Frame *frame, Child *child);

/* scoped_variables.c */

/* Returns 1 if the variable is a lexical definition or a use of one, and so is dealt
 * with; 0 if it is unbound. */
int visit_variable(Run *run, PyObject *a, PyObject *b, Table *table);
int open_unbound(Run *run, PyObject *a, PyObject *b, Table *table);
int finish_variable(Run *run, const Frame *frame, Result combined, Result *result);
int run_use(Run *run, Index binder, Result *result);

/* As `Scoped.binder_of`. */
int run_binder_of(Run *run, PyObject *variable, int side, Index *binder);
int run_assume_unbound(Run *run, PyObject *variable, Index by);

/* Whether it has a global definition, or the caller says that it is visible; or -1. */
int run_is_known(Run *run, PyObject *variable, int side);

/* scoped_memo.c */

/* Returns 1 if it has delivered a remembered result. It may push a FRAME_REMEMBER. */
int memo_consult(Run *run, PyObject *a, PyObject *b, Table *table, Holder holder,
                 bool is_shared);
int memo_keep(Run *run, const Frame *frame, Result result);

/* hoisting.c */

/* Bring into scope what `a` and `b` define with `scope: all`, and add it to `group`,
 * which may be 0. Each is a list, or a node that is a list of one. */
int hoist(Run *run, PyObject *a, PyObject *b, Index group, Index *hoisted);

static inline Frame *
run_push(Run *run, FrameKind kind, PyObject *a, PyObject *b, Table *table)
{
    /* GCC clears a compound literal of this size by a slow string instruction. */
    static const Frame blank;
    Frame *frame = STACK_PUSH(&run->frames, Frame);
    if (LIKELY(frame != NULL)) {
        *frame = blank;
        frame->a = Py_NewRef(a);
        frame->b = Py_NewRef(b);
        frame->table = table;
        frame->kind = kind;
    }
    return frame;
}

static inline void
frame_release(const Frame *frame)
{
    Py_DECREF(frame->a);
    Py_DECREF(frame->b);
    Py_XDECREF(frame->xs);
    Py_XDECREF(frame->ys);
}

/* Start a new generation, in which no remembered result holds. */
static inline void
run_forget(Run *run)
{
    run->generation++;
    memset(run->recent[LEFT], 0, sizeof(run->recent[LEFT]));
}

static inline int
run_stop(Run *run, Stop stop)
{
    run->stop = stop;
    return -1;
}

static inline Route *
run_route(const Run *run, Table *table)
{
    return run->engine->compares ? &table->compared : &table->children;
}

/* The table has its `Scoping` by the time that a staged frame is opened. */
static inline Stages *
run_stages(const Run *run, Table *table)
{
    return run->engine->compares ? &table->scoping->compared
                                 : &table->scoping->children;
}

static inline Result
result_retain(const Run *run, Result result)
{
    if (run->engine->owns_results) {
        Py_XINCREF((PyObject *)result);
    }
    return result;
}

/* A value is inert if the engine has nothing to do in it: it has no variable to read or
 * to replace, or it equals the other side. This is then its result. */
static inline Result
inert_result(PyObject *value, bool builds)
{
    return builds ? (Result)Py_NewRef(value) : 0;
}

static inline void
result_release(const Run *run, Result result)
{
    if (run->engine->owns_results) {
        Py_XDECREF((PyObject *)result);
    }
}

/* Keep an object alive to the end of the run. */
static inline int
run_hold(Run *run, PyObject *object)
{
    return stack_push_object(&run->held, Py_NewRef(object));
}

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address, 1)
#else
#define PREFETCH(address) ((void)(address))
#endif

/* A large program is not in the cache, so ask now for the children that come later. */
static inline void
prefetch_fields(const Route *route, Py_ssize_t first, PyObject *a, PyObject *b)
{
    for (Py_ssize_t i = first; i < route->count; i++) {
        PREFETCH(*field_slot(a, route->fields[i]));
        PREFETCH(*field_slot(b, route->fields[i]));
    }
}

/* The values of the field at `slot` of the route, on each side. */
static inline int
frame_read(const Frame *frame, const Field *field, Py_ssize_t slot, bool has_two_sides,
           Child *child)
{
    if (UNLIKELY(frame->xs != NULL)) {
        child->a = PyTuple_GetItem(frame->xs, slot);
        child->b = child->a == NULL ? NULL : PyTuple_GetItem(frame->ys, slot);
    }
    else {
        child->a = child->b = field_get(frame->a, field);
        if (has_two_sides && child->a != NULL) {
            child->b = field_get(frame->b, field);
        }
    }
    return child->b == NULL ? -1 : 1;
}

/* Call a function of the runtime, as `runtime_import` names it. */
PyObject *runtime_call(PyObject **cache, const char *module, const char *name,
                       PyObject *const *arguments, size_t count);

#define CALL_PYTHON(cache, module, name, ...)                      \
    runtime_call(cache, module, name, (PyObject *[]){__VA_ARGS__}, \
                 sizeof((PyObject *[]){__VA_ARGS__}) / sizeof(PyObject *))

#endif
