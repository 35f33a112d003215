/* The iterator of `structural_walk`: `_engines/walk.py`, in C. */

#include "lists.h"
#include "sets.h"
#include "stack.h"
#include "table.h"
#include "wordmap.h"

typedef enum {
    ENTER,
    ENTER_SOLE, /* Only its parent holds it, so it cannot be met again. */
    EXPAND,     /* Take its children. */
    YIELD,
} Action;

typedef struct {
    PyObject *value;
    Action action;
} Task;

typedef struct {
    PyObject_HEAD
    PyObject *root;
    PyObject *classes; /* A tuple: those of the nodes to yield. */
    bool is_pre;
    bool every_occurrence;
    bool is_running;
    unsigned steps;
    Stack tasks;
    WordMap seen; /* It owns its keys. */
} Walk;

static int
push(Walk *walk, PyObject *value, Action action)
{
    Task *task = STACK_PUSH(&walk->tasks, Task);
    if (task == NULL) {
        return -1;
    }
    *task = (Task){Py_NewRef(value), action};
    return 0;
}

/* Whether `value` is known to be a leaf. Python does not run. */
static inline bool
is_known_leaf(PyObject *value)
{
    TableCacheEntry *entry = table_cache_entry(Py_TYPE(value));
    Table *table =
        entry->type == Py_TYPE(value) ? entry->table : table_if_made(Py_TYPE(value));
    return table != NULL && (table->shape == SHAPE_LEAF || is_flags(value));
}

/* Push a child that its parent holds directly. `is_read_once` is said of the parent. */
static inline int
push_child(Walk *walk, PyObject *child, bool is_read_once)
{
    if (is_known_leaf(child)) {
        return 0;
    }
    return push(walk, child,
                is_read_once && Py_REFCNT(child) == 1 ? ENTER_SOLE : ENTER);
}

static int
push_from_python(Walk *walk, PyObject *value)
{
    static PyObject *items_of;
    if (runtime_import(&items_of, "_engines.walk", "_items") == NULL) {
        return -1;
    }
    PyObject *items = PyObject_CallOneArg(items_of, value);
    if (items == NULL) {
        return -1;
    }
    Py_SETREF(items, PySequence_Tuple(items));
    if (items == NULL) {
        return -1;
    }
    int status = 0;
    for (Py_ssize_t i = PyTuple_GET_SIZE(items) - 1; i >= 0 && status == 0; i--) {
        status = push(walk, PyTuple_GET_ITEM(items, i), ENTER);
    }
    Py_DECREF(items);
    return status;
}

static int
push_fields(Walk *walk, PyObject *node, const Route *route)
{
    for (Py_ssize_t i = 0; i < route->count; i++) {
        PyObject *child = field_get(node, route->fields[i]);
        if (child == NULL) {
            return -1;
        }
        if (route->fields[i]->holds_externs && !is_known_leaf(child)) {
            /* Make the table now, so that the next leaf of this class is known. */
            Py_INCREF(child);
            Table *table = table_of(child);
            Py_DECREF(child);
            if (table == NULL) {
                /* An extern may be a node of another runtime. */
                if (!PyErr_ExceptionMatches(PyExc_TypeError)) {
                    return -1;
                }
                PyErr_Clear();
            }
            return push_from_python(walk, node);
        }
    }
    for (Py_ssize_t i = route->count - 1; i >= 0; i--) {
        if (push_child(walk, *field_slot(node, route->fields[i]), true) < 0) {
            return -1;
        }
    }
    return 0;
}

static int
push_entries(Walk *walk, PyObject *map)
{
    PyObject *dict = frozen_map_dict(map);
    if (dict == NULL) {
        return -1;
    }
    PyObject *key, *value;
    for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, NULL);) {
        if (!PyUnicode_CheckExact(key) && !is_known_leaf(key) &&
            !PyObject_TypeCheck(key, runtime.node)) {
            return push_from_python(walk, map);
        }
    }
    Py_ssize_t low = STACK_COUNT(&walk->tasks, Task);
    for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, &value);) {
        if (push(walk, key, ENTER) < 0 || push(walk, value, ENTER) < 0) {
            return -1;
        }
    }
    Task *tasks = STACK_ITEMS(&walk->tasks, Task);
    for (Py_ssize_t high = STACK_COUNT(&walk->tasks, Task) - 1; low < high;) {
        Task task = tasks[low];
        tasks[low++] = tasks[high];
        tasks[high--] = task;
    }
    return 0;
}

static int
push_children(Walk *walk, Task task, const Table *table)
{
    PyObject *value = task.value;
    if (table_is_node(table)) {
        return push_fields(walk, value, &table->children);
    }
    if (is_list_value(value)) {
        /* A field with externs may read a shared tuple again, as a copy. */
        bool is_read_once = task.action == ENTER_SOLE;
        for (Py_ssize_t i = list_size(value) - 1; i >= 0; i--) {
            if (push_child(walk, list_items(value)[i], is_read_once) < 0) {
                return -1;
            }
        }
        return 0;
    }
    return is_frozen_map(value) ? push_entries(walk, value)
                                : push_from_python(walk, value);
}

static bool
is_wanted(const Walk *walk, PyObject *node)
{
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(walk->classes); i++) {
        PyTypeObject *class = (PyTypeObject *)PyTuple_GET_ITEM(walk->classes, i);
        if (class == runtime.node || PyObject_TypeCheck(node, class)) {
            return true;
        }
    }
    return false;
}

