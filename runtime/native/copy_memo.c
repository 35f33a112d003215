/* The memo of a deep copy. */

#include "copy_memo.h"

typedef struct {
    void *address;
    PyObject *copy;
} Waiting;

/* Whether the running frame is that of `copy.deepcopy`, and only it holds the dict. */
static int
is_private(PyObject *dict)
{
#if PY_VERSION_HEX < 0x030E0000
    /* The references are that frame's variable, and the argument of this call. */
    static PyObject *deepcopy;
    if (Py_REFCNT(dict) != 2) {
        return 0;
    }
    if (runtime_import(&deepcopy, "_storage.copying", "copy_leaf") == NULL) {
        return -1;
    }
    PyFrameObject *frame = PyEval_GetFrame();
    if (frame == NULL || !PyFunction_Check(deepcopy)) {
        return 0;
    }
    PyCodeObject *code = PyFrame_GetCode(frame);
    bool is_deepcopy = (PyObject *)code == PyFunction_GET_CODE(deepcopy);
    Py_DECREF(code);
    return is_deepcopy;
#else
    /* Frames may borrow their references, so a count proves nothing. */
    (void)dict;
    return 0;
#endif
}

int
memo_init(CopyMemo *memo, PyObject *dict)
{
    memo->dict = dict;
    memo->is_ours = PyDict_GET_SIZE(dict) == 0;
    stack_init(&memo->waiting);
    wordmap_init(&memo->shared, 1, 1);
    int can_defer = memo->is_ours ? is_private(dict) : 0;
    memo->is_deferred = can_defer > 0;
    return can_defer < 0 ? -1 : 0;
}

void
memo_free(CopyMemo *memo)
{
    while (memo->waiting.size > 0) {
        PyObject *copy = STACK_POP(&memo->waiting, Waiting)->copy;
        Py_DECREF(copy);
    }
    stack_free(&memo->waiting);
    wordmap_free(&memo->shared);
}

static PyObject *
set_default(PyObject *dict, void *address, PyObject *copy)
{
    PyObject *key = PyLong_FromVoidPtr(address);
    PyObject *kept = key == NULL ? NULL : PyDict_SetDefault(dict, key, copy);
    Py_XDECREF(key);
    return kept;
}

PyObject *
memo_share(CopyMemo *memo)
{
    Waiting *waiting = STACK_ITEMS(&memo->waiting, Waiting);
    for (Py_ssize_t i = 0; i < STACK_COUNT(&memo->waiting, Waiting); i++) {
        if (set_default(memo->dict, waiting[i].address, waiting[i].copy) == NULL) {
            return NULL;
        }
    }
    memo_free(memo);
    memo->is_ours = memo->is_deferred = false;
    return memo->dict;
}

PyObject *
memo_find(CopyMemo *memo, PyObject *value)
{
    if (memo->is_deferred) {
        Word *copy = wordmap_find_address(&memo->shared, value);
        return copy == NULL ? NULL : Py_NewRef((PyObject *)*copy);
    }
    PyObject *key = PyLong_FromVoidPtr(value);
    PyObject *copy = key == NULL ? NULL : PyDict_GetItemWithError(memo->dict, key);
    Py_XINCREF(copy);
    Py_XDECREF(key);
    return copy;
}

PyObject *
memo_add(CopyMemo *memo, PyObject *value, PyObject *copy)
{
    if (!memo->is_deferred) {
        PyObject *kept = Py_XNewRef(set_default(memo->dict, value, copy));
        Py_DECREF(copy);
        return kept;
    }
    Waiting *waiting = STACK_PUSH(&memo->waiting, Waiting);
    if (waiting == NULL) {
        Py_DECREF(copy);
        return NULL;
    }
    *waiting = (Waiting){value, copy};
    if (memo_may_know(memo, value)) {
        Word *shared = wordmap_add_address(&memo->shared, value, NULL);
        if (shared == NULL) {
            return NULL;
        }
        *shared = (Word)copy;
    }
    return Py_NewRef(copy);
}
