# Generated from the schema by `ir-stubgen generate`. Do not edit.
"""A lambda calculus with integers."""  # fmt: skip

# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004
from stubgen_runtime import v1 as _rt

if not hasattr(_rt, "RELEASE") or _rt.RELEASE < (0, 2):
    raise ImportError(
        __name__ + " needs the runtime of ir-stubgen 0.2 or later; upgrade ir-stubgen"
    )

from . import lam
from .lam import Add, AnyExpr, App, Const, ConstSum, Expr, Lam, Let, Redex, Var

__all__ = [
    "Add",
    "AnyExpr",
    "App",
    "Const",
    "ConstSum",
    "Expr",
    "Lam",
    "Let",
    "Redex",
    "Var",
    "lam",
]

_package_ = _rt.Package(__name__, [lam])
