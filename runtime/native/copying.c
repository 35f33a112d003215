/* `copy.deepcopy` of a node: `_storage/copying.py`, in C. */

#include "allocate.h"
#include "copy_memo.h"
#include "parts.h"

/* A node, a list or a map whose parts are being copied. */
typedef struct {
    PyObject *value; /* Borrowed from `parts`, where its copy will replace it. */
    Table *table;    /* NULL for a container. */
    Py_ssize_t first_part;
    Py_ssize_t next_part;
    Py_ssize_t first_leaf;
} Frame;

typedef struct {
    CopyMemo memo;
    size_t next_look;
    Stack frames;
    Stack parts;  /* Owned. Each is replaced by its copy. */
    Stack leaves; /* Positions in `parts` of what Python must copy. */
} Copier;

static PyObject *copy_in_python, *copy_leaf, *splitters;

static inline PyObject **
part_at(Copier *copier, Py_ssize_t at)
{
    return &STACK_ITEMS(&copier->parts, PyObject *)[at];
}

/* Replace a part by what a Python function of it and the memo gives. */
static int
delegate(Copier *copier, Py_ssize_t at, PyObject *function)
{
    PyObject **part = part_at(copier, at), *memo = memo_share(&copier->memo);
    PyObject *copy =
        memo == NULL ? NULL : PyObject_CallFunctionObjArgs(function, *part, memo, NULL);
    if (copy == NULL) {
        return -1;
    }
    Py_SETREF(*part, copy);
    return 0;
}

static int
push_fields(Stack *parts, Table *table, PyObject *node)
{
    for (Py_ssize_t i = 0; i < table->field_count; i++) {
        if (stack_push_object(parts, Py_XNewRef(field_get(node, &table->fields[i]))) <
            0) {
            return -1;
        }
    }
    return 0;
}

static inline bool
is_its_own_copy(PyObject *value)
{
    if (is_plain_scalar(value) || value == Py_Ellipsis || PyComplex_CheckExact(value)) {
        return true;
    }
    Table *table = table_if_made(Py_TYPE(value));
    return table != NULL && table->is_enum;
}

/* Deal with a part that is neither a node, a list nor a map. */
static int
visit_other(Copier *copier, Py_ssize_t at)
{
    PyObject *value = *part_at(copier, at);
    if (is_its_own_copy(value)) {
        /* Only a caller who filled the memo can have given it another. */
        PyObject *copy = copier->memo.is_ours ? NULL : memo_find(&copier->memo, value);
        if (copy == NULL) {
            return !copier->memo.is_ours && PyErr_Occurred() ? -1 : 0;
        }
        Py_SETREF(*part_at(copier, at), copy);
        return 0;
    }
    PyObject *split = PyObject_GetItem(splitters, (PyObject *)Py_TYPE(value));
    if (split == NULL) {
        return -1;
    }
    bool is_leaf = split == Py_None;
    Py_DECREF(split);
    if (!is_leaf) {
        return delegate(copier, at, copy_in_python);
    }
    /* Leaves wait for their siblings, which they may refer to. */
    Py_ssize_t *leaf = STACK_PUSH(&copier->leaves, Py_ssize_t);
    if (leaf == NULL) {
        return -1;
    }
    *leaf = at;
    return 0;
}

/* Replace a part by its copy, or else open a frame that will. */
static inline int
visit(Copier *copier, Py_ssize_t at)
{
    PyObject *value = *part_at(copier, at);
    Table *table = NULL;
    if (!is_list_value(value) && !is_frozen_map(value)) {
        if (value == Py_None || !is_node_object(value)) {
            return visit_other(copier, at);
        }
        if ((table = table_of(value)) == NULL) {
            return -1;
        }
    }
    if (memo_may_know(&copier->memo, value)) {
        PyObject *copy = memo_find(&copier->memo, value);
        if (copy != NULL) {
            Py_SETREF(*part_at(copier, at), copy);
            return 0;
        }
        if (PyErr_Occurred()) {
            return -1;
        }
    }
    Frame *frame = STACK_PUSH(&copier->frames, Frame);
    if (frame == NULL) {
        return -1;
    }
    Py_ssize_t first = STACK_COUNT(&copier->parts, PyObject *);
    *frame =
        (Frame){value, table, first, first, STACK_COUNT(&copier->leaves, Py_ssize_t)};
    if (has_cycle(&copier->frames, sizeof(Frame), &copier->next_look)) {
        (void)STACK_POP(&copier->frames, Frame);
        return delegate(copier, at, copy_in_python); /* It raises. */
    }
    if (table == NULL) {
        return push_items(&copier->parts, value);
    }
    return table->shape == SHAPE_SINGLETON ? 0
                                           : push_fields(&copier->parts, table, value);
}

