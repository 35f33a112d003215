/* Substitution and fresh copies: `_engines/renaming.py`, in C.
 *
 * Hooks run as nodes are rebuilt, so this never leaves the work to Python. It calls the
 * engine's methods for what is rare.
 */

#include "allocate.h"
#include "attributes.h"
#include "field_tests.h"
#include "readers.h"

typedef struct {
    Reader reader;
    bool asks_python; /* For the successor of each definition. */
    PyObject *split_dags;
    PyObject *binders; /* NULL unless it is a substitution. */
    WordMap values;    /* From a free variable to its value, or to 0 if it has none. */
    WordMap dags;      /* From a dag node to the first node that it became. */
    WordMap
        rebuilt;   /* From a value and a hash of its results to a place in `records`. */
    Stack records; /* Each is a new value, its results, and the value that it was. */
    Stack fields;  /* Scratch: the values for `node_replace`. */
} Rewriter;

static PyObject *
list_of(Result *results, Py_ssize_t count)
{
    PyObject *list = PyList_New(count);
    for (Py_ssize_t i = 0; list != NULL && i < count; i++) {
        PyList_SET_ITEM(list, i, Py_NewRef((PyObject *)results[i]));
    }
    return list;
}

static PyObject *
new_list(PyTypeObject *type, Result *results, Py_ssize_t count)
{
    PyObject *list = list_new(type, count);
    bool is_tracked = false;
    for (Py_ssize_t i = 0; list != NULL && i < count; i++) {
        PyObject *item = list_items(list)[i] = Py_NewRef((PyObject *)results[i]);
        is_tracked |= PyObject_GC_IsTracked(item) || PyDict_Check(item);
    }
    if (list != NULL && !is_tracked) {
        PyObject_GC_UnTrack(list);
    }
    return list;
}

/* Room for a value for each field, all NULL. */
static PyObject **
blank_fields(Rewriter *self, const Table *table)
{
    size_t size = (size_t)table->field_count * sizeof(PyObject *);
    self->fields.size = 0;
    PyObject **values = stack_extend(&self->fields, size);
    return values == NULL ? NULL : memset(values, 0, size);
}

/* Have the engine raise what it would for a node that has just refused its children. */
static PyObject *
refuse(Rewriter *self, PyObject *node, Result *results, Py_ssize_t count)
{
    if (!PyErr_ExceptionMatches(PyExc_Exception)) {
        return NULL;
    }
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    if (traceback != NULL) {
        PyException_SetTraceback(error, traceback);
    }
    PyObject *never = PyObject_CallMethod(self->reader.engine, "refuse", "ONO", node,
                                          list_of(results, count), error);
    Py_XDECREF(type);
    Py_XDECREF(error);
    Py_XDECREF(traceback);
    return never;
}

/* Whether a substitution puts `new` in place of the whole of a located use; or -1. */
static int
replaces_use(Field *field, PyObject *node, PyObject *new)
{
    if (new == *field_slot(node, field)) {
        return 0;
    }
    Table *table = table_of(new);
    int fits = table == NULL               ? -1
               : table->shape == SHAPE_VAR ? field_admits(field, new)
                                           : 0;
    return fits < 0 ? -1 : !fits;
}

static PyObject *
new_node(Rewriter *self, PyObject *node, Table *table, Result *results)
{
    Route *route = &table->children;
    if (self->binders != NULL) {
        Scoping *scoping = scoping_of(table);
        if (scoping == NULL) {
            return NULL;
        }
        Py_ssize_t slot = scoping->refers;
        int is_replaced = slot < 0 ? 0
                                   : replaces_use(route->fields[slot], node,
                                                  (PyObject *)results[slot]);
        if (is_replaced != 0) {
            return is_replaced < 0 ? NULL : Py_NewRef((PyObject *)results[slot]);
        }
    }
    PyObject **values = blank_fields(self, table);
    if (values == NULL) {
        return NULL;
    }
    bool has_changed = false;
    for (Py_ssize_t i = 0; i < route->count; i++) {
        Field *field = route->fields[i];
        if (!field->is_derived && (PyObject *)results[i] != *field_slot(node, field)) {
            values[field->index] = (PyObject *)results[i];
            has_changed = true;
        }
    }
    PyObject *new = has_changed ? node_replace(table, node, values) : Py_NewRef(node);
    return new != NULL ? new : refuse(self, node, results, route->count);
}

static PyObject *
rebuild(Rewriter *self, const Frame *frame, Result *results, Py_ssize_t count)
{
    if (frame->kind == FRAME_LIST) {
        return new_list(frame->table->type, results, count);
    }
    if (table_is_node(frame->table) && frame->xs == NULL) {
        return new_node(self, frame->a, frame->table, results);
    }
    return PyObject_CallMethod(self->reader.engine, "rebuild", "ON", frame->a,
                               list_of(results, count));
}

