/* The slow paths of `wordmap.h`. */

#include "wordmap.h"

#define FIRST_CAPACITY 16

int
wordmap_grow(WordMap *map)
{
    Word *old = map->slots;
    size_t old_capacity = old == NULL ? 0 : map->mask + 1;
    size_t capacity = old == NULL ? FIRST_CAPACITY : old_capacity * 2;
    size_t slot_size = map->slot_words * sizeof(Word);
    Word *slots;
    if (old == NULL && capacity * slot_size <= sizeof(map->small)) {
        slots = memset(map->small, 0, capacity * slot_size);
    }
    else if (capacity <= PY_SSIZE_T_MAX / slot_size &&
             (slots = PyMem_Malloc(capacity * slot_size)) != NULL) {
        /* A probe reads before it writes, so each page from calloc would fault twice.
         */
        memset(slots, 0, capacity * slot_size);
    }
    else {
        PyErr_NoMemory();
        return -1;
    }
    map->slots = slots;
    map->mask = capacity - 1;
    for (size_t at = 0; at < old_capacity; at++) {
        Word *slot = old + at * map->slot_words;
        if (slot[0] != 0) {
            Word *moved = map->key_words == 1
                              ? wordmap_probe(map, slot, 1)
                              : wordmap_probe(map, slot, map->key_words);
            for (size_t i = 0; i < map->slot_words; i++) {
                moved[i] = slot[i];
            }
        }
    }
    if (old != map->small) {
        PyMem_Free(old);
    }
    return 0;
}

void
wordmap_remove(WordMap *map, Word *value)
{
    size_t words = map->slot_words;
    size_t hole = (size_t)(value - map->key_words - map->slots) / words;
    /* Move back each later entry of the run that the hole would cut off from its
     * home. */
    for (size_t at = (hole + 1) & map->mask;; at = (at + 1) & map->mask) {
        Word *slot = map->slots + at * words;
        if (slot[0] == 0) {
            break;
        }
        size_t home = wordmap_hash(slot, map->key_words);
        if (((at - home) & map->mask) >= ((at - hole) & map->mask)) {
            memcpy(map->slots + hole * words, slot, words * sizeof(Word));
            hole = at;
        }
    }
    memset(map->slots + hole * words, 0, words * sizeof(Word));
    map->count--;
}

Word *
wordmap_next(const WordMap *map, size_t *position)
{
    while (map->count > 0 && *position <= map->mask) {
        Word *slot = map->slots + (*position)++ * map->slot_words;
        if (slot[0] != 0) {
            return slot;
        }
    }
    return NULL;
}

void
wordmap_free_objects(WordMap *map)
{
    size_t left = map->count;
    map->count = 0;
    for (Word *slot = map->slots; left > 0; slot += map->slot_words) {
        if (slot[0] != 0) {
            left--;
            for (size_t i = 0; i < map->slot_words; i++) {
                Py_DECREF((PyObject *)slot[i]);
            }
        }
    }
    wordmap_free(map);
}

int
wordmap_traverse(const WordMap *map, visitproc visit, void *arg)
{
    size_t position = 0;
    for (Word *slot; (slot = wordmap_next(map, &position)) != NULL;) {
        for (size_t i = 0; i < map->slot_words; i++) {
            Py_VISIT((PyObject *)slot[i]);
        }
    }
    return 0;
}
