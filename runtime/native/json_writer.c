/* A JSON graph: `_write` of `_storage/json_writer.py`, in C. */

#include "json_indices.h"
#include "json_layout.h"
#include "json_sets.h"
#include "json_text.h"
#include "parts.h"
#include "wordmap.h"

/* Besides 0 and -1, the functions here return these. Each ends the run. */
enum {
    NEEDS_PYTHON = 1, /* There is a cycle, or a value that C does not know. */
    NEEDS_RESTART,    /* A class was added to `in_full`. */
};

/* A node or a container whose parts are being written. */
typedef struct {
    PyObject *value;    /* Borrowed from `parts`. */
    JsonLayout *layout; /* NULL for a container. */
    Py_ssize_t first_part;
    Py_ssize_t next_part;
} Frame;

typedef struct {
    PyObject *in_full;
    PyObject *classes; /* Of the nodes written, in order, as the keys of a dict. */
    PyObject *leaves;  /* From the text of a leaf's entry to its index. */
    PyObject *members; /* From the `id` of an enum's member to its inline text. */
    PyObject *orders;  /* See `set_as_array`. */
    Py_ssize_t entry_count;
    /* For nodes and for containers. A marked container is new at each turn of a cycle,
     * so it must not use up the looks that would find the node round it. */
    size_t next_look[2];
    Text text;
    Stack frames;
    Stack parts;   /* Owned. */
    Stack numbers; /* The index of each part, or -1 until it has one. */
    Indices indices;
    WordMap layouts; /* By class: a `ClassState`. */
} Writer;

typedef struct {
    Word layout;
    Word is_listed; /* It is in `classes`. */
} ClassState;

static PyObject *leaf_entry, *inline_data, *can_be_filled_in, *ends_of;

static inline PyObject *
part_at(Writer *writer, Py_ssize_t at)
{
    return STACK_ITEMS(&writer->parts, PyObject *)[at];
}

static inline Py_ssize_t *
number_at(Writer *writer, Py_ssize_t at)
{
    return &STACK_ITEMS(&writer->numbers, Py_ssize_t)[at];
}

static inline int
begin_entry(Writer *writer)
{
    return writer->entry_count++ > 0 ? WRITE_LITERAL(&writer->text, ",\n") : 0;
}

/* The text of a leaf's entry, or `None` if it has none. */
static PyObject *
spell_leaf(Writer *writer, PyObject *leaf)
{
    const char *opening = PyUnicode_CheckExact(leaf)
                              ? "{\"type\":\"ffi.String\",\"data\":"
                          : PyLong_CheckExact(leaf)  ? "{\"type\":\"int\",\"data\":"
                          : PyFloat_CheckExact(leaf) ? "{\"type\":\"float\",\"data\":"
                                                     : NULL;
    if (opening != NULL) {
        Text *text = &writer->text;
        size_t start = text->size;
        int status = write_bytes(text, opening, strlen(opening));
        status = status < 0 ? -1 : write_scalar(text, leaf);
        PyObject *entry = status > 0 && WRITE_LITERAL(text, "}") == 0
                              ? text_since(text, start)
                              : NULL;
        text->size = start;
        if (status != 0) {
            return entry;
        }
    }
    return PyObject_CallOneArg(leaf_entry, leaf);
}

/* Find the index of a leaf, and write its entry unless an equal one is there. */
static int
add_leaf(Writer *writer, PyObject *leaf, Py_ssize_t *index)
{
    if ((*index = indices_find(&writer->indices, leaf)) >= 0) {
        return 0;
    }
    PyObject *entry = spell_leaf(writer, leaf);
    if (entry == NULL || entry == Py_None) {
        Py_XDECREF(entry);
        return entry == NULL ? -1 : NEEDS_PYTHON;
    }
    PyObject *next = PyLong_FromSsize_t(writer->entry_count);
    PyObject *first =
        next == NULL ? NULL : PyDict_SetDefault(writer->leaves, entry, next);
    *index = first == NULL ? -1 : PyLong_AsSsize_t(first);
    bool has_failed =
        *index < 0 ||
        (*index == writer->entry_count &&
         (begin_entry(writer) < 0 || write_ascii(&writer->text, entry) < 0));
    Py_XDECREF(next);
    Py_DECREF(entry);
    return has_failed ? -1 : indices_add(&writer->indices, leaf, *index);
}

