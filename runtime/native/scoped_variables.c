/* What a variable means where it stands: a definition, a use of one, or neither. */

#include "scoped.h"

int
run_assume_unbound(Run *run, PyObject *variable, Index by)
{
    run->assumes = true;
    return scopes_assume_unbound(&run->scopes, variable, by);
}

static void
depend_on(Run *run, Index binder)
{
    run->outermost = Py_MIN(run->outermost, SCOPE(&run->scopes, binder)->level);
}

int
run_binder_of(Run *run, PyObject *variable, int side, Index *binder)
{
    if ((*binder = scopes_binder(&run->scopes, variable, side)) == 0) {
        return run_assume_unbound(run, variable, 0);
    }
    depend_on(run, *binder);
    return 0;
}

int
run_is_known(Run *run, PyObject *variable, int side)
{
    Word *sides = wordmap_find_address(&run->globals, variable);
    if (sides != NULL && (*sides >> side & 1)) {
        return 1;
    }
    return run->visible == NULL ? 0 : PySequence_Contains(run->visible, variable);
}

static int
is_visible(Run *run, PyObject *variable, int side)
{
    return scopes_binder(&run->scopes, variable, side) != 0
               ? 1
               : run_is_known(run, variable, side);
}

int
run_use(Run *run, Index binder, Result *result)
{
    if (!run->engine->uses_are_alike || run->region.mode != 0 ||
        SCOPE(&run->scopes, binder)->result != 0) {
        depend_on(run, binder);
    }
    if (run->engine->use != NULL) {
        return run->engine->use(run, binder, result);
    }
    *result = result_retain(run, SCOPE(&run->scopes, binder)->result);
    return 0;
}

static int
define(Run *run, PyObject *a, Result combined, Result *result)
{
    if (run->engine->define != NULL) {
        return run->engine->define(run, a, combined, result);
    }
    *result = result_retain(run, combined);
    return 0;
}

static int
defined_at(Run *run, PyObject *a, bool shadows)
{
    return run->engine->defined_at == NULL ? 0
                                           : run->engine->defined_at(run, a, shadows);
}

/* Begin on a variable's own fields, under a frame that waits for their result. */
static int
open_fields(Run *run, FrameKind kind, PyObject *a, PyObject *b, Table *table,
            Index binder, bool keeps_region)
{
    Frame *frame = run_push(run, kind, a, b, table);
    if (frame == NULL) {
        return -1;
    }
    frame->binder = binder;
    frame->mark = run->scopes.current;
    frame->has_region = !keeps_region && run->region.mode != 0;
    if (frame->has_region && region_push(run, (Region){0}) < 0) {
        return -1;
    }
    /* A variable may be defined in several places, and the memo does not see that. */
    run->open_shared += kind != FRAME_UNBOUND;
    if (binder != 0) { /* Its fields are read as they stand at the top of its list. */
        Index home = SCOPE(&run->scopes, binder)->home;
        SCOPE(&run->scopes, binder)->home = 0;
        if (scopes_resume(&run->scopes, home) < 0) {
            return -1;
        }
    }
    return run_open(run, a, b, table, (Holder){0});
}

/* The result at the place of a `scope: all` definition, whose fields have been read. */
static int
reach_hoisted(Run *run, Index binder, Result *result)
{
    Scope scope = *SCOPE(&run->scopes, binder);
    if (defined_at(run, scope.variables[LEFT], scope.shadows[LEFT] != 0) < 0 ||
        group_append(&run->scopes, run->region.group, (Part){.scope = binder}) < 0) {
        return -1;
    }
    *result = result_retain(run, scope.result);
    return 0;
}

static int
visit_definition(Run *run, PyObject *a, PyObject *b, Table *table)
{
    Word key[] = {(Word)a, run->region.hoisted};
    Word *waiting = key[1] == 0 ? NULL : wordmap_find(&run->waiting, key, 2);
    if (waiting != NULL && *waiting != 0) {
        Index binder = (Index)*waiting;
        Scope *scope = SCOPE(&run->scopes, binder);
        *waiting = scope->next_waiting;
        if (scope->variables[RIGHT] != b) {
            return run_stop(run, STOP_DIFFER);
        }
        if (scope->home != 0) {
            return open_fields(run, FRAME_FIRST_SITE, a, b, table, binder, false);
        }
        Result result;
        return reach_hoisted(run, binder, &result) < 0 ? -1
                                                       : run_deliver(run, a, result);
    }
    if (run->region.is_pattern && run->engine->has_two_sides) {
        int status = is_visible(run, b, RIGHT);
        if (status != 0) {
            return status < 0 ? -1 : run_stop(run, STOP_DIFFER);
        }
    }
    return open_fields(run, FRAME_DEFINITION, a, b, table, 0, run->region.is_pattern);
}

