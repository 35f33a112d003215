"""Simplification of `core`: local rules, and inlining."""

import stubgen_runtime as rt

from .evaluate import OPERATORS
from .ir import core
from .ir.core import Add, Atom, BinOp, Bool, Call, Equal, Expr, Fun, If, Int, Let, Mul


def arithmetic(e: BinOp) -> Expr | None:
    match e:
        case BinOp(op, Int(x) | Bool(x), Int(y) | Bool(y)):
            value = OPERATORS[op](x, y)
            return Bool(value) if isinstance(value, bool) else Int(value)
        case Add(a, Int(0)) | Mul(a, Int(1)) | Equal(a, Bool(True)):
            return a
        case Add(Int(), _) | Mul(Int(), _):
            return e.replace(a=e.b, b=e.a)
        case Add(Add(a, Int() as b), Int() as c):
            return Add(a, Add(b, c))
        case _:
            return None


def branch(e: If) -> Expr | None:
    match e:
        case If(Bool(holds), then, otherwise):
            return then if holds else otherwise
        case If(test, Bool(True), Bool(False)):
            return test
        case _:
            return None


def beta(e: Call) -> Expr | None:
    """No argument can be captured, since each variable has one definition."""
    if not isinstance(e.fn, Fun):
        return None
    body = e.fn.body
    for param, arg in zip(reversed(e.fn.params), reversed(e.args)):
        body = Let(param, arg, body)
    return body


class Inline(rt.Mutator):
    """Inline atoms and the functions that are used once, and drop dead lets.

    It carries the values down in one pass. A `substitute` for each let is quadratic.
    """

    def __init__(self, program: Expr) -> None:
        self.uses = rt.use_counts(program)
        self.values: dict[core.Var, Expr] = {}

    @rt.enter(Let)
    async def let(self, e: Let) -> Expr:
        value, uses = await self.descend(e.value, expect=Expr), self.uses[e.var]
        if isinstance(value, Atom) or (isinstance(value, Fun) and uses == 1):
            self.values[e.var] = value
        elif uses or not isinstance(value, core.Pure):
            return e.replace(value=value, body=await self.descend(e.body))
        return await self.descend(e.body, expect=Expr)

    @rt.enter(core.Var)
    def use(self, var: core.Var) -> Expr | None:
        return self.values.get(var)


def simplify(program: Expr, rounds: int = 2) -> Expr:
    """Inlining gives the rules more to do, and they give it more in turn."""
    for _ in range(rounds):
        program = Inline(program).visit(program, expect=Expr)
        rules = (BinOp, arithmetic), (If, branch), (Call, beta)
        program = rt.rewrite(program, *rules, expect=Expr)
    return program
