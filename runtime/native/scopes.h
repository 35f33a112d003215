/* Which definitions are visible: `_engines/scopes.py`, in C.
 *
 * Scopes, groups and their parts lie in arrays that only grow, and name one another by
 * `Index`. Adding one may move the others, so hold an index across a call, not a
 * pointer.
 */

#ifndef STUBGEN_SCOPES_H
#define STUBGEN_SCOPES_H

#include "stack.h"
#include "wordmap.h"

/* A position in one of the arrays, counted from 1. It is 0 for none. */
typedef uint32_t Index;

/* What an engine makes of a value: a hash, or an object, which may be NULL. */
typedef Word Result;

enum {
    LEFT,
    RIGHT
};

typedef struct {
    PyObject *variables[2]; /* Owned. */
    Result result;
    Index group;
    Index home;
    Index next_waiting; /* The next `scope: all` definition of the same variable. */
    Index outer;
    Index level;
    Index free_context; /* The scope that began it. */
    Index shadows[2];
    Index next_listed[2]; /* In its bucket. */
    bool is_listed;
} Scope;

/* The definitions of a field or a list, as a linked list of parts. */
typedef struct {
    Index first, last;
    Index count;
} Group;

/* One definition, or else a whole group, which shown over `start` leads to `end`. */
typedef struct {
    Index next;
    Index scope;
    Index group, start, end;
} Part;

typedef struct {
    Stack scopes, groups, parts;
    /* The tables from a variable to its binder. Each bucket has a chain for each side,
     * of the listed scopes that no other shadows. */
    Index (*buckets)[2];
    size_t mask;
    Index small[16][2];
    WordMap assumed; /* From a variable to the group of the one pattern, or 0. */
    Stack waiting;   /* Scratch. */
    Index current, innermost;
    bool has_two_sides;
    bool owns_results;
} Scopes;

#define SCOPE(self, index) (STACK_ITEMS(&(self)->scopes, Scope) + ((index) - 1))
#define GROUP(self, index) (STACK_ITEMS(&(self)->groups, Group) + ((index) - 1))
#define PART(self, index) (STACK_ITEMS(&(self)->parts, Part) + ((index) - 1))

void scopes_init(Scopes *self, bool has_two_sides, bool owns_results);
void scopes_free(Scopes *self);

/* A definition that is not bound yet. It takes its own references. 0 on an error. */
Index scopes_define(Scopes *self, PyObject *a, PyObject *b, Result result, Index group);

/* The first of `count` new, empty groups. 0 on an error. */
Index scopes_new_groups(Scopes *self, Py_ssize_t count);

int group_append(Scopes *self, Index group, Part part);

static inline Index
group_count(const Scopes *self, Index group)
{
    return group == 0 ? 0 : GROUP(self, group)->count;
}

void scopes_unlist_inner(Scopes *self);

/* Make room for a list of `more` items that each define a variable. */
int scopes_reserve(Scopes *self, size_t more);

/* Variables that were made one after another get buckets that are close together. */
static inline size_t
scopes_hash(const PyObject *variable)
{
    Word address = (Word)variable;
    return (size_t)((uint64_t)(address >> 16) * 0x9E3779B97F4A7C15u >> 32) +
           (address >> 6);
}

/* The link that leads to the listed scope of `variable`, or that ends its chain. */
static inline Index *
scopes_link(Scopes *self, PyObject *variable, int side)
{
    Index *link = &self->buckets[scopes_hash(variable) & self->mask][side];
    while (*link != 0 && SCOPE(self, *link)->variables[side] != variable) {
        link = &SCOPE(self, *link)->next_listed[side];
    }
    return link;
}

/* The definition that `variable` refers to here, or 0. */
static inline Index
scopes_binder(Scopes *self, PyObject *variable, int side)
{
    side &= self->has_two_sides;
    Index found = *scopes_link(self, variable, side);
    if (found != 0 && SCOPE(self, found)->level > SCOPE(self, self->current)->level) {
        scopes_unlist_inner(self);
        return *scopes_link(self, variable, side);
    }
    return found;
}

int scopes_assume_unbound(Scopes *self, PyObject *variable, Index by);
int scopes_bind(Scopes *self, Index definition);

/* Enter the scopes of the definitions from the part `first` to the end of its group. */
int scopes_show(Scopes *self, Index first);

int scopes_leave(Scopes *self, Index mark, Index keep);
int scopes_resume(Scopes *self, Index scope);

#endif
