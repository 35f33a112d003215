/* Making nodes: `_allocate.py`, in C.
 *
 * The functions here pass round the values of a node's fields as an array of owned
 * references, in stored order.
 */

#include "allocate.h"

#include "allocation.h"
#include "field_tests.h"
#include "fill.h"
#include "lists.h"
#include "singletons.h"

/* An array of references, on the C stack unless it is long. It starts uninitialised. */
typedef struct {
    PyObject **items;
    PyObject *small[12];
} Values;

static inline int
values_init(Values *values, Py_ssize_t count)
{
    values->items = values->small;
    if (UNLIKELY(count > (Py_ssize_t)Py_ARRAY_LENGTH(values->small)) &&
        (values->items = PyMem_New(PyObject *, count)) == NULL) {
        PyErr_NoMemory();
        return -1;
    }
    return 0;
}

/* Release the first `count` items, and the array. */
static inline void
values_free(Values *values, Py_ssize_t count)
{
    for (Py_ssize_t i = 0; i < count; i++) {
        Py_XDECREF(values->items[i]);
    }
    if (UNLIKELY(values->items != values->small)) {
        PyMem_Free(values->items);
    }
}

static PyObject *coerce_name, *check_name, *default_name;

static inline PyObject *
make_node(Table *table, Allocation *allocation, PyObject *const *values)
{
    return UNLIKELY(allocation->interned != NULL)
               ? intern_node(table, allocation, values)
               : fill_node(table, allocation, values);
}

PyObject *
node_unchecked(Table *table, PyObject *const *values)
{
    Allocation *allocation = allocation_of(table);
    return allocation == NULL ? NULL : make_node(table, allocation, values);
}

/* What the field stores for a value that it does not admit as it is. */
static Py_NO_INLINE PyObject *
convert(Field *field, PyObject *value)
{
    PyTypeObject *type = test_list_class(field->test);
    if (type != NULL && (PyList_CheckExact(value) || is_list_value(value)) &&
        !Py_IS_TYPE(value, type)) {
        PyObject *items = list_as(type, value);
        int verdict = items == NULL ? -1 : field_admits(field, items);
        if (verdict > 0) {
            return items;
        }
        Py_XDECREF(items);
        if (verdict < 0) {
            return NULL;
        }
    }
    return PyObject_CallMethodOneArg(field->info, coerce_name, value);
}

static inline PyObject *
coerce(Field *field, PyObject *value)
{
    int verdict = field_admits(field, value);
    if (LIKELY(verdict > 0)) {
        return Py_NewRef(value);
    }
    return verdict < 0 ? NULL : convert(field, value);
}

static inline PyObject *
default_value(Field *field, PyObject *shared)
{
    if (LIKELY(PyList_CheckExact(shared) && PyList_GET_SIZE(shared) > 0)) {
        return Py_NewRef(PyList_GET_ITEM(shared, 0));
    }
    return PyObject_CallMethodNoArgs(field->info, default_name);
}

/* A hook may build nodes, and so reach here again with no Python frame between. */
static PyObject *
call_guarded(Hook *hook, PyObject *const *args, Py_ssize_t nargs, PyObject *names)
{
    PyObject *function = hook_function(hook), *result = NULL;
    if (function != NULL && Py_EnterRecursiveCall(" in a hook") == 0) {
        result = PyObject_Vectorcall(function, args, (size_t)nargs, names);
        Py_LeaveRecursiveCall();
    }
    Py_XDECREF(function);
    return result;
}

static PyObject *
call_hook(Hook *hook, PyObject *const *values)
{
    Values arguments;
    if (values_init(&arguments, hook->count) < 0) {
        return NULL;
    }
    for (Py_ssize_t i = 0; i < hook->count; i++) {
        arguments.items[i] = values[hook->arguments[i]];
        assert(arguments.items[i] != NULL);
    }
    PyObject *result = call_guarded(hook, arguments.items, hook->count, NULL);
    values_free(&arguments, 0);
    return result;
}

static int
derive_and_check(Table *table, Allocation *allocation, PyObject **values)
{
    for (Py_ssize_t i = 0; i < allocation->hook_count; i++) {
        Hook *hook = &allocation->hooks[i];
        PyObject *result = call_hook(hook, values);
        if (result != NULL && hook->result >= 0) {
            Py_SETREF(result, coerce(&table->fields[hook->result], result));
            values[hook->result] = Py_XNewRef(result);
        }
        if (result == NULL) {
            return -1;
        }
        Py_DECREF(result);
    }
    return 0;
}

static PyObject *
call_custom_new(Table *table, Allocation *allocation, PyObject *const *values)
{
    Values arguments;
    if (values_init(&arguments, 1 + table->field_count) < 0) {
        return NULL;
    }
    arguments.items[0] = (PyObject *)table->type;
    memcpy(arguments.items + 1, values, (size_t)table->field_count * sizeof(*values));
    PyObject *names = table->field_count > 0 ? allocation->names : NULL;
    PyObject *node = call_guarded(&allocation->custom_new, arguments.items, 1, names);
    values_free(&arguments, 0);
    return node;
}

/* `new`, or `replace` if there is an `original`. `given` has an item for every field if
 * `has_gaps`, and otherwise only for those that are not derived. */
