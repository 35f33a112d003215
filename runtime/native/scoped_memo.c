/* Results for shared values: `_engines/memo.py`, in C. */

#include "scoped.h"

enum {
    KEY_WORDS = 5,
    CONTEXT = 4
};

#define CLOSED ((Word)0)
#define IN_FREE_CONTEXT(scopes, scope) \
    ((Word)SCOPE(scopes, scope)->free_context << 1 | 1)
#define IN_SCOPE(scope) ((Word)(scope) << 1)

static void
make_key(const Run *run, PyObject *a, PyObject *b, Holder holder, Index generation,
         Word *key)
{
    key[0] = (Word)a;
    key[1] = (Word)b;
    key[2] = run->region.mode;
    key[3] = (Word)generation << 1 | (holder.group != 0);
    key[CONTEXT] = CLOSED;
}

/* A value that changes this must be worked out again: its definitions escape. */
static Index
effects(const Run *run, Holder holder)
{
    return group_count(&run->scopes, run->region.group) +
           group_count(&run->scopes, holder.group) + run->unrepeatable;
}

/* An entry is the result, and then what it needs: its outermost level, and a last bit
 * for whether it took a variable for unbound. */
static Word *
recall(Run *run, Word *key)
{
    Word *entry = wordmap_find(&run->memo, key, KEY_WORDS);
    if (entry != NULL) {
        return entry;
    }
    key[CONTEXT] = IN_FREE_CONTEXT(&run->scopes, run->scopes.current);
    if ((entry = wordmap_find(&run->memo, key, KEY_WORDS)) == NULL) {
        key[CONTEXT] = IN_SCOPE(run->scopes.current);
        if ((entry = wordmap_find(&run->memo, key, KEY_WORDS)) == NULL) {
            return NULL;
        }
        run->outermost = Py_MIN(run->outermost, (Index)(entry[1] >> 1));
    }
    run->assumes |= entry[1] & 1;
    return entry;
}

int
memo_consult(Run *run, PyObject *a, PyObject *b, Table *table, Holder holder,
             bool is_shared)
{
    if (!run->engine->builds && !table->children.has_pattern) {
        bool is_new;
        if (wordmap_add_address(&run->met, a, &is_new) == NULL) {
            return -1;
        }
        if (is_new) {
            return 0;
        }
    }
    Word key[KEY_WORDS];
    make_key(run, a, b, holder, run->generation, key);
    Word *entry = recall(run, key);
    if (entry != NULL) {
        if (key[CONTEXT] == CLOSED && run->region.mode == 0 && holder.group == 0) {
            size_t place = recent_place(a);
            run->recent[LEFT][place] = a;
            run->recent[RIGHT][place] = b;
            run->recent_results[place] = entry[0];
        }
        return run_deliver(run, a, result_retain(run, entry[0])) < 0 ? -1 : 1;
    }
    Frame *frame = run_push(run, FRAME_REMEMBER, a, b, table);
    if (frame == NULL) {
        return -1;
    }
    frame->next = is_shared;
    frame->holder = holder;
    frame->mark = run->scopes.current;
    frame->assumes = run->assumes;
    frame->memo.outermost = run->outermost;
    frame->memo.generation = run->generation;
    frame->memo.effects = effects(run, holder);
    run->open_shared += is_shared;
    run->outermost = NO_LEVEL;
    run->assumes = false;
    return 0;
}

static int
store(Run *run, const Frame *frame, Result result)
{
    Word key[KEY_WORDS];
    make_key(run, frame->a, frame->b, frame->holder, frame->memo.generation, key);
    if (run->outermost <= SCOPE(&run->scopes, frame->mark)->level) {
        key[CONTEXT] = IN_SCOPE(frame->mark);
    }
    else if (run->assumes) {
        key[CONTEXT] = IN_FREE_CONTEXT(&run->scopes, frame->mark);
    }
    bool holds_result = run->engine->owns_results && result != 0;
    if (run_hold(run, frame->a) < 0 ||
        (frame->b != frame->a && run_hold(run, frame->b) < 0) ||
        (holds_result && run_hold(run, (PyObject *)result) < 0)) {
        return -1;
    }
    Word *entry = wordmap_add(&run->memo, key, KEY_WORDS, NULL);
    if (entry == NULL) {
        return -1;
    }
    entry[0] = result;
    entry[1] = (Word)run->outermost << 1 | run->assumes;
    return 0;
}

int
memo_keep(Run *run, const Frame *frame, Result result)
{
    run->open_shared -= frame->next;
    if (frame->memo.effects == effects(run, frame->holder) &&
        store(run, frame, result) < 0) {
        return -1;
    }
    run->outermost = Py_MIN(run->outermost, frame->memo.outermost);
    run->assumes |= frame->assumes;
    return 0;
}
