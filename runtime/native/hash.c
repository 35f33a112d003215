/* Structural hashing: `_engines/hashing.py` and `keys.py`, in C.
 *
 * A result is a signed 64-bit int, as Python's `hash` gives. Where that has 32 bits,
 * Python does the work.
 */

#include "scoped.h"
#include "tuple_hash.h"

#define SMALL ((int64_t)1 << 60)
#define SHORT_TEXT 100

/* A hash is kept for a node with this many steps of work below it that no kept hash
 * spares. Working out the rest again takes constant time. */
#define STEPS_WORTH_KEEPING 64

typedef struct Hashing {
    Result seed;
} Hashing;

typedef enum {
    BY_IDENTITY = 1,
    NUMBERED,
    MAYBE_FREE,
    DEFINED
} Standing;

typedef struct {
    bool map_free_vars, skipped_entries, has_reused;
    Py_ssize_t open_maps, number_count;
    Py_ssize_t steps_spared;
    WordMap
        met; /* From a dag node or an unbound variable to its standing and number. */
    WordMap leaves; /* The hashes that Python has given, by address. */
    Stack numbered; /* Numbered variables, in the order in which they were finished. */
} Hasher;

/* Read and release an int, which may be NULL. */
static int
take_result(PyObject *number, Result *result)
{
    if (number == NULL) {
        return -1;
    }
    *result = (Result)PyLong_AsLongLong(number);
    Py_DECREF(number);
    return *result == (Result)-1 && PyErr_Occurred() ? -1 : 0;
}

static int
make_seed(Table *table)
{
    static PyObject *cache;
    PyObject *seeds = runtime_import(&cache, "_engines.leaves", "SEEDS");
    Result seed;
    if (seeds == NULL ||
        take_result(PyObject_GetItem(seeds, (PyObject *)table->type), &seed) < 0) {
        return -1;
    }
    if (table->hashing == NULL) {
        if ((table->hashing = PyMem_Malloc(sizeof(Hashing))) == NULL) {
            PyErr_NoMemory();
            return -1;
        }
        table->hashing->seed = seed;
    }
    return 0;
}

/* Ask the function `name` of hashing.py, once for each object. */
static int
ask_python(Run *run, PyObject **cache, const char *name, PyObject *value,
           Result *result)
{
    Hasher *self = run->state;
    Word *known = wordmap_find_address(&self->leaves, value);
    if (known != NULL) {
        *result = *known;
        return 0;
    }
    if (take_result(CALL_PYTHON(cache, "_engines.hashing", name, value), result) < 0 ||
        run_hold(run, value) < 0 ||
        (known = wordmap_add_address(&self->leaves, value, NULL)) == NULL) {
        return -1;
    }
    *known = *result;
    return 0;
}

static int hash_flags(Run *run, PyObject *set, Result *result);

static int
leaf(Run *run, PyObject *a, PyObject *Py_UNUSED(b), Result *result)
{
    static PyObject *hash_name, *hash_any_leaf;
    if (PyLong_CheckExact(a)) {
        int overflow;
        long long value = PyLong_AsLongLongAndOverflow(a, &overflow);
        if (value >= 0 && value < SMALL) {
            *result = (Result)value;
            return 0;
        }
    }
    else if (a == Py_None) {
        *result = (Result)SMALL;
        return 0;
    }
    else if (PyUnicode_CheckExact(a) && PyUnicode_GET_LENGTH(a) < SHORT_TEXT) {
        return take_result(CALL_PYTHON(&hash_name, "_engines.leaves", "hash_name", a),
                           result);
    }
    else if (is_flags(a)) {
        return hash_flags(run, a, result);
    }
    return ask_python(run, &hash_any_leaf, "hash_any_leaf", a, result);
}

static int
hash_flags(Run *run, PyObject *set, Result *result)
{
    Table *table = table_of(set);
    if (table == NULL || (table->hashing == NULL && make_seed(table) < 0)) {
        return -1;
    }
    uint64_t sum = 0;
    Py_ssize_t position = 0;
    for (PyObject *item; (item = set_next(set, &position)) != NULL;) {
        if (leaf(run, item, item, result) < 0) {
            return -1;
        }
        sum += hash_pair(*result, 0);
    }
    *result = hash_pair(table->hashing->seed, sum % (uint64_t)SMALL);
    return 0;
}

static int
combine(Run *run, const Frame *frame, Result *results, Py_ssize_t count, Result *result)
{
    Table *table = frame->table;
    if (UNLIKELY(table->hashing == NULL) && make_seed(table) < 0) {
        return -1;
    }
    uint64_t state = mix(XXPRIME_5, table->hashing->seed);
    for (Py_ssize_t i = 0; i < count; i++) {
        state = mix(state, results[i]);
    }
    if (table->shape == SHAPE_DAG) {
        state =
            mix(state, wordmap_find_address(&((Hasher *)run->state)->met, frame->a)[1]);
        count++;
    }
    *result = mixed(state, count + 1);
    return 0;
}

