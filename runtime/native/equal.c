/* Structural equality: `_engines/equal.py`, in C. Python finds the first mismatch. */

#include "scoped.h"

typedef struct {
    bool map_free_vars;
    WordMap partners[2];
    WordMap unpaired_keys;
} Equality;

static PyObject *
partner_of(Run *run, PyObject *node, int side)
{
    Word *partner =
        wordmap_find_address(&((Equality *)run->state)->partners[side], node);
    return partner == NULL ? NULL : (PyObject *)*partner;
}

static int
same_leaf(PyObject *a, PyObject *b)
{
    static PyObject *function;
    if (PyLong_CheckExact(a) || PyUnicode_CheckExact(a) || PyBytes_CheckExact(a)) {
        PyObject *same = Py_TYPE(a)->tp_richcompare(a, b, Py_EQ);
        Py_XDECREF(same); /* It is a bool, which lives on. */
        return same == NULL ? -1 : same == Py_True;
    }
    if (PyFloat_CheckExact(a)) {
        double x = PyFloat_AS_DOUBLE(a), y = PyFloat_AS_DOUBLE(b);
        return isnan(x) ? isnan(y) != 0 : x == y && !signbit(x) == !signbit(y);
    }
    if (is_flags(a) && is_flags(b) && !has_numbers(a)) {
        return PyObject_RichCompareBool(a, b, Py_EQ);
    }
    if (PyObject_TypeCheck(a, runtime.node)) {
        return 0;
    }
    PyObject *same = CALL_PYTHON(&function, "_engines.leaves", "same_leaf", a, b);
    int verdict = same == NULL ? -1 : PyObject_IsTrue(same);
    Py_XDECREF(same);
    return verdict;
}

static int
leaf(Run *run, PyObject *a, PyObject *b, Result *Py_UNUSED(result))
{
    int same = a == b ? 1 : same_leaf(a, b);
    return same > 0 ? 0 : same < 0 ? -1 : run_stop(run, STOP_DIFFER);
}

static int
pair(Run *run, PyObject *a, PyObject *b)
{
    Equality *self = run->state;
    PyObject *sides[] = {a, b};
    for (int side = LEFT; side <= RIGHT; side++) {
        Word *key = wordmap_find_address(&self->unpaired_keys, sides[side]);
        if (key != NULL && *key && a != b) {
            *key = false;
            run_forget(run); /* A map that matched by this key may match no longer. */
        }
        Word *partner = wordmap_add_address(&self->partners[side], sides[side], NULL);
        if (partner == NULL) {
            return -1;
        }
        *partner = (Word)sides[!side];
    }
    return run_hold(run, a) < 0 ? -1 : run_hold(run, b);
}

static int
meet(Run *run, PyObject *a, PyObject *b, const Table *table)
{
    PyObject *partner = partner_of(run, a, LEFT);
    if (partner != NULL ? partner != b : partner_of(run, b, RIGHT) != NULL) {
        return run_stop(run, STOP_DIFFER);
    }
    return table->shape == SHAPE_DAG && partner == NULL ? pair(run, a, b) : 0;
}

static int
unbound(Run *run, PyObject *a, PyObject *b, Result Py_UNUSED(combined),
        Result *Py_UNUSED(result))
{
    if (partner_of(run, a, LEFT) != NULL) {
        return 0;
    }
    if (a != b && run->region.mode == 0 && !((Equality *)run->state)->map_free_vars) {
        return run_stop(run, STOP_DIFFER);
    }
    return pair(run, a, b);
}

/* What a key has in common with its match. Python takes over for a key that is a tuple,
 * or that it would have to find a partner for. */
static PyObject *
identify(Run *run, PyObject *key, int side)
{
    static PyObject *leaf_key;
    Equality *self = run->state;
    if (PyUnicode_CheckExact(key)) {
        return Py_NewRef(key);
    }
    Table *table = table_of(key);
    Index binder = 0;
    if (table == NULL ||
        (table->shape == SHAPE_VAR && run_binder_of(run, key, side, &binder) < 0)) {
        return NULL;
    }
    if (binder != 0) {
        return PyLong_FromUnsignedLong(binder);
    }
    PyObject *partner = partner_of(run, key, side);
    if (table->shape == SHAPE_LIST ||
        (table->shape == SHAPE_VAR && partner == NULL && self->map_free_vars)) {
        run_stop(run, STOP_ASK_PYTHON);
        return NULL;
    }
    if (side == LEFT && (table->shape == SHAPE_VAR || table->shape == SHAPE_DAG)) {
        if (partner != NULL) {
            key = partner;
        }
        else if (partner_of(run, key, RIGHT) != NULL) {
            run_stop(run, STOP_DIFFER); /* On the other side, it stands for another. */
            return NULL;
        }
        else {
            Word *is_unpaired = wordmap_add_address(&self->unpaired_keys, key, NULL);
            if (is_unpaired == NULL) {
                return NULL;
            }
            *is_unpaired = true;
        }
    }
    return CALL_PYTHON(&leaf_key, "_engines.leaves", "leaf_key", key);
}

