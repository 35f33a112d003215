/* The ways into a pass that are taken too often to go through Python: a whole
 * `structural_map`, and a nested `visit`. */

#include "passes.h"

PassSeam pass_seam;

static PyObject *made_name, *result_name, *runs_name;

int
pass_seam_load(void)
{
    if (LIKELY(pass_seam.done_offset > 0)) {
        return 0;
    }
#define LOAD(module, name) (runtime_import(&pass_seam.name, module, #name) != NULL)
    if (!(LOAD("_core.node_forms", form_of) && LOAD("_engines.frames", CALL) &&
          LOAD("_engines.parts", Splice) && LOAD("_engines.parts", as_root) &&
          LOAD("_engines.parts", culprit) && LOAD("_engines.rows", Inside) &&
          LOAD("_engines.rows", UNRESOLVED) && LOAD("_engines.rows", mask) &&
          LOAD("_engines.rewrite", Any) && LOAD("_engines.rewrite", Done) &&
          LOAD("_engines.rewrite", Pending) && LOAD("_engines.rewrite", SKIP) &&
          LOAD("_engines.rewrite", Stopped) && LOAD("_engines.rewrite", conclude) &&
          LOAD("_engines.rewrite", record_failure) &&
          LOAD("_engines.rewrite", replacement))) {
        return -1;
    }
#undef LOAD
    pass_seam.done_offset = slot_offset((PyTypeObject *)pass_seam.Done, result_name);
    return pass_seam.done_offset < 0 ? -1 : 0;
}

/* Split pairs `(cls, function)` into the key `(is_pre, *classes)` and the functions.
 * Returns 0 if they are not such pairs. */
static int
split_rules(PyObject *rules, PyObject *is_pre, PyObject **key, PyObject **functions)
{
    Py_ssize_t count = PyTuple_GET_SIZE(rules);
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *rule = PyTuple_GET_ITEM(rules, i);
        if (!PyTuple_CheckExact(rule) || PyTuple_GET_SIZE(rule) != 2 ||
            !PyCallable_Check(PyTuple_GET_ITEM(rule, 1))) {
            return 0;
        }
    }
    *key = PyTuple_New(count + 1);
    *functions = *key == NULL ? NULL : PyTuple_New(count);
    if (*functions == NULL) {
        Py_XDECREF(*key);
        return -1;
    }
    PyTuple_SET_ITEM(*key, 0, Py_NewRef(is_pre));
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *rule = PyTuple_GET_ITEM(rules, i);
        PyTuple_SET_ITEM(*key, i + 1, Py_NewRef(PyTuple_GET_ITEM(rule, 0)));
        PyTuple_SET_ITEM(*functions, i, Py_NewRef(PyTuple_GET_ITEM(rule, 1)));
    }
    return 1;
}

static bool
is_text(PyObject *value, const char *text)
{
    return PyUnicode_CheckExact(value) &&
           PyUnicode_CompareWithASCIIString(value, text) == 0;
}

/* A run for these arguments of `structural_map`. NULL with no error if Python must look
 * at them. */
static Run *
start_map(PyObject *rules, PyObject *order, PyObject *every)
{
    static PyObject *map_table;
    bool is_pre = is_text(order, "pre");
    if (!PyTuple_CheckExact(rules) || !PyBool_Check(every) ||
        !(is_pre || is_text(order, "post")) ||
        runtime_import(&map_table, "_engines.passes", "_map_table") == NULL) {
        return NULL;
    }
    PyObject *key, *functions;
    if (split_rules(rules, is_pre ? Py_True : Py_False, &key, &functions) <= 0) {
        return NULL;
    }
    PyObject *table = PyObject_Call(map_table, key, NULL);
    Py_DECREF(key);
    if (table == NULL && PyErr_ExceptionMatches(PyExc_TypeError)) {
        PyErr_Clear();
    }
    Run *run = table == NULL ? NULL : (Run *)PyType_GenericAlloc(&RunType, 0);
    if (run != NULL && run_prepare(run, table, every == Py_True) < 0) {
        Py_CLEAR(run);
    }
    if (run != NULL) {
        *(is_pre ? &run->enters : &run->leaves) = Py_NewRef(functions);
        run->is_one_way = !is_pre;
        PyObject_GC_UnTrack(run); /* It does not outlive the call. */
    }
    Py_XDECREF(table);
    Py_DECREF(functions);
    return run;
}

