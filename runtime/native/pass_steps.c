/* One descent from a root: how it starts and ends, and the generator that Python sees.
 */

#include "passes.h"

Steps *
steps_new(Run *run, PyObject *root, bool handles_root, PyObject *expect)
{
    if (run->table == NULL) {
        PyErr_SetString(PyExc_TypeError, "the run has not been initialised");
        return NULL;
    }
    Steps *steps = PyObject_GC_New(Steps, &StepsType);
    if (steps == NULL) {
        return NULL;
    }
    steps->run = (Run *)Py_NewRef(run);
    steps->outer = NULL;
    steps->root = Py_NewRef(root);
    steps->expect = Py_NewRef(expect == NULL ? pass_seam.Any : expect);
    steps->frozen = steps->form = steps->argument = NULL;
    steps->pending = steps->blame = steps->caller = NULL;
    steps->state = STEPS_FRESH;
    steps->handles_root = handles_root;
    stack_init(&steps->frames);
    stack_init(&steps->slots);
    return steps;
}

PyObject *
steps_blame(Steps *steps)
{
    return steps->blame != NULL ? steps->blame : (steps->blame = PyList_New(0));
}

/* Release all that it holds. The caller has a reference to it, or is its destructor. */
static int
end(Steps *steps)
{
    steps->state = STEPS_ENDED;
    if (steps->run != NULL && steps->run->active == steps) {
        Py_SETREF(steps->run->active, (Steps *)Py_XNewRef(steps->outer));
    }
    while (steps->frames.size > 0) {
        pop_frame(steps);
    }
    stack_free(&steps->frames);
    stack_free(&steps->slots);
    Py_CLEAR(steps->argument);
    Py_CLEAR(steps->outer);
    Py_CLEAR(steps->caller);
    Py_CLEAR(steps->root);
    Py_CLEAR(steps->frozen);
    Py_CLEAR(steps->expect);
    Py_CLEAR(steps->form);
    Py_CLEAR(steps->pending);
    Py_CLEAR(steps->blame);
    Py_CLEAR(steps->run);
    return 0;
}

/* The error that is set, as an instance, which is then no longer set. */
static PyObject *
take_error(void)
{
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    if (traceback != NULL) {
        PyException_SetTraceback(error, traceback);
    }
    Py_XDECREF(type);
    Py_XDECREF(traceback);
    return error;
}

/* Steals `error`. */
static void
restore_error(PyObject *error)
{
    PyErr_Restore(Py_NewRef(Py_TYPE(error)), error, PyException_GetTraceback(error));
}

/* Let Python note where the error that is set arose. */
static void
record_failure(Steps *steps)
{
    if (!PyErr_ExceptionMatches(PyExc_Exception)) {
        return;
    }
    PyObject *error = take_error();
    PyObject *blame = steps_blame(steps);
    PyObject *frame = blame == NULL ? NULL : mirror_top(steps);
    PyObject *recorded = NULL;
    if (frame != NULL) {
        PyObject *is_outermost = steps->outer == NULL ? Py_True : Py_False;
        recorded =
            PyObject_CallFunctionObjArgs(pass_seam.record_failure, steps->run, error,
                                         frame, blame, is_outermost, NULL);
        Py_DECREF(frame);
    }
    if (recorded == NULL) {
        PyObject *later = take_error();
        PyException_SetContext(later, later == error ? NULL : Py_NewRef(error));
        Py_SETREF(error, later);
    }
    Py_XDECREF(recorded);
    restore_error(error);
}

/* Whether `as_root` would give `root` itself. */
static bool
is_plain_root(PyObject *root)
{
    if (!PyTuple_CheckExact(root)) {
        return is_node_value(root);
    }
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(root); i++) {
        if (!is_node_value(PyTuple_GET_ITEM(root, i))) {
            return false;
        }
    }
    return true;
}

static bool
is_node_class(PyObject *expect)
{
    return PyType_CheckExact(expect) &&
           PyType_IsSubtype((PyTypeObject *)expect, runtime.node);
}

static int
find_form(Steps *steps)
{
    if (steps->form == NULL) {
        steps->form = steps->expect == pass_seam.Any
                          ? Py_NewRef(Py_None)
                          : PyObject_CallOneArg(pass_seam.form_of, steps->expect);
    }
    return steps->form == NULL ? -1 : 0;
}

