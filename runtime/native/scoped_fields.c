/* What each field of a node sees, and each item of a list. */

#include "scoped.h"

/* A global `def` has the address of its node for a mode, so these are no addresses. */
enum {
    MODE_LEXICAL = 1,
    MODE_NOWHERE = 3,
    MODE_GLOBAL = 5
};

int
region_push(Run *run, Region region)
{
    Region *outer = STACK_PUSH(&run->regions, Region);
    if (outer == NULL) {
        return -1;
    }
    *outer = run->region;
    run->region = region;
    return 0;
}

void
region_pop(Run *run)
{
    run->region = *STACK_POP(&run->regions, Region);
}

static Region
region_of(Run *run, PyObject *node, const Stage *stage, Holder holder)
{
    if (stage->flag == FLAG_ANNOTATION) {
        return (Region){0};
    }
    if (holder.group == 0 && run->region.is_pattern) {
        return run->region;
    }
    bool is_pattern = stage->flag == FLAG_PATTERN;
    bool is_global = holder.group == 0 && !stage->has_scope;
    Word mode = holder.group != 0 ? MODE_LEXICAL
                : is_global       ? MODE_GLOBAL
                                  : MODE_NOWHERE;
    return (Region){
        .mode = is_global && !is_pattern ? (Word)node : mode + is_pattern,
        .owner = node,
        .stage = stage,
        .group = holder.group,
        .hoisted = stage->defines_all ? holder.hoisted : 0,
        .serial = ++run->region_count,
        .is_pattern = is_pattern,
        .is_global = is_global,
    };
}

int
open_staged(Run *run, Frame *frame)
{
    if (scoping_of(frame->table) == NULL) {
        return -1;
    }
    frame->mark = run->scopes.current;
    frame->node.hoisted = frame->holder.hoisted;
    if (frame->table->hoists && frame->node.hoisted == 0 &&
        hoist(run, frame->a, frame->b, frame->holder.group, &frame->node.hoisted) < 0) {
        return -1;
    }
    frame->node.base = run->scopes.current;
    frame->node.groups =
        scopes_new_groups(&run->scopes, run_stages(run, frame->table)->group_count);
    return frame->node.groups == 0 ? -1 : 0;
}

static int
end_stage(Run *run, Frame *frame, const Stage *stage)
{
    if (stage->flag != FLAG_NONE) {
        region_pop(run);
    }
    Index group = frame->node.groups + (Index)stage->group;
    if (!stage->exports || frame->holder.group == 0 ||
        group_count(&run->scopes, group) == 0) {
        return 0;
    }
    /* What `scope: all` defines is in scope already. */
    Part part = {.group = stage->defines_all ? 0 : group};
    return group_append(&run->scopes, frame->holder.group, part);
}

/* Put the results, which came in the order of the stages, in that of the fields. */
static int
reorder(Run *run, const Stages *stages, Py_ssize_t count)
{
    Result *scratch = stack_extend(&run->results, (size_t)count * sizeof(Result));
    if (scratch == NULL) {
        return -1;
    }
    Result *results = scratch - count;
    memcpy(scratch, results, (size_t)count * sizeof(Result));
    for (Py_ssize_t i = 0; i < count; i++) {
        results[stages->stages[i].slot] = scratch[i];
    }
    run->results.size -= (size_t)count * sizeof(Result);
    return 0;
}