/* The text of an inline value that is no scalar. That of an enum's member is kept. */
static PyObject *
spell_inline(Writer *writer, PyObject *value)
{
    Table *table = table_if_made(Py_TYPE(value));
    if (table == NULL || !table->is_enum) {
        return PyObject_CallOneArg(inline_data, value);
    }
    PyObject *key = PyLong_FromVoidPtr(value);
    if (key == NULL) {
        return NULL;
    }
    PyObject *data = Py_XNewRef(PyDict_GetItemWithError(writer->members, key));
    if (data == NULL && !PyErr_Occurred()) {
        data = PyObject_CallOneArg(inline_data, value);
        if (data != NULL && PyDict_SetItem(writer->members, key, data) < 0) {
            Py_CLEAR(data);
        }
    }
    Py_DECREF(key);
    return data;
}

static int
write_inline(Writer *writer, PyObject *node, const Field *field)
{
    PyObject *value = field_get(node, field);
    int status = value == NULL ? -1 : write_scalar(&writer->text, value);
    if (status != 0) {
        return status < 0 ? -1 : 0;
    }
    Py_INCREF(value);
    PyObject *data = spell_inline(writer, value);
    Py_DECREF(value);
    status = data == NULL ? -1 : write_ascii(&writer->text, data);
    Py_XDECREF(data);
    return status;
}

static int
check_payload(Writer *writer, PyObject *node, JsonLayout *layout)
{
    PyObject *verdict =
        PyObject_CallFunctionObjArgs(can_be_filled_in, node, layout->omitted, NULL);
    if (verdict == NULL) {
        return -1;
    }
    bool is_enough = verdict == Py_True;
    Py_DECREF(verdict);
    if (is_enough) {
        return 0;
    }
    return PySet_Add(writer->in_full, (PyObject *)Py_TYPE(node)) < 0 ? -1
                                                                     : NEEDS_RESTART;
}

static inline int
write_node(Writer *writer, const Frame *frame)
{
    JsonLayout *layout = frame->layout;
    PyObject *node = frame->value;
    int status = layout->omitted == NULL ? 0 : check_payload(writer, node, layout);
    Py_ssize_t at = frame->first_part;
    for (Py_ssize_t i = 0; status == 0; i++) {
        status = write_ascii(&writer->text, PyTuple_GET_ITEM(layout->pieces, i));
        if (status < 0 || i == layout->count) {
            break;
        }
        status = layout->stored[i]->is_inline
                     ? write_inline(writer, node, layout->stored[i])
                     : write_integer(&writer->text, *number_at(writer, at++));
    }
    ClassState *state =
        (ClassState *)wordmap_find_address(&writer->layouts, Py_TYPE(node));
    if (status == 0 && state != NULL && !state->is_listed) {
        state->is_listed = true;
        status = PyDict_SetItem(writer->classes, (PyObject *)Py_TYPE(node), Py_None);
    }
    return status;
}

/* The start of the entry of a container, or NULL for any other value. */
static inline const char *
container_opening(PyObject *value)
{
    return is_list_value(value)       ? "{\"type\":\"ffi.Array\",\"data\":["
           : is_frozen_map(value)     ? "{\"type\":\"ffi.Map\",\"data\":["
           : PyList_CheckExact(value) ? "{\"type\":\"ffi.List\",\"data\":["
           : PyDict_CheckExact(value) ? "{\"type\":\"ffi.Dict\",\"data\":["
                                      : NULL;
}

static int
write_container(Writer *writer, const Frame *frame)
{
    Text *text = &writer->text;
    const char *opening = container_opening(frame->value);
    if (opening == NULL) {
        return NEEDS_PYTHON; /* A hook has given it another class. */
    }
    if (write_bytes(text, opening, strlen(opening)) < 0) {
        return -1;
    }
    for (Py_ssize_t at = frame->first_part; at < frame->next_part; at++) {
        if ((at > frame->first_part && WRITE_LITERAL(text, ",") < 0) ||
            write_integer(text, *number_at(writer, at)) < 0) {
            return -1;
        }
    }
    return WRITE_LITERAL(text, "]}");
}

