/* The loop under equality, hashing and the scope functions.
 *
 * It deals with ordinary nodes itself, since most of a program is made of them, and
 * gives every other value to `run_visit`.
 */

#include "scoped.h"

/* The engine's flags, as constants, so that the compiler makes a loop for each kind. */
typedef struct {
    bool has_two_sides, compares, builds, has_results, owns_results;
} Traits;

#define SPECIALISED static inline Py_ALWAYS_INLINE

/* In its first steps a run cannot repeat much, so a small one never sets up a memo. */
#define STEPS_WITHOUT_MEMO 64

SPECIALISED Route *
route_of(Table *table, Traits traits)
{
    return traits.compares ? &table->compared : &table->children;
}

static inline Frame *
top_frame(Run *run)
{
    return run->frames.size == 0 ? NULL : STACK_TOP(&run->frames, Frame);
}

static inline int
push_result(Run *run, Result result)
{
    Result *top = STACK_PUSH(&run->results, Result);
    if (UNLIKELY(top == NULL)) {
        result_release(run, result);
        return -1;
    }
    *top = result;
    return 0;
}

/* `frame` is the top one, or NULL if `a` is the root. */
SPECIALISED int
deliver(Run *run, Frame *frame, PyObject *a, Result result, Traits traits)
{
    if (frame != NULL) {
        frame->is_waiting = false;
        frame->has_changed |= traits.builds && result != (Result)a;
    }
    return traits.has_results ? push_result(run, result) : 0;
}

int
run_deliver(Run *run, PyObject *a, Result result)
{
    const Engine *engine = run->engine;
    Traits traits = {.builds = engine->builds, .has_results = engine->has_results};
    return deliver(run, top_frame(run), a, result, traits);
}

/* The result for two values that were recalled lately, or NULL. */
SPECIALISED Result *
recent_result(Run *run, PyObject *a, PyObject *b, Traits traits)
{
    size_t place = recent_place(a);
    bool is_recent = a == run->recent[LEFT][place] &&
                     (!traits.has_two_sides || b == run->recent[RIGHT][place]);
    return is_recent ? &run->recent_results[place] : NULL;
}

static inline bool
are_equal_ints(PyObject *a, PyObject *b)
{
    if (!PyLong_CheckExact(a) || !PyLong_CheckExact(b)) {
        return false;
    }
    PyObject *same = PyLong_Type.tp_richcompare(a, b, Py_EQ);
    Py_DECREF(same); /* It is a bool, which lives on. */
    return same == Py_True;
}

/* Whether two fields of ordinary nodes are sure to have an `inert_result`. Either may
 * be unset. No Python runs. */
SPECIALISED bool
are_inert(Run *run, PyObject *a, PyObject *b, Traits traits)
{
    bool hashes = traits.compares && traits.has_results;
    if (hashes || UNLIKELY(a == NULL || b == NULL)) {
        return false;
    }
    Result *recent = recent_result(run, a, b, traits);
    if (recent != NULL) {
        return !traits.has_results || *recent == (traits.builds ? (Result)a : 0);
    }
    return a == b ? is_plain_scalar(a) : are_equal_ints(a, b);
}

/* A node needs no frame if all its fields are inert, as a constant's are. Otherwise its
 * frame starts at the first field that is not. */
SPECIALISED int
open_ordinary(Run *run, Frame *outer, PyObject *a, PyObject *b, Table *table,
              Traits traits)
{
    Route *route = route_of(table, traits);
    Py_ssize_t next = 0;
    while (next < route->count &&
           are_inert(run, *field_slot(a, route->fields[next]),
                     *field_slot(b, route->fields[next]), traits)) {
        next++;
    }
    if (next > 0 && next == route->count) {
        return deliver(run, outer, a, inert_result(a, traits.builds), traits);
    }
    Frame *frame = run_push(run, FRAME_PLAIN, a, b, table);
    if (frame == NULL) {
        return -1;
    }
    frame->next = next;
    for (Py_ssize_t i = 0; traits.has_results && i < next; i++) {
        PyObject *child = *field_slot(a, route->fields[i]);
        if (push_result(run, inert_result(child, traits.builds)) < 0) {
            return -1;
        }
    }
    prefetch_fields(route, next + 1, a, b);
    return 0;
}

/* Deliver the result for a child of the top frame, or push the frames that will. */
SPECIALISED int
begin(Run *run, Frame *frame, const Child *child, Traits traits)
{
    PyObject *a = child->a, *b = traits.has_two_sides ? child->b : a;
    bool only_uses = run->region.mode == 0 && child->holder.group == 0;
    Result *recent = recent_result(run, a, b, traits);
    if (recent != NULL && only_uses) {
        return deliver(run, frame, a, result_retain(run, *recent), traits);
    }
    frame->is_waiting = true;
    /* An engine that builds must keep all sharing. */
    bool is_shared =
        Py_REFCNT(a) > 1 && (traits.builds || run->steps > STEPS_WITHOUT_MEMO);
    TableCacheEntry *known = table_cache_entry(Py_TYPE(a));
    if (LIKELY(known->type == Py_TYPE(a) && known->type == Py_TYPE(b) &&
               route_of(known->table, traits)->is_ordinary && only_uses && !is_shared &&
               run->open_shared == 0 && !run->intercepts)) {
        return open_ordinary(run, frame, a, b, known->table, traits);
    }
    Py_INCREF(a);
    Py_INCREF(b);
    int status = run_visit(run, a, b, child->holder, is_shared);
    Py_DECREF(a);
    Py_DECREF(b);
    return status;
}