static int
meet(Run *run, PyObject *a, PyObject *Py_UNUSED(b), const Table *table)
{
    Hasher *self = run->state;
    bool is_new;
    Word *entry = wordmap_add_address(&self->met, a, &is_new);
    if (entry == NULL || !is_new) {
        return entry == NULL ? -1 : 0;
    }
    bool may_be_defined =
        self->open_maps || self->skipped_entries || run->region.mode != 0;
    entry[0] = BY_IDENTITY;
    if (table->shape == SHAPE_DAG || self->map_free_vars || may_be_defined) {
        entry[0] = NUMBERED;
        entry[1] = (Word)self->number_count++;
    }
    return run_hold(run, a);
}

static int
use(Run *run, Index binder, Result *result)
{
    Scopes *scopes = &run->scopes;
    Index distance =
        SCOPE(scopes, scopes->current)->level - SCOPE(scopes, binder)->level;
    *result = hash_pair((Result)-1, distance);
    return 0;
}

static int
unbound(Run *run, PyObject *a, PyObject *Py_UNUSED(b), Result combined, Result *result)
{
    Hasher *self = run->state;
    Word *entry = wordmap_find_address(&self->met, a);
    Standing before = (Standing)entry[0];
    *result = hash_pair(combined, before == BY_IDENTITY ? (Result)a : entry[1]);
    if (before != BY_IDENTITY && before != DEFINED) {
        entry[0] = run->region.mode == 0 ? MAYBE_FREE : DEFINED;
    }
    return before == NUMBERED ? stack_push_object(&self->numbered, Py_NewRef(a)) : 0;
}

static int
hash_key(Run *run, PyObject *key, Result *result)
{
    static PyObject *hash_node_key;
    Table *table = table_of(key);
    Index binder = 0;
    if (table == NULL ||
        (table->shape == SHAPE_VAR && run_binder_of(run, key, LEFT, &binder) < 0)) {
        return -1;
    }
    if (binder != 0) {
        return run_use(run, binder, result);
    }
    if (table->shape == SHAPE_LIST || table->shape == SHAPE_MAP) {
        return run_stop(run, STOP_ASK_PYTHON);
    }
    if (table_is_node(table)) {
        return ask_python(run, &hash_node_key, "hash_node_key", key, result);
    }
    return leaf(run, key, key, result);
}

typedef struct {
    int64_t number;
    PyObject *value;
} Entry;

static int
compare_entries(const void *first, const void *second)
{
    int64_t a = ((const Entry *)first)->number, b = ((const Entry *)second)->number;
    return (a > b) - (a < b);
}

/* `xs` is the items of the map, and `ys` is bytes that hold its entries, sorted. */
static int
open_map(Run *run, Frame *frame, PyObject *dict)
{
    if ((frame->xs = PyDict_Items(dict)) == NULL) {
        return -1;
    }
    Py_ssize_t count = PyList_GET_SIZE(frame->xs);
    frame->ys = PyBytes_FromStringAndSize(NULL, count * (Py_ssize_t)sizeof(Entry));
    if (frame->ys == NULL) {
        return -1;
    }
    Entry *entries = (Entry *)PyBytes_AS_STRING(frame->ys);
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *item = PyList_GET_ITEM(frame->xs, i);
        Result number;
        if (hash_key(run, PyTuple_GET_ITEM(item, 0), &number) < 0) {
            return -1;
        }
        entries[i] = (Entry){(int64_t)number, PyTuple_GET_ITEM(item, 1)};
    }
    qsort(entries, (size_t)count, sizeof(Entry), compare_entries);
    ((Hasher *)run->state)->open_maps++;
    return 0;
}

static int
next_entry(Run *run, Frame *frame, Child *child)
{
    Hasher *self = run->state;
    if (frame->xs == NULL) {
        PyObject *dict = frozen_map_dict(frame->a);
        if (dict != NULL && PyDict_GET_SIZE(dict) == 0) {
            return 0;
        }
        if (dict == NULL || open_map(run, frame, dict) < 0) {
            return -1;
        }
    }
    Entry *entries = (Entry *)PyBytes_AS_STRING(frame->ys);
    Py_ssize_t count = PyList_GET_SIZE(frame->xs);
    while (frame->next < count) {
        Py_ssize_t i = frame->next++;
        if (run_deliver(run, NULL, (Result)entries[i].number) < 0) {
            return -1;
        }
        if ((i == 0 || entries[i - 1].number != entries[i].number) &&
            (i + 1 == count || entries[i + 1].number != entries[i].number)) {
            child->a = child->b = entries[i].value;
            return 1;
        }
        self->skipped_entries = true; /* Equal maps need not list these in one order. */
    }
    self->open_maps--;
    return 0;
}

/* Keeping the hashes of `eq: structural` nodes. */

static bool
is_portable(const Hasher *self)
{
    return self->number_count == 0 && !self->skipped_entries;
}

