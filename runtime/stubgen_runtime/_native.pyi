"""The native core, whose sources are in `runtime/native`. `_backend` loads it."""
