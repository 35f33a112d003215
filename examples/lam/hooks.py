"""The functions that lam.yaml names."""

from lam import Add, App, Const, Expr


def constant(value: int) -> Const:
    return Const(value)


def add(a: Expr, b: Expr | int) -> Add:
    return Add(a, b)


def apply(fn: Expr, arg: Expr | int) -> App:
    return App(fn, arg)
