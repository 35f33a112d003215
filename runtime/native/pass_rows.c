/* Rows: `_engines/rows.py` as C reads it, with the usual readers and builders. */

#include "allocate.h"
#include "attributes.h"
#include "lists.h"
#include "passes.h"

static int
row_traverse(PassRow *row, visitproc visit, void *arg)
{
    Py_VISIT(row->source);
    Py_VISIT(row->form);
    return 0;
}

static void
row_dealloc(PassRow *row)
{
    PyObject_GC_UnTrack(row);
    Py_XDECREF(row->source);
    Py_XDECREF(row->form);
    Py_TYPE(row)->tp_free(row);
}

PyTypeObject PassRowType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "stubgen_runtime._native.Row",
    .tp_basicsize = sizeof(PassRow),
    .tp_itemsize = sizeof(Field *),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
    .tp_dealloc = (destructor)row_dealloc,
    .tp_traverse = (traverseproc)row_traverse,
};

static int
read_position(PyObject *source, const char *phase, Py_ssize_t *position)
{
    PyObject *value;
    if (read_object(source, phase, &value) < 0) {
        return -1;
    }
    *position = value == Py_None ? NO_HANDLER : PyLong_AsSsize_t(value);
    Py_DECREF(value);
    return PyErr_Occurred() ? -1 : 0;
}

static int
find_fields(PassRow *row, PyObject *plans, PyTypeObject *type)
{
    if ((row->table = table_for(type)) == NULL) {
        return -1;
    }
    for (Py_ssize_t i = 0; i < Py_SIZE(row); i++) {
        for (Py_ssize_t at = 0; at < row->table->field_count; at++) {
            if (row->table->fields[at].plan == PyTuple_GET_ITEM(plans, i)) {
                row->fields[i] = &row->table->fields[at];
            }
        }
        if (row->fields[i] == NULL) {
            row->layout = LAYOUT_UNKNOWN;
        }
    }
    row->is_idle =
        Py_SIZE(row) == 0 && row->enter == NO_HANDLER && row->leave == NO_HANDLER;
    return 0;
}

static PassRow *
row_compile(PyObject *source, PyTypeObject *type)
{
    static const char *const layouts[] = {"fields", "items", "entries", NULL};
    PyObject *plans;
    int layout;
    if (read_choice(source, "layout", layouts, &layout) < 0 ||
        read_tuple(source, "fields", &plans) < 0) {
        return NULL;
    }
    PassRow *row =
        (PassRow *)PyType_GenericAlloc(&PassRowType, PyTuple_GET_SIZE(plans));
    if (row != NULL) {
        row->source = Py_NewRef(source);
        row->layout = (RowLayout)layout;
        if (read_object(source, "form", &row->form) < 0 ||
            read_position(source, "enter", &row->enter) < 0 ||
            read_position(source, "leave", &row->leave) < 0 ||
            read_flag(source, "remembers", &row->remembers) < 0 ||
            read_flag(source, "is_unique", &row->is_unique) < 0 ||
            read_flag(source, "always_builds", &row->always_builds) < 0 ||
            read_flag(source, "builds_plainly", &row->builds_plainly) < 0 ||
            (layout == LAYOUT_FIELDS && find_fields(row, plans, type) < 0)) {
            Py_CLEAR(row);
        }
    }
    Py_DECREF(plans);
    return row;
}

int
row_look_up(Run *run, PyTypeObject *type, PyObject **row)
{
    *row = PyDict_GetItemWithError(run->compiled, (PyObject *)type);
    if (*row == NULL) {
        return PyErr_Occurred() ? -1 : 0;
    }
    if (*row != Py_None && !Py_IS_TYPE(*row, &PassRowType)) {
        PyErr_SetString(PyExc_TypeError, "Table.compiled belongs to the native core");
        return -1;
    }
    return remember(&run->rows, (PyObject *)type, *row);
}

/* Compile the row of a class, if all its values have one. */
static int
compile_for_class(Run *run, PyTypeObject *type)
{
    PyObject *rows;
    if (read_object(run->table, "rows", &rows) < 0) {
        return -1;
    }
    PyObject *row = Py_XNewRef(PyDict_GetItemWithError(rows, (PyObject *)type));
    Py_DECREF(rows);
    if (row != NULL && row != Py_None) {
        Py_SETREF(row, (PyObject *)row_compile(row, type));
    }
    if (row == NULL) {
        return PyErr_Occurred() ? -1 : 0;
    }
    int status = PyDict_SetItem(run->compiled, (PyObject *)type, row);
    Py_DECREF(row);
    return status;
}

