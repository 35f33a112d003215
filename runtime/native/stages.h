/* Each field's place in the scopes: the stages of `_core/stages.py`, in C. */

#ifndef STUBGEN_STAGES_H
#define STUBGEN_STAGES_H

#include "table.h"

typedef enum {
    FLAG_NONE = -1,
    FLAG_DEF,
    FLAG_PATTERN,
    FLAG_ANNOTATION
} Flag;

typedef struct {
    Field *field;
    Py_ssize_t slot;
    Flag flag;
    bool has_scope;
    bool binds, sees_itself, exports, hoists, defines_all;
    bool rearranges; /* It sees other definitions than those left in scope before it. */
    Py_ssize_t group; /* If it binds: its position among the stages that do. */
    Py_ssize_t see_count;
    Py_ssize_t *sees; /* The groups that it sees, outermost first. */
} Stage;

typedef struct {
    Py_ssize_t group_count;
    bool is_reordered;
    Stage *stages; /* One for each field of the route. */
} Stages;

typedef struct Scoping {
    Stages children, compared;
    Py_ssize_t refers;  /* The slot among the children of the variable that it uses. */
    bool is_structural; /* It has `eq: structural`. */
} Scoping;

Scoping *scoping_make(Table *table);

/* For the table of a node class; NULL with an error. Python may run. */
static inline Scoping *
scoping_of(Table *table)
{
    return LIKELY(table->scoping != NULL) ? table->scoping : scoping_make(table);
}

#endif