static int
begin(Steps *steps)
{
    if (!is_node_class(steps->expect) && find_form(steps) < 0) {
        return -1;
    }
    steps->frozen = is_plain_root(steps->root)
                        ? Py_NewRef(steps->root)
                        : PyObject_CallOneArg(pass_seam.as_root, steps->root);
    PassFrame *frame = steps->frozen == NULL ? NULL : push_frame(steps, NULL);
    if (frame == NULL) {
        return -1;
    }
    frame->children_are_inside = !steps->handles_root;
    steps->outer = steps->run->active;
    steps->run->active = (Steps *)Py_NewRef(steps);
    return push_slot(steps, steps->frozen);
}

/* The result for the caller, once the root is done. */
static PyObject *
conclude(Steps *steps)
{
    PyObject *result = slot_at(steps, 0)->result;
    result = result == NULL ? steps->frozen : result;
    if (steps->expect == pass_seam.Any) {
        if (steps->root == steps->frozen &&
            (is_node_value(result) ||
             (result == steps->frozen && PyTuple_CheckExact(result)))) {
            return Py_NewRef(result);
        }
    }
    else if (is_node_class(steps->expect) &&
             PyObject_TypeCheck(result, (PyTypeObject *)steps->expect)) {
        return Py_NewRef(result);
    }
    if (push_frame(steps, steps->frozen) == NULL || find_form(steps) < 0 ||
        steps_blame(steps) == NULL) {
        return NULL;
    }
    return PyObject_CallFunctionObjArgs(pass_seam.conclude, steps->root, steps->frozen,
                                        result, steps->form, steps->expect,
                                        steps->blame, NULL);
}

/* Go on with the result of the call that was yielded, or with NULL if an error is set.
 */
static int
resume(Steps *steps, PyObject *sent, bool is_entering)
{
    PyObject *pending = steps->pending, *outcome = NULL;
    steps->pending = NULL;
    if (sent != NULL) {
        PyObject *finish = PyTuple_GetItem(pending, 1);
        outcome = finish == NULL ? NULL : PyObject_CallOneArg(finish, sent);
    }
    Py_DECREF(pending);
    if (outcome == NULL) {
        return -1;
    }
    if (is_exactly(outcome, pass_seam.Pending)) {
        steps->pending = outcome;
        steps->state = is_entering ? STEPS_ENTERING : STEPS_LEAVING;
        return 1;
    }
    int status = loop_advance(steps, outcome, is_entering);
    Py_DECREF(outcome);
    return status;
}

/* `sent` is NULL to throw the error that is set. */
static PySendResult
steps_send(Steps *steps, PyObject *sent, PyObject **result)
{
    *result = NULL;
    StepsState state = steps->state;
    if (state == STEPS_RUNNING) {
        PyErr_SetString(PyExc_ValueError, "generator already executing");
        return PYGEN_ERROR;
    }
    if (state == STEPS_ENDED) {
        *result = sent == NULL ? NULL : Py_NewRef(Py_None);
        return sent == NULL ? PYGEN_ERROR : PYGEN_RETURN;
    }
    steps->state = STEPS_RUNNING;
    if (state == STEPS_FRESH && (sent == NULL || begin(steps) < 0)) {
        end(steps);
        return PYGEN_ERROR;
    }
    int status = state == STEPS_FRESH ? loop_advance(steps, NULL, false)
                                      : resume(steps, sent, state == STEPS_ENTERING);
    if (status > 0) {
        *result = Py_XNewRef(PyTuple_GetItem(steps->pending, 0));
        return *result == NULL ? PYGEN_ERROR : PYGEN_NEXT;
    }
    if (status < 0 || (*result = conclude(steps)) == NULL) {
        record_failure(steps);
    }
    end(steps);
    return *result == NULL ? PYGEN_ERROR : PYGEN_RETURN;
}

/* Raise the `StopIteration` that a `Stopped` carries, now that no generator is left. */
static void
unwrap_stopped(void)
{
    if (PyErr_ExceptionMatches(pass_seam.Stopped)) {
        PyObject *error = take_error();
        PyObject *cause = PyException_GetCause(error);
        if (cause != NULL) {
            Py_SETREF(error, cause);
        }
        PyException_SetCause(error, NULL);
        restore_error(error);
    }
}

