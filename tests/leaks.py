"""Check that repeating some work leaves reference counts and memory where they were."""

import gc
import sys
import tracemalloc

ROUNDS = 50


def assert_no_leak(work, *watched):
    """`work()` keeps no reference to any of `watched`, and no memory.

    Its first runs may fill caches. Run it through `backends.run_on("native", ...)`.
    """
    tracemalloc.start()
    try:
        _repeat(work, 5)
        counts = _counts(watched)
        # A table may grow once by chance, but a leak grows in every batch.
        growth = min(_growth(work) for _ in range(3))
        after = _counts(watched)
    finally:
        tracemalloc.stop()
    assert after == counts, f"reference counts went from {counts} to {after}"
    assert growth < 8 * ROUNDS, f"{growth / ROUNDS:.0f} bytes leak in each round"


def _counts(watched):
    return [sys.getrefcount(value) for value in watched]


def _repeat(work, rounds):
    for _ in range(rounds):
        work()
    gc.collect()
    # The cache of attribute lookups holds names that C made for the occasion.
    getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()


def _growth(work):
    before = tracemalloc.get_traced_memory()[0]
    _repeat(work, ROUNDS)
    return tracemalloc.get_traced_memory()[0] - before
