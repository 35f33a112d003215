/* Read a class's defaults and hooks from Python. */

#include "allocation.h"

#include "attributes.h"
#include "freeing.h"

static void
allocation_free(Allocation *allocation, Py_ssize_t field_count)
{
    for (Py_ssize_t i = 0; i < allocation->hook_count; i++) {
        Py_XDECREF(allocation->hooks[i].function);
        PyMem_Free(allocation->hooks[i].arguments);
    }
    for (Py_ssize_t i = 0; i < field_count; i++) {
        Py_XDECREF(allocation->defaults[i]);
    }
    Py_XDECREF(allocation->custom_new.function);
    Py_XDECREF(allocation->names);
    Py_XDECREF(allocation->interned);
    Py_XDECREF(allocation->shortcuts);
    PyMem_Free(allocation->hooks);
    PyMem_Free(allocation);
}

static int
set_function(Hook *hook, PyObject *function)
{
    static PyObject *lazy_hook;
    if (runtime_import(&lazy_hook, "_core.lazy", "LazyHook") == NULL) {
        return -1;
    }
    hook->function = Py_NewRef(function);
    hook->is_lazy = (PyObject *)Py_TYPE(function) == lazy_hook;
    return 0;
}

PyObject *
hook_function(Hook *hook)
{
    /* A hooks module may build nodes while it is still being imported, so a hook is
     * looked up only when it is needed. */
    if (UNLIKELY(hook->is_lazy)) {
        PyObject *lazy = Py_NewRef(hook->function), *function;
        int status = read_object(lazy, "function", &function);
        Py_DECREF(lazy);
        if (status < 0) {
            return NULL;
        }
        hook->is_lazy = false;
        Py_SETREF(hook->function, function);
    }
    return Py_NewRef(hook->function);
}

static Py_ssize_t
index_of_field(const Table *table, PyObject *name)
{
    for (Py_ssize_t i = 0; i < table->field_count && PyUnicode_Check(name); i++) {
        if (PyUnicode_Compare(table->fields[i].name, name) == 0) {
            return i;
        }
    }
    PyErr_Format(PyExc_NameError, "%s has no field %R", table->type->tp_name, name);
    return -1;
}

/* `step` is an item of `hooks_in_order`. */
static int
read_hook(const Table *table, PyObject *step, Hook *hook)
{
    PyObject *result, *source, *function, *names;
    if (!PyArg_Parse(step, "(OO)", &result, &source)) {
        return -1;
    }
    hook->result = -1;
    if ((result != Py_None && (hook->result = index_of_field(table, result)) < 0) ||
        read_object(source, "function", &function) < 0) {
        return -1;
    }
    int status = set_function(hook, function);
    Py_DECREF(function);
    if (status < 0 || read_tuple(source, "fields", &names) < 0) {
        return -1;
    }
    hook->count = PyTuple_GET_SIZE(names);
    if ((hook->arguments = PyMem_New(Py_ssize_t, hook->count)) == NULL) {
        PyErr_NoMemory();
        status = -1;
    }
    for (Py_ssize_t i = 0; i < hook->count && status == 0; i++) {
        hook->arguments[i] = index_of_field(table, PyTuple_GET_ITEM(names, i));
        status = hook->arguments[i] < 0 ? -1 : 0;
    }
    Py_DECREF(names);
    return status;
}

static int
read_hooks(const Table *table, Allocation *allocation)
{
    static PyObject *hooks_in_order;
    if (runtime_import(&hooks_in_order, "_core.info", "hooks_in_order") == NULL) {
        return -1;
    }
    PyObject *result = PyObject_CallOneArg(hooks_in_order, table->info);
    PyObject *steps = result == NULL ? NULL : PySequence_Tuple(result);
    Py_XDECREF(result);
    if (steps == NULL) {
        return -1;
    }
    allocation->hooks = PyMem_Calloc((size_t)PyTuple_GET_SIZE(steps), sizeof(Hook));
    if (allocation->hooks == NULL) {
        Py_DECREF(steps);
        PyErr_NoMemory();
        return -1;
    }
    allocation->hook_count = PyTuple_GET_SIZE(steps);
    int status = 0;
    for (Py_ssize_t i = 0; i < allocation->hook_count && status == 0; i++) {
        status = read_hook(table, PyTuple_GET_ITEM(steps, i), &allocation->hooks[i]);
    }
    Py_DECREF(steps);

    PyObject *custom_new;
    if (status < 0 || read_object(table->info, "_custom_new", &custom_new) < 0) {
        return -1;
    }
    if (custom_new != Py_None) {
        status = set_function(&allocation->custom_new, custom_new);
    }
    Py_DECREF(custom_new);
    return status;
}

static int
read_fields(const Table *table, Allocation *allocation)
{
    if ((allocation->names = PyTuple_New(table->field_count)) == NULL) {
        return -1;
    }
    for (Py_ssize_t i = 0; i < table->field_count; i++) {
        PyTuple_SET_ITEM(allocation->names, i, Py_NewRef(table->fields[i].name));
    }
    for (Py_ssize_t i = 0; i < table->field_count; i++) {
        const Field *field = &table->fields[i];
        allocation->given_count += !field->is_derived;
        bool has_default;
        if (read_flag(field->info, "has_default", &has_default) < 0 ||
            (has_default && read_object(field->info, "_shared_default",
                                        &allocation->defaults[i]) < 0)) {
            return -1;
        }
    }
    return 0;
}

static bool
has_only_fields(const Table *table)
{
    PyTypeObject *type = table->type;
    size_t words = (size_t)table->field_count + (type->tp_weaklistoffset > 0);
    return (size_t)type->tp_basicsize ==
               sizeof(PyObject) + words * sizeof(PyObject *) &&
           PyType_IS_GC(type) && type->tp_dictoffset == 0 && type->tp_itemsize == 0 &&
           !PyType_HasFeature(type, Py_TPFLAGS_MANAGED_DICT | Py_TPFLAGS_IS_ABSTRACT);
}

Allocation *
allocation_make(Table *table)
{
    PyTypeObject *type = table->type;
    if (!table_is_node(table)) {
        PyErr_Format(PyExc_TypeError, "%s is not a node class", type->tp_name);
        return NULL;
    }
    size_t size = sizeof(Allocation) + (size_t)table->field_count * sizeof(PyObject *);
    Allocation *allocation = PyMem_Calloc(1, size);
    if (allocation == NULL) {
        PyErr_NoMemory();
        return NULL;
    }
    allocation->has_only_fields = has_only_fields(table);
    if (allocation->has_only_fields) {
        take_over_freeing(type);
    }
    if (read_fields(table, allocation) < 0 || read_hooks(table, allocation) < 0 ||
        (table->shape == SHAPE_SINGLETON &&
         (read_object((PyObject *)type, "_interned_", &allocation->interned) < 0 ||
          (allocation->shortcuts = PyDict_New()) == NULL))) {
        allocation_free(allocation, table->field_count);
        return NULL;
    }
    if (table->allocation == NULL) {
        table->allocation = allocation;
    }
    else {
        allocation_free(allocation, table->field_count);
    }
    return table->allocation;
}