static inline Py_ALWAYS_INLINE PyObject *
build(Table *table, Allocation *allocation, PyObject *original, PyObject *const *given,
      bool has_gaps)
{
    Values values;
    if (values_init(&values, table->field_count) < 0) {
        return NULL;
    }
    PyObject *node = NULL;
    Py_ssize_t i = 0;
    for (; i < table->field_count; i++) {
        Field *field = &table->fields[i];
        if (field->is_derived) {
            values.items[i] = NULL;
            continue;
        }
        PyObject *value = has_gaps ? given[i] : *given++;
        if (original != NULL && (value == NULL || value == runtime.unset)) {
            value = Py_XNewRef(field_get(original, field));
        }
        else if (value == runtime.unset && allocation->defaults[i] != NULL) {
            value = default_value(field, allocation->defaults[i]);
        }
        else {
            value = coerce(field, value);
        }
        if ((values.items[i] = value) == NULL) {
            goto done;
        }
    }
    if (allocation->hook_count > 0 &&
        derive_and_check(table, allocation, values.items) < 0) {
        goto done;
    }
    node = original == NULL && allocation->custom_new.function != NULL
               ? call_custom_new(table, allocation, values.items)
               : make_node(table, allocation, values.items);
done:
    values_free(&values, i);
    return node;
}

PyObject *
node_new(Table *table, PyObject *const *values)
{
    Allocation *allocation = allocation_of(table);
    return allocation == NULL ? NULL : build(table, allocation, NULL, values, true);
}

PyObject *
node_replace(Table *table, PyObject *node, PyObject *const *values)
{
    Allocation *allocation = allocation_of(table);
    return allocation == NULL ? NULL : build(table, allocation, node, values, true);
}

/* The members that `_generated.py` gives to a class. */

/* The table of a class, with its allocation, if `nargs` is the number of its fields:
 * all of them, or those that are not derived. */
static inline Table *
prepare(PyTypeObject *type, Py_ssize_t nargs, bool takes_all)
{
    Table *table = table_for(type);
    if (table == NULL || allocation_of(table) == NULL) {
        return NULL;
    }
    Py_ssize_t count = takes_all ? table->field_count : table->allocation->given_count;
    return nargs == count || check_arity(type->tp_name, nargs, count) ? table : NULL;
}

static PyObject *
member_new(PyObject *cls, PyObject *const *args, Py_ssize_t nargs)
{
    Table *table = prepare((PyTypeObject *)cls, nargs, false);
    return table == NULL ? NULL : build(table, table->allocation, NULL, args, false);
}

static PyObject *
member_replace(PyObject *node, PyObject *const *args, Py_ssize_t nargs)
{
    Table *table = prepare(Py_TYPE(node), nargs, false);
    return table == NULL ? NULL : build(table, table->allocation, node, args, false);
}

static PyObject *
member_from_fields(PyObject *cls, PyObject *const *args, Py_ssize_t nargs)
{
    Table *table = prepare((PyTypeObject *)cls, nargs, true);
    if (table == NULL) {
        return NULL;
    }
    for (Py_ssize_t i = 0; i < nargs; i++) {
        Field *field = &table->fields[i];
        int verdict = field_admits(field, args[i]);
        if (verdict == 0) {
            PyObject *same =
                PyObject_CallMethodOneArg(field->info, check_name, args[i]);
            verdict = same == NULL ? -1 : 1;
            Py_XDECREF(same);
        }
        if (verdict < 0) {
            return NULL;
        }
    }
    return make_node(table, table->allocation, args);
}

static PyObject *
member_unchecked(PyObject *cls, PyObject *const *args, Py_ssize_t nargs)
{
    Table *table = prepare((PyTypeObject *)cls, nargs, true);
    return table == NULL ? NULL : make_node(table, table->allocation, args);
}

static PyObject *
member_values(PyObject *node, PyObject *Py_UNUSED(ignored))
{
    Table *table = table_of(node);
    PyObject *values = table == NULL ? NULL : PyTuple_New(table->field_count);
    for (Py_ssize_t i = 0; values != NULL && i < table->field_count; i++) {
        PyObject *value = field_get(node, &table->fields[i]);
        if (value == NULL) {
            Py_DECREF(values);
            return NULL;
        }
        PyTuple_SET_ITEM(values, i, Py_NewRef(value));
    }
    return values;
}

/* The interpreter has its quickest calls for builtin functions and method descriptors,
 * so the members are those, and not of a callable class of our own. */
static PyObject *
class_member(PyObject *Py_UNUSED(module), PyObject *args)
{
    static struct {
        PyMethodDef definition;
        bool takes_node;
    } members[] = {
        {{"_new_", AS_METHOD(member_new), METH_FASTCALL, NULL}, false},
        {{"_from_fields_", AS_METHOD(member_from_fields), METH_FASTCALL, NULL}, false},
        {{"_unchecked_", AS_METHOD(member_unchecked), METH_FASTCALL, NULL}, false},
        {{"_replace_", AS_METHOD(member_replace), METH_FASTCALL, NULL}, true},
        {{"_values_", member_values, METH_NOARGS, NULL}, true},
    };
    const char *name;
    PyObject *cls;
    if (!PyArg_ParseTuple(args, "sO!:class_member", &name, &PyType_Type, &cls)) {
        return NULL;
    }
    for (size_t i = 0; i < Py_ARRAY_LENGTH(members); i++) {
        PyMethodDef *definition = &members[i].definition;
        if (strcmp(definition->ml_name, name) == 0) {
            return members[i].takes_node
                       ? PyDescr_NewMethod((PyTypeObject *)cls, definition)
                       : PyCFunction_New(definition, cls);
        }
    }
    return PyErr_Format(PyExc_ValueError, "no member is named %s", name);
}

int
allocate_exec(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"class_member", class_member, METH_VARARGS, NULL},
        {NULL, NULL, 0, NULL},
    };
    if ((coerce_name = PyUnicode_InternFromString("_coerce")) == NULL ||
        (check_name = PyUnicode_InternFromString("_check")) == NULL ||
        (default_name = PyUnicode_InternFromString("default")) == NULL) {
        return -1;
    }
    return PyModule_AddFunctions(module, functions);
}
