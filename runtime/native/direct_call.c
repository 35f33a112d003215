/* A class's `new` and `replace`, with no Python frame.
 *
 * A generated constructor only passes its arguments on to an allocator, yet calling it
 * takes as long as allocating. A `DirectCall` stands in for that function. It binds the
 * arguments itself, and calls the function whenever they do not fit, so that Python
 * words the error. To `inspect`, `help`, `pickle` and `mock` it is the function.
 */

#include "allocate.h"

#include <stddef.h>

/* A class with more fields than this is called through its function. */
#define MOST_FIELDS 32

typedef struct {
    PyObject *name;
    PyObject *fallback; /* Its default, or NULL. */
    Py_ssize_t field;
} Parameter;

/* The parameters after the first. Their names and defaults are borrowed from `owner`.
 */
typedef struct {
    PyObject *owner;
    Table *table;
    Py_ssize_t positional_count;
    Py_ssize_t count;
    Parameter parameters[];
} Signature;

typedef struct {
    PyObject_HEAD
    vectorcallfunc vectorcall;
    PyObject *function;
    PyObject *cls;
    PyObject *weak_references;
    Signature *signature; /* NULL until the first call. */
    bool is_replace;
    bool is_declined; /* It only ever calls the function. */
} DirectCall;

static void
signature_free(Signature *signature)
{
    if (signature != NULL) {
        Py_DECREF(signature->owner);
        PyMem_Free(signature);
    }
}

/* `reply` is from `signature_of`, in `_direct_calls.py`. */
static Signature *
signature_new(Table *table, PyObject *reply)
{
    Py_ssize_t positional_count;
    PyObject *parameters;
    if (!PyArg_Parse(reply, "(nO!)", &positional_count, &PyTuple_Type, &parameters)) {
        return NULL;
    }
    Py_ssize_t count = PyTuple_GET_SIZE(parameters);
    Signature *signature =
        PyMem_Calloc(1, sizeof(Signature) + (size_t)count * sizeof(Parameter));
    if (signature == NULL) {
        PyErr_NoMemory();
        return NULL;
    }
    *signature = (Signature){Py_NewRef(parameters), table, positional_count, count};
    /* There is one for each field that is not derived, in any order. */
    uint64_t unnamed = 0;
    for (Py_ssize_t i = 0; i < table->field_count; i++) {
        unnamed |= (uint64_t)!table->fields[i].is_derived << i;
    }
    bool fits = positional_count <= count;
    for (Py_ssize_t i = 0; i < count && fits; i++) {
        Parameter *it = &signature->parameters[i];
        fits = PyArg_ParseTuple(PyTuple_GET_ITEM(parameters, i), "Un|O", &it->name,
                                &it->field, &it->fallback) &&
               it->field >= 0 && it->field < table->field_count &&
               (unnamed >> it->field & 1);
        unnamed &= fits ? ~((uint64_t)1 << it->field) : 0;
    }
    if (!fits || unnamed != 0) {
        PyErr_SetString(PyExc_SystemError, "a signature does not fit its class");
        signature_free(signature);
        return NULL;
    }
    return signature;
}

/* Set either `signature` or `is_declined`. */
static Py_NO_INLINE int
read_signature(DirectCall *self)
{
    static PyObject *signature_of;
    Table *table = table_for((PyTypeObject *)self->cls);
    if (table == NULL ||
        runtime_import(&signature_of, "_direct_calls", "signature_of") == NULL) {
        return -1;
    }
    PyObject *reply =
        PyObject_CallFunction(signature_of, "OOs", self->function, table->info,
                              self->is_replace ? "_replace_" : "_new_");
    if (reply == NULL) {
        return -1;
    }
    int status = 0;
    if (reply == Py_None || table->field_count > MOST_FIELDS) {
        self->is_declined = true;
    }
    else if (self->signature == NULL) {
        self->signature = signature_new(table, reply);
        status = self->signature == NULL ? -1 : 0;
    }
    Py_DECREF(reply);
    return status;
}

/* Put each argument or default at the index of its field, if they all fit. */
static inline bool
bind(const Signature *signature, PyObject *const *args, Py_ssize_t nargs,
     PyObject *keywords, PyObject **values)
{
    if (nargs > signature->positional_count) {
        return false;
    }
    const Parameter *parameter = signature->parameters;
    for (Py_ssize_t i = 0; i < nargs; i++) {
        values[parameter++->field] = args[i];
    }
    Py_ssize_t keyword_count = keywords == NULL ? 0 : PyTuple_GET_SIZE(keywords);
    Py_ssize_t unused = keyword_count;
    for (; parameter < signature->parameters + signature->count; parameter++) {
        PyObject *value = parameter->fallback;
        /* A keyword in source is interned. Any other stays unused here. */
        for (Py_ssize_t i = 0; i < keyword_count; i++) {
            if (PyTuple_GET_ITEM(keywords, i) == parameter->name) {
                value = args[nargs + i];
                unused--;
                break;
            }
        }
        if ((values[parameter->field] = value) == NULL) {
            return false;
        }
    }
    return unused == 0;
}