PyObject *
steps_complete(Run *run, PyObject *root, bool handles_root, PyObject *expect)
{
    Steps *steps = steps_new(run, root, handles_root, expect);
    if (steps == NULL) {
        return NULL;
    }
    PyObject *result;
    PySendResult status = steps_send(steps, Py_None, &result);
    while (status == PYGEN_NEXT) {
        PyObject *sent = PyObject_CallMethod(result, "run", NULL);
        Py_DECREF(result);
        status = steps_send(steps, sent, &result);
        Py_XDECREF(sent);
    }
    Py_DECREF(steps);
    if (result == NULL) {
        unwrap_stopped();
    }
    return result;
}

/* The generator's methods */

static PyObject *
send_as_method(Steps *steps, PyObject *sent)
{
    PyObject *result;
    if (steps_send(steps, sent, &result) != PYGEN_RETURN) {
        return result;
    }
    /* Given a tuple, `PyErr_SetObject` would take it for the arguments. */
    Py_SETREF(result, PyObject_CallOneArg(PyExc_StopIteration, result));
    if (result != NULL) {
        restore_error(result);
    }
    return NULL;
}

static PyObject *
steps_next(Steps *steps)
{
    return send_as_method(steps, Py_None);
}

static PyObject *
steps_throw(Steps *steps, PyObject *error)
{
    if (!PyExceptionInstance_Check(error)) {
        PyErr_SetString(PyExc_TypeError, "throw takes an exception");
        return NULL;
    }
    restore_error(Py_NewRef(error));
    return send_as_method(steps, NULL);
}

static PyObject *
steps_close(Steps *steps, PyObject *Py_UNUSED(ignored))
{
    if (steps->state == STEPS_RUNNING) {
        PyErr_SetString(PyExc_ValueError, "generator already executing");
        return NULL;
    }
    end(steps);
    Py_RETURN_NONE;
}

static int
steps_traverse(Steps *steps, visitproc visit, void *arg)
{
    Py_VISIT(steps->run);
    Py_VISIT(steps->outer);
    Py_VISIT(steps->root);
    Py_VISIT(steps->frozen);
    Py_VISIT(steps->expect);
    Py_VISIT(steps->form);
    Py_VISIT(steps->argument);
    Py_VISIT(steps->pending);
    Py_VISIT(steps->blame);
    Py_VISIT(steps->caller);
    for (Py_ssize_t i = 0; i < STACK_COUNT(&steps->frames, PassFrame); i++) {
        PassFrame *frame = &STACK_ITEMS(&steps->frames, PassFrame)[i];
        Py_VISIT(frame->value);
        Py_VISIT(frame->row);
        Py_VISIT(frame->mirror);
    }
    for (Py_ssize_t i = 0; i < slot_count(steps); i++) {
        Py_VISIT(slot_at(steps, i)->child);
        Py_VISIT(slot_at(steps, i)->result);
    }
    return 0;
}

static void
steps_dealloc(Steps *steps)
{
    PyObject_GC_UnTrack(steps);
    Py_TRASHCAN_BEGIN(steps, steps_dealloc) end(steps);
    PyObject_GC_Del(steps);
    Py_TRASHCAN_END
}

static PyMethodDef steps_methods[] = {
    {"send", AS_METHOD(send_as_method), METH_O, NULL},
    {"throw", AS_METHOD(steps_throw), METH_O, NULL},
    {"close", AS_METHOD(steps_close), METH_NOARGS, NULL},
    {NULL},
};

static PyAsyncMethods steps_as_async = {.am_send = (sendfunc)steps_send};

PyTypeObject StepsType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "stubgen_runtime._native.Steps",
    .tp_basicsize = sizeof(Steps),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
    .tp_dealloc = (destructor)steps_dealloc,
    .tp_traverse = (traverseproc)steps_traverse,
    .tp_clear = (inquiry)end,
    .tp_as_async = &steps_as_async,
    .tp_iter = PyObject_SelfIter,
    .tp_iternext = (iternextfunc)steps_next,
    .tp_methods = steps_methods,
};