static PyObject *
items_of(PyObject *map)
{
    PyObject *dict = frozen_map_dict(map);
    return dict == NULL ? NULL : PyDict_Items(dict);
}

/* `xs` is the left entries. `ys` has the right values yet to be matched, by identity.
 */
static int
open_map(Run *run, Frame *frame)
{
    frame->mark = run->scopes.current;
    PyObject *items = NULL;
    if ((frame->xs = items_of(frame->a)) == NULL ||
        (frame->ys = PyDict_New()) == NULL || (items = items_of(frame->b)) == NULL) {
        return -1;
    }
    int status = 0;
    for (Py_ssize_t i = 0; status == 0 && i < PyList_GET_SIZE(items); i++) {
        PyObject *item = PyList_GET_ITEM(items, i);
        PyObject *identity = identify(run, PyTuple_GET_ITEM(item, 0), RIGHT);
        status = identity == NULL ? -1 : PyDict_SetItem(frame->ys, identity, item);
        Py_XDECREF(identity);
    }
    /* The values outlive their removal from `ys`. */
    return stack_push_object(&run->held, items) < 0 ? -1 : status;
}

static int
next_entry(Run *run, Frame *frame, Child *child)
{
    if (frame->xs == NULL) {
        PyObject *left = frozen_map_dict(frame->a);
        PyObject *right = left == NULL ? NULL : frozen_map_dict(frame->b);
        if (right != NULL && PyDict_GET_SIZE(left) == 0 &&
            PyDict_GET_SIZE(right) == 0) {
            return 0;
        }
        if (right == NULL || open_map(run, frame) < 0) {
            return -1;
        }
    }
    if (frame->next == PyList_GET_SIZE(frame->xs)) {
        return PyDict_GET_SIZE(frame->ys) == 0 ? 0 : run_stop(run, STOP_DIFFER);
    }
    PyObject *item = PyList_GET_ITEM(frame->xs, frame->next++);
    if (frame->mark != run->scopes.current &&
        !PyUnicode_CheckExact(PyTuple_GET_ITEM(item, 0))) {
        return run_stop(run, STOP_ASK_PYTHON); /* A pattern may have defined a key. */
    }
    PyObject *identity = identify(run, PyTuple_GET_ITEM(item, 0), LEFT);
    if (identity == NULL) {
        return -1;
    }
    PyObject *other = PyDict_GetItemWithError(frame->ys, identity);
    int status = other != NULL      ? PyDict_DelItem(frame->ys, identity)
                 : PyErr_Occurred() ? -1
                                    : run_stop(run, STOP_DIFFER);
    Py_DECREF(identity);
    if (status < 0) {
        return -1;
    }
    child->a = PyTuple_GET_ITEM(item, 1);
    child->b = PyTuple_GET_ITEM(other, 1);
    return 1;
}

static const Engine EQUALITY = {
    .has_two_sides = true,
    .compares = true,
    .leaf = leaf,
    .next_entry = next_entry,
    .unbound = unbound,
    .meet = meet,
};

static PyObject *
structural_equal(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
{
    if (!check_arity("structural_equal", nargs, 4)) {
        return NULL;
    }
    int map_free_vars = PyObject_IsTrue(args[2]);
    if (map_free_vars < 0) {
        return NULL;
    }
    if (args[3] != Py_True && !(PyObject_TypeCheck(args[0], runtime.node) &&
                                PyObject_TypeCheck(args[1], runtime.node))) {
        Py_RETURN_NONE;
    }
    Equality self;
    self.map_free_vars = map_free_vars;
    wordmap_init(&self.partners[LEFT], 1, 1);
    wordmap_init(&self.partners[RIGHT], 1, 1);
    wordmap_init(&self.unpaired_keys, 1, 1);
    Run *run = run_new(&EQUALITY, &self, NULL);
    if (run == NULL) {
        return NULL;
    }
    Result ignored;
    int status = run_values(run, args[0], args[1], &ignored);
    PyObject *verdict = status == 0                    ? Py_True
                        : run->stop == STOP_DIFFER     ? Py_False
                        : run->stop == STOP_ASK_PYTHON ? Py_None
                                                       : NULL;
    run_free(run);
    wordmap_free(&self.partners[LEFT]);
    wordmap_free(&self.partners[RIGHT]);
    wordmap_free(&self.unpaired_keys);
    return Py_XNewRef(verdict);
}

static PyMethodDef methods[] = {
    {"structural_equal", AS_METHOD(structural_equal), METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL},
};

int
equal_exec(PyObject *module)
{
    return PyModule_AddFunctions(module, methods);
}