/* As `next_stage`, for any frame but a plain one. */
static inline int
next_child(Run *run, Frame *frame, Child *child)
{
    switch ((FrameKind)frame->kind) {
    case FRAME_STAGED:
        return next_stage(run, frame, child);
    case FRAME_LIST:
        return next_item(run, frame, child);
    case FRAME_MAP:
        return run->engine->next_entry(run, frame, child);
    case FRAME_CONTAINER:
        child->a = frame->xs;
        child->b = frame->ys;
        return frame->next == 0 ? (int)++frame->next : 0;
    default:
        return 0;
    }
}

/* Work out the result of a frame that has been popped, from the results that it owns.
 */
SPECIALISED int
conclude(Run *run, const Frame *frame, Result *results, Py_ssize_t count,
         Result *result, Traits traits)
{
    const Engine *engine = run->engine;
    if (LIKELY(frame->kind < FRAME_REMEMBER)) {
        if (traits.builds ? frame->has_changed : traits.has_results) {
            return engine->combine(run, frame, results, count, result);
        }
        *result = inert_result(frame->a, traits.builds);
        return 0;
    }
    Result inner = traits.has_results ? results[0] : 0;
    if (frame->kind != FRAME_REMEMBER && frame->kind != FRAME_ENGINE) {
        return finish_variable(run, frame, inner, result);
    }
    if ((frame->kind == FRAME_REMEMBER ? memo_keep : engine->after)(run, frame, inner) <
        0) {
        return -1;
    }
    *result = result_retain(run, inner);
    return 0;
}

SPECIALISED int
finish(Run *run, Traits traits)
{
    /* No hook pushes a frame here, so this one stays where it is. */
    Frame *frame = STACK_POP(&run->frames, Frame);
    Py_ssize_t height = STACK_COUNT(&run->results, Result), count = 0;
    if (traits.has_results) {
        count = frame->kind >= FRAME_REMEMBER ? 1
                : frame->kind == FRAME_MAP    ? height - frame->base
                                              : frame->next;
    }
    Result *results = STACK_ITEMS(&run->results, Result) + height - count, result = 0;
    if (UNLIKELY(conclude(run, frame, results, count, &result, traits) < 0)) {
        frame->is_waiting = false;
        run->frames.size += sizeof(Frame);
        return -1;
    }
    for (Py_ssize_t i = 0; traits.owns_results && i < count; i++) {
        Py_XDECREF((PyObject *)results[i]);
    }
    run->results.size -= (size_t)count * sizeof(Result);
    int status = deliver(run, top_frame(run), frame->a, result, traits);
    frame_release(frame);
    return status;
}

/* Begin on the next child of the top frame, or finish that frame. */
SPECIALISED int
step(Run *run, Traits traits)
{
    Frame *frame = STACK_TOP(&run->frames, Frame);
    if (LIKELY(frame->kind == FRAME_PLAIN)) {
        Route *route = route_of(frame->table, traits);
        if (frame->next == route->count) {
            return finish(run, traits);
        }
        Child field = {0};
        Py_ssize_t slot = frame->next++;
        if (frame_read(frame, route->fields[slot], slot, traits.has_two_sides, &field) <
            0) {
            return -1;
        }
        return begin(run, frame, &field, traits);
    }
    Child child = {0};
    int status = next_child(run, frame, &child);
    if (status < 0) {
        return -1;
    }
    return status > 0 ? begin(run, frame, &child, traits) : finish(run, traits);
}

SPECIALISED int
loop(Run *run, Traits traits)
{
    while (run->frames.size > 0) {
        if (check_signals(&run->steps) < 0 || step(run, traits) < 0) {
            return -1;
        }
    }
    return 0;
}

static int
run_frames(Run *run)
{
    const Engine *engine = run->engine;
    if (engine->has_two_sides) {
        return loop(run, (Traits){.has_two_sides = true, .compares = true});
    }
    if (engine->compares) {
        return loop(run, (Traits){.compares = true, .has_results = true});
    }
    if (engine->builds) {
        return loop(
            run, (Traits){.builds = true, .has_results = true, .owns_results = true});
    }
    if (engine->has_results) {
        return loop(run, (Traits){.has_results = true, .owns_results = true});
    }
    return loop(run, (Traits){0});
}

int
run_values(Run *run, PyObject *a, PyObject *b, Result *result)
{
    if (run_visit(run, a, b, (Holder){0}, false) < 0 || run_frames(run) < 0) {
        return -1;
    }
    *result = run->engine->has_results ? *STACK_POP(&run->results, Result) : 0;
    return 0;
}