int
visit_variable(Run *run, PyObject *a, PyObject *b, Table *table)
{
    if (run->region.group != 0) {
        int is_use = run->region.is_pattern ? is_visible(run, a, LEFT) : 0;
        if (is_use <= 0) {
            return is_use < 0 || visit_definition(run, a, b, table) < 0 ? -1 : 1;
        }
    }
    Index binder = scopes_binder(&run->scopes, a, LEFT);
    if (run->engine->has_two_sides && scopes_binder(&run->scopes, b, RIGHT) != binder) {
        return run_stop(run, STOP_DIFFER);
    }
    if (binder == 0) {
        return 0;
    }
    if (SCOPE(&run->scopes, binder)->home != 0) {
        return open_fields(run, FRAME_FIRST_USE, a, b, table, binder, false) < 0 ? -1
                                                                                 : 1;
    }
    Result result;
    return run_use(run, binder, &result) < 0 || run_deliver(run, a, result) < 0 ? -1
                                                                                : 1;
}

int
open_unbound(Run *run, PyObject *a, PyObject *b, Table *table)
{
    if (run->engine->meet != NULL && run->engine->meet(run, a, b, table) < 0) {
        return -1;
    }
    bool keeps_region = run->region.group == 0 && run->region.is_pattern;
    return open_fields(run, FRAME_UNBOUND, a, b, table, 0, keeps_region);
}

static int
note_global(Run *run, PyObject *variable, int side)
{
    Word *sides = wordmap_add_address(&run->globals, variable, NULL);
    if (sides == NULL) {
        return -1;
    }
    *sides |= (Word)1 << side;
    if (wordmap_find_address(&run->scopes.assumed, variable) != NULL) {
        run_forget(run);
    }
    return run_hold(run, variable);
}

static int
note_unbound(Run *run, PyObject *a, PyObject *b)
{
    int is_known = run->region.is_global ? is_visible(run, a, LEFT) : 1;
    if (is_known < 0 || (!is_known && (note_global(run, a, LEFT) < 0 ||
                                       note_global(run, b, RIGHT) < 0))) {
        return -1;
    }
    return run_assume_unbound(run, a, 0) < 0 ? -1 : run_assume_unbound(run, b, 0);
}

static int
note_definition(Run *run, PyObject *a, PyObject *b, Result result)
{
    Index group = run->region.group;
    Index scope = scopes_define(&run->scopes, a, b, result, group);
    if (scope == 0 || group_append(&run->scopes, group, (Part){.scope = scope}) < 0) {
        return -1;
    }
    if (run->region.is_pattern && (run_assume_unbound(run, a, group) < 0 ||
                                   run_assume_unbound(run, b, group) < 0)) {
        return -1;
    }
    return run->region.stage->sees_itself ? scopes_bind(&run->scopes, scope) : 0;
}

int
finish_variable(Run *run, const Frame *frame, Result combined, Result *result)
{
    PyObject *a = frame->a, *b = frame->b;
    run->open_shared -= frame->kind != FRAME_UNBOUND;
    if (frame->binder != 0) {
        Result defined;
        if (define(run, a, combined, &defined) < 0) {
            return -1;
        }
        SCOPE(&run->scopes, frame->binder)->result = defined;
    }
    if (frame->has_region) {
        region_pop(run);
    }
    if (frame->binder != 0) {
        if (scopes_resume(&run->scopes, frame->mark) < 0) {
            return -1;
        }
        return (frame->kind == FRAME_FIRST_USE ? run_use : reach_hoisted)(
            run, frame->binder, result);
    }
    bool is_unbound = frame->kind == FRAME_UNBOUND;
    if (is_unbound
            ? run->engine->unbound(run, a, b, combined, result) < 0
            : defined_at(run, a, false) < 0 || define(run, a, combined, result) < 0) {
        return -1;
    }
    if ((is_unbound ? note_unbound(run, a, b) : note_definition(run, a, b, *result)) <
        0) {
        result_release(run, *result);
        return -1;
    }
    return 0;
}
