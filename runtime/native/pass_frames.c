/* The frames of a pass as `_engines/frames.py` reads them: linked tuples.
 *
 * Most runs never need one. Each is made once, on top of that of the frame above, so
 * a cursor for every node still takes linear time.
 */

#include "passes.h"

static PyObject *
new_mirror(PyObject *up, Py_ssize_t index, PyObject *original, PyObject *value,
           PyObject *row)
{
    PyObject *position = PyLong_FromSsize_t(index);
    if (position == NULL) {
        return NULL;
    }
    PyObject *mirror = PyTuple_Pack(5, up, position, original, value, row);
    Py_DECREF(position);
    return mirror;
}

/* The top frame of a descent that knows its caller. Borrowed. */
static PyObject *
mirror_own_frames(Steps *steps)
{
    PassFrame *frames = STACK_ITEMS(&steps->frames, PassFrame);
    Py_ssize_t count = STACK_COUNT(&steps->frames, PassFrame), at = count;
    while (at > 1 && frames[at - 1].mirror == NULL) {
        at--;
    }
    PyObject *up = at > 1 ? frames[at - 1].mirror : steps->caller;
    for (; at < count && up != NULL; at++) {
        PassFrame *frame = &frames[at];
        Py_ssize_t index = frame[-1].next - 1 - frame[-1].first;
        PyObject *row = frame->row ? frame->row->source : pass_seam.UNRESOLVED;
        up = frame->mirror = new_mirror(up, index, frame->original, frame->value, row);
    }
    return up;
}

static PyObject *
mirror_own_call(Steps *steps)
{
    PyObject *top = mirror_own_frames(steps);
    if (top == NULL || top == Py_None || steps->argument == NULL) {
        return Py_XNewRef(top);
    }
    return new_mirror(top, 0, steps->argument, steps->argument, pass_seam.CALL);
}

/* Set the caller of `steps`, and of each descent round it, outermost first. */
static int
find_callers(Steps *steps)
{
    Stack chain;
    stack_init(&chain);
    int status = 0;
    for (; steps != NULL && steps->caller == NULL; steps = steps->outer) {
        Steps **link = STACK_PUSH(&chain, Steps *);
        if (link == NULL) {
            status = -1;
            break;
        }
        *link = steps;
    }
    while (status == 0 && chain.size > 0) {
        steps = *STACK_POP(&chain, Steps *);
        steps->caller =
            steps->outer ? mirror_own_call(steps->outer) : Py_NewRef(Py_None);
        status = steps->caller == NULL ? -1 : 0;
    }
    stack_free(&chain);
    return status;
}

static PyObject *
mirror(Steps *steps, bool with_call)
{
    /* A collection could run a finalizer that ends one of these descents. */
    int was_enabled = PyGC_Disable();
    PyObject *frame = NULL;
    if (find_callers(steps) == 0) {
        frame =
            with_call ? mirror_own_call(steps) : Py_XNewRef(mirror_own_frames(steps));
    }
    if (was_enabled) {
        PyGC_Enable();
    }
    return frame;
}

PyObject *
mirror_top(Steps *steps)
{
    return mirror(steps, false);
}

PyObject *
mirror_call(Steps *steps)
{
    return mirror(steps, true);
}
