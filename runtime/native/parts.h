/* Taking values apart for a copy or a stored format: `_core/graph.py`, in C. */

#ifndef STUBGEN_PARTS_H
#define STUBGEN_PARTS_H

#include "lists.h"
#include "stack.h"

/* Push an owned reference to each item of a tuple, a list or a `FrozenList`, or to the
 * keys and values of a `FrozenMap` or a dict in turn. The class is exactly one of
 * those. */
int push_items(Stack *parts, PyObject *container);

/* Whether the last of `frames`, each of which starts with the value that it takes
 * apart, is inside itself. A cycle makes the stack grow for ever, so it looks only when
 * the depth reaches `*next_look`, which it then doubles. */
static inline bool
has_cycle(const Stack *frames, size_t frame_size, size_t *next_look)
{
    if (LIKELY(frames->size < *next_look * frame_size)) {
        return false;
    }
    *next_look *= 2;
    const char *last = frames->items + frames->size - frame_size;
    for (const char *frame = frames->items; frame < last; frame += frame_size) {
        if (*(PyObject *const *)frame == *(PyObject *const *)last) {
            return true;
        }
    }
    return false;
}

#define FIRST_CYCLE_LOOK 32

/* A `FrozenMap` of `count` borrowed items: keys and values in turn. */
PyObject *frozen_map_from(PyObject *const *items, Py_ssize_t count);

#endif