int
next_stage(Run *run, Frame *frame, Child *child)
{
    Scopes *scopes = &run->scopes;
    Stages *stages = run_stages(run, frame->table);
    Py_ssize_t count = run_route(run, frame->table)->count;
    if (frame->next > 0 &&
        end_stage(run, frame, &stages->stages[frame->next - 1]) < 0) {
        return -1;
    }
    if (frame->next == count) {
        if (scopes_leave(scopes, frame->mark, run->region.group) < 0) {
            return -1;
        }
        return stages->is_reordered && run->engine->has_results
                   ? reorder(run, stages, count)
                   : 0;
    }
    const Stage *stage = &stages->stages[frame->next++];
    if (stage->rearranges) {
        if (scopes_leave(scopes, frame->node.base, run->region.group) < 0) {
            return -1;
        }
        for (Py_ssize_t i = 0; i < stage->see_count; i++) {
            Index group = frame->node.groups + (Index)stage->sees[i];
            if (scopes_show(scopes, GROUP(scopes, group)->first) < 0) {
                return -1;
            }
        }
    }
    if (stage->binds) {
        child->holder.group = frame->node.groups + (Index)stage->group;
        child->holder.hoisted = stage->hoists ? frame->node.hoisted : 0;
    }
    if (stage->flag != FLAG_NONE &&
        region_push(run, region_of(run, frame->a, stage, child->holder)) < 0) {
        return -1;
    }
    return frame_read(frame, stage->field, stage->slot, run->engine->has_two_sides,
                      child);
}

int
open_list(Run *run, Frame *frame)
{
    bool exports = false, hoists = false;
    for (Py_ssize_t i = 0; i < list_size(frame->a) && !hoists; i++) {
        Table *table = table_of(list_items(frame->a)[i]);
        if (table == NULL) {
            return -1;
        }
        exports |= table->exports;
        hoists |= table->hoists;
    }
    if (!exports) {
        return 0;
    }
    frame->mark = run->scopes.current;
    frame->list.hoisted = frame->holder.hoisted;
    if (scopes_reserve(&run->scopes, (size_t)list_size(frame->a)) < 0 ||
        (frame->list.defined = scopes_new_groups(&run->scopes, 1)) == 0) {
        return -1;
    }
    if (hoists && frame->list.hoisted == 0 &&
        hoist(run, frame->a, frame->b, frame->list.defined, &frame->list.hoisted) < 0) {
        return -1;
    }
    frame->list.shown = GROUP(&run->scopes, frame->list.defined)->last;
    return 0;
}

/* Enter the scopes of what the latest item has exported. */
static int
show_exported(Scopes *scopes, Frame *frame)
{
    Group *defined = GROUP(scopes, frame->list.defined);
    Index shown = frame->list.shown;
    frame->list.shown = defined->last;
    return scopes_show(scopes, shown == 0 ? defined->first : PART(scopes, shown)->next);
}

static int
end_exporting_list(Run *run, const Frame *frame)
{
    Scopes *scopes = &run->scopes;
    if (frame->holder.group != 0 && group_count(scopes, frame->list.defined) > 0) {
        /* In a `def` field, the scopes hold that field's definitions too. */
        Part whole = {
            .group = frame->list.defined,
            .start = run->region.group == 0 ? frame->mark : 0,
            .end = scopes->current,
        };
        if (group_append(scopes, frame->holder.group, whole) < 0) {
            return -1;
        }
    }
    return scopes_leave(scopes, frame->mark, run->region.group);
}

int
next_item(Run *run, Frame *frame, Child *child)
{
    bool exports = frame->list.defined != 0;
    if (exports && show_exported(&run->scopes, frame) < 0) {
        return -1;
    }
    /* Making a table runs Python, so it comes before any item is borrowed. */
    Table *table = NULL;
    if (exports && frame->next < list_size(frame->a) &&
        (table = table_of(list_items(frame->a)[frame->next])) == NULL) {
        return -1;
    }
    Py_ssize_t left = list_size(frame->a), right = list_size(frame->b);
    if (frame->next >= Py_MIN(left, right)) {
        if (left != right) {
            return run_stop(run, STOP_DIFFER);
        }
        return exports ? end_exporting_list(run, frame) : 0;
    }
    if (frame->next + 2 < Py_MIN(left, right)) {
        PREFETCH(list_items(frame->a)[frame->next + 2]);
        PREFETCH(list_items(frame->b)[frame->next + 2]);
    }
    child->a = list_items(frame->a)[frame->next];
    child->b = list_items(frame->b)[frame->next++];
    if (table != NULL && table->exports) {
        child->holder = (Holder){frame->list.defined, frame->list.hoisted};
    }
    return 1;
}
