/* The module `stubgen_runtime._native`, and the list of its engines. */

#include "core.h"

/* clang-format off */
#define ENGINES(X) \
    X(core) \
    X(field_tests) \
    X(allocate) \
    X(direct_call) \
    X(copying) \
    X(json_writer) \
    X(json_reader) \
    X(equal) \
    X(hash) \
    X(readers) \
    X(renaming) \
    X(use_counts) \
    X(walk) \
    X(passes) \
    /* Each has a function NAME_exec. */
/* clang-format on */

#define DECLARE(name) int name##_exec(PyObject *module);
ENGINES(DECLARE)

static int
module_exec(PyObject *module)
{
    /* The tables belong to one `Node` class. A second import of the runtime, or one in
     * another interpreter, has its own, and so stays in Python. */
    static bool is_loaded = false;
    if (is_loaded) {
        PyErr_SetString(PyExc_ImportError, "the native core loads once in a process");
        return -1;
    }
    is_loaded = true;

#define EXECUTE(name)              \
    if (name##_exec(module) < 0) { \
        return -1;                 \
    }
    ENGINES(EXECUTE)
    return 0;
}

static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, (void *)module_exec},
#ifdef Py_mod_multiple_interpreters
    {Py_mod_multiple_interpreters, Py_MOD_MULTIPLE_INTERPRETERS_NOT_SUPPORTED},
#endif
    {0, NULL},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "stubgen_runtime._native",
    .m_doc = "The runtime's allocators and engines, in C.",
    .m_slots = slots,
};

PyMODINIT_FUNC
PyInit__native(void)
{
    return PyModuleDef_Init(&definition);
}
