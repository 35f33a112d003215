/* A run of the scoped traversal, and how it begins on each kind of value. */

#include "scoped.h"

/* A run is too large for the C stack of a call that re-enters, and too slow to allocate
 * for each small call. This one is nobody's, and has no recent results. */
static Run *spare;

Run *
run_new(const Engine *engine, void *state, PyObject *visible)
{
    Run *run = spare != NULL ? spare : PyMem_Calloc(1, sizeof(Run));
    if (run == NULL) {
        PyErr_NoMemory();
        return NULL;
    }
    spare = NULL;
    run->engine = engine;
    run->state = state;
    run->visible = visible;
    run->intercepts = engine->intercept != NULL;
    run->stop = STOP_NOT;
    run->steps = 0;
    stack_init(&run->frames);
    stack_init(&run->results);
    stack_init(&run->regions);
    stack_init(&run->held);
    scopes_init(&run->scopes, engine->has_two_sides, engine->owns_results);
    run->region = (Region){0};
    run->region_count = run->hoist_count = 0;
    wordmap_init(&run->globals, 1, 1);
    wordmap_init(&run->waiting, 2, 1);
    wordmap_init(&run->barren, 2, 0);
    wordmap_init(&run->met, 1, 0);
    wordmap_init(&run->memo, 5, 2);
    run->open_shared = 0;
    run->generation = run->unrepeatable = 0;
    run->outermost = NO_LEVEL;
    run->assumes = false;
    return run;
}

void
run_free(Run *run)
{
    while (run->frames.size > 0) {
        frame_release(STACK_POP(&run->frames, Frame));
    }
    while (run->results.size > 0) {
        result_release(run, *STACK_POP(&run->results, Result));
    }
    stack_free(&run->frames);
    stack_free(&run->results);
    stack_free(&run->regions);
    stack_free_objects(&run->held);
    scopes_free(&run->scopes);
    wordmap_free(&run->globals);
    wordmap_free(&run->waiting);
    wordmap_free(&run->barren);
    wordmap_free(&run->met);
    if (run->memo.count > 0) {
        run_forget(run);
    }
    wordmap_free(&run->memo);
    if (spare == NULL) {
        spare = run;
    }
    else {
        PyMem_Free(run);
    }
}

PyObject *
runtime_call(PyObject **cache, const char *module, const char *name,
             PyObject *const *arguments, size_t count)
{
    PyObject *function = runtime_import(cache, module, name);
    return function == NULL ? NULL
                            : PyObject_Vectorcall(function, arguments, count, NULL);
}

/* The children of a node as a tuple, with an `Opaque` round any extern that needs one.
 */
static PyObject *
read_externs(const Route *route, PyObject *node)
{
    PyObject *values = PyObject_CallMethod(route->plan, "read", "(O)", node);
    PyObject *tuple = values == NULL ? NULL : PySequence_Tuple(values);
    Py_XDECREF(values);
    return tuple;
}

/* Whether some field of a node may need an `Opaque`. A value that is a leaf never does.
 */
static bool
hides_externs(const Route *route, PyObject *node)
{
    for (Py_ssize_t i = 0; i < route->count; i++) {
        if (route->fields[i]->holds_externs) {
            PyObject *value = *field_slot(node, route->fields[i]);
            Table *table = value == NULL ? NULL : table_if_made(Py_TYPE(value));
            if (table == NULL || table->shape != SHAPE_LEAF) {
                return true;
            }
        }
    }
    return false;
}

static inline int
open_node(Run *run, PyObject *a, PyObject *b, Table *table, Holder holder)
{
    Route *route = run_route(run, table);
    Frame *frame =
        run_push(run, route->is_plain ? FRAME_PLAIN : FRAME_STAGED, a, b, table);
    if (frame == NULL) {
        return -1;
    }
    if (UNLIKELY(route->holds_externs) &&
        (hides_externs(route, a) || hides_externs(route, b))) {
        if ((frame->xs = read_externs(route, a)) == NULL ||
            (frame->ys = a == b ? Py_NewRef(frame->xs) : read_externs(route, b)) ==
                NULL) {
            return -1;
        }
    }
    prefetch_fields(route, 1, a, b);
    frame->holder = holder;
    return route->is_plain ? 0 : open_staged(run, frame);
}

static int
visit_leaf(Run *run, PyObject *a, PyObject *b)
{
    const Engine *engine = run->engine;
    Result result = inert_result(a, engine->builds);
    if (engine->compares && engine->leaf(run, a, b, &result) < 0) {
        return -1;
    }
    return run_deliver(run, a, result);
}