/* Returns 1 if the task's value is the next to yield, 0 if not, and -1 on an error. */
static int
perform(Walk *walk, Task task)
{
    if (task.action == YIELD) {
        return 1;
    }
    Table *table = table_of(task.value);
    if (table == NULL) {
        return -1;
    }
    if (table->shape == SHAPE_LEAF) {
        return 0;
    }
    if (task.action == ENTER && !walk->every_occurrence) {
        bool is_new;
        if (wordmap_add_address(&walk->seen, task.value, &is_new) == NULL) {
            return -1;
        }
        if (!is_new) {
            return 0;
        }
        Py_INCREF(task.value);
    }
    if (task.action != EXPAND && table_is_node(table) && is_wanted(walk, task.value)) {
        if (push(walk, task.value, walk->is_pre ? EXPAND : YIELD) < 0) {
            return -1;
        }
        if (walk->is_pre) {
            return 1;
        }
    }
    return push_children(walk, task, table);
}

static int
walk_clear(Walk *walk)
{
    /* Releasing a value may run code that asks for the next. */
    walk->is_running = true;
    while (walk->tasks.size > 0) {
        PyObject *value = STACK_POP(&walk->tasks, Task)->value;
        Py_DECREF(value);
    }
    stack_free(&walk->tasks);
    wordmap_free_objects(&walk->seen);
    Py_CLEAR(walk->root);
    Py_CLEAR(walk->classes);
    walk->is_running = false;
    return 0;
}

static bool
check_idle(const Walk *walk)
{
    if (walk->is_running) {
        PyErr_SetString(PyExc_ValueError, "generator already executing");
    }
    return !walk->is_running;
}

static PyObject *
walk_next(Walk *walk)
{
    if (!check_idle(walk)) {
        return NULL;
    }
    walk->is_running = true;
    while (walk->tasks.size > 0 && check_signals(&walk->steps) == 0) {
        Task task = *STACK_POP(&walk->tasks, Task);
        int status = perform(walk, task);
        if (status > 0) {
            walk->is_running = false;
            return task.value;
        }
        Py_DECREF(task.value);
        if (status < 0) {
            break;
        }
    }
    walk_clear(walk);
    return NULL;
}

static PyObject *
walk_close(Walk *walk, PyObject *Py_UNUSED(ignored))
{
    if (!check_idle(walk)) {
        return NULL;
    }
    walk_clear(walk);
    Py_RETURN_NONE;
}

static int
walk_traverse(Walk *walk, visitproc visit, void *arg)
{
    Py_VISIT(walk->root);
    Py_VISIT(walk->classes);
    for (Py_ssize_t i = 0; i < STACK_COUNT(&walk->tasks, Task); i++) {
        Py_VISIT(STACK_ITEMS(&walk->tasks, Task)[i].value);
    }
    return wordmap_traverse(&walk->seen, visit, arg);
}

static void
walk_dealloc(Walk *walk)
{
    PyObject_GC_UnTrack(walk);
    Py_TRASHCAN_BEGIN(walk, walk_dealloc) walk_clear(walk);
    PyObject_GC_Del(walk);
    Py_TRASHCAN_END
}

static PyMethodDef walk_methods[] = {
    {"close", AS_METHOD(walk_close), METH_NOARGS, "End the walk, as of a generator."},
    {NULL},
};

static PyTypeObject WalkType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "stubgen_runtime._native.Walk",
    .tp_basicsize = sizeof(Walk),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
    .tp_dealloc = (destructor)walk_dealloc,
    .tp_traverse = (traverseproc)walk_traverse,
    .tp_clear = (inquiry)walk_clear,
    .tp_iter = PyObject_SelfIter,
    .tp_iternext = (iternextfunc)walk_next,
    .tp_methods = walk_methods,
};

static PyObject *
start_walk(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *root, *classes;
    int is_pre, every_occurrence;
    if (!PyArg_ParseTuple(args, "OO!pp:walk", &root, &PyTuple_Type, &classes, &is_pre,
                          &every_occurrence)) {
        return NULL;
    }
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(classes); i++) {
        if (!PyType_Check(PyTuple_GET_ITEM(classes, i))) {
            PyErr_SetString(PyExc_TypeError, "walk takes a tuple of classes");
            return NULL;
        }
    }
    Walk *walk = PyObject_GC_New(Walk, &WalkType);
    if (walk == NULL) {
        return NULL;
    }
    walk->root = Py_NewRef(root);
    walk->classes = Py_NewRef(classes);
    walk->is_pre = is_pre;
    walk->every_occurrence = every_occurrence;
    walk->is_running = false;
    walk->steps = 0;
    stack_init(&walk->tasks);
    wordmap_init(&walk->seen, 1, 0);
    PyObject_GC_Track(walk);
    if (push(walk, root, ENTER) < 0) {
        Py_CLEAR(walk);
    }
    return (PyObject *)walk;
}

static PyMethodDef functions[] = {
    {"walk", start_walk, METH_VARARGS, NULL},
    {NULL},
};

int
walk_exec(PyObject *module)
{
    return PyType_Ready(&WalkType) < 0 ? -1 : PyModule_AddFunctions(module, functions);
}
