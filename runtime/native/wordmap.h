/* A hash map whose keys and values are a fixed number of machine words.
 *
 * The first word of a key is never 0; it is usually an address. The map owns no
 * references. Finding or adding a key gives a pointer to its value, which is valid
 * until the next addition or removal. A small map needs no allocation. A map points
 * into itself, so it must not be copied.
 */

#ifndef STUBGEN_WORDMAP_H
#define STUBGEN_WORDMAP_H

#include "core.h"

typedef uintptr_t Word;

typedef struct {
    Word *slots; /* Each is a key and then its value. NULL until the first addition. */
    size_t mask;
    size_t count;
    size_t key_words;
    size_t slot_words;
    Word small[64];
} WordMap;

/* `value_words` may be 0, for a set. */
static inline void
wordmap_init(WordMap *map, size_t key_words, size_t value_words)
{
    map->slots = NULL;
    map->mask = map->count = 0;
    map->key_words = key_words;
    map->slot_words = key_words + value_words;
}

/* It is then empty, and may be used again. */
static inline void
wordmap_free(WordMap *map)
{
    if (map->slots != NULL && map->slots != map->small) {
        PyMem_Free(map->slots);
    }
    map->slots = NULL;
    map->mask = map->count = 0;
}

static inline size_t
wordmap_hash(const Word *key, size_t key_words)
{
    /* Objects that are neighbours in memory get neighbouring slots, which spares the
     * cache. Each kilobyte is scattered, which keeps runs of full slots short. */
    const uint64_t golden = 0x9E3779B97F4A7C15u;
    uint64_t mixed = ((uint64_t)(key[0] >> 10) << 4 | (key[0] & 15)) * golden;
    for (size_t i = 1; i < key_words; i++) {
        mixed = (mixed ^ mixed >> 32 ^ key[i]) * golden;
    }
    return (size_t)(mixed >> 32) + (key[0] >> 4 & 63);
}

/* The slot that holds `key`, or else the empty one where it belongs. */
static inline Word *
wordmap_probe(const WordMap *map, const Word *key, size_t key_words)
{
    for (size_t at = wordmap_hash(key, key_words);; at++) {
        Word *slot = map->slots + (at & map->mask) * map->slot_words;
        size_t same = 0;
        while (same < key_words && slot[same] == key[same]) {
            same++;
        }
        if (same == key_words || slot[0] == 0) {
            return slot;
        }
    }
}

int wordmap_grow(WordMap *map);

/* The value of `key`, or NULL. `key_words` repeats the map's, so that the compiler can
 * unroll the loops. */
static inline Word *
wordmap_find(const WordMap *map, const Word *key, size_t key_words)
{
    assert(key_words == map->key_words);
    if (map->count == 0) {
        return NULL;
    }
    Word *slot = wordmap_probe(map, key, key_words);
    return slot[0] == 0 ? NULL : slot + key_words;
}

/* The value of `key`, which is all zeros if the key is new; NULL with `MemoryError`.
 * `is_new` may be NULL. */
static inline Word *
wordmap_add(WordMap *map, const Word *key, size_t key_words, bool *is_new)
{
    assert(key_words == map->key_words && key[0] != 0);
    if (UNLIKELY(map->count * 2 >= map->mask) && wordmap_grow(map) < 0) {
        return NULL;
    }
    Word *slot = wordmap_probe(map, key, key_words);
    if (is_new != NULL) {
        *is_new = slot[0] == 0;
    }
    if (slot[0] == 0) {
        memcpy(slot, key, key_words * sizeof(Word));
        map->count++;
    }
    return slot + key_words;
}

/* Remove the entry whose value `wordmap_find` or `wordmap_add` has just given. */
void wordmap_remove(WordMap *map, Word *value);

/* The next entry's key, which its value follows, or NULL. `position` starts at 0. */
Word *wordmap_next(const WordMap *map, size_t *position);

/* For a map whose every word is an owned reference: release them, and free it. It seems
 * empty to any code that this runs, which must not add to it. */
void wordmap_free_objects(WordMap *map);

/* For the same kind of map: its part of `tp_traverse`. */
int wordmap_traverse(const WordMap *map, visitproc visit, void *arg);

/* Finding and adding, for a map whose key is one address. */

static inline Word *
wordmap_find_address(const WordMap *map, const void *address)
{
    Word key = (Word)address;
    return wordmap_find(map, &key, 1);
}

static inline Word *
wordmap_add_address(WordMap *map, const void *address, bool *is_new)
{
    Word key = (Word)address;
    return wordmap_add(map, &key, 1, is_new);
}

#endif
