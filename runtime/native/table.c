/* Make the table of a class from its Python plan, and find it again. */

#include "table.h"

#include "attributes.h"
#include "wordmap.h"

TableCacheEntry table_cache[TABLE_CACHE_SIZE];

static WordMap tables = {.key_words = 1, .slot_words = 2};

static void
table_free(Table *table)
{
    for (Py_ssize_t i = 0; i < table->field_count; i++) {
        Py_XDECREF(table->fields[i].name);
        Py_XDECREF(table->fields[i].info);
        Py_XDECREF(table->fields[i].plan);
    }
    PyMem_Free(table->children.fields);
    PyMem_Free(table->compared.fields);
    Py_XDECREF(table->children.plan);
    Py_XDECREF(table->compared.plan);
    Py_XDECREF(table->info);
    Py_DECREF(table->plan);
    Py_DECREF(table->type);
    PyMem_Free(table);
}

static int
read_field(Table *table, Py_ssize_t index, PyObject *plan)
{
    static const char *const roles[] = {"leaf", "opaque", "child", NULL};
    static const char *const uncounted[] = {"ignore", "annotation", NULL};
    Field *field = &table->fields[index];
    field->index = index;
    field->plan = Py_NewRef(plan);
    int role, structural;
    if (read_object(plan, "info", &field->info) < 0 ||
        read_choice(plan, "role", roles, &role) < 0 ||
        read_flag(plan, "is_inline", &field->is_inline) < 0 ||
        read_flag(plan, "is_dtypes", &field->is_dtypes) < 0 ||
        read_flag(plan, "holds_dtypes", &field->holds_dtypes) < 0 ||
        read_flag(plan, "holds_externs", &field->holds_externs) < 0 ||
        read_object(field->info, "name", &field->name) < 0 ||
        read_choice(field->info, "structural", uncounted, &structural) < 0 ||
        read_flag(field->info, "derived", &field->is_derived) < 0 ||
        read_flag(field->info, "location", &field->is_location) < 0) {
        return -1;
    }
    field->role = role < 0 ? ROLE_CHILD : (Role)role;
    field->is_ignored = structural == 0;
    field->is_annotation = structural == 1;
    field->offset = slot_offset(table->type, field->name);
    return field->offset < 0 ? -1 : 0;
}

static int
read_route(Table *table, const char *name, Route *route)
{
    PyObject *plans;
    if (read_object(table->plan, name, &route->plan) < 0 ||
        read_flag(route->plan, "is_plain", &route->is_plain) < 0 ||
        read_flag(route->plan, "has_pattern", &route->has_pattern) < 0 ||
        read_tuple(route->plan, "fields", &plans) < 0) {
        return -1;
    }
    route->fields = PyMem_New(Field *, table->field_count);
    if (route->fields == NULL) {
        Py_DECREF(plans);
        PyErr_NoMemory();
        return -1;
    }
    for (Py_ssize_t i = 0; i < table->field_count; i++) {
        Field *field = &table->fields[i];
        if (route->count < PyTuple_GET_SIZE(plans) &&
            PyTuple_GET_ITEM(plans, route->count) == field->plan) {
            route->fields[route->count++] = field;
            route->holds_externs |= field->holds_externs;
        }
    }
    Py_DECREF(plans);
    route->is_ordinary = table->shape == SHAPE_TREE && route->is_plain &&
                         !route->holds_externs && !table->children.has_pattern;
    return 0;
}

static int
read_shape(Table *table)
{
    static const char *const shapes[] = {
        "leaf", "list", "map", "container", "tree", "var", "dag", "singleton", NULL};
    int shape;
    if (read_choice(table->plan, "shape", shapes, &shape) < 0) {
        return -1;
    }
    /* Engines read a list or a map by its layout, so no other class may pass as one. */
    bool is_unknown = shape < 0 ||
                      (shape == SHAPE_LIST && table->type != &PyTuple_Type &&
                       table->type != runtime.frozen_list) ||
                      (shape == SHAPE_MAP && table->type != runtime.frozen_map);
    table->shape = is_unknown ? SHAPE_CONTAINER : (Shape)shape;
    if (table->shape != SHAPE_LEAF) {
        return 0;
    }
    static PyObject *enum_info;
    if (runtime_import(&enum_info, "_core.table", "enum_info") == NULL) {
        return -1;
    }
    PyObject *info = PyObject_CallOneArg(enum_info, (PyObject *)table->type);
    table->is_enum = info != Py_None;
    Py_XDECREF(info);
    return info == NULL ? -1 : 0;
}

static Table *
table_from_plan(PyTypeObject *type, PyObject *plan)
{
    PyObject *fields;
    if (read_tuple(plan, "fields", &fields) < 0) {
        return NULL;
    }
    Py_ssize_t count = PyTuple_GET_SIZE(fields);
    Table *table = PyMem_Calloc(1, sizeof(Table) + (size_t)count * sizeof(Field));
    if (table == NULL) {
        Py_DECREF(fields);
        PyErr_NoMemory();
        return NULL;
    }
    table->type = (PyTypeObject *)Py_NewRef(type);
    table->plan = Py_NewRef(plan);
    table->field_count = count;
    int status = 0;
    for (Py_ssize_t i = 0; i < count && status == 0; i++) {
        status = read_field(table, i, PyTuple_GET_ITEM(fields, i));
    }
    Py_DECREF(fields);
    if (status < 0 || read_shape(table) < 0 ||
        read_object(plan, "info", &table->info) < 0 ||
        read_flag(plan, "exports", &table->exports) < 0 ||
        read_flag(plan, "hoists", &table->hoists) < 0 ||
        read_route(table, "children", &table->children) < 0 ||
        read_route(table, "compared", &table->compared) < 0) {
        table_free(table);
        return NULL;
    }
    return table;
}

Table *
table_if_made(PyTypeObject *type)
{
    TableCacheEntry *entry = table_cache_entry(type);
    if (entry->type != type) {
        Word *found = wordmap_find_address(&tables, type);
        if (found == NULL) {
            return NULL;
        }
        *entry = (TableCacheEntry){type, (Table *)*found};
    }
    return entry->table;
}

Table *
table_find_or_make(PyTypeObject *type)
{
    Table *table = table_if_made(type);
    if (table != NULL) {
        return table;
    }
    static PyObject *plans;
    Py_INCREF(type);
    PyObject *plan = runtime_import(&plans, "_core.plan", "PLANS") == NULL
                         ? NULL
                         : PyObject_GetItem(plans, (PyObject *)type);
    table = plan == NULL ? NULL : table_from_plan(type, plan);
    Py_XDECREF(plan);
    Py_DECREF(type);
    if (table == NULL) {
        return NULL;
    }
    bool is_new;
    Word *stored = wordmap_add_address(&tables, type, &is_new);
    if (stored != NULL && is_new) {
        *stored = (Word)table;
        return table;
    }
    /* Unless memory ran out, another thread made it while Python ran. */
    Table *first = stored == NULL ? NULL : (Table *)*stored;
    table_free(table);
    return first;
}
