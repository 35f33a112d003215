/* Access to the Python runtime: its modules, its slots and its maps. */

#include "core.h"

#include <structmember.h>

Runtime runtime;

PyObject *
runtime_import(PyObject **cache, const char *module, const char *name)
{
    if (LIKELY(*cache != NULL)) {
        return *cache;
    }
    PyObject *path = PyUnicode_FromFormat("stubgen_runtime.%s", module);
    if (path == NULL) {
        return NULL;
    }
    PyObject *imported = PyImport_Import(path);
    Py_DECREF(path);
    if (imported == NULL) {
        return NULL;
    }
    PyObject *value = PyObject_GetAttrString(imported, name);
    Py_DECREF(imported);
    if (value == NULL) {
        return NULL;
    }
    if (*cache == NULL) {
        *cache = value;
    }
    else { /* Another thread came first. */
        Py_DECREF(value);
    }
    return *cache;
}

Py_ssize_t
slot_offset(PyTypeObject *type, PyObject *name)
{
    PyObject *descriptor = PyObject_GetAttr((PyObject *)type, name);
    if (descriptor == NULL) {
        return -1;
    }
    Py_ssize_t offset = -1;
    if (Py_IS_TYPE(descriptor, &PyMemberDescr_Type) &&
        PyType_IsSubtype(type, PyDescr_TYPE(descriptor))) {
        PyMemberDef *member = ((PyMemberDescrObject *)descriptor)->d_member;
        offset = member->type == T_OBJECT_EX ? member->offset : -1;
    }
    Py_DECREF(descriptor);
    if (offset < 0) {
        PyErr_Format(PyExc_TypeError, "%s.%U is not a slot", type->tp_name, name);
    }
    return offset;
}

PyObject *
raise_unset_slot(PyObject *object, PyObject *name)
{
    /* The wording differs between versions of Python, so let Python raise it. */
    Py_INCREF(object);
    PyObject *value = PyObject_GetAttr(object, name);
    if (value != NULL) {
        Py_DECREF(value);
        PyErr_Format(PyExc_AttributeError, "'%s' object has no valid attribute '%U'",
                     Py_TYPE(object)->tp_name, name);
    }
    Py_DECREF(object);
    return NULL;
}

bool
check_arity(const char *function, Py_ssize_t nargs, Py_ssize_t expected)
{
    if (nargs != expected) {
        PyErr_Format(PyExc_TypeError, "%s expected %zd arguments, got %zd", function,
                     expected, nargs);
    }
    return nargs == expected;
}

static PyObject *entries_name;

PyObject *
raise_broken_map(PyObject *map)
{
    return raise_unset_slot(map, entries_name);
}

PyObject *
frozen_map_adopt(PyObject *dict)
{
    if (dict == NULL) {
        return NULL;
    }
    PyObject *map = runtime.frozen_map->tp_alloc(runtime.frozen_map, 0);
    if (map == NULL) {
        Py_DECREF(dict);
        return NULL;
    }
    *(PyObject **)((char *)map + runtime.frozen_map_offset) = dict;
    return map;
}

static PyObject *pause_function;

int
pause_for_python(void)
{
    /* The interpreter serves signals and requests for the GIL on entering a function.
     * Releasing the GIL here instead would keep a waiting thread from ever asking. */
    PyObject *result = PyObject_CallNoArgs(pause_function);
    Py_XDECREF(result);
    return result == NULL ? -1 : PyErr_CheckSignals();
}

static int
import_class(PyTypeObject **class, const char *module, const char *name)
{
    PyObject *value = NULL;
    if (runtime_import(&value, module, name) == NULL) {
        return -1;
    }
    if (!PyType_Check(value)) {
        Py_DECREF(value);
        PyErr_Format(PyExc_ImportError, "%s is not a class", name);
        return -1;
    }
    *class = (PyTypeObject *)value;
    return 0;
}

int
core_exec(PyObject *Py_UNUSED(module))
{
    if (import_class(&runtime.node, "_core.node", "Node") < 0 ||
        import_class(&runtime.frozen_map, "_core.frozen", "FrozenMap") < 0 ||
        import_class(&runtime.frozen_list, "_core.frozen", "FrozenList") < 0 ||
        runtime_import(&runtime.empty_list, "_core.frozen", "EMPTY_LIST") == NULL ||
        import_class(&runtime.dtype, "_core.dtype", "DType") < 0 ||
        runtime_import(&runtime.unset, "_core.node", "UNSET") == NULL ||
        runtime_import(&pause_function, "_backend", "pause") == NULL ||
        (entries_name = PyUnicode_InternFromString("_entries")) == NULL) {
        return -1;
    }
    runtime.frozen_map_offset = slot_offset(runtime.frozen_map, entries_name);
    return runtime.frozen_map_offset < 0 ? -1 : 0;
}
