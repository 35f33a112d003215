/* The loop of a pass: the body of `Run.steps`, in C.
 *
 * Only a descent itself pushes on its stacks, and it cannot be resumed while it runs.
 * So a pointer to a frame or a slot stays valid across a call into Python.
 */

#include "passes.h"

enum {
    FAILED = -1,
    CONTINUE,
    SUSPEND
};

PassFrame *
push_frame(Steps *steps, PyObject *original)
{
    PassFrame *frame = STACK_PUSH(&steps->frames, PassFrame);
    if (frame != NULL) {
        *frame = (PassFrame){
            .original = original,
            .value = Py_XNewRef(original),
            .first = slot_count(steps),
            .next = slot_count(steps),
        };
    }
    return frame;
}

static inline void
drop_slots(Steps *steps, Py_ssize_t count)
{
    while (slot_count(steps) > count) {
        ChildSlot slot = *STACK_POP(&steps->slots, ChildSlot);
        Py_XDECREF(slot.child);
        Py_XDECREF(slot.result);
    }
}

void
pop_frame(Steps *steps)
{
    PassFrame frame = *STACK_POP(&steps->frames, PassFrame);
    drop_slots(steps, frame.first);
    Py_XDECREF(frame.value);
    Py_XDECREF(frame.row);
    Py_XDECREF(frame.mirror);
}

/* Put `value` for that of the top frame. At most one child is to follow: `value`
 * itself, or a stand-in for it. */
static void
replace_value(Steps *steps, PyObject *value)
{
    PassFrame *frame = top_frame(steps);
    drop_slots(steps, frame->first);
    frame->next = frame->first;
    frame->has_changes = frame->holds_children = false;
    Py_SETREF(frame->value, Py_NewRef(value));
    Py_CLEAR(frame->row);
    Py_CLEAR(frame->mirror);
}

/* Give the top frame the result of the child that it took last. */
static inline void
give_result(Steps *steps, PyObject *result)
{
    PassFrame *frame = top_frame(steps);
    ChildSlot *slot = slot_at(steps, frame->next - 1);
    if (result != slot->child) {
        slot->result = Py_NewRef(result);
        frame->has_changes = true;
    }
}

/* Pass a handler's outcome, which it steals, to `then`, unless it must be awaited. */
static inline int
follow(Steps *steps, PyObject *outcome, StepsState waiting,
       int (*then)(Steps *, PyObject *))
{
    if (outcome == NULL) {
        return FAILED;
    }
    if (UNLIKELY(is_exactly(outcome, pass_seam.Pending))) {
        steps->pending = outcome;
        steps->state = waiting;
        return SUSPEND;
    }
    int status = then(steps, outcome);
    Py_DECREF(outcome);
    return status;
}

/* Entering */

/* An `enter` handler has put something else for the value of the top frame. */
static int
enter_replacement(Steps *steps, PyObject *outcome)
{
    PassFrame *frame = top_frame(steps);
    if (outcome == pass_seam.SKIP) {
        replace_value(steps, frame->original);
        return CONTINUE;
    }
    if (is_exactly(outcome, pass_seam.Done)) {
        PyObject *result = *(PyObject **)((char *)outcome + pass_seam.done_offset);
        replace_value(steps, result == NULL ? frame->original : result);
        return CONTINUE;
    }
    if (frame->remembers &&
        remember(&steps->run->memo, frame->original, frame->original) < 0) {
        return FAILED;
    }
    if (frame->row->form == Py_None && is_node_value(outcome)) {
        replace_value(steps, outcome);
        frame->children_are_inside = true;
        return push_slot(steps, outcome);
    }
    PyObject *pair = PyObject_CallFunctionObjArgs(pass_seam.replacement,
                                                  frame->row->form, outcome, NULL);
    PyObject *value, *children;
    int status = FAILED;
    if (pair != NULL && PyArg_ParseTuple(pair, "OO", &value, &children)) {
        replace_value(steps, value);
        status = push_slots(steps, children);
    }
    Py_XDECREF(pair);
    return status;
}

/* Go on from the outcome of entering the top frame. */
static inline int
entered(Steps *steps, PyObject *outcome)
{
    PassFrame *frame = top_frame(steps);
    if (outcome != frame->original) {
        return enter_replacement(steps, outcome);
    }
    if (frame->row->is_unique && recall(&steps->run->rebuilt, outcome) != NULL) {
        return CONTINUE;
    }
    return row_read(steps);
}

/* Whether the only way to `child` is through `up`, whose children are read just once.
 * The two references are those of the parent and of the slot. A shared tuple may be
 * read again, as a `Masked`. */
static inline bool
is_sole_child(const PassFrame *up, PyObject *child)
{
    return Py_REFCNT(child) == 2 && up->holds_children &&
           (up->is_sole || up->row->layout == LAYOUT_FIELDS);
}