static int
open_container(Run *run, PyObject *a, PyObject *b, Table *table)
{
    static PyObject *unpack;
    if (is_flags(a)) {
        return visit_leaf(run, a, b);
    }
    PyObject *x = CALL_PYTHON(&unpack, "_core.containers", "unpack", a);
    PyObject *y =
        x == NULL ? NULL : CALL_PYTHON(&unpack, "_core.containers", "unpack", b);
    int status = -1;
    if (y != NULL && (x == Py_None || y == Py_None)) {
        status = visit_leaf(run, a, b);
    }
    else if (y != NULL) {
        Frame *frame = run_push(run, FRAME_CONTAINER, a, b, table);
        if (frame != NULL) {
            frame->xs = Py_NewRef(x);
            frame->ys = Py_NewRef(run->engine->has_two_sides ? y : x);
            status = 0;
        }
    }
    Py_XDECREF(x);
    Py_XDECREF(y);
    return status;
}

int
run_open(Run *run, PyObject *a, PyObject *b, Table *table, Holder holder)
{
    if (table_is_node(table)) {
        return open_node(run, a, b, table, holder);
    }
    if (table->shape == SHAPE_CONTAINER) {
        return open_container(run, a, b, table);
    }
    bool is_list = table->shape == SHAPE_LIST;
    Frame *frame = run_push(run, is_list ? FRAME_LIST : FRAME_MAP, a, b, table);
    if (frame == NULL) {
        return -1;
    }
    if (is_list) {
        frame->holder = holder;
        return open_list(run, frame);
    }
    frame->base = STACK_COUNT(&run->results, Result);
    return 0;
}

int
run_visit(Run *run, PyObject *a, PyObject *b, Holder holder, bool is_shared)
{
    const Engine *engine = run->engine;
    Table *table = table_of(a);
    if (table == NULL) {
        return -1;
    }
    /* Making the table ran Python, which may have given `a` another class. */
    if (Py_TYPE(b) != table->type || Py_TYPE(a) != table->type) {
        return run_stop(run, engine->has_two_sides ? STOP_DIFFER : STOP_ASK_PYTHON);
    }
    Shape shape = table->shape;
    if (shape == SHAPE_LEAF || (shape == SHAPE_SINGLETON && engine->compares)) {
        return visit_leaf(run, a, b);
    }
    int status = 0;
    if (UNLIKELY(run->intercepts) && table_is_node(table)) {
        Result result = 0;
        if ((status = engine->intercept(run, a, table, holder, &result)) != 0) {
            return status < 0 ? -1 : run_deliver(run, a, result);
        }
    }
    if (shape == SHAPE_VAR) {
        status = visit_variable(run, a, b, table);
    }
    if (status == 0 &&
        (is_shared || run->open_shared > 0 || table->children.has_pattern)) {
        status = memo_consult(run, a, b, table, holder, is_shared);
    }
    if (status != 0) {
        return status < 0 ? -1 : 0;
    }
    if (LIKELY(shape == SHAPE_TREE)) {
        return open_node(run, a, b, table, holder);
    }
    if (shape == SHAPE_VAR) {
        return open_unbound(run, a, b, table);
    }
    if (shape == SHAPE_DAG && engine->meet != NULL &&
        engine->meet(run, a, b, table) < 0) {
        return -1;
    }
    return run_open(run, a, b, table, holder);
}

PyObject *
frame_step(Run *run, const Frame *frame)
{
    static PyObject *entry;
    Py_ssize_t index = frame->next - 1;
    switch ((FrameKind)frame->kind) {
    case FRAME_PLAIN:
        return Py_NewRef(run_route(run, frame->table)->fields[index]->info);
    case FRAME_STAGED:
        return Py_NewRef(run_stages(run, frame->table)->stages[index].field->info);
    case FRAME_LIST:
        return PyLong_FromSsize_t(index);
    case FRAME_MAP: {
        /* Only the readers want paths. They take a key and then its value. */
        PyObject *key = PyTuple_GET_ITEM(PyList_GET_ITEM(frame->xs, index / 2), 0);
        return CALL_PYTHON(&entry, "_engines.paths", "Entry", key);
    }
    default:
        Py_RETURN_NONE;
    }
}

void
run_trace(Run *run, PyObject *trace)
{
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyObject *steps = Py_BuildValue("[O]", Py_None);
    int status = steps == NULL ? -1 : 0;
    for (Py_ssize_t i = 0; status == 0 && i < STACK_COUNT(&run->frames, Frame); i++) {
        Frame *frame = STACK_ITEMS(&run->frames, Frame) + i;
        if (frame->is_waiting && frame->kind < FRAME_REMEMBER) {
            PyObject *step = frame_step(run, frame);
            status = step == NULL ? -1 : PyList_Append(steps, step);
            Py_XDECREF(step);
        }
    }
    if (status < 0 || PyList_SetSlice(trace, 0, 0, steps) < 0) {
        PyErr_Clear(); /* The first error matters more than its path. */
    }
    Py_XDECREF(steps);
    PyErr_Restore(type, error, traceback);
}
