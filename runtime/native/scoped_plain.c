/* The quick way through plain nodes, of which most of a program is made. */

#include "scoped.h"

/* The engine's flags, as constants, so that the compiler makes one loop for each kind.
 */
typedef struct {
    bool has_two_sides, compares, has_results, owns_results;
} Flags;

static inline Py_ALWAYS_INLINE Route *
route_of(Table *table, Flags flags)
{
    return flags.compares ? &table->compared : &table->children;
}

static inline Py_ALWAYS_INLINE int
deliver(Run *run, Frame *frame, PyObject *a, Result result, Flags flags)
{
    if (!flags.has_results) {
        return 0;
    }
    frame->has_changed |= result != (Result)a;
    Result *top = STACK_PUSH(&run->results, Result);
    if (UNLIKELY(top == NULL)) {
        result_release(run, result);
        return -1;
    }
    *top = result;
    return 0;
}

/* Pop a plain frame that has all its results, and deliver its own to the one below. */
static inline Py_ALWAYS_INLINE int
finish(Run *run, Frame *frame, Flags flags)
{
    Result result = 0;
    if (flags.has_results) {
        Py_ssize_t count = frame->next;
        Result *results = STACK_TOP(&run->results, Result) + 1 - count;
        if (run->engine->combine(run, frame, results, count, &result) < 0) {
            return -1;
        }
        run->results.size -= (size_t)count * sizeof(Result);
        for (Py_ssize_t i = 0; flags.owns_results && i < count; i++) {
            Py_XDECREF((PyObject *)results[i]);
        }
    }
    run->frames.size -= sizeof(Frame);
    frame[-1].is_waiting = false;
    int status = deliver(run, frame - 1, frame->a, result, flags);
    Py_DECREF(frame->a);
    Py_DECREF(frame->b);
    return status;
}

static inline Py_ALWAYS_INLINE int
advance(Run *run, Flags flags)
{
    Frame *frame = STACK_TOP(&run->frames, Frame);
    Route *route = route_of(frame->table, flags);
    for (;;) {
        if (frame->next == route->count) {
            if (frame == STACK_ITEMS(&run->frames, Frame)) {
                return 0;
            }
            if (finish(run, frame--, flags) < 0) {
                return -1;
            }
            if (frame->kind != FRAME_PLAIN || frame->xs != NULL) {
                return 0;
            }
            route = route_of(frame->table, flags);
            continue;
        }
        Field *field = route->fields[frame->next];
        PyObject *a = *field_slot(frame->a, field);
        PyObject *b = flags.has_two_sides ? *field_slot(frame->b, field) : a;
        if (UNLIKELY(a == NULL || b == NULL)) {
            return 0;
        }
        size_t place = recent_place(a);
        if (a == run->recent[LEFT][place] &&
            (!flags.has_two_sides || b == run->recent[RIGHT][place])) {
            Result result = run->recent_results[place];
            if (flags.owns_results) {
                Py_XINCREF((PyObject *)result);
            }
            frame->next++;
            if (deliver(run, frame, a, result, flags) < 0) {
                return -1;
            }
            continue;
        }
        TableCacheEntry *known = table_cache_entry(Py_TYPE(a));
        if (UNLIKELY(known->type != Py_TYPE(a) || Py_TYPE(b) != Py_TYPE(a))) {
            return 0;
        }
        Table *table = known->table;
        if (table->shape == SHAPE_LEAF) {
            frame->next++;
            if (flags.has_two_sides && a == b) {
                continue;
            }
            Result result = 0;
            frame->is_waiting = true;
            Py_INCREF(a);
            Py_INCREF(b);
            int status = run->engine->leaf(run, a, b, &result);
            frame->is_waiting = status < 0;
            status = status < 0 ? -1 : deliver(run, frame, a, result, flags);
            Py_DECREF(a);
            Py_DECREF(b);
            if (status < 0) {
                return -1;
            }
            continue;
        }
        route = route_of(table, flags);
        if (table->shape != SHAPE_TREE || !route->is_plain || route->holds_externs ||
            table->children.has_pattern || run_finds_shared(run, a)) {
            return 0;
        }
        frame->next++;
        frame->is_waiting = true;
        if (UNLIKELY((frame = STACK_PUSH(&run->frames, Frame)) == NULL)) {
            return -1;
        }
        *frame = (Frame){
            .a = Py_NewRef(a), .b = Py_NewRef(b), .table = table, .kind = FRAME_PLAIN};
        prefetch_fields(route, a, flags.has_two_sides ? b : a);
        if (check_signals(&run->steps) < 0) {
            return -1;
        }
    }
}

int
run_plain(Run *run)
{
    if (run->open_shared > 0 || run->intercepts || run->region.mode != 0 ||
        STACK_TOP(&run->frames, Frame)->xs != NULL) {
        return 0;
    }
    const Engine *engine = run->engine;
    if (engine->has_two_sides) {
        return advance(run, (Flags){.has_two_sides = true, .compares = true});
    }
    if (engine->compares) {
        return advance(run, (Flags){.compares = true, .has_results = true});
    }
    if (engine->has_results) {
        return advance(
            run, (Flags){.has_results = true, .owns_results = engine->owns_results});
    }
    return advance(run, (Flags){0});
}