static inline JsonLayout *
layout_of(Writer *writer, PyObject *node)
{
    Word *known = wordmap_find_address(&writer->layouts, Py_TYPE(node));
    if (LIKELY(known != NULL)) {
        return (JsonLayout *)((ClassState *)known)->layout;
    }
    Table *table = table_of(node);
    int in_full =
        table == NULL ? -1 : PySet_Contains(writer->in_full, (PyObject *)table->type);
    JsonLayout *layout = in_full < 0 ? NULL : json_layout(table, in_full);
    if (layout == NULL ||
        (known = wordmap_add_address(&writer->layouts, table->type, NULL)) == NULL) {
        return NULL;
    }
    ((ClassState *)known)->layout = (Word)layout;
    return layout;
}

static inline int
push_indexed_fields(Writer *writer, JsonLayout *layout, PyObject *node)
{
    Stack *parts = &writer->parts;
    if (UNLIKELY(layout->split != NULL)) {
        PyObject *values = indices_know_all(&writer->indices) < 0
                               ? NULL
                               : PyObject_CallOneArg(layout->split, node);
        if (values == NULL) {
            return -1;
        }
        bool fits =
            PyList_CheckExact(values) && PyList_GET_SIZE(values) == layout->part_count;
        int status = fits ? push_items(parts, values) : NEEDS_PYTHON;
        Py_DECREF(values);
        return status;
    }
    for (Py_ssize_t i = 0; i < layout->count; i++) {
        Field *field = layout->stored[i];
        if (field->is_inline) {
            continue;
        }
        PyObject *value = Py_XNewRef(field_get(node, field));
        if (UNLIKELY(field->role == ROLE_LEAF && value != NULL &&
                     PyFrozenSet_CheckExact(value))) {
            Py_SETREF(value, set_as_array(field, value, writer->orders));
        }
        if (stack_push_object(parts, value) < 0) {
            return -1;
        }
    }
    return 0;
}

/* Give `numbers` a place for each part. */
static inline int
match_numbers(Writer *writer)
{
    Py_ssize_t more = STACK_COUNT(&writer->parts, PyObject *) -
                      STACK_COUNT(&writer->numbers, Py_ssize_t);
    return stack_extend(&writer->numbers, (size_t)more * sizeof(Py_ssize_t)) ? 0 : -1;
}

/* Find the index of the next part, or open a frame for it. A new leaf waits. */
static inline int
visit(Writer *writer, Py_ssize_t at)
{
    PyObject *value = part_at(writer, at);
    Py_ssize_t index = *number_at(writer, at) = indices_find(&writer->indices, value);
    bool is_container = container_opening(value) != NULL;
    if (index >= 0 || !(is_container || is_node_object(value))) {
        return 0;
    }
    JsonLayout *layout = is_container ? NULL : layout_of(writer, value);
    Frame *frame = is_container || layout ? STACK_PUSH(&writer->frames, Frame) : NULL;
    if (frame == NULL) {
        return -1;
    }
    Py_ssize_t first = STACK_COUNT(&writer->parts, PyObject *);
    *frame = (Frame){value, layout, first, first};
    if (has_cycle(&writer->frames, sizeof(Frame), &writer->next_look[is_container])) {
        return NEEDS_PYTHON;
    }
    int status = is_container ? push_items(&writer->parts, value)
                              : push_indexed_fields(writer, layout, value);
    return status != 0 ? status : match_numbers(writer);
}

/* The empty tuple and the empty `FrozenList` share an entry. */
static int
note_empty_list(Writer *writer, PyObject *list, Py_ssize_t index)
{
    PyObject *both[] = {PyTuple_New(0), Py_NewRef(runtime.empty_list)};
    int status = indices_add(&writer->indices, list, index);
    for (int i = 0; i < 2; i++) {
        if (status == 0 && (list == both[0] || list == both[1])) {
            status = indices_add(&writer->indices, both[i], index);
        }
    }
    Py_DECREF(both[0]);
    Py_DECREF(both[1]);
    return status;
}

