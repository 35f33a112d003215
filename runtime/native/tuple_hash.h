/* CPython's hash of a tuple of ints, computed without making the tuple.
 *
 * Start from `XXPRIME_5`, `mix` in each item, and finish with `mixed`.
 */

#ifndef STUBGEN_TUPLE_HASH_H
#define STUBGEN_TUPLE_HASH_H

#include "scoped.h"

#define XXPRIME_1 11400714785074694791ULL
#define XXPRIME_2 14029467366897019727ULL
#define XXPRIME_5 2870177450012600261ULL
#define MODULUS (((uint64_t)1 << 61) - 1)

static inline uint64_t
mix(uint64_t state, Result item)
{
    bool is_negative = (int64_t)item < 0;
    uint64_t lane = is_negative ? -(uint64_t)item : item;
    lane = (lane & MODULUS) + (lane >> 61);
    lane -= lane >= MODULUS ? MODULUS : 0;
    lane = is_negative ? -lane : lane;
    lane -= lane == (uint64_t)-1;
    state += lane * XXPRIME_2;
    return (state << 31 | state >> 33) * XXPRIME_1;
}

static inline Result
mixed(uint64_t state, Py_ssize_t count)
{
    state += (uint64_t)count ^ (XXPRIME_5 ^ 3527539UL);
    return (Result)(state == (uint64_t)-1 ? 1546275796 : state);
}

static inline Result
hash_pair(Result first, Result second)
{
    return mixed(mix(mix(XXPRIME_5, first), second), 2);
}

#endif
