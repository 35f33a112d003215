# Generated from the schema by `ir-stubgen generate`. Do not edit.
"""A lambda calculus with integers."""

from stubgen_runtime import v1 as _rt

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
