"""Constant folding and normalisation."""

import stubgen_runtime as rt

from lam import Const, ConstSum, Expr, Let, Redex


def add_up(add: ConstSum) -> Const:
    return Const(add.a.value + add.b.value)


def beta(redex: Redex) -> Let:
    return Let(redex.fn.param, redex.arg, redex.fn.body)


def inline(let: Let) -> Expr:
    return rt.downcast(rt.substitute(let.body, {let.var: let.value}), Expr)


def fold(term: Expr) -> Expr:
    """Add up constants, innermost first."""
    return rt.structural_map(term, (ConstSum, add_up), expect=Expr)


def normalise(term: Expr) -> Expr:
    """Reduce and fold until no rule applies. A term that loops is a `RuntimeError`."""
    rules = (ConstSum, add_up), (Redex, beta), (Let, inline)
    # Reduction copies functions, so give each copy its own parameter.
    return rt.refresh_vars(rt.rewrite(term, *rules, expect=Expr), unshare=True)
