/* The slow path of `stack.h`. */

#include "stack.h"

Py_ssize_t
grown_capacity(size_t size, size_t more)
{
    const size_t limit = PY_SSIZE_T_MAX / 2;
    if (more > limit || size > limit - more) {
        PyErr_NoMemory();
        return -1;
    }
    size_t needed = size + more;
    return (Py_ssize_t)(needed + needed / 2);
}

int
stack_grow(Stack *stack, size_t more)
{
    Py_ssize_t capacity = grown_capacity(stack->size, more);
    if (capacity < 0) {
        return -1;
    }
    bool is_small = stack->items == (char *)stack->small;
    char *items = PyMem_Realloc(is_small ? NULL : stack->items, (size_t)capacity);
    if (items == NULL) {
        PyErr_NoMemory();
        return -1;
    }
    if (is_small) {
        memcpy(items, stack->small, stack->size);
    }
    stack->items = items;
    stack->capacity = (size_t)capacity;
    return 0;
}