/* Take the next child of the top frame. */
static inline int
enter_child(Steps *steps)
{
    Run *run = steps->run;
    PassFrame *up = top_frame(steps);
    PyObject *child = slot_at(steps, up->next++)->child;
    if (child == NULL) {
        return CONTINUE;
    }
    PyObject *row;
    if (row_of(run, Py_TYPE(child), &row) < 0) {
        return FAILED;
    }
    if (row == Py_None ||
        (run->is_one_way && row != NULL && ((PassRow *)row)->is_idle)) {
        return CONTINUE;
    }
    bool is_inside = up->children_are_inside;
    bool is_sole = run->is_one_way && is_sole_child(up, child);
    if (!is_inside && !is_sole) {
        PyObject *known = recall(&run->memo, child);
        if (known != NULL) {
            give_result(steps, known);
            return CONTINUE;
        }
    }

    up->has_entered = true;
    PassFrame *frame = push_frame(steps, child);
    if (frame == NULL) {
        return FAILED;
    }
    frame->is_inside = is_inside;
    frame->is_sole = is_sole;
    frame->row = (PassRow *)Py_XNewRef(row);
    if (row == NULL && row_resolve(steps) < 0) {
        return FAILED;
    }
    frame->remembers = frame->row->remembers && !is_inside && !is_sole;
    if (is_inside || frame->row->enter == NO_HANDLER) {
        return entered(steps, frame->original);
    }
    PyObject *outcome = call_handler(steps, true, frame->row->enter, frame->original);
    return follow(steps, outcome, STEPS_ENTERING, entered);
}

/* Leaving */

/* In a run that settles, handle `new` in its turn. */
static int
repeat(Steps *steps, PyObject *new)
{
    PassFrame *frame = top_frame(steps);
    PyObject *on_repeat = Py_NewRef(steps->run->on_repeat);
    PyObject *told = PyObject_CallFunctionObjArgs(on_repeat, frame->value, new, NULL);
    Py_DECREF(on_repeat);
    if (told == NULL) {
        return FAILED;
    }
    Py_DECREF(told);
    PyObject *form = frame->row->form;
    PyObject *child =
        form == Py_None ? Py_NewRef(new)
                        : PyObject_CallFunctionObjArgs(pass_seam.mask, form, new, NULL);
    if (child == NULL) {
        return FAILED;
    }
    replace_value(steps, new);
    int status = push_slot(steps, child);
    Py_DECREF(child);
    return status;
}

static inline bool
settled_in_splice(Run *run, PyObject *original, PyObject *new)
{
    return run->on_repeat != NULL && is_exactly(new, pass_seam.Splice) &&
           recall(&run->memo, original) != NULL;
}

/* Whether to meet a value again costs as little as to recall it, and gives the same:
 * it is an unchanged node with no handler, whose children were all known. Most
 * variables are such. */
static inline bool
is_as_cheap_to_repeat(const Run *run, const PassFrame *frame, PyObject *new)
{
    return run->is_one_way && new == frame->original && !frame->has_entered &&
           frame->row->layout == LAYOUT_FIELDS && frame->row->leave == NO_HANDLER;
}

/* Go on from the outcome of leaving the top frame. */
static inline int
left(Steps *steps, PyObject *new)
{
    Run *run = steps->run;
    PassFrame *frame = top_frame(steps);
    if (run->on_repeat != NULL && new != frame->value && frame->row != NULL) {
        return repeat(steps, new);
    }
    if (frame->remembers && run->every) {
        forget(&run->memo, frame->original);
    }
    else if (frame->remembers && !is_as_cheap_to_repeat(run, frame, new) &&
             !settled_in_splice(run, frame->original, new) &&
             remember(&run->memo, frame->original, new) < 0) {
        return FAILED;
    }
    if (run->keeps_results && remember(&run->results, new, new) < 0) {
        return FAILED;
    }
    pop_frame(steps);
    give_result(steps, new);
    return CONTINUE;
}

/* The value of the top frame over its rewritten children. */
static inline PyObject *
rebuild(Steps *steps)
{
    Run *run = steps->run;
    PassFrame *frame = top_frame(steps);
    PassRow *row = frame->row;
    if (row == NULL) {
        return Py_NewRef(frame->has_changes ? slot_at(steps, frame->first)->result
                                            : frame->value);
    }
    bool is_unique = row->is_unique && (run->every || !run->is_one_way);
    PyObject *new = is_unique ? recall(&run->rebuilt, frame->value) : NULL;
    if (new != NULL) {
        return Py_NewRef(new);
    }
    if (frame->has_changes || row->always_builds) {
        Py_XSETREF(steps->argument, Py_NewRef(frame->value));
        new = row_build(steps);
    }
    else {
        new = Py_NewRef(frame->value);
    }
    if (new != NULL && is_unique && remember(&run->rebuilt, frame->value, new) < 0) {
        Py_CLEAR(new);
    }
    return new;
}

/* Leave the top frame, whose children are done. */
static inline int
leave_frame(Steps *steps)
{
    PyObject *new = rebuild(steps);
    if (new == NULL) {
        return FAILED;
    }
    PassFrame *frame = top_frame(steps);
    bool has_handler =
        frame->row != NULL && frame->row->leave != NO_HANDLER && !frame->is_inside;
    if (has_handler && (new == frame->value || steps->run->on_repeat == NULL)) {
        Py_SETREF(new, call_handler(steps, false, frame->row->leave, new));
        return follow(steps, new, STEPS_LEAVING, left);
    }
    int status = left(steps, new);
    Py_DECREF(new);
    return status;
}

int
loop_advance(Steps *steps, PyObject *outcome, bool is_entering)
{
    int status = CONTINUE;
    if (outcome != NULL) {
        status = is_entering ? entered(steps, outcome) : left(steps, outcome);
    }
    while (status == CONTINUE) {
        if (check_signals(&steps->run->steps) < 0) {
            return FAILED;
        }
        if (top_frame(steps)->next < slot_count(steps)) {
            status = enter_child(steps);
        }
        else if (STACK_COUNT(&steps->frames, PassFrame) > 1) {
            status = leave_frame(steps);
        }
        else {
            break;
        }
    }
    return status;
}
