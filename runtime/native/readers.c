/* The scope functions that only read: `_engines/variables.py`, in C. */

#include "readers.h"

#include "attributes.h"

int
value_is_leaf(PyObject *value)
{
    static PyObject *is_leaf;
    Table *table = table_of(value);
    if (table == NULL || table->shape != SHAPE_CONTAINER) {
        return table == NULL ? -1 : table->shape == SHAPE_LEAF;
    }
    PyObject *verdict = CALL_PYTHON(&is_leaf, "_engines.parts", "is_leaf", value);
    Py_XDECREF(verdict); /* It is a bool, which lives on. */
    return verdict == NULL ? -1 : verdict == Py_True;
}

/* `xs` is the items of the map. `next` counts two for each: the key, then the value. */
int
reader_next_entry(Run *run, Frame *frame, Child *child)
{
    if (frame->xs == NULL) {
        PyObject *dict = frozen_map_dict(frame->a);
        if (dict != NULL && PyDict_GET_SIZE(dict) == 0) {
            return 0;
        }
        if (dict == NULL || (frame->xs = PyDict_Items(dict)) == NULL) {
            return -1;
        }
    }
    if (frame->has_region) {
        region_pop(run);
        frame->has_region = false;
    }
    if (frame->next == 2 * PyList_GET_SIZE(frame->xs)) {
        return 0;
    }
    PyObject *item = PyList_GET_ITEM(frame->xs, frame->next / 2);
    if (frame->next % 2 == 0) {
        int is_leaf = value_is_leaf(PyTuple_GET_ITEM(item, 0));
        /* A key is always a use. */
        if (is_leaf < 0 || (!is_leaf && region_push(run, (Region){0}) < 0)) {
            return -1;
        }
        frame->has_region = !is_leaf;
        frame->next += is_leaf;
    }
    child->a = child->b = PyTuple_GET_ITEM(item, frame->next++ % 2);
    return 1;
}

int
reader_is_global_definition(Run *run, PyObject *a)
{
    if (!run->region.is_global || !run->region.is_pattern) {
        return run->region.is_global;
    }
    int is_known = run_is_known(run, a, LEFT);
    return is_known < 0 ? -1 : !is_known;
}

static int
define_globally(Run *run, PyObject *a, Result combined)
{
    const Engine *engine = run->engine;
    Result result = 0;
    if ((engine->defined_at != NULL && engine->defined_at(run, a, false) < 0) ||
        (engine->define != NULL && engine->define(run, a, combined, &result) < 0) ||
        (result != 0 && stack_push_object(&run->held, (PyObject *)result) < 0)) {
        return -1;
    }
    bool is_new;
    Word *entry = wordmap_add_address(&((Reader *)run->state)->defined, a, &is_new);
    if (entry == NULL) {
        return -1;
    }
    if (is_new) {
        entry[0] = result;
        entry[1] = run->region.serial;
    }
    return run_hold(run, a);
}

int
reader_unbound(Run *run, PyObject *a, PyObject *Py_UNUSED(b), Result combined,
               Result *result)
{
    Reader *self = run->state;
    int is_definition = reader_is_global_definition(run, a);
    if (is_definition < 0 || (is_definition && define_globally(run, a, combined) < 0)) {
        return -1;
    }
    Word *entry = wordmap_find_address(&self->defined, a);
    if (entry == NULL) {
        return self->use_free(run, a, combined, result);
    }
    *result = result_retain(run, entry[0]);
    return 0;
}

PyObject *
reader_run(const Engine *hooks, Reader *self, PyObject *root)
{
    PyObject *visible = NULL, *trace = NULL, *answer = NULL;
    Run *run = NULL;
    Table *table = table_of(root);
    if (table == NULL) {
        PyErr_Clear(); /* The run meets the same error, and gives it a path. */
    }
    if (read_object(self->engine, "visible", &visible) == 0 &&
        read_object(self->engine, "trace", &trace) == 0 &&
        (run = run_new(hooks, self, visible)) != NULL) {
        wordmap_init(&self->defined, 1, 2);
        run->intercepts &=
            table == NULL || !table_is_node(table) || table->shape == SHAPE_VAR;
        Result result;
        if (run_values(run, root, root, &result) == 0) {
            answer = result == 0 ? Py_NewRef(Py_None) : (PyObject *)result;
        }
        else if (run->stop != STOP_NOT) {
            answer = Py_NewRef(Py_NotImplemented);
        }
        else if (PyErr_ExceptionMatches(PyExc_Exception)) {
            run_trace(run, trace);
        }
        run_free(run);
        wordmap_free(&self->defined);
    }
    Py_XDECREF(visible);
    Py_XDECREF(trace);
    return answer;
}

/* An engine that works on two of its attributes. */
typedef struct {
    Reader reader;
    PyObject *first, *second;
} Finder;

static PyObject *
find(const Engine *hooks, Finder *self, PyObject *const *args, Py_ssize_t nargs,
     const char *first, const char *second)
{
    if (!check_arity("a scope function", nargs, 2)) {
        return NULL;
    }
    self->reader.engine = args[0];
    self->first = self->second = NULL;
    PyObject *answer = NULL;
    if (read_object(args[0], first, &self->first) == 0 &&
        (second == NULL || read_object(args[0], second, &self->second) == 0)) {
        answer = reader_run(hooks, &self->reader, args[1]);
    }
    Py_XDECREF(self->first);
    Py_XDECREF(self->second);
    return answer;
}

