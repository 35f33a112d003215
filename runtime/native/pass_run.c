/* The class `Run`: the handlers and the memory that the descents of one pass share. */

#include "passes.h"

#include <structmember.h>

int
remember(WordMap *map, PyObject *key, PyObject *value)
{
    bool is_new;
    Word *entry = wordmap_add_address(map, key, &is_new);
    if (entry == NULL) {
        return -1;
    }
    if (is_new) {
        Py_INCREF(key);
    }
    PyObject *old = (PyObject *)*entry;
    *entry = (Word)Py_NewRef(value);
    Py_XDECREF(old);
    return 0;
}

void
forget(WordMap *map, PyObject *key)
{
    Word *entry = wordmap_find_address(map, key);
    if (entry != NULL) {
        PyObject *value = (PyObject *)*entry;
        wordmap_remove(map, entry);
        Py_DECREF(key);
        Py_DECREF(value);
    }
}

int
run_prepare(Run *run, PyObject *table, bool every)
{
    static PyObject *name;
    if (pass_seam_load() < 0 ||
        (name == NULL && (name = PyUnicode_InternFromString("compiled")) == NULL)) {
        return -1;
    }
    PyObject *compiled = PyObject_GetAttr(table, name);
    if (compiled == NULL) {
        return -1;
    }
    if (run->table != NULL || !PyDict_CheckExact(compiled)) {
        Py_DECREF(compiled);
        PyErr_SetString(PyExc_TypeError, "a run is initialised once, with a Table");
        return -1;
    }
    run->table = Py_NewRef(table);
    run->compiled = compiled;
    run->every = every;
    wordmap_init(&run->rows, 1, 1);
    wordmap_init(&run->memo, 1, 1);
    wordmap_init(&run->rebuilt, 1, 1);
    wordmap_init(&run->results, 1, 1);
    return 0;
}

static int
use_handlers(Run *run, PyObject *enters, PyObject *leaves)
{
    Py_XSETREF(run->enters, PySequence_Tuple(enters));
    if (run->enters == NULL) {
        return -1;
    }
    Py_XSETREF(run->leaves, PySequence_Tuple(leaves));
    return run->leaves == NULL ? -1 : 0;
}

static int
run_init(Run *run, PyObject *args, PyObject *kwargs)
{
    static char *keywords[] = {"", "", "", "every", "on_repeat", "keeps_results", NULL};
    PyObject *table, *enters, *leaves, *on_repeat = Py_None;
    int every = false, keeps_results = false;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "OOO|$pOp:Run", keywords, &table,
                                     &enters, &leaves, &every, &on_repeat,
                                     &keeps_results) ||
        run_prepare(run, table, every) < 0 || use_handlers(run, enters, leaves) < 0) {
        return -1;
    }
    run->on_repeat = on_repeat == Py_None ? NULL : Py_NewRef(on_repeat);
    run->keeps_results = keeps_results;
    return 0;
}

static void
drop_handlers(Run *run)
{
    Py_CLEAR(run->enters);
    Py_CLEAR(run->leaves);
    Py_CLEAR(run->on_repeat);
}

static int
run_clear(Run *run)
{
    Py_CLEAR(run->table);
    drop_handlers(run);
    Py_CLEAR(run->active);
    Py_CLEAR(run->failure);
    Py_CLEAR(run->compiled);
    wordmap_free_objects(&run->rows);
    wordmap_free_objects(&run->memo);
    wordmap_free_objects(&run->rebuilt);
    wordmap_free_objects(&run->results);
    return 0;
}

static int
run_traverse(Run *run, visitproc visit, void *arg)
{
    Py_VISIT(run->table);
    Py_VISIT(run->compiled);
    Py_VISIT(run->enters);
    Py_VISIT(run->leaves);
    Py_VISIT(run->on_repeat);
    Py_VISIT(run->failure);
    Py_VISIT(run->active);
    const WordMap *maps[] = {&run->rows, &run->memo, &run->rebuilt, &run->results};
    int status = 0;
    for (size_t i = 0; i < Py_ARRAY_LENGTH(maps) && status == 0; i++) {
        status = wordmap_traverse(maps[i], visit, arg);
    }
    return status;
}

static void
run_dealloc(Run *run)
{
    PyObject_GC_UnTrack(run);
    run_clear(run);
    Py_TYPE(run)->tp_free(run);
}

static PyObject *
run_apply(Run *run, PyObject *args)
{
    PyObject *root, *expect = NULL;
    if (!PyArg_UnpackTuple(args, "apply", 1, 2, &root, &expect)) {
        return NULL;
    }
    return steps_complete(run, root, true, expect);
}

static PyObject *
run_steps(Run *run, PyObject *args)
{
    PyObject *root, *expect = NULL;
    int handles_root = true;
    if (!PyArg_ParseTuple(args, "O|pO:steps", &root, &handles_root, &expect)) {
        return NULL;
    }
    Steps *steps = steps_new(run, root, handles_root, expect);
    if (steps != NULL) {
        PyObject_GC_Track(steps);
    }
    return (PyObject *)steps;
}

static PyObject *
run_use(Run *run, PyObject *args)
{
    PyObject *enters, *leaves;
    if (!PyArg_UnpackTuple(args, "use", 2, 2, &enters, &leaves) ||
        use_handlers(run, enters, leaves) < 0) {
        return NULL;
    }
    Py_RETURN_NONE;
}

static PyObject *
run_has_met(Run *run, PyObject *value)
{
    return PyBool_FromLong(recall(&run->memo, value) || recall(&run->results, value));
}

static PyObject *
run_is_handling(Run *run, PyObject *value)
{
    return PyBool_FromLong(run->active != NULL && run->active->argument == value);
}

static PyObject *
run_release(Run *run, PyObject *Py_UNUSED(ignored))
{
    drop_handlers(run);
    Py_RETURN_NONE;
}

static PyObject *
run_get_caller(Run *run, void *Py_UNUSED(closure))
{
    return run->active == NULL ? Py_NewRef(Py_None) : mirror_call(run->active);
}

static PyMethodDef run_methods[] = {
    {"apply", AS_METHOD(run_apply), METH_VARARGS, NULL},
    {"steps", AS_METHOD(run_steps), METH_VARARGS, NULL},
    {"use", AS_METHOD(run_use), METH_VARARGS, NULL},
    {"has_met", AS_METHOD(run_has_met), METH_O, NULL},
    {"is_handling", AS_METHOD(run_is_handling), METH_O, NULL},
    {"release", AS_METHOD(run_release), METH_NOARGS, NULL},
    {NULL},
};

static PyMemberDef run_members[] = {
    {"table", T_OBJECT_EX, offsetof(Run, table), READONLY, NULL},
    {"failure", T_OBJECT, offsetof(Run, failure), 0, NULL},
    {NULL},
};

static PyGetSetDef run_properties[] = {
    {"caller", (getter)run_get_caller, NULL, NULL, NULL},
    {NULL},
};

PyTypeObject RunType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "stubgen_runtime._native.Run",
    .tp_doc = "One run of a pass. `_engines.rewrite` describes it.",
    .tp_basicsize = sizeof(Run),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC,
    .tp_new = PyType_GenericNew,
    .tp_init = (initproc)run_init,
    .tp_dealloc = (destructor)run_dealloc,
    .tp_traverse = (traverseproc)run_traverse,
    .tp_clear = (inquiry)run_clear,
    .tp_methods = run_methods,
    .tp_members = run_members,
    .tp_getset = run_properties,
};
