/* Freeing a program of any depth on a stack of any size.
 *
 * CPython frees by recursion, which its "trashcan" cuts short. In Python 3.13 that is
 * only after 10,000 levels, which is more than a thread's stack may hold. So before a
 * value dies here, a reference to each of its parts goes on a `Stack`. Its deallocator
 * then frees that value alone.
 */

#include "freeing.h"

#include "stack.h"

static void node_dealloc(PyObject *node);

/* Visit each slot of a node. They are every word after its header, but for the list of
 * its weak references. */
static inline Py_ALWAYS_INLINE void
for_each_slot(PyObject *node, void (*visit)(PyObject **, Stack *), Stack *held)
{
    PyTypeObject *type = Py_TYPE(node);
    for (Py_ssize_t offset = sizeof(PyObject); offset < type->tp_basicsize;
         offset += sizeof(PyObject *)) {
        PyObject **slot = (PyObject **)((char *)node + offset);
        if (offset != type->tp_weaklistoffset && *slot != NULL) {
            visit(slot, held);
        }
    }
}

/* A deallocator may run while an exception is set, and must leave that as it is. */
static Py_NO_INLINE bool
grow_quietly(Stack *held)
{
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    int status = stack_grow(held, sizeof(PyObject *));
    PyErr_Restore(type, value, traceback);
    return status == 0;
}

/* A `visitproc`. With no memory left, it leaves the part to the trashcan. */
static inline int
hold(PyObject *part, void *argument)
{
    Stack *held = argument;
    if (PyType_IS_GC(Py_TYPE(part)) &&
        (LIKELY(held->size < held->capacity) || grow_quietly(held))) {
        *STACK_PUSH(held, PyObject *) = Py_NewRef(part);
    }
    return 0;
}

static inline void
hold_slot(PyObject **slot, Stack *held)
{
    hold(*slot, held);
}

/* `Py_DECREF`, with no recursion. */
static Py_NO_INLINE void
release(PyObject *value)
{
    Stack held;
    stack_init(&held);
    for (;;) {
        if (Py_REFCNT(value) == 1) {
            if (Py_TYPE(value)->tp_dealloc == node_dealloc) {
                for_each_slot(value, hold_slot, &held);
            }
            else if (PyObject_IS_GC(value)) {
                Py_TYPE(value)->tp_traverse(value, hold, &held);
            }
        }
        Py_DECREF(value);
        if (held.size == 0) {
            break;
        }
        value = *STACK_POP(&held, PyObject *);
    }
    stack_free(&held);
}

static inline void
clear_slot(PyObject **slot, Stack *Py_UNUSED(held))
{
    PyObject *value = *slot;
    *slot = NULL;
    if (Py_REFCNT(value) == 1 && PyType_IS_GC(Py_TYPE(value))) {
        release(value);
    }
    else {
        Py_DECREF(value);
    }
}

/* Run any `__del__`, and tell whether that stored the node somewhere. */
static inline bool
is_resurrected(PyObject *node)
{
    if (LIKELY(Py_TYPE(node)->tp_finalize == NULL)) {
        return false;
    }
    PyObject_GC_Track(node);
    if (PyObject_CallFinalizerFromDealloc(node) < 0) {
        return true;
    }
    PyObject_GC_UnTrack(node);
    return false;
}

/* CPython also calls it for a node of a descendant, once it has cleared the slots that
 * the descendant adds. */
static void
node_dealloc(PyObject *node)
{
    PyObject_GC_UnTrack(node);
    /* An extern may hold nodes that the collector, and so `release`, cannot see. */
    Py_TRASHCAN_BEGIN(node, node_dealloc);
    if (!is_resurrected(node)) {
        PyTypeObject *type = Py_TYPE(node);
        PyObject_ClearWeakRefs(node);
        for_each_slot(node, clear_slot, NULL);
        type->tp_free(node);
        Py_DECREF(type);
    }
    Py_TRASHCAN_END;
}

void
take_over_freeing(PyTypeObject *type)
{
    type->tp_dealloc = node_dealloc;
}
