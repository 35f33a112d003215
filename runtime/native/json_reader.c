/* Build the entries of a JSON graph straight from its text.
 *
 * Python builds the first entry of each type, and gives a recipe for those like it. It
 * also builds each entry that a recipe does not fit, so C has no rule of its own about
 * names, renaming, defaults or errors. `_storage/json_native.py` is the other half.
 *
 * A function that gives an object here returns NULL, with no error set, to decline.
 */

#include "allocate.h"
#include "field_tests.h"
#include "json_scanner.h"
#include "parts.h"
#include "retyping.h"
#include "wordmap.h"

/* One stored value of a node. */
typedef struct {
    const char *name; /* NULL for a payload. */
    Py_ssize_t name_size;
    Field *field;
    PyObject
        *decoded; /* NULL for an index. Otherwise it maps text to an enum's member. */
} Member;

/* The pointers are borrowed from the `Recipe` that `source` holds. */
typedef struct {
    PyObject *source;
    Span key;
    Table *table;
    PyObject *defaults; /* An item for each field, which a member may replace. */
    Py_ssize_t count;
    Member members[];
} Recipe;

typedef struct {
    PyObject *built;
    PyObject *made;  /* See `retype`. */
    Stack values;    /* Owned: the parts of the entry being read. */
    WordMap recipes; /* By the hash of a type key. */
} Reader;

static inline Word
hash_key(Span key)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < key.size; i++) {
        hash = hash * 33 + (unsigned char)key.start[i];
    }
    return (Word)hash << 1 | 1;
}

static int
read_member(PyObject *source, Table *table, Member *member)
{
    Py_ssize_t index;
    if (!PyTuple_Check(source) ||
        !PyArg_ParseTuple(source, "z#nO", &member->name, &member->name_size, &index,
                          &member->decoded) ||
        index < 0 || index >= table->field_count) {
        return -1;
    }
    member->field = &table->fields[index];
    if (member->decoded == Py_None) {
        member->decoded = NULL;
    }
    return 0;
}

static Recipe *
recipe_new(PyObject *source, Span key)
{
    PyObject *cls, *defaults, *members;
    Table *table;
    Recipe *recipe = NULL;
    if (!PyTuple_Check(source) ||
        !PyArg_ParseTuple(source, "O!O!O!", &PyType_Type, &cls, &PyTuple_Type,
                          &defaults, &PyTuple_Type, &members) ||
        (table = table_for((PyTypeObject *)cls)) == NULL ||
        PyTuple_GET_SIZE(defaults) != table->field_count) {
        goto error;
    }
    Py_ssize_t count = PyTuple_GET_SIZE(members);
    if ((recipe = PyMem_Malloc(sizeof(Recipe) + (size_t)count * sizeof(Member))) ==
        NULL) {
        PyErr_NoMemory();
        goto error;
    }
    *recipe = (Recipe){source, key, table, defaults, count};
    for (Py_ssize_t i = 0; i < count; i++) {
        if (read_member(PyTuple_GET_ITEM(members, i), table, &recipe->members[i]) < 0) {
            goto error;
        }
    }
    Py_INCREF(source);
    return recipe;
error:
    if (!PyErr_Occurred()) {
        PyErr_SetString(PyExc_SystemError, "a JSON recipe does not fit its class");
    }
    PyMem_Free(recipe);
    return NULL;
}

/* The entry that an index names, if it is built. */
static inline PyObject *
read_reference(Reader *reader, Cursor *at)
{
    Py_ssize_t index;
    return scan_index(at, PyList_GET_SIZE(reader->built), &index)
               ? Py_NewRef(PyList_GET_ITEM(reader->built, index))
               : NULL;
}