static PyObject *
direct_call(PyObject *callable, PyObject *const *args, size_t nargsf,
            PyObject *keywords)
{
    DirectCall *self = (DirectCall *)callable;
    Py_ssize_t nargs = PyVectorcall_NARGS(nargsf);
    if (nargs > 0 && !self->is_declined &&
        self->cls == (self->is_replace ? (PyObject *)Py_TYPE(args[0]) : args[0])) {
        if (UNLIKELY(self->signature == NULL) && read_signature(self) < 0) {
            return NULL;
        }
        Signature *signature = self->signature;
        PyObject *values[MOST_FIELDS];
        if (signature != NULL &&
            bind(signature, args + 1, nargs - 1, keywords, values)) {
            return self->is_replace ? node_replace(signature->table, args[0], values)
                                    : node_new(signature->table, values);
        }
    }
    return PyObject_Vectorcall(self->function, args, nargsf, keywords);
}

static PyObject *
direct_get(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(owner))
{
    return instance == NULL || instance == Py_None ? Py_NewRef(self)
                                                   : PyMethod_New(self, instance);
}

static PyObject *
direct_getattr(PyObject *self, PyObject *name)
{
    if (PyUnicode_Check(name) &&
        PyUnicode_CompareWithASCIIString(name, "__reduce_ex__") == 0) {
        return PyObject_GenericGetAttr(self, name);
    }
    return PyObject_GetAttr(((DirectCall *)self)->function, name);
}

static int
direct_setattr(PyObject *self, PyObject *name, PyObject *value)
{
    ((DirectCall *)self)->is_declined = true; /* Its defaults or its code may change. */
    return PyObject_SetAttr(((DirectCall *)self)->function, name, value);
}

static PyObject *
direct_reduce(PyObject *self, PyObject *Py_UNUSED(protocol))
{
    return PyObject_GetAttrString(self, "__qualname__");
}

/* `pydoc` reads it by `object.__getattribute__`. */
static PyObject *
direct_doc(PyObject *self, void *Py_UNUSED(closure))
{
    return PyObject_GetAttrString(self, "__doc__");
}

static PyObject *
direct_repr(PyObject *self)
{
    return PyObject_Repr(((DirectCall *)self)->function);
}

/* It needs no `tp_clear`: the class and the function break any cycle. */
static int
direct_traverse(PyObject *object, visitproc visit, void *arg)
{
    DirectCall *self = (DirectCall *)object;
    Py_VISIT(self->function);
    Py_VISIT(self->cls);
    return 0;
}

static void
direct_dealloc(PyObject *object)
{
    DirectCall *self = (DirectCall *)object;
    PyObject_GC_UnTrack(self);
    if (self->weak_references != NULL) {
        PyObject_ClearWeakRefs(object);
    }
    signature_free(self->signature);
    Py_DECREF(self->function);
    Py_DECREF(self->cls);
    PyObject_GC_Del(self);
}

static PyMethodDef direct_methods[] = {
    {"__reduce_ex__", direct_reduce, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static PyGetSetDef direct_getset[] = {
    {"__doc__", direct_doc, NULL, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyTypeObject DirectCallType = {
    /* clang-format off */
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "stubgen_runtime._native.DirectCall",
    /* clang-format on */
    .tp_basicsize = sizeof(DirectCall),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_HAVE_VECTORCALL |
                Py_TPFLAGS_METHOD_DESCRIPTOR,
    .tp_vectorcall_offset = offsetof(DirectCall, vectorcall),
    .tp_weaklistoffset = offsetof(DirectCall, weak_references),
    .tp_call = PyVectorcall_Call,
    .tp_descr_get = direct_get,
    .tp_getattro = direct_getattr,
    .tp_setattro = direct_setattr,
    .tp_repr = direct_repr,
    .tp_methods = direct_methods,
    .tp_getset = direct_getset,
    .tp_traverse = direct_traverse,
    .tp_dealloc = direct_dealloc,
};

static PyObject *
make_direct_call(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *function, *cls;
    int is_replace;
    if (!PyArg_ParseTuple(args, "O!O!p:direct_call", &PyFunction_Type, &function,
                          &PyType_Type, &cls, &is_replace)) {
        return NULL;
    }
    DirectCall *self = (DirectCall *)PyType_GenericAlloc(&DirectCallType, 0);
    if (self != NULL) {
        self->vectorcall = direct_call;
        self->function = Py_NewRef(function);
        self->cls = Py_NewRef(cls);
        self->is_replace = is_replace;
    }
    return (PyObject *)self;
}

int
direct_call_exec(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"direct_call", make_direct_call, METH_VARARGS, NULL},
        {NULL, NULL, 0, NULL},
    };
    return PyType_Ready(&DirectCallType) < 0 ? -1
                                             : PyModule_AddFunctions(module, functions);
}
