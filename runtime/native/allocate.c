/* Making nodes: `_allocate.py`, in C. */

#include "allocate.h"

#include "stack.h"

static PyObject *
call_allocator(Table *table, const char *name, PyObject *const *args, Py_ssize_t nargs)
{
    PyObject *allocator = PyObject_GetAttrString((PyObject *)table->type, name);
    if (allocator == NULL) {
        return NULL;
    }
    PyObject *node = PyObject_Vectorcall(allocator, args, (size_t)nargs, NULL);
    Py_DECREF(allocator);
    return node;
}

PyObject *
node_unchecked(Table *table, PyObject *const *values)
{
    return call_allocator(table, "_unchecked_", values, table->field_count);
}

PyObject *
node_replace(Table *table, PyObject *node, PyObject *const *values)
{
    Stack stack;
    stack_init(&stack);
    PyObject **args = stack_extend(&stack, (table->field_count + 1) * sizeof(node));
    if (args == NULL) {
        return NULL;
    }
    Py_ssize_t nargs = 0;
    args[nargs++] = node;
    for (Py_ssize_t i = 0; i < table->field_count; i++) {
        if (!table->fields[i].is_derived) {
            args[nargs++] = values[i] == NULL ? runtime.unset : values[i];
        }
    }
    PyObject *result = call_allocator(table, "_replace_", args, nargs);
    stack_free(&stack);
    return result;
}