static inline PyObject *
read_field(Reader *reader, Cursor *at, const Member *member)
{
    PyObject *value = member->decoded ? scan_scalar(at) : read_reference(reader, at);
    int verdict = value == NULL ? -1 : field_admits(member->field, value);
    /* `True` and 1.0 are equal to 1, and yet name no member. */
    if (verdict == 0 && member->decoded != NULL &&
        (PyUnicode_CheckExact(value) || PyLong_CheckExact(value))) {
        Py_SETREF(value, PyObject_GetItem(member->decoded, value));
        verdict = value == NULL ? -1 : field_admits(member->field, value);
    }
    if (verdict == 0 && member->decoded == NULL) {
        Py_SETREF(value, retype(member->field->test, value, reader->made));
    }
    else if (verdict <= 0) {
        Py_CLEAR(value);
    }
    return value;
}

/* Put the fields of a node in `values`, and tell whether that worked. */
static inline bool
read_fields(Reader *reader, Cursor *at, const Recipe *recipe)
{
    if (push_items(&reader->values, recipe->defaults) < 0) {
        return false;
    }
    bool is_object = recipe->count == 0 || recipe->members[0].name != NULL;
    if (is_object && !scan_mark(at, '{')) {
        return false;
    }
    for (Py_ssize_t i = 0; i < recipe->count; i++) {
        const Member *member = &recipe->members[i];
        if (is_object && ((i > 0 && !scan_mark(at, ',')) ||
                          !scan_name(at, member->name, (size_t)member->name_size))) {
            return false;
        }
        PyObject *value = read_field(reader, at, member);
        if (value == NULL) {
            return false;
        }
        Py_SETREF(STACK_ITEMS(&reader->values, PyObject *)[member->field->index],
                  value);
    }
    return !is_object || scan_mark(at, '}');
}

static bool
read_items(Reader *reader, Cursor *at)
{
    if (!scan_mark(at, '[')) {
        return false;
    }
    if (scan_mark(at, ']')) {
        return true;
    }
    do {
        if (stack_push_object(&reader->values, read_reference(reader, at)) < 0) {
            return false;
        }
    } while (scan_mark(at, ','));
    return scan_mark(at, ']');
}

/* Python vets a key that has parts, and reports one that is repeated. */
static PyObject *
make_map(PyObject *const *items, Py_ssize_t count)
{
    for (Py_ssize_t i = 0; i < count; i += 2) {
        if (!is_plain_scalar(items[i]) && !is_node_object(items[i])) {
            return NULL;
        }
    }
    PyObject *map = frozen_map_from(items, count);
    if (map != NULL && PyDict_GET_SIZE(frozen_map_dict(map)) * 2 != count) {
        Py_CLEAR(map);
    }
    return map;
}

/* What follows the type key of an entry, to its closing brace. */
static inline PyObject *
read_data(Reader *reader, Cursor *at, const Recipe *recipe)
{
    Table *table = recipe->table;
    if (!scan_mark(at, ',') || !scan_name(at, "data", 4)) {
        return NULL;
    }
    if (table->shape == SHAPE_LEAF) {
        PyObject *leaf = scan_scalar(at);
        if (leaf != NULL && !(Py_IS_TYPE(leaf, table->type) && scan_mark(at, '}'))) {
            Py_CLEAR(leaf);
        }
        return leaf;
    }
    PyObject *value = NULL;
    if ((table_is_node(table) ? read_fields(reader, at, recipe)
                              : read_items(reader, at)) &&
        scan_mark(at, '}')) {
        PyObject **values = STACK_ITEMS(&reader->values, PyObject *);
        Py_ssize_t count = STACK_COUNT(&reader->values, PyObject *);
        value = table_is_node(table)         ? node_unchecked(table, values)
                : table->shape == SHAPE_LIST ? list_from(&PyTuple_Type, values, count)
                                             : make_map(values, count);
    }
    stack_drop_objects(&reader->values, 0);
    return value;
}

/* Have Python build the entry at `*at`, and move past it. If `key` is not NULL, keep
 * the recipe that it gives. */
