/* The slow path of `stack.h`. */

#include "stack.h"

int
stack_grow(Stack *stack, size_t more)
{
    const size_t limit = PY_SSIZE_T_MAX / 2;
    if (more > limit || stack->size > limit - more) {
        PyErr_NoMemory();
        return -1;
    }
    size_t needed = stack->size + more;
    size_t capacity = needed + needed / 2;
    bool is_small = stack->items == (char *)stack->small;
    char *items = PyMem_Realloc(is_small ? NULL : stack->items, capacity);
    if (items == NULL) {
        PyErr_NoMemory();
        return -1;
    }
    if (is_small) {
        memcpy(items, stack->small, stack->size);
    }
    stack->items = items;
    stack->capacity = capacity;
    return 0;
}