/* The first value that `a` became over these very results. It steals `new`. */
static PyObject *
first_rebuilt(Rewriter *self, PyObject *a, Result *results, Py_ssize_t count,
              PyObject *new)
{
    Word key[] = {(Word)a, 0};
    for (Py_ssize_t i = 0; i < count; i++) {
        key[1] = (key[1] + results[i]) * (Word)0x9E3779B97F4A7C15u;
    }
    for (;; key[1]++) {
        bool is_new;
        Word *place = wordmap_add(&self->rebuilt, key, 2, &is_new);
        PyObject **record;
        if (place != NULL && !is_new) {
            record = STACK_ITEMS(&self->records, PyObject *) + place[0];
            if (place[1] == (Word)count &&
                memcmp(record + 1, results, (size_t)count * sizeof(Result)) == 0) {
                Py_DECREF(new);
                return Py_NewRef(record[0]);
            }
            continue;
        }
        Word start = (Word)STACK_COUNT(&self->records, PyObject *);
        size_t size = (size_t)(count + 2) * sizeof(PyObject *);
        if (place == NULL || (record = stack_extend(&self->records, size)) == NULL) {
            Py_DECREF(new);
            return NULL;
        }
        place[0] = start;
        place[1] = (Word)count;
        record[0] = Py_NewRef(new);
        for (Py_ssize_t i = 0; i < count; i++) {
            record[i + 1] = Py_NewRef((PyObject *)results[i]);
        }
        record[count + 1] = Py_NewRef(a);
        return new;
    }
}

static int
note_dag(Rewriter *self, PyObject *a, PyObject *new)
{
    bool is_new;
    Word *first = wordmap_add_address(&self->dags, a, &is_new);
    if (first == NULL) {
        return -1;
    }
    if (is_new) {
        *first = (Word)new;
    }
    return *first == (Word)new ? 0 : PyList_Append(self->split_dags, a);
}

static int
combine(Run *run, const Frame *frame, Result *results, Py_ssize_t count, Result *result)
{
    Rewriter *self = run->state;
    PyObject *a = frame->a;
    PyObject *new = rebuild(self, frame, results, count);
    /* What is reached in two scopes stays shared, if it comes out alike in both. */
    if (new != NULL && new != a && run->open_shared > 0) {
        new = first_rebuilt(self, a, results, count, new);
        if (new != NULL && frame->table->shape == SHAPE_DAG &&
            note_dag(self, a, new) < 0) {
            Py_CLEAR(new);
        }
    }
    *result = (Result)new;
    return new == NULL ? -1 : 0;
}

static PyObject *
shallow_copy(Rewriter *self, PyObject *variable)
{
    Table *table = table_of(variable);
    if (table != NULL && !table_is_node(table)) {
        return PyObject_CallMethod(variable, "shallow_copy", NULL);
    }
    PyObject **values = table == NULL ? NULL : blank_fields(self, table);
    Py_ssize_t count = 0;
    while (values != NULL && count < table->field_count &&
           (values[count] = Py_XNewRef(field_get(variable, &table->fields[count]))) !=
               NULL) {
        count++;
    }
    bool is_whole = values != NULL && count == table->field_count;
    PyObject *copy = is_whole ? node_unchecked(table, values) : NULL;
    while (count-- > 0) {
        Py_DECREF(values[count]);
    }
    return copy;
}

static int
define(Run *run, PyObject *a, Result combined, Result *result)
{
    Rewriter *self = run->state;
    PyObject *variable = (PyObject *)combined, *new;
    if (self->asks_python) {
        new = PyObject_CallMethod(self->reader.engine, "define", "OO", a, variable);
    }
    else if (self->binders != NULL) {
        new = PySet_Add(self->binders, a) < 0 ? NULL : Py_NewRef(variable);
    }
    else {
        new = shallow_copy(self, variable);
    }
    *result = (Result)new;
    return new == NULL ? -1 : 0;
}

static int
keep_variable(Run *Py_UNUSED(run), PyObject *a, Result Py_UNUSED(combined),
              Result *result)
{
    *result = (Result)Py_NewRef(a);
    return 0;
}

/* Unsharing. */

static int
define_apart(Run *run, PyObject *a, Result combined, Result *result)
{
    run->unrepeatable++;
    return define(run, a, combined, result);
}

static int
unbound_apart(Run *run, PyObject *a, PyObject *b, Result combined, Result *result)
{
    WordMap *defined = &((Reader *)run->state)->defined;
    int is_definition = reader_is_global_definition(run, a);
    Word *entry = is_definition > 0 ? wordmap_find_address(defined, a) : NULL;
    if (entry != NULL && entry[1] != run->region.serial) {
        wordmap_remove(defined, entry);
        run_forget(run);
    }
    return is_definition < 0 ? -1 : reader_unbound(run, a, b, combined, result);
}

