/* The native core: what every one of its files includes first.
 *
 * The Python runtime is the specification, and this extension changes no answer. It
 * knows no schema: `table.h` gives it each class's plan. It handles success, and hands
 * coercion, messages and whatever it does not know back to Python.
 *
 * To add an engine:
 *   1. Write NAME.c here. The build takes every C file in this folder.
 *   2. In it, define `int NAME_exec(PyObject *module)`, which adds its functions with
 *      `PyModule_AddFunctions`, and add NAME to ENGINES in module.c.
 *   3. Declare the functions in stubgen_runtime/_native.pyi.
 *   4. In the Python layer, `from .._backend import native`, which is `None` when the
 *      runtime is pure.
 *
 * Every engine keeps these rules:
 *   - No C recursion whose depth a program decides. Use a `Stack`.
 *   - Any call into Python may run any code, this engine and other threads included.
 *     Keep the state of a run out of globals, and own each reference that is used
 *     after such a call. An address is a sound key only while its object is held.
 *   - Call `check_signals` in each loop whose length a program decides.
 *   - `NAME_exec` runs while the runtime is being imported, so it imports nothing.
 *     Use `runtime_import` when the engine first runs.
 */

#ifndef STUBGEN_CORE_H
#define STUBGEN_CORE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdbool.h>
#include <stdint.h>

#ifdef Py_GIL_DISABLED
#error "The class tables rely on the GIL, so a free-threaded build stays in Python."
#endif

#if defined(__GNUC__)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#endif

/* For `PyMethodDef`, whose functions have several signatures. */
#define AS_METHOD(function) ((PyCFunction)(void (*)(void))(function))

/* The objects of the Python runtime that every engine needs. The module loads once in
 * a process, and holds them for good. */
typedef struct {
    PyTypeObject *node;
    PyTypeObject *frozen_map;
    PyTypeObject *frozen_list;
    PyTypeObject *dtype;
    PyObject *empty_list;
    PyObject *unset;
    Py_ssize_t frozen_map_offset;
} Runtime;

extern Runtime runtime;

/* An attribute of a module of the runtime, as in `runtime_import(&cache, "_core.plan",
 * "PLANS")`. `cache` is a static variable, which holds it for good. Borrowed. */
PyObject *runtime_import(PyObject **cache, const char *module, const char *name);

/* The offset of the slot `name` in instances of `type`, or -1 with an error. */
Py_ssize_t slot_offset(PyTypeObject *type, PyObject *name);

/* Raise the `AttributeError` for a slot that was never set. Returns NULL. */
PyObject *raise_unset_slot(PyObject *object, PyObject *name);

/* Whether `nargs` is `expected`. If not, `TypeError` is set. */
bool check_arity(const char *function, Py_ssize_t nargs, Py_ssize_t expected);

static inline bool
is_frozen_map(PyObject *value)
{
    return Py_IS_TYPE(value, runtime.frozen_map);
}

/* Whether it is exactly `None`, a `bool`, an `int`, a `float`, a `str` or `bytes`. */
static inline bool
is_plain_scalar(PyObject *value)
{
    PyTypeObject *type = Py_TYPE(value);
    return value == Py_None || type == &PyUnicode_Type || type == &PyLong_Type ||
           type == &PyBool_Type || type == &PyFloat_Type || type == &PyBytes_Type;
}

/* `PyType_IsSubtype`, at once where each class has a single base. */
static inline bool
is_subtype(PyTypeObject *type, PyTypeObject *base)
{
    PyObject *ours = type->tp_mro, *theirs = base->tp_mro;
    if (LIKELY(ours != NULL && theirs != NULL)) {
        Py_ssize_t at = PyTuple_GET_SIZE(ours) - PyTuple_GET_SIZE(theirs);
        if (at >= 0 && PyTuple_GET_ITEM(ours, at) == (PyObject *)base) {
            return true;
        }
    }
    return PyType_IsSubtype(type, base);
}

/* Unlike `table_of`, it runs no Python and takes the nodes of other runtimes calmly. */
static inline bool
is_node_object(PyObject *value)
{
    return is_subtype(Py_TYPE(value), runtime.node);
}

PyObject *raise_broken_map(PyObject *map);

/* The dict inside a `FrozenMap`. Borrowed; NULL with an error if it has none. */
static inline PyObject *
frozen_map_dict(PyObject *map)
{
    PyObject *dict = *(PyObject **)((char *)map + runtime.frozen_map_offset);
    return LIKELY(dict != NULL && PyDict_CheckExact(dict)) ? dict
                                                           : raise_broken_map(map);
}

/* A new `FrozenMap` round `dict`, which it steals and does not copy. Given NULL, it
 * returns NULL. */
PyObject *frozen_map_adopt(PyObject *dict);

#define SIGNAL_PERIOD 16384

/* Run signal handlers, and let other threads have a turn. Any Python code may run. */
int pause_for_python(void);

/* Call once for each step of a loop, with a counter that starts at 0. Returns -1 if a
 * signal handler raised. Now and then, any Python code may run. */
static inline int
check_signals(unsigned *steps)
{
    return UNLIKELY(++*steps % SIGNAL_PERIOD == 0) ? pause_for_python() : 0;
}

#endif
