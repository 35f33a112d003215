/* The table of a class: its `Plan`, in a form that C reads quickly.
 *
 * Every class has one, `int` included. It is made on first use and never freed or
 * moved, and it holds its class, as `PLANS` does.
 */

#ifndef STUBGEN_TABLE_H
#define STUBGEN_TABLE_H

#include "core.h"

typedef enum {
    SHAPE_LEAF,
    SHAPE_LIST,      /* Exactly a tuple or a `FrozenList`. */
    SHAPE_MAP,       /* Exactly a `FrozenMap`. */
    SHAPE_CONTAINER, /* Anything else that may hold nodes. Python takes it apart. */
    SHAPE_TREE,      /* This and the rest are nodes. */
    SHAPE_VAR,
    SHAPE_DAG,
    SHAPE_SINGLETON,
} Shape;

typedef enum {
    ROLE_LEAF,
    ROLE_OPAQUE,
    ROLE_CHILD,
} Role;

typedef struct Test Test; /* See field_tests.h. */

typedef struct {
    Py_ssize_t offset; /* Of its slot. */
    Py_ssize_t index;  /* Among all the fields of the class. */
    Role role;
    bool is_ignored; /* A location is ignored too. */
    bool is_annotation;
    bool is_derived;
    bool is_location;
    bool is_inline;
    bool is_dtypes;
    bool holds_dtypes;
    bool holds_externs; /* Then `Route.read` may wrap parts of it in `Opaque`. */
    PyObject *name;
    PyObject *info; /* The `FieldInfo`. */
    PyObject *plan; /* The `FieldPlan`. */
    Test *test;     /* Made by `field_admits`. */
} Field;

/* Some of a class's fields, in stored order. */
typedef struct {
    Py_ssize_t count;
    Field **fields;
    bool holds_externs; /* One of them does. */
    bool is_plain;
    bool has_pattern;
    bool is_ordinary; /* It is plain, is of a tree, and has no extern or pattern. */
    PyObject *plan;   /* The Python `Route`, which has the stages. */
} Route;

typedef struct Table {
    PyTypeObject *type;
    Shape shape;
    bool exports;
    bool hoists;
    bool is_enum; /* A generated enum. */
    Route children;
    Route compared;
    PyObject *plan;
    PyObject *info; /* The `TypeInfo`, or `None`. */

    /* What each engine works out for the class. It is NULL until that engine sets it,
     * and then lives for good. Python may run while it is being made, so set it only
     * when it is whole, and only if it is still NULL. */
    struct Allocation *allocation;
    struct JsonLayout *json;
    struct Scoping *scoping;
    struct Hashing *hashing;
    struct Passing *passing;

    Py_ssize_t field_count;
    Field fields[];
} Table;

#define TABLE_CACHE_SIZE 2048

typedef struct {
    PyTypeObject *type;
    Table *table;
} TableCacheEntry;

extern TableCacheEntry table_cache[TABLE_CACHE_SIZE];

static inline TableCacheEntry *
table_cache_entry(PyTypeObject *type)
{
    uint64_t mixed = (uint64_t)(uintptr_t)type * 0x9E3779B97F4A7C15u;
    return &table_cache[(mixed >> 40) % TABLE_CACHE_SIZE];
}

Table *table_find_or_make(PyTypeObject *type);

/* The table of a class, or NULL with the error that `PLANS[type]` raises. Python runs
 * the first time that a class is seen. */
static inline Table *
table_for(PyTypeObject *type)
{
    TableCacheEntry *entry = table_cache_entry(type);
    return LIKELY(entry->type == type) ? entry->table : table_find_or_make(type);
}

static inline Table *
table_of(PyObject *value)
{
    return table_for(Py_TYPE(value));
}

/* The table of a class if it has one already, or else NULL. Python never runs. */
Table *table_if_made(PyTypeObject *type);

static inline bool
table_is_node(const Table *table)
{
    return table->shape >= SHAPE_TREE;
}

static inline PyObject **
field_slot(PyObject *node, const Field *field)
{
    return (PyObject **)((char *)node + field->offset);
}

/* A field of a node of the table's class. Borrowed; NULL with `AttributeError` if the
 * node was never initialised. `object.__setattr__` can put anything in a slot, so never
 * infer a value's class from its field. */
static inline PyObject *
field_get(PyObject *node, const Field *field)
{
    PyObject *value = *field_slot(node, field);
    return LIKELY(value != NULL) ? value : raise_unset_slot(node, field->name);
}

#endif
