/* Finds what a list defines with `scope: all`: `_engines/hoisting.py`, in C. */

#include "scoped.h"

typedef struct {
    PyObject *value; /* Owned. */
    bool defines;    /* It lies in a `def` field. */
    bool is_shared;
    Py_ssize_t found; /* Once its parts are pushed, how many had been found; else -1. */
} Search;

static int
push(Stack *stack, PyObject *value, bool defines)
{
    Search *search = value == NULL ? NULL : STACK_PUSH(stack, Search);
    if (search == NULL) {
        return -1;
    }
    *search = (Search){value, defines, Py_REFCNT(value) > 1, -1};
    Py_INCREF(value);
    return 0;
}

/* For maps, other containers and externs, which are rare in a `def` field. */
static int
push_with_python(Stack *stack, PyObject *value, bool defines)
{
    static PyObject *below;
    PyObject *parts = CALL_PYTHON(&below, "_engines.hoisting", "places_below", value,
                                  defines ? Py_True : Py_False);
    Py_ssize_t count = parts == NULL ? -1 : PyList_Size(parts);
    int status = count < 0 ? -1 : 0;
    while (status == 0 && count-- > 0) {
        PyObject *part;
        int is_def;
        status = PyArg_ParseTuple(PyList_GET_ITEM(parts, count), "Op", &part, &is_def)
                     ? push(stack, part, is_def)
                     : -1;
    }
    Py_XDECREF(parts);
    return status;
}

static int
push_parts(Stack *stack, PyObject *value, Table *table, bool defines)
{
    if (table->shape == SHAPE_LIST) {
        for (Py_ssize_t i = list_size(value); i-- > 0 && i < list_size(value);) {
            Table *item = table_of(list_items(value)[i]);
            if (item == NULL || ((defines || item->hoists) && i < list_size(value) &&
                                 push(stack, list_items(value)[i], defines) < 0)) {
                return -1;
            }
        }
        return 0;
    }
    if (!table_is_node(table) || table->compared.holds_externs) {
        return table->shape == SHAPE_LEAF ? 0 : push_with_python(stack, value, defines);
    }
    if (scoping_of(table) == NULL) {
        return -1;
    }
    for (Py_ssize_t i = table->compared.count; i-- > 0;) {
        Stage *stage = &table->scoping->compared.stages[i];
        if ((defines ? stage->flag == FLAG_NONE : stage->hoists) &&
            push(stack, field_get(value, stage->field), defines || stage->defines_all) <
                0) {
            return -1;
        }
    }
    return 0;
}

static int
take(Run *run, Stack *stack, Search search, Stack *found)
{
    Word key[] = {(Word)search.value, search.defines};
    Py_ssize_t count = STACK_COUNT(found, PyObject *);
    if (search.found >= 0) {
        if (search.found < count) {
            return 0;
        }
        return wordmap_add(&run->barren, key, 2, NULL) == NULL
                   ? -1
                   : run_hold(run, search.value);
    }
    Table *table = table_of(search.value);
    if (table == NULL) {
        return -1;
    }
    if (search.defines && table->shape == SHAPE_VAR) {
        return stack_push_object(found, Py_NewRef(search.value));
    }
    if (search.is_shared) {
        if (wordmap_find(&run->barren, key, 2) != NULL) {
            return 0;
        }
        if (push(stack, search.value, search.defines) < 0) {
            return -1;
        }
        STACK_TOP(stack, Search)->found = count;
    }
    return push_parts(stack, search.value, table, search.defines);
}

static int
find_variables(Run *run, PyObject *root, Stack *found)
{
    Stack stack;
    stack_init(&stack);
    int status = push(&stack, root, false);
    while (stack.size > 0) {
        Search search = *STACK_POP(&stack, Search);
        if (status == 0 && (status = check_signals(&run->steps)) == 0) {
            status = take(run, &stack, search, found);
        }
        Py_DECREF(search.value);
    }
    stack_free(&stack);
    return status;
}

static int
bind_all(Run *run, PyObject **left, PyObject **right, Py_ssize_t count, Index group,
         Index hoisted)
{
    Scopes *scopes = &run->scopes;
    Index first = (Index)STACK_COUNT(&scopes->scopes, Scope) + 1;
    for (Py_ssize_t i = 0; i < count; i++) {
        Index scope = scopes_define(scopes, left[i], right[i], 0, 0);
        if (scope == 0 || scopes_bind(scopes, scope) < 0 ||
            (group != 0 && group_append(scopes, group, (Part){.scope = scope}) < 0)) {
            return -1;
        }
    }
    for (Py_ssize_t i = count; i-- > 0;) {
        Word key[] = {(Word)left[i], hoisted};
        Word *waiting = wordmap_add(&run->waiting, key, 2, NULL);
        if (waiting == NULL) {
            return -1;
        }
        Scope *scope = SCOPE(scopes, first + i);
        scope->home = scopes->current;
        scope->next_waiting = (Index)*waiting;
        *waiting = first + (Index)i;
    }
    return 0;
}

int
hoist(Run *run, PyObject *a, PyObject *b, Index group, Index *hoisted)
{
    Stack found;
    stack_init(&found);
    int status = find_variables(run, a, &found);
    Py_ssize_t count = STACK_COUNT(&found, PyObject *), right = 0;
    if (status == 0 && run->engine->has_two_sides) {
        status = find_variables(run, b, &found);
        right = count;
        if (status == 0 && STACK_COUNT(&found, PyObject *) != 2 * count) {
            status = run_stop(run, STOP_DIFFER);
        }
    }
    if (status == 0) {
        PyObject **variables = STACK_ITEMS(&found, PyObject *);
        *hoisted = ++run->hoist_count;
        status = bind_all(run, variables, variables + right, count, group, *hoisted);
    }
    stack_free_objects(&found);
    return status;
}
