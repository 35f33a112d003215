/* The tree of scopes, and the tables from a variable to its binder. */

#include "scopes.h"

/* Room for `count` more items, zeroed. Returns the index of the first, or 0. */
static Index
add_items(Stack *array, size_t size, size_t count)
{
    size_t before = array->size / size;
    if (UNLIKELY(before + count >= UINT32_MAX)) {
        PyErr_NoMemory();
        return 0;
    }
    void *items = stack_extend(array, size * count);
    if (UNLIKELY(items == NULL)) {
        return 0;
    }
    memset(items, 0, size * count);
    return (Index)before + 1;
}

void
scopes_init(Scopes *self, bool has_two_sides, bool owns_results)
{
    stack_init(&self->scopes);
    stack_init(&self->groups);
    stack_init(&self->parts);
    stack_init(&self->waiting);
    self->buckets = memset(self->small, 0, sizeof(self->small));
    self->mask = Py_ARRAY_LENGTH(self->small) - 1;
    wordmap_init(&self->assumed, 1, 1);
    self->has_two_sides = has_two_sides;
    self->owns_results = owns_results;
    /* The outermost scope defines nothing. A new stack has room for it. */
    *STACK_PUSH(&self->scopes, Scope) = (Scope){.free_context = 1, .is_listed = true};
    self->current = self->innermost = 1;
}

void
scopes_free(Scopes *self)
{
    while (STACK_COUNT(&self->scopes, Scope) > 1) {
        Scope *scope = STACK_POP(&self->scopes, Scope);
        Py_XDECREF(scope->variables[LEFT]);
        Py_XDECREF(scope->variables[RIGHT]);
        if (self->owns_results) {
            Py_XDECREF((PyObject *)scope->result);
        }
    }
    stack_free(&self->scopes);
    stack_free(&self->groups);
    stack_free(&self->parts);
    stack_free(&self->waiting);
    if (self->buckets != self->small) {
        PyMem_Free(self->buckets);
    }
    wordmap_free(&self->assumed);
}

Index
scopes_define(Scopes *self, PyObject *a, PyObject *b, Result result, Index group)
{
    Index index = add_items(&self->scopes, sizeof(Scope), 1);
    if (index != 0) {
        Scope *scope = SCOPE(self, index);
        scope->variables[LEFT] = Py_NewRef(a);
        scope->variables[RIGHT] = Py_NewRef(b);
        scope->result = result;
        scope->group = group;
        if (self->owns_results) {
            Py_XINCREF((PyObject *)result);
        }
    }
    return index;
}

Index
scopes_new_groups(Scopes *self, Py_ssize_t count)
{
    return add_items(&self->groups, sizeof(Group), (size_t)count);
}

int
group_append(Scopes *self, Index index, Part part)
{
    Index added = add_items(&self->parts, sizeof(Part), 1);
    if (added == 0) {
        return -1;
    }
    *PART(self, added) = part;
    Group *group = GROUP(self, index);
    *(group->last == 0 ? &group->first : &PART(self, group->last)->next) = added;
    group->last = added;
    group->count++;
    return 0;
}

static int
reserve_buckets(Scopes *self, size_t more)
{
    size_t mask = self->mask;
    while (SCOPE(self, self->current)->level + more > mask / 2) {
        mask = mask * 4 + 3;
    }
    if (mask == self->mask) {
        return 0;
    }
    Index(*buckets)[2] = PyMem_Calloc(mask + 1, sizeof(*buckets));
    if (buckets == NULL) {
        PyErr_NoMemory();
        return -1;
    }
    for (size_t at = 0; at <= self->mask; at++) {
        for (int side = LEFT; side <= self->has_two_sides; side++) {
            for (Index index = self->buckets[at][side], next; index != 0;
                 index = next) {
                Scope *scope = SCOPE(self, index);
                Index *first =
                    &buckets[scopes_hash(scope->variables[side]) & mask][side];
                next = scope->next_listed[side];
                scope->next_listed[side] = *first;
                *first = index;
            }
        }
    }
    if (self->buckets != self->small) {
        PyMem_Free(self->buckets);
    }
    self->buckets = buckets;
    self->mask = mask;
    return 0;
}

static int
reserve(Stack *array, size_t size)
{
    return size > array->capacity - array->size ? stack_grow(array, size) : 0;
}

int
scopes_reserve(Scopes *self, size_t more)
{
    /* An item has a group, and a part both in that and in the group of its list. */
    if (reserve(&self->scopes, more * sizeof(Scope)) < 0 ||
        reserve(&self->groups, (more + 1) * sizeof(Group)) < 0 ||
        reserve(&self->parts, (2 * more + 1) * sizeof(Part)) < 0) {
        return -1;
    }
    return reserve_buckets(self, more);
}