int
row_resolve(Steps *steps)
{
    PassFrame *frame = top_frame(steps);
    ChildSlot *slot = slot_at(steps, frame[-1].next - 1);
    PyObject *child = frame->is_inside
                          ? PyObject_CallOneArg(pass_seam.Inside, slot->child)
                          : Py_NewRef(slot->child);
    if (child == NULL) {
        return -1;
    }
    PyObject *pair = PyObject_CallMethod(steps->run->table, "resolve", "(O)", child);
    PyObject *value = child, *source = NULL;
    bool is_resolved = pair != NULL && PyArg_ParseTuple(pair, "OO", &value, &source) &&
                       compile_for_class(steps->run, Py_TYPE(slot->child)) == 0 &&
                       (frame->row = row_compile(source, Py_TYPE(value))) != NULL;
    frame->original = value;
    Py_SETREF(frame->value, Py_NewRef(value));
    Py_SETREF(slot->child, Py_NewRef(value));
    Py_CLEAR(frame->mirror);
    Py_XDECREF(pair);
    Py_DECREF(child);
    return is_resolved ? 0 : -1;
}

/* Reading */

int
push_slots(Steps *steps, PyObject *children)
{
    PyObject *items =
        is_frozen_list(children)
            ? Py_NewRef(children)
            : PySequence_Fast(children, "the children must be a sequence");
    if (items == NULL) {
        return -1;
    }
    int status = 0;
    for (Py_ssize_t i = 0; i < PySequence_Fast_GET_SIZE(items) && status == 0; i++) {
        status = push_slot(steps, PySequence_Fast_GET_ITEM(items, i));
    }
    Py_DECREF(items);
    return status;
}

static bool
has_usual_keys(PyObject *dict)
{
    PyObject *key;
    for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, NULL);) {
        if (!PyUnicode_CheckExact(key) && !is_node_value(key)) {
            return false;
        }
    }
    return true;
}

static int
read_entries(Steps *steps, PyObject *dict)
{
    PyObject *key, *value;
    for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, &value);) {
        if (push_slot(steps, PyUnicode_CheckExact(key) ? NULL : key) < 0 ||
            push_slot(steps, value) < 0) {
            return -1;
        }
    }
    return 0;
}

static inline bool
reads_fields(const PassRow *row, PyObject *value)
{
    return row->layout == LAYOUT_FIELDS && Py_IS_TYPE(value, row->table->type);
}

static inline bool
reads_items(const PassRow *row, PyObject *value)
{
    return row->layout == LAYOUT_ITEMS && is_list_value(value);
}

int
row_read(Steps *steps)
{
    PassFrame *frame = top_frame(steps);
    PassRow *row = frame->row;
    PyObject *value = frame->value;
    if (reads_fields(row, value)) {
        frame->holds_children = true;
        for (Py_ssize_t i = 0; i < Py_SIZE(row); i++) {
            PyObject *child = field_get(value, row->fields[i]);
            if (child == NULL || push_slot(steps, child) < 0) {
                return -1;
            }
        }
        return 0;
    }
    if (reads_items(row, value)) {
        frame->holds_children = true;
        return push_slots(steps, value);
    }
    if (row->layout == LAYOUT_ENTRIES && is_frozen_map(value)) {
        PyObject *dict = frozen_map_dict(value);
        if (dict == NULL) {
            return -1;
        }
        if (has_usual_keys(dict)) {
            return read_entries(steps, dict);
        }
    }
    PyObject *children = PyObject_CallMethod(row->source, "read", "(O)", value);
    if (children == NULL) {
        return -1;
    }
    int status = push_slots(steps, children);
    Py_DECREF(children);
    return status;
}

/* Building */

/* Whether `is_new` would say so of this result, with no need to ask. */
static bool
is_plainly_new(const ChildSlot *slot)
{
    PyObject *old = slot->child, *new = slot->result;
    if (is_node_value(new) || is_list_value(new)) {
        return true;
    }
    bool is_exact = PyLong_CheckExact(new) || PyUnicode_CheckExact(new);
    return is_exact && (!Py_IS_TYPE(old, Py_TYPE(new)) ||
                        PyObject_RichCompareBool(old, new, Py_NE) > 0);
}