static const Engine READER = {.next_entry = reader_next_entry,
                              .unbound = reader_unbound};

/* free_vars */

static int
note_free(Run *run, PyObject *a, Result Py_UNUSED(combined), Result *Py_UNUSED(result))
{
    return PyObject_SetItem(((Finder *)run->state)->first, a, Py_None);
}

static PyObject *
find_free(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
{
    Finder self;
    self.reader.use_free = note_free;
    return find(&READER, &self, args, nargs, "free", NULL);
}

/* What a binder around a value could capture: all but its own `def` definitions. */

static int
note_pattern(Run *run, PyObject *a, Result combined, Result *result)
{
    return run->region.is_pattern ? note_free(run, a, combined, result) : 0;
}

static int
note_unbound(Run *run, PyObject *a, PyObject *Py_UNUSED(b), Result combined,
             Result *result)
{
    return note_free(run, a, combined, result);
}

static PyObject *
find_exposed(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
{
    static const Engine hooks = {.next_entry = reader_next_entry,
                                 .unbound = note_unbound,
                                 .define = note_pattern};
    Finder self;
    return find(&hooks, &self, args, nargs, "free", NULL);
}

/* The search for captors. */

static int
note_captors(Run *run, PyObject *a, Result Py_UNUSED(combined),
             Result *Py_UNUSED(result))
{
    Finder *self = run->state;
    PyObject *at_risk = PyDict_GetItemWithError(self->first, a);
    PyObject *variables = at_risk == NULL ? NULL : PySequence_Tuple(at_risk);
    if (variables == NULL) {
        return PyErr_Occurred() ? -1 : 0;
    }
    int status = 0;
    for (Py_ssize_t i = 0; status == 0 && i < PyTuple_GET_SIZE(variables); i++) {
        PyObject *variable = PyTuple_GET_ITEM(variables, i);
        bool captures = scopes_binder(&run->scopes, variable, LEFT) != 0 ||
                        wordmap_find_address(&self->reader.defined, variable) != NULL;
        status = captures ? PySet_Add(self->second, variable)
                          : run_assume_unbound(run, variable, 0);
    }
    Py_DECREF(variables);
    return status;
}

static PyObject *
find_captors(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
{
    Finder self;
    self.reader.use_free = note_captors;
    return find(&READER, &self, args, nargs, "at_risk", "captors");
}

/* check_scopes. At the first fault, Python takes over to list them all. */

typedef struct {
    Reader reader;
    WordMap
        sites; /* From a variable to its owner, its field, and a hash of the steps. */
} Check;

static int
require_visible(Run *run, PyObject *a, Result Py_UNUSED(combined),
                Result *Py_UNUSED(result))
{
    int is_visible = PySequence_Contains(run->visible, a);
    return is_visible > 0 ? 0 : is_visible < 0 ? -1 : run_stop(run, STOP_ASK_PYTHON);
}

static int
require_one_site(Run *run, PyObject *a, bool shadows)
{
    Word site[] = {(Word)run->region.owner, 0, 0};
    for (Frame *frame = STACK_TOP(&run->frames, Frame); site[1] == 0; frame--) {
        if (frame->kind == FRAME_PLAIN || frame->kind == FRAME_STAGED) {
            PyObject *field = frame_step(run, frame);
            site[1] = (Word)field;
            Py_DECREF(field); /* Its table holds it. */
        }
        else if (frame->kind < FRAME_REMEMBER) {
            site[2] = (site[2] + (Word)frame->next) * (Word)0x9E3779B97F4A7C15u;
        }
    }
    /* A symbol deep in a pattern may well recur, as in a function and its type. */
    if (run->region.is_pattern && site[1] != (Word)run->region.stage->field->info) {
        return 0;
    }
    bool is_new;
    Word *first = wordmap_add_address(&((Check *)run->state)->sites, a, &is_new);
    if (first == NULL) {
        return -1;
    }
    if (is_new) {
        memcpy(first, site, sizeof(site));
    }
    if (memcmp(first, site, sizeof(site)) != 0 || shadows ||
        (run->region.hoisted == 0 && scopes_binder(&run->scopes, a, LEFT) != 0)) {
        return run_stop(run, STOP_ASK_PYTHON);
    }
    return 0;
}

static PyObject *
check_scopes(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
{
    static const Engine hooks = {.next_entry = reader_next_entry,
                                 .unbound = reader_unbound,
                                 .defined_at = require_one_site};
    if (!check_arity("check_scopes", nargs, 2)) {
        return NULL;
    }
    Check self;
    self.reader.engine = args[0];
    self.reader.use_free = require_visible;
    wordmap_init(&self.sites, 1, 3);
    PyObject *answer = reader_run(&hooks, &self.reader, args[1]);
    wordmap_free(&self.sites);
    return answer;
}

static PyMethodDef methods[] = {
    {"find_free", AS_METHOD(find_free), METH_FASTCALL, NULL},
    {"find_exposed", AS_METHOD(find_exposed), METH_FASTCALL, NULL},
    {"find_captors", AS_METHOD(find_captors), METH_FASTCALL, NULL},
    {"check_scopes", AS_METHOD(check_scopes), METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL},
};

int
readers_exec(PyObject *module)
{
    return PyModule_AddFunctions(module, methods);
}
