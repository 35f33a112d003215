/* Choosing and calling a handler: a function, or the method of a pass. */

#include "passes.h"

static int
choose_by_view(Run *run, const char *phase, PyObject *value, Py_ssize_t *position)
{
    PyObject *selector = PyObject_GetAttrString(run->table, phase);
    if (selector == NULL) {
        return -1;
    }
    PyObject *chosen = PyObject_CallMethod(selector, "for_value", "(O)", value);
    Py_DECREF(selector);
    if (chosen == NULL) {
        return -1;
    }
    *position = chosen == Py_None ? NO_HANDLER : PyLong_AsSsize_t(chosen);
    Py_DECREF(chosen);
    return PyErr_Occurred() ? -1 : 0;
}

/* `finish_enter` and `finish_leave`, of a mutator or of a visitor. */
static PyObject *
finish(PyObject *node, PyObject *result, bool is_enter, bool rewrites)
{
    if (is_enter && result == pass_seam.SKIP) {
        return Py_NewRef(result);
    }
    if (!rewrites || (is_enter && result == Py_None)) {
        return Py_NewRef(node);
    }
    if (!is_enter) {
        return Py_NewRef(result);
    }
    PyObject *done = PyType_GenericAlloc((PyTypeObject *)pass_seam.Done, 0);
    if (done != NULL) {
        *(PyObject **)((char *)done + pass_seam.done_offset) = Py_NewRef(result);
    }
    return done;
}

/* Call a `(method, defer, rewrites)`, as the function of `PassRun._adapt` would. */
static PyObject *
call_method(PyObject *parts, bool is_enter, PyObject *node)
{
    static PyObject *call_class;
    if (runtime_import(&call_class, "_passes.recursion", "Call") == NULL) {
        return NULL;
    }
    /* The spare place in front lets a bound method add `self` with no copy. */
    PyObject *args[] = {NULL, node};
    PyObject *result = PyObject_Vectorcall(PyTuple_GET_ITEM(parts, 0), args + 1,
                                           1 | PY_VECTORCALL_ARGUMENTS_OFFSET, NULL);
    if (result == NULL) {
        return NULL;
    }
    PyObject *defer = PyTuple_GET_ITEM(parts, 1);
    bool rewrites = PyTuple_GET_ITEM(parts, 2) == Py_True;
    PyObject *outcome = PyCoro_CheckExact(result) || is_exactly(result, call_class)
                            ? PyObject_CallFunctionObjArgs(defer, node, result, NULL)
                            : finish(node, result, is_enter, rewrites);
    Py_DECREF(result);
    return outcome;
}

PyObject *
call_handler(Steps *steps, bool is_enter, Py_ssize_t position, PyObject *value)
{
    Run *run = steps->run;
    Py_XSETREF(steps->argument, Py_NewRef(value));
    if (position == BY_VIEW) {
        if (choose_by_view(run, is_enter ? "enter" : "leave", value, &position) < 0) {
            return NULL;
        }
        if (position == NO_HANDLER) {
            return Py_NewRef(value);
        }
    }
    PyObject *handlers = is_enter ? run->enters : run->leaves;
    if (handlers == NULL || (size_t)position >= (size_t)PyTuple_GET_SIZE(handlers)) {
        PyErr_SetString(PyExc_IndexError, "the run has no such handler");
        return NULL;
    }
    PyObject *handler = Py_NewRef(PyTuple_GET_ITEM(handlers, position));
    PyObject *outcome = PyTuple_CheckExact(handler) && PyTuple_GET_SIZE(handler) == 3
                            ? call_method(handler, is_enter, value)
                            : PyObject_CallOneArg(handler, value);
    Py_DECREF(handler);
    return outcome;
}
