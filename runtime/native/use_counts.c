/* The traversal under `use_counts`: `_UseCounter` of `_engines/variables.py`, in C. */

#include "attributes.h"
#include "readers.h"

typedef struct {
    Reader reader;
    PyObject *counts, *lists, *own_fields;
} UseCounter;

static int
combine(Run *run, const Frame *Py_UNUSED(frame), Result *results, Py_ssize_t count,
        Result *result)
{
    Py_ssize_t used = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        if (results[i] != 0) {
            *result = results[i];
            used++;
        }
    }
    if (used < 2) {
        result_retain(run, *result);
        return 0;
    }
    PyObject *items = PyList_New(used);
    if (items == NULL) {
        return -1;
    }
    for (Py_ssize_t i = 0, at = 0; i < count; i++) {
        if (results[i] != 0) {
            PyList_SET_ITEM(items, at++, Py_NewRef((PyObject *)results[i]));
        }
    }
    if (PyList_Append(((UseCounter *)run->state)->lists, items) < 0) {
        Py_DECREF(items);
        return -1;
    }
    *result = (Result)items;
    return 0;
}

static int
count_from_zero(Run *run, PyObject *variable)
{
    PyObject *zero = PyLong_FromLong(0), *counts = ((UseCounter *)run->state)->counts;
    PyObject *count = zero == NULL ? NULL : PyDict_SetDefault(counts, variable, zero);
    Py_XDECREF(zero);
    return count == NULL ? -1 : 0;
}

static int
define(Run *run, PyObject *a, Result combined, Result *result)
{
    if (count_from_zero(run, a) < 0) {
        return -1;
    }
    *result = result_retain(run, combined);
    return 0;
}

static int
use(Run *run, Index binder, Result *result)
{
    *result = (Result)Py_NewRef(SCOPE(&run->scopes, binder)->variables[LEFT]);
    return 0;
}

static int
unbound(Run *run, PyObject *a, PyObject *Py_UNUSED(b), Result combined, Result *result)
{
    PyObject *fields = combined == 0 ? Py_None : (PyObject *)combined;
    if (count_from_zero(run, a) < 0 ||
        PyDict_SetDefault(((UseCounter *)run->state)->own_fields, a, fields) == NULL) {
        return -1;
    }
    int is_definition = reader_is_global_definition(run, a);
    *result = is_definition == 0 ? (Result)Py_NewRef(a) : 0;
    return is_definition < 0 ? -1 : 0;
}

static const Engine USE_COUNTER = {
    .has_results = true,
    .owns_results = true,
    .uses_are_alike = true,
    .combine = combine,
    .next_entry = reader_next_entry,
    .unbound = unbound,
    .define = define,
    .use = use,
};

static PyObject *
count_uses(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
{
    if (!check_arity("count_uses", nargs, 2)) {
        return NULL;
    }
    UseCounter self = {.reader.engine = args[0]};
    PyObject *answer = NULL;
    if (read_object(args[0], "counts", &self.counts) == 0 &&
        read_object(args[0], "lists", &self.lists) == 0 &&
        read_object(args[0], "own_fields", &self.own_fields) == 0) {
        answer = reader_run(&USE_COUNTER, &self.reader, args[1]);
    }
    Py_XDECREF(self.counts);
    Py_XDECREF(self.lists);
    Py_XDECREF(self.own_fields);
    return answer;
}

static PyMethodDef methods[] = {
    {"count_uses", AS_METHOD(count_uses), METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL},
};

int
use_counts_exec(PyObject *module)
{
    return PyModule_AddFunctions(module, methods);
}