/* Write the top frame's value, all of whose parts have been visited. */
static inline int
leave(Writer *writer, unsigned *steps)
{
    Frame frame = *STACK_POP(&writer->frames, Frame);
    int status = 0;
    for (Py_ssize_t at = frame.first_part; at < frame.next_part && status == 0; at++) {
        if (*number_at(writer, at) < 0) {
            status = add_leaf(writer, part_at(writer, at), number_at(writer, at));
            status = status != 0 ? status : check_signals(steps);
        }
    }
    Py_ssize_t index = writer->entry_count;
    if (status != 0 || (status = begin_entry(writer)) != 0 ||
        (status = frame.layout == NULL ? write_container(writer, &frame)
                                       : write_node(writer, &frame)) != 0) {
        return status;
    }
    stack_drop_objects(&writer->parts, frame.first_part);
    STACK_TRUNCATE(&writer->numbers, Py_ssize_t, frame.first_part);
    bool is_root = writer->frames.size == 0;
    Py_ssize_t at = is_root ? 0 : STACK_TOP(&writer->frames, Frame)->next_part - 1;
    *number_at(writer, at) = index;
    if (frame.layout == NULL && is_list_value(frame.value) &&
        frame.next_part == frame.first_part) {
        return note_empty_list(writer, frame.value, index);
    }
    return indices_add(&writer->indices, frame.value, index);
}

/* The root's entry is the last. */
static int
run(Writer *writer, PyObject *root)
{
    if (stack_push_object(&writer->parts, Py_NewRef(root)) < 0 ||
        match_numbers(writer) < 0) {
        return -1;
    }
    int status = visit(writer, 0);
    if (status == 0 && writer->frames.size == 0) {
        return add_leaf(writer, root, number_at(writer, 0));
    }
    unsigned steps = 0;
    while (status == 0 && writer->frames.size > 0) {
        Frame *frame = STACK_TOP(&writer->frames, Frame);
        status = frame->next_part < STACK_COUNT(&writer->parts, PyObject *)
                     ? visit(writer, frame->next_part++)
                     : leave(writer, &steps);
        status = status != 0 ? status : check_signals(&steps);
    }
    return status;
}

/* The whole document. Python gives what comes before and after the entries. */
static PyObject *
enclose(Writer *writer)
{
    PyObject *ends = PyObject_CallFunction(ends_of, "nOO", writer->entry_count - 1,
                                           writer->classes, writer->in_full);
    PyObject *head, *tail, *text = NULL;
    if (ends != NULL && PyArg_Parse(ends, "(UU)", &head, &tail)) {
        text = text_enclose(&writer->text, head, tail);
    }
    Py_XDECREF(ends);
    return text;
}

static PyObject *
write_json(PyObject *Py_UNUSED(module), PyObject *args)
{
    static const char home[] = "_storage.json_writer";
    PyObject *root, *in_full, *result = NULL;
    if (!PyArg_ParseTuple(args, "OO!:write_json", &root, &PySet_Type, &in_full) ||
        runtime_import(&leaf_entry, home, "_leaf_entry") == NULL ||
        runtime_import(&ends_of, home, "_ends") == NULL ||
        runtime_import(&inline_data, home, "_data") == NULL ||
        runtime_import(&can_be_filled_in, home, "_can_be_filled_in") == NULL) {
        return NULL;
    }
    Writer writer = {.in_full = in_full,
                     .next_look = {FIRST_CYCLE_LOOK, FIRST_CYCLE_LOOK}};
    stack_init(&writer.frames);
    stack_init(&writer.parts);
    stack_init(&writer.numbers);
    indices_init(&writer.indices);
    wordmap_init(&writer.layouts, 1, sizeof(ClassState) / sizeof(Word));
    if ((writer.classes = PyDict_New()) != NULL &&
        (writer.leaves = PyDict_New()) != NULL &&
        (writer.members = PyDict_New()) != NULL &&
        (writer.orders = PyDict_New()) != NULL) {
        int status = run(&writer, root);
        result = status == 0               ? enclose(&writer)
                 : status == NEEDS_PYTHON  ? Py_NewRef(Py_NotImplemented)
                 : status == NEEDS_RESTART ? Py_NewRef(Py_None)
                                           : NULL;
    }
    wordmap_free(&writer.layouts);
    indices_free(&writer.indices);
    stack_free(&writer.numbers);
    stack_free_objects(&writer.parts);
    stack_free(&writer.frames);
    Py_XDECREF(writer.text.string);
    Py_XDECREF(writer.orders);
    Py_XDECREF(writer.members);
    Py_XDECREF(writer.leaves);
    Py_XDECREF(writer.classes);
    return result;
}

int
json_writer_exec(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"write_json", write_json, METH_VARARGS, NULL},
        {NULL, NULL, 0, NULL},
    };
    return PyModule_AddFunctions(module, functions);
}
