# Generated from the schema by `ir-stubgen generate`. Do not edit.
# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004
from stubgen_runtime import v1 as _rt

if not hasattr(_rt, "RELEASE") or _rt.RELEASE < (0, 2):
    raise ImportError(
        __name__ + " needs the runtime of ir-stubgen 0.2 or later; upgrade ir-stubgen"
    )

from . import source, target

__all__ = [
    "source",
    "target",
]

_package_ = _rt.Package(__name__, [source, target])
