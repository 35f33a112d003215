/* The index of each value that a JSON graph already holds, by address.
 *
 * A value that only its holder refers to is met once, so it is merely logged. That
 * stops being true when Python makes a second holder, as it does to mark the dtypes in
 * a list.
 */

#ifndef STUBGEN_JSON_INDICES_H
#define STUBGEN_JSON_INDICES_H

#include "stack.h"
#include "wordmap.h"

typedef struct {
    WordMap known;
    Stack held; /* Owns the values that were shared when they were added. */
    Stack log;
    bool knows_all;
} Indices;

typedef struct {
    void *address;
    Py_ssize_t index;
} LoggedIndex;

static inline void
indices_init(Indices *indices)
{
    wordmap_init(&indices->known, 1, 1);
    stack_init(&indices->held);
    stack_init(&indices->log);
    indices->knows_all = false;
}

static inline void
indices_free(Indices *indices)
{
    wordmap_free(&indices->known);
    stack_free_objects(&indices->held);
    stack_free(&indices->log);
}

/* Here and below, the caller owns one reference to `value`. */
static inline bool
may_be_met_again(const Indices *indices, PyObject *value)
{
    return indices->knows_all || Py_REFCNT(value) > 2;
}

/* Its index, or -1 if it has none. */
static inline Py_ssize_t
indices_find(const Indices *indices, PyObject *value)
{
    Word *index = may_be_met_again(indices, value)
                      ? wordmap_find_address(&indices->known, value)
                      : NULL;
    return index == NULL ? -1 : (Py_ssize_t)*index;
}

static inline int
indices_add(Indices *indices, PyObject *value, Py_ssize_t index)
{
    if (Py_REFCNT(value) == 1) {
        return 0; /* It was made for the caller, and its address will be used again. */
    }
    if (!may_be_met_again(indices, value)) {
        LoggedIndex *logged = STACK_PUSH(&indices->log, LoggedIndex);
        if (logged == NULL) {
            return -1;
        }
        *logged = (LoggedIndex){value, index};
        return 0;
    }
    Word *known = wordmap_add_address(&indices->known, value, NULL);
    if (known == NULL) {
        return -1;
    }
    *known = (Word)index;
    return stack_push_object(&indices->held, Py_NewRef(value));
}

/* From now on, any value may be met again. */
static inline int
indices_know_all(Indices *indices)
{
    indices->knows_all = true;
    while (indices->log.size > 0) {
        LoggedIndex *logged = STACK_POP(&indices->log, LoggedIndex);
        Word *known = wordmap_add_address(&indices->known, logged->address, NULL);
        if (known == NULL) {
            return -1;
        }
        *known = (Word)logged->index;
    }
    return 0;
}

#endif