/* Substitution. */

/* Call a method of the engine that gives `UNSET` for no value, which becomes NULL. */
static int
ask_for_value(Run *run, const char *method, PyObject *a, PyObject **value)
{
    *value = PyObject_CallMethod(((Reader *)run->state)->engine, method, "(O)", a);
    if (*value == runtime.unset) {
        Py_CLEAR(*value);
        return 0;
    }
    return *value == NULL ? -1 : 0;
}

static int
use_value(Run *run, PyObject *a, Result combined, Result *result)
{
    Rewriter *self = run->state;
    Word *known = wordmap_find_address(&self->values, a);
    if (known == NULL) {
        PyObject *value;
        if (ask_for_value(run, "value_of", a, &value) < 0 ||
            (value != NULL && stack_push_object(&run->held, value) < 0) ||
            run_hold(run, a) < 0 ||
            (known = wordmap_add_address(&self->values, a, NULL)) == NULL) {
            return -1;
        }
        *known = (Word)value;
    }
    *result = result_retain(run, *known != 0 ? *known : combined);
    return 0;
}

/* Outside any node, no field is there to want one, so a scalar stays as it is. */
static int
keep_scalar(Run *run, PyObject *a, Table *table, Holder Py_UNUSED(holder),
            Result *result)
{
    if (table->shape != SHAPE_VAR) {
        return 0;
    }
    for (Py_ssize_t i = STACK_COUNT(&run->frames, Frame); i-- > 0;) {
        if (STACK_ITEMS(&run->frames, Frame)[i].kind <= FRAME_STAGED) {
            return 0;
        }
    }
    Index binder;
    PyObject *value;
    if (run_binder_of(run, a, LEFT, &binder) < 0) {
        return -1;
    }
    if (binder != 0 ||
        wordmap_find_address(&((Reader *)run->state)->defined, a) != NULL) {
        return 0;
    }
    if (ask_for_value(run, "scalar_for", a, &value) < 0) {
        return -1;
    }
    *result = (Result)value;
    return value != NULL;
}

#define REWRITER_HOOKS                                                             \
    .builds = true, .has_results = true, .owns_results = true, .combine = combine, \
    .next_entry = reader_next_entry

static const Engine REFRESH = {REWRITER_HOOKS, .unbound = reader_unbound,
                               .define = define};
static const Engine UNSHARING = {REWRITER_HOOKS, .unbound = unbound_apart,
                                 .define = define_apart};
static const Engine SUBSTITUTION = {REWRITER_HOOKS, .unbound = reader_unbound,
                                    .define = define, .intercept = keep_scalar};

static PyObject *
rewrite(const Engine *hooks, PyObject *const *args, Py_ssize_t nargs)
{
    if (!check_arity("a scope function", nargs, 2)) {
        return NULL;
    }
    Rewriter self;
    self.reader.engine = args[0];
    self.reader.use_free = hooks == &SUBSTITUTION ? use_value : keep_variable;
    self.split_dags = self.binders = NULL;
    wordmap_init(&self.values, 1, 1);
    wordmap_init(&self.dags, 1, 1);
    wordmap_init(&self.rebuilt, 2, 2);
    stack_init(&self.records);
    stack_init(&self.fields);
    PyObject *answer = NULL;
    if (read_flag(args[0], "chooses_successors", &self.asks_python) == 0 &&
        read_object(args[0], "split_dags", &self.split_dags) == 0 &&
        (hooks != &SUBSTITUTION ||
         read_object(args[0], "binders", &self.binders) == 0)) {
        answer = reader_run(hooks, &self.reader, args[1]);
    }
    Py_XDECREF(self.split_dags);
    Py_XDECREF(self.binders);
    wordmap_free(&self.values);
    wordmap_free(&self.dags);
    wordmap_free(&self.rebuilt);
    stack_free_objects(&self.records);
    stack_free(&self.fields);
    return answer;
}

static PyObject *
refresh(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
{
    return rewrite(&REFRESH, args, nargs);
}

static PyObject *
refresh_apart(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
{
    return rewrite(&UNSHARING, args, nargs);
}

static PyObject *
substitute(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
{
    return rewrite(&SUBSTITUTION, args, nargs);
}

static PyMethodDef methods[] = {
    {"refresh", AS_METHOD(refresh), METH_FASTCALL, NULL},
    {"refresh_apart", AS_METHOD(refresh_apart), METH_FASTCALL, NULL},
    {"substitute", AS_METHOD(substitute), METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL},
};

int
renaming_exec(PyObject *module)
{
    return PyModule_AddFunctions(module, methods);
}