static int
ask_python(Reader *reader, PyObject *build, PyObject *text, Cursor *at, const Span *key)
{
    const char *start = PyUnicode_DATA(text);
    PyObject *reply = PyObject_CallFunction(build, "nO", (Py_ssize_t)(*at - start),
                                            key == NULL ? Py_False : Py_True);
    if (reply == NULL) {
        return -1;
    }
    Py_ssize_t end;
    PyObject *source;
    int status = PyArg_Parse(reply, "(nO)", &end, &source) ? 0 : -1;
    if (status == 0 && (end <= *at - start || end > PyUnicode_GET_LENGTH(text))) {
        PyErr_SetString(PyExc_SystemError, "a JSON entry ends outside the text");
        status = -1;
    }
    if (status == 0) {
        *at = start + end;
    }
    if (status == 0 && key != NULL) {
        /* A value of 0 records that the type has no recipe. */
        Word hash = hash_key(*key);
        Word *home = wordmap_add(&reader->recipes, &hash, 1, NULL);
        if (home == NULL ||
            (source != Py_None && (*home = (Word)recipe_new(source, *key)) == 0)) {
            status = -1;
        }
    }
    Py_DECREF(reply);
    return status;
}

static inline int
read_entry(Reader *reader, PyObject *build, PyObject *text, Cursor *at)
{
    skip_space(at);
    Cursor ahead = *at;
    Span key;
    if (!scan_mark(&ahead, '{') || !scan_name(&ahead, "type", 4) ||
        !scan_string(&ahead, &key)) {
        return ask_python(reader, build, text, at, NULL);
    }
    Word hash = hash_key(key);
    Word *known = wordmap_find(&reader->recipes, &hash, 1);
    if (known == NULL) {
        return ask_python(reader, build, text, at, &key);
    }
    Recipe *recipe = (Recipe *)*known;
    PyObject *value = NULL;
    if (recipe != NULL && span_equals(key, recipe->key.start, recipe->key.size)) {
        value = read_data(reader, &ahead, recipe);
    }
    if (value == NULL) {
        return PyErr_Occurred() ? -1 : ask_python(reader, build, text, at, NULL);
    }
    *at = ahead;
    int status = PyList_Append(reader->built, value);
    Py_DECREF(value);
    return status;
}

static PyObject *
read_json_entries(PyObject *Py_UNUSED(module), PyObject *args)
{
    Reader reader;
    PyObject *text, *build;
    Py_ssize_t offset;
    if (!PyArg_ParseTuple(args, "UnO!O!O:read_json_entries", &text, &offset,
                          &PyList_Type, &reader.built, &PyDict_Type, &reader.made,
                          &build)) {
        return NULL;
    }
    if (!PyUnicode_IS_ASCII(text) || offset < 0 ||
        offset > PyUnicode_GET_LENGTH(text)) {
        PyErr_SetString(PyExc_ValueError, "expected a position in ASCII text");
        return NULL;
    }
    stack_init(&reader.values);
    wordmap_init(&reader.recipes, 1, 1);
    const char *start = PyUnicode_DATA(text);
    Cursor at = start + offset;
    unsigned steps = 0;
    int status;
    do {
        status = read_entry(&reader, build, text, &at) < 0 ? -1 : check_signals(&steps);
    } while (status == 0 && scan_mark(&at, ','));

    size_t position = 0;
    for (Word *slot; (slot = wordmap_next(&reader.recipes, &position)) != NULL;) {
        Recipe *recipe = (Recipe *)slot[1];
        if (recipe != NULL) {
            Py_DECREF(recipe->source);
            PyMem_Free(recipe);
        }
    }
    wordmap_free(&reader.recipes);
    stack_free(&reader.values);
    return status < 0 ? NULL : PyLong_FromSsize_t(at - start);
}

int
json_reader_exec(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"read_json_entries", read_json_entries, METH_VARARGS, NULL},
        {NULL, NULL, 0, NULL},
    };
    return PyModule_AddFunctions(module, functions);
}