static int
recall_kept(PyObject *node, Result *result)
{
    static PyObject *cache;
    PyObject *table = runtime_import(&cache, "_engines.keys", "PORTABLE");
    PyObject *address = table == NULL ? NULL : PyLong_FromVoidPtr(node);
    PyObject *known = address == NULL ? NULL : PyDict_GetItemWithError(table, address);
    Py_XDECREF(address);
    if (known == NULL) {
        return PyErr_Occurred() ? -1 : 0;
    }
    return take_result(PyObject_GetAttrString(known, "result"), result) < 0 ? -1 : 1;
}

static int
intercept(Run *run, PyObject *a, Table *table, Holder holder, Result *result)
{
    Hasher *self = run->state;
    if (scoping_of(table) == NULL) {
        return -1;
    }
    if (!table->scoping->is_structural || run->region.mode != 0 || holder.group != 0 ||
        SCOPE(&run->scopes, run->scopes.current)->level != 0 || self->open_maps) {
        return 0;
    }
    int status = recall_kept(a, result);
    if (status > 0) {
        /* It may have free variables, so what holds it is not known to be closed. */
        self->has_reused = true;
        run->outermost = 0;
    }
    else if (status == 0 && run->frames.size > 0) {
        Frame *frame = run_push(run, FRAME_ENGINE, a, a, table);
        if (frame == NULL) {
            return -1;
        }
        frame->next = run->steps - self->steps_spared;
    }
    return status;
}

static int
after(Run *run, const Frame *frame, Result result)
{
    static PyObject *keep;
    Hasher *self = run->state;
    Py_ssize_t steps = run->steps - self->steps_spared - frame->next;
    if (steps < STEPS_WORTH_KEEPING || !is_portable(self)) {
        return 0;
    }
    self->steps_spared += steps;
    PyObject *number = PyLong_FromLongLong((int64_t)result);
    PyObject *none = number == NULL ? NULL
                                    : CALL_PYTHON(&keep, "_engines.keys", "keep",
                                                  frame->a, number, Py_True);
    Py_XDECREF(number);
    Py_XDECREF(none);
    return none == NULL ? -1 : 0;
}

#define HASH_HOOKS                                                           \
    .compares = true, .has_results = true, .leaf = leaf, .combine = combine, \
    .next_entry = next_entry, .unbound = unbound, .use = use, .meet = meet

static const Engine HASHING = {HASH_HOOKS};
static const Engine KEEPING_HASHES = {HASH_HOOKS, .intercept = intercept,
                                      .after = after};

/* Mix in the identities of the numbered variables that turned out to be free. */
static Result
with_identities(Hasher *self, Result result)
{
    if (self->map_free_vars || self->skipped_entries || self->numbered.size == 0) {
        return result;
    }
    uint64_t state = mix(XXPRIME_5, result);
    Py_ssize_t count = 1;
    for (Py_ssize_t i = 0; i < STACK_COUNT(&self->numbered, PyObject *); i++) {
        PyObject *variable = STACK_ITEMS(&self->numbered, PyObject *)[i];
        if (*wordmap_find_address(&self->met, variable) == MAYBE_FREE) {
            state = mix(state, (Result)variable);
            count++;
        }
    }
    return mixed(state, count);
}

static PyObject *
hash_with(const Engine *engine, PyObject *root, bool map_free_vars)
{
    if (SIZEOF_PY_HASH_T < 8) {
        Py_RETURN_NONE;
    }
    Hasher self;
    self.map_free_vars = map_free_vars;
    self.skipped_entries = self.has_reused = false;
    self.open_maps = self.number_count = self.steps_spared = 0;
    wordmap_init(&self.met, 1, 2);
    wordmap_init(&self.leaves, 1, 1);
    stack_init(&self.numbered);
    Run *run = run_new(engine, &self, NULL);
    if (run == NULL) {
        return NULL;
    }
    Result result;
    PyObject *answer = NULL;
    if (run_values(run, root, root, &result) == 0) {
        long long whole = (int64_t)with_identities(&self, result);
        answer = engine == &HASHING
                     ? PyLong_FromLongLong(whole & INT64_MAX)
                     : Py_BuildValue("LNN", whole, PyBool_FromLong(is_portable(&self)),
                                     PyBool_FromLong(self.has_reused));
    }
    else if (run->stop != STOP_NOT) {
        answer = Py_NewRef(Py_None);
    }
    run_free(run);
    wordmap_free(&self.met);
    wordmap_free(&self.leaves);
    stack_free_objects(&self.numbered);
    return answer;
}

static PyObject *
structural_hash(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
{
    int map_free_vars =
        check_arity("structural_hash", nargs, 2) ? PyObject_IsTrue(args[1]) : -1;
    return map_free_vars < 0 ? NULL : hash_with(&HASHING, args[0], map_free_vars);
}

static PyObject *
hash_and_keep(PyObject *Py_UNUSED(module), PyObject *node)
{
    return hash_with(&KEEPING_HASHES, node, false);
}

static PyMethodDef methods[] = {
    {"structural_hash", AS_METHOD(structural_hash), METH_FASTCALL, NULL},
    {"hash_and_keep", hash_and_keep, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

int
hash_exec(PyObject *module)
{
    return PyModule_AddFunctions(module, methods);
}