static PyObject *
structural_map(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
{
    static PyObject *in_python;
    if (!check_arity("structural_map", nargs, 5)) {
        return NULL;
    }
    Run *run = start_map(args[1], args[2], args[3]);
    if (run == NULL) {
        if (PyErr_Occurred() ||
            !runtime_import(&in_python, "_engines.passes", "_map")) {
            return NULL;
        }
        return PyObject_Vectorcall(in_python, args, (size_t)nargs, NULL);
    }
    PyObject *result = steps_complete(run, args[0], true, args[4]);
    Py_DECREF(run);
    return result;
}

/* The run of a pass that this thread is in. NULL, with no error, if there is none. */
static Run *
find_run(PyObject *owner)
{
    static PyObject *running;
    if (runtime_import(&running, "_passes.visitors", "_RUNNING") == NULL) {
        return NULL;
    }
    PyObject *runs = PyObject_GetAttr(running, runs_name);
    PyObject *id = runs == NULL ? NULL : PyLong_FromVoidPtr(owner);
    PyObject *run = id == NULL ? NULL : PyDict_GetItemWithError(runs, id);
    run = run != NULL && PyObject_TypeCheck(run, &RunType) ? Py_NewRef(run) : NULL;
    Py_XDECREF(id);
    Py_XDECREF(runs);
    return (Run *)run;
}

/* Discard the calls in `made`. If one was never awaited, that is an error, unless
 * there is one already. Steals `result`, and returns it or NULL. */
static PyObject *
drop_forgotten(PyObject *made, PyObject *result)
{
    static PyObject *drop;
    PyObject *type, *error, *traceback, *forgotten = NULL;
    PyErr_Fetch(&type, &error, &traceback);
    if (runtime_import(&drop, "_passes.recursion", "_drop_forgotten") != NULL) {
        forgotten = PyObject_CallFunction(drop, "Oi", made, 0);
    }
    if (result == NULL) {
        PyErr_Restore(type, error, traceback);
    }
    else if (forgotten != Py_None) {
        Py_CLEAR(result);
        if (forgotten != NULL) {
            PyErr_SetObject((PyObject *)Py_TYPE(forgotten), forgotten);
        }
    }
    Py_XDECREF(forgotten);
    return result;
}

/* As `drive` would complete a descent: the calls that it makes are on its own list. */
static PyObject *
descend_in_run(Run *run, PyObject *root, bool handles_root, PyObject *expect)
{
    static PyObject *thread;
    if (runtime_import(&thread, "_passes.recursion", "_THREAD") == NULL) {
        return NULL;
    }
    PyObject *outer = PyObject_GetAttr(thread, made_name);
    PyObject *made = outer == NULL ? NULL : PyList_New(0);
    PyObject *result = NULL;
    if (made != NULL && PyObject_SetAttr(thread, made_name, made) == 0) {
        result = steps_complete(run, root, handles_root, expect);
        if (PyList_GET_SIZE(made) > 0) {
            result = drop_forgotten(made, result);
        }
        PyObject *type, *error, *traceback;
        PyErr_Fetch(&type, &error, &traceback);
        if (PyObject_SetAttr(thread, made_name, outer) < 0) {
            Py_CLEAR(result);
        }
        if (type != NULL) {
            PyErr_Restore(type, error, traceback);
        }
    }
    Py_XDECREF(made);
    Py_XDECREF(outer);
    return result;
}

static PyObject *
visit(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
{
    static PyObject *in_python;
    if (!check_arity("visit", nargs, 4)) {
        return NULL;
    }
    PyObject *root = args[1];
    bool handles_root = args[2] == Py_True;
    Run *run = find_run(args[0]);
    /* Python starts a run, and counts how often a handler descends into its own node.
     */
    if (run != NULL && run->active != NULL &&
        !(handles_root && run->active->argument == root)) {
        PyObject *result = descend_in_run(run, root, handles_root, args[3]);
        Py_DECREF(run);
        return result;
    }
    Py_XDECREF(run);
    if (PyErr_Occurred() || !runtime_import(&in_python, "_passes.visitors", "_visit")) {
        return NULL;
    }
    return PyObject_Vectorcall(in_python, args, (size_t)nargs, NULL);
}

static PyMethodDef functions[] = {
    {"structural_map", AS_METHOD(structural_map), METH_FASTCALL, NULL},
    {"visit", AS_METHOD(visit), METH_FASTCALL, NULL},
    {NULL},
};

int
passes_exec(PyObject *module)
{
    if ((made_name = PyUnicode_InternFromString("made")) == NULL ||
        (result_name = PyUnicode_InternFromString("result")) == NULL ||
        (runs_name = PyUnicode_InternFromString("runs")) == NULL ||
        PyType_Ready(&PassRowType) < 0 || PyType_Ready(&StepsType) < 0 ||
        PyModule_AddType(module, &RunType) < 0) {
        return -1;
    }
    return PyModule_AddFunctions(module, functions);
}