/* Put `new`, which may be 0, in the place of what `link` leads to. Returns that. */
static inline Index
relink(Scopes *self, Index *link, Index new, int side)
{
    Index old = *link, rest = old == 0 ? 0 : SCOPE(self, old)->next_listed[side];
    if (new != 0) {
        SCOPE(self, new)->next_listed[side] = rest;
    }
    *link = new != 0 ? new : rest;
    return old;
}

static int
list(Scopes *self, Index index)
{
    Scope *scope = SCOPE(self, index);
    if (UNLIKELY(scope->level > self->mask / 2) && reserve_buckets(self, 1) < 0) {
        return -1;
    }
    for (int side = LEFT; side <= self->has_two_sides; side++) {
        Index *link = scopes_link(self, scope->variables[side], side);
        scope->shadows[side] = relink(self, link, index, side);
    }
    scope->is_listed = true;
    self->current = self->innermost = index;
    return 0;
}

void
scopes_unlist_inner(Scopes *self)
{
    while (self->innermost != self->current) {
        Scope *scope = SCOPE(self, self->innermost);
        for (int side = LEFT; side <= self->has_two_sides; side++) {
            Index *link = scopes_link(self, scope->variables[side], side);
            relink(self, link, scope->shadows[side], side);
        }
        scope->is_listed = false;
        self->innermost = scope->outer;
    }
}

int
scopes_assume_unbound(Scopes *self, PyObject *variable, Index by)
{
    bool is_new;
    Word *entry = wordmap_add_address(&self->assumed, variable, &is_new);
    if (entry == NULL) {
        return -1;
    }
    *entry = is_new || *entry == by ? by : 0;
    return 0;
}

static bool
starts_free_context(const Scopes *self, const Scope *scope)
{
    for (int side = LEFT; side <= self->has_two_sides; side++) {
        Word *by = wordmap_find_address(&self->assumed, scope->variables[side]);
        if (by != NULL && (*by == 0 || *by != scope->group)) {
            return true;
        }
    }
    return false;
}

int
scopes_bind(Scopes *self, Index index)
{
    Scope *scope = SCOPE(self, index);
    if (scope->outer == self->current && !starts_free_context(self, scope)) {
        return scopes_resume(self, index); /* It has been bound in this very place. */
    }
    if (scope->outer != 0) { /* It has been bound before, elsewhere. */
        index = scopes_define(self, scope->variables[LEFT], scope->variables[RIGHT],
                              scope->result, scope->group);
        if (index == 0) {
            return -1;
        }
        scope = SCOPE(self, index);
    }
    Scope *outer = SCOPE(self, self->current);
    scope->outer = self->current;
    scope->level = outer->level + 1;
    scope->free_context =
        starts_free_context(self, scope) ? index : outer->free_context;
    scopes_unlist_inner(self);
    return list(self, index);
}

static int
push_index(Stack *stack, Index index)
{
    Index *top = STACK_PUSH(stack, Index);
    if (top == NULL) {
        return -1;
    }
    *top = index;
    return 0;
}

int
scopes_show(Scopes *self, Index next)
{
    Py_ssize_t base = STACK_COUNT(&self->waiting, Index);
    for (;;) {
        if (next == 0) {
            if (STACK_COUNT(&self->waiting, Index) == base) {
                return 0;
            }
            next = *STACK_POP(&self->waiting, Index);
            continue;
        }
        Part part = *PART(self, next);
        next = part.next;
        int status = 0;
        if (part.scope != 0) {
            status = scopes_bind(self, part.scope);
        }
        else if (part.start == self->current) {
            status = scopes_resume(self, part.end);
        }
        else if (part.group != 0) {
            status = push_index(&self->waiting, next);
            next = GROUP(self, part.group)->first;
        }
        if (status < 0) {
            return -1;
        }
    }
}

int
scopes_leave(Scopes *self, Index mark, Index keep)
{
    Index index = self->current;
    self->current = mark;
    if (group_count(self, keep) == 0) {
        return 0;
    }
    Py_ssize_t base = STACK_COUNT(&self->waiting, Index);
    for (; SCOPE(self, index)->level > SCOPE(self, mark)->level;
         index = SCOPE(self, index)->outer) {
        if (SCOPE(self, index)->group == keep &&
            push_index(&self->waiting, index) < 0) {
            return -1;
        }
    }
    while (STACK_COUNT(&self->waiting, Index) > base) {
        if (scopes_bind(self, *STACK_POP(&self->waiting, Index)) < 0) {
            return -1;
        }
    }
    return 0;
}

int
scopes_resume(Scopes *self, Index index)
{
    Py_ssize_t base = STACK_COUNT(&self->waiting, Index);
    for (; !SCOPE(self, index)->is_listed; index = SCOPE(self, index)->outer) {
        if (push_index(&self->waiting, index) < 0) {
            return -1;
        }
    }
    self->current = index;
    while (STACK_COUNT(&self->waiting, Index) > base) {
        scopes_unlist_inner(self);
        if (list(self, *STACK_POP(&self->waiting, Index)) < 0) {
            return -1;
        }
    }
    return 0;
}
