"""Constant folding and normalisation."""

import stubgen_runtime as rt

from lam import Const, ConstSum, Expr, Let, Redex


def fold(term: Expr) -> Expr:
    """Add up constants, innermost first."""

    def add_up(add: ConstSum) -> Const:
        return Const(add.a.value + add.b.value)

    return rt.downcast(rt.structural_map(term, (ConstSum, add_up)), Expr)


class Reduce(rt.Mutator):
    """Reduce every redex and `let` that a term has now."""

    @rt.leave(Redex)
    def beta(self, redex: Redex) -> Expr:
        return self.inline(Let(redex.fn.param, redex.arg, redex.fn.body))

    @rt.leave(Let)
    def inline(self, let: Let) -> Expr:
        return rt.downcast(rt.substitute(let.body, {let.var: let.value}), Expr)


def normalise(term: Expr, rounds: int = 20) -> Expr:
    """Reduce and fold until nothing changes. Some terms never get there."""
    for _ in range(rounds):
        reduced = fold(Reduce().visit(term))
        if reduced is term:
            # Reduction copies functions, so give each copy its own parameter.
            return rt.refresh_vars(term)
        term = reduced
    raise ValueError(f"no normal form after {rounds} rounds")