static bool
has_plain_changes(const ChildSlot *slots, Py_ssize_t count)
{
    for (Py_ssize_t i = 0; i < count; i++) {
        if (slots[i].result != NULL ? !is_plainly_new(&slots[i])
                                    : is_exactly(slots[i].child, pass_seam.Splice)) {
            return false;
        }
    }
    return true;
}

static PyObject *
build_list(PyTypeObject *type, const ChildSlot *slots, Py_ssize_t count)
{
    PyObject *items = list_new(type, count);
    for (Py_ssize_t i = 0; items != NULL && i < count; i++) {
        PyObject *item = slots[i].result != NULL ? slots[i].result : slots[i].child;
        list_items(items)[i] = Py_NewRef(item);
    }
    return items;
}

/* A node has just refused `values`. Add the way to the one at fault to the blame. */
static void
blame_refusal(Steps *steps, const Table *table, PyObject *const *values)
{
    if (!PyErr_ExceptionMatches(PyExc_Exception)) {
        return;
    }
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyObject *changes = PyDict_New();
    for (Py_ssize_t i = 0; changes != NULL && i < table->field_count; i++) {
        if (values[i] != NULL &&
            PyDict_SetItem(changes, table->fields[i].info, values[i]) < 0) {
            Py_CLEAR(changes);
        }
    }
    PyObject *way = changes ? PyObject_CallOneArg(pass_seam.culprit, changes) : NULL;
    PyObject *blame = way ? steps_blame(steps) : NULL;
    if (blame && PyList_SetSlice(blame, PY_SSIZE_T_MAX, PY_SSIZE_T_MAX, way) == 0) {
        PyErr_Restore(type, error, traceback);
    }
    else {
        Py_XDECREF(type);
        Py_XDECREF(error);
        Py_XDECREF(traceback);
    }
    Py_XDECREF(way);
    Py_XDECREF(changes);
}

static PyObject *
build_node(Steps *steps, const PassRow *row, PyObject *node, const ChildSlot *slots)
{
    Stack stack;
    stack_init(&stack);
    size_t size = (size_t)row->table->field_count * sizeof(PyObject *);
    PyObject **values = stack_extend(&stack, size);
    if (values == NULL) {
        return NULL;
    }
    memset(values, 0, size);
    bool is_changed = false;
    for (Py_ssize_t i = 0; i < Py_SIZE(row); i++) {
        if (slots[i].result != NULL && !row->fields[i]->is_derived) {
            values[row->fields[i]->index] = slots[i].result;
            is_changed = true;
        }
    }
    PyObject *new =
        is_changed ? node_replace(row->table, node, values) : Py_NewRef(node);
    if (new == NULL) {
        blame_refusal(steps, row->table, values);
    }
    stack_free(&stack);
    return new;
}

static PyObject *
build_in_python(Steps *steps, const ChildSlot *slots, Py_ssize_t count)
{
    PyObject *blame = steps_blame(steps);
    PyObject *changes = blame == NULL ? NULL : PyDict_New();
    for (Py_ssize_t i = 0; changes != NULL && i < count; i++) {
        if (slots[i].result != NULL) {
            PyObject *index = PyLong_FromSsize_t(i);
            if (index == NULL || PyDict_SetItem(changes, index, slots[i].result) < 0) {
                Py_CLEAR(changes);
            }
            Py_XDECREF(index);
        }
    }
    if (changes == NULL) {
        return NULL;
    }
    PassFrame *frame = top_frame(steps);
    PyObject *new = PyObject_CallMethod(frame->row->source, "build", "OOO",
                                        frame->value, changes, blame);
    Py_DECREF(changes);
    return new;
}

PyObject *
row_build(Steps *steps)
{
    PassFrame *frame = top_frame(steps);
    PassRow *row = frame->row;
    ChildSlot *slots = slot_at(steps, frame->first);
    Py_ssize_t count = slot_count(steps) - frame->first;
    if (row->builds_plainly && frame->holds_children &&
        has_plain_changes(slots, count)) {
        if (reads_fields(row, frame->value)) {
            return build_node(steps, row, frame->value, slots);
        }
        if (reads_items(row, frame->value)) {
            return build_list(Py_TYPE(frame->value), slots, count);
        }
    }
    return build_in_python(steps, slots, count);
}