/* The copy of the top frame's value, all of whose parts have been visited. */
static inline PyObject *
assemble(Copier *copier, Frame *frame)
{
    Py_ssize_t *leaves = STACK_ITEMS(&copier->leaves, Py_ssize_t);
    for (Py_ssize_t i = frame->first_leaf; i < STACK_COUNT(&copier->leaves, Py_ssize_t);
         i++) {
        if (delegate(copier, leaves[i], copy_leaf) < 0) {
            return NULL;
        }
    }
    STACK_TRUNCATE(&copier->leaves, Py_ssize_t, frame->first_leaf);

    PyObject **parts = part_at(copier, frame->first_part);
    Py_ssize_t count = frame->next_part - frame->first_part;
    if (frame->table == NULL) {
        return is_list_value(frame->value)
                   ? list_from(Py_TYPE(frame->value), parts, count)
                   : frozen_map_from(parts, count);
    }
    return frame->table->shape == SHAPE_SINGLETON ? Py_NewRef(frame->value)
                                                  : node_unchecked(frame->table, parts);
}

static inline int
leave(Copier *copier, Frame *frame)
{
    PyObject *made = assemble(copier, frame);
    if (made == NULL) {
        return -1;
    }
    /* An extern that refers back to the value may have had it copied meanwhile. */
    PyObject *copy = memo_add(&copier->memo, frame->value, made);
    if (copy == NULL) {
        return -1;
    }
    stack_drop_objects(&copier->parts, frame->first_part);
    (void)STACK_POP(&copier->frames, Frame);
    bool is_root = copier->frames.size == 0;
    Py_ssize_t at = is_root ? 0 : STACK_TOP(&copier->frames, Frame)->next_part - 1;
    Py_SETREF(*part_at(copier, at), copy);
    return 0;
}

static int
run(Copier *copier)
{
    unsigned steps = 0;
    int status = visit(copier, 0);
    while (status == 0 && copier->frames.size > 0) {
        Frame *frame = STACK_TOP(&copier->frames, Frame);
        if (frame->next_part == STACK_COUNT(&copier->parts, PyObject *)) {
            status = leave(copier, frame);
        }
        else {
            Py_ssize_t at = frame->next_part++;
            bool is_kept =
                frame->table != NULL &&
                frame->table->fields[at - frame->first_part].role == ROLE_LEAF;
            status = is_kept ? 0 : visit(copier, at);
        }
        status = status < 0 ? -1 : check_signals(&steps);
    }
    return status;
}

static PyObject *
deepcopy_node(PyObject *root, PyObject *memo)
{
    static const char home[] = "_storage.copying";
    if (runtime_import(&copy_in_python, home, "deepcopy_node") == NULL ||
        runtime_import(&copy_leaf, home, "copy_leaf") == NULL ||
        runtime_import(&splitters, home, "_PARTS") == NULL) {
        return NULL;
    }
    if (!PyDict_CheckExact(memo)) {
        return PyObject_CallFunctionObjArgs(copy_in_python, root, memo, NULL);
    }
    /* An extern may hold nodes, and so bring a copy back here. */
    if (Py_EnterRecursiveCall(" in a deep copy")) {
        return NULL;
    }
    Copier copier;
    copier.next_look = FIRST_CYCLE_LOOK;
    stack_init(&copier.frames);
    stack_init(&copier.parts);
    stack_init(&copier.leaves);
    PyObject *copy = NULL;
    if (memo_init(&copier.memo, memo) == 0 &&
        stack_push_object(&copier.parts, Py_NewRef(root)) == 0 && run(&copier) == 0) {
        copy = Py_NewRef(*part_at(&copier, 0));
    }
    memo_free(&copier.memo);
    stack_free(&copier.frames);
    stack_free(&copier.leaves);
    stack_free_objects(&copier.parts);
    Py_LeaveRecursiveCall();
    return copy;
}

int
copying_exec(PyObject *module)
{
    static PyMethodDef definition = {"__deepcopy__", deepcopy_node, METH_O, NULL};
    PyObject *method = PyDescr_NewMethod(runtime.node, &definition);
    int status = PyModule_AddObjectRef(module, "deepcopy_node", method);
    Py_XDECREF(method);
    return status;
}
