/* A growable stack of items of one type. A short one needs no allocation.
 *
 *     Stack frames;
 *     stack_init(&frames);
 *     Frame *frame = STACK_PUSH(&frames, Frame);
 *     ...
 *     stack_free(&frames);
 *
 * A push may move every item. A stack points into itself, so it must not be copied.
 */

#ifndef STUBGEN_STACK_H
#define STUBGEN_STACK_H

#include "core.h"

typedef struct {
    char *items;
    size_t size; /* In bytes, as is the capacity. */
    size_t capacity;
    uint64_t small[64];
} Stack;

static inline void
stack_init(Stack *stack)
{
    stack->items = (char *)stack->small;
    stack->size = 0;
    stack->capacity = sizeof(stack->small);
}

static inline void
stack_free(Stack *stack)
{
    if (stack->items != (char *)stack->small) {
        PyMem_Free(stack->items);
    }
    stack_init(stack);
}

/* The next size of a buffer of `size` bytes that needs `more`; -1 with `MemoryError`.
 */
Py_ssize_t grown_capacity(size_t size, size_t more);

int stack_grow(Stack *stack, size_t more);

/* Room for `size` more bytes, uninitialised; NULL with `MemoryError`. */
static inline void *
stack_extend(Stack *stack, size_t size)
{
    if (UNLIKELY(size > stack->capacity - stack->size) && stack_grow(stack, size) < 0) {
        return NULL;
    }
    stack->size += size;
    return stack->items + stack->size - size;
}

#define STACK_PUSH(stack, Item) ((Item *)stack_extend((stack), sizeof(Item)))
#define STACK_ITEMS(stack, Item) ((Item *)(stack)->items)
#define STACK_COUNT(stack, Item) ((Py_ssize_t)((stack)->size / sizeof(Item)))
#define STACK_TOP(stack, Item) ((Item *)((stack)->items + (stack)->size) - 1)
/* The popped item stays valid until the next push. */
#define STACK_POP(stack, Item) \
    ((Item *)((stack)->items + ((stack)->size -= sizeof(Item))))
#define STACK_TRUNCATE(stack, Item, count) \
    ((void)((stack)->size = (size_t)(count) * sizeof(Item)))

/* The rest is for a stack of owned references. */

/* Push `object`, which it steals even on failure. Given NULL, it returns -1. */
static inline int
stack_push_object(Stack *stack, PyObject *object)
{
    PyObject **top = object == NULL ? NULL : STACK_PUSH(stack, PyObject *);
    if (UNLIKELY(top == NULL)) {
        Py_XDECREF(object);
        return -1;
    }
    *top = object;
    return 0;
}

/* Release all but the first `count` references. Some may be NULL. */
static inline void
stack_drop_objects(Stack *stack, Py_ssize_t count)
{
    while (STACK_COUNT(stack, PyObject *) > count) {
        PyObject *object = *STACK_POP(stack, PyObject *);
        Py_XDECREF(object);
    }
}

static inline void
stack_free_objects(Stack *stack)
{
    stack_drop_objects(stack, 0);
    stack_free(stack);
}

#endif
