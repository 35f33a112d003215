"""Hindley-Milner type inference, with levels to say what a `let` may generalise."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable

import stubgen_runtime as rt

from .errors import ProgramError
from .ir import surface as s

INT, BOOL = s.IntType(), s.BoolType()
GENERIC = sys.maxsize
"""The level of an unknown that each use of a variable may choose afresh."""


def infer(program: s.AnyExpr) -> s.AnyExpr:
    """The program with a type on every variable, and one definition of each."""
    program = rt.refresh_vars(program, unshare=True)
    inference = Inference()
    inference.type_of(program).run()

    def annotate(var: s.Var) -> s.Var:
        return var.replace(ty=inference.resolve(inference.types[var]))

    return rt.structural_map(program, (s.Var, annotate), expect=s.AnyExpr)


class Inference:
    def __init__(self) -> None:
        self.types: dict[s.Var, s.Type] = {}
        self.solved: dict[s.Unknown, rt.Node] = {}
        self.levels: dict[s.Unknown, int] = {}
        self.level = 0

    @rt.recursive
    async def type_of(self, e: s.AnyExpr | s.Pattern) -> s.Type:
        match e:
            case s.Int() | s.Bool():
                return INT if isinstance(e, s.Int) else BOOL
            case s.Use(var):
                scheme = self.resolve(self.types[var])
                return self.instantiate(scheme, lambda u: self.levels[u] == GENERIC)
            case s.Var(ty=written):
                self.types[e] = self.instantiate(
                    written or s.Unknown(0), lambda _: True
                )
                return self.types[e]
            case s.Wildcard():
                return self.fresh()
            case s.Tuple(items) | s.Unpack(items):
                return s.TupleType([await self.type_of(item) for item in items])
            case s.BinOp(op, a, b):
                await self.check([a, b], INT)
                return BOOL if op in (s.Op.Less, s.Op.Equal) else INT
            case s.And(a, b) | s.Or(a, b):
                return await self.check([a, b], BOOL)
            case s.If(test, then, otherwise):
                await self.check([test], BOOL)
                return await self.check([otherwise], await self.type_of(then))
            case s.Fun(params, body):
                types = [await self.type_of(param) for param in params]
                return s.FunType(types, await self.type_of(body))
            case s.Call(fn, args):
                ty = s.FunType([self.fresh() for _ in args], self.fresh())
                await self.check([fn], ty)
                for arg, param in zip(args, ty.params):
                    await self.check([arg], param)
                return ty.result
            case s.Let(pattern, value, body):
                self.level += 1
                self.generalise(
                    [await self.check([value], await self.type_of(pattern))]
                )
                return await self.type_of(body)
            case s.LetRec(defs, body):
                self.level += 1
                types = [await self.type_of(d.var) for d in defs]
                for d, own in zip(defs, types):
                    await self.check([s.Fun(d.params, d.body, line=d.line)], own)
                self.generalise(types)
                return await self.type_of(body)
            case s.Match(value, arms):
                subject, result = await self.type_of(value), self.fresh()
                for arm in arms:
                    self.unify(subject, await self.type_of(arm.pattern), arm.line)
                    await self.check([arm.body], result)
                return result

    async def check(self, exprs: Iterable[s.AnyExpr], expected: s.Type) -> s.Type:
        for e in exprs:
            self.unify(expected, await self.type_of(e), e.line)
        return expected

    def unify(self, expected: s.Type, found: s.Type, line: int) -> None:
        pairs: list[tuple[rt.Node, rt.Node]] = [(expected, found)]
        for pair in pairs:
            match [self.find(ty) for ty in pair]:
                case [a, b] if a is b or self.solve(a, b) or self.solve(b, a):
                    pass
                case [a, b] if shape(a) == shape(b):
                    pairs += zip(rt.children(a), rt.children(b))
                case _:
                    expected, found = self.resolve(expected), self.resolve(found)
                    raise ProgramError(line, f"expected {expected}, got {found}")

    def solve(self, unknown: rt.Node, ty: rt.Node) -> bool:
        """Let `unknown` stand for `ty`, unless it is known or occurs there."""
        if not isinstance(unknown, s.Unknown) or unknown in (
            inner := self.unknowns(ty)
        ):
            return False
        for other in inner:
            self.levels[other] = min(self.levels[other], self.levels[unknown])
        self.solved[unknown] = ty
        return True

    def generalise(self, types: list[s.Type]) -> None:
        """Leave a level, and make generic the unknowns that nothing outside it has."""
        self.level -= 1
        for unknown in self.unknowns(types):
            if self.levels[unknown] > self.level:
                self.levels[unknown] = GENERIC

    def instantiate(self, ty: s.Type, chosen: Callable[[s.Unknown], bool]) -> s.Type:
        copies: dict[int, s.Unknown] = defaultdict(self.fresh)
        return rt.structural_map(
            ty, (s.Unknown, lambda u: copies[u.id] if chosen(u) else u), expect=s.Type
        )

    def fresh(self) -> s.Unknown:
        unknown = s.Unknown(len(self.levels))
        self.levels[unknown] = self.level
        return unknown

    def find(self, ty: rt.Node) -> rt.Node:
        while isinstance(ty, s.Unknown) and ty in self.solved:
            ty = self.solved[ty]
        return ty

    def resolve(self, ty: rt.Node) -> s.Type:
        return rt.rewrite(ty, (s.Unknown, self.solved.get), expect=s.Type)

    def unknowns(self, types: object) -> list[s.Unknown]:
        resolved = rt.rewrite(types, (s.Unknown, self.solved.get))
        return list(rt.structural_walk(resolved, s.Unknown))


def shape(ty: rt.Node) -> object:
    """What two types must share, if their parts are to be unified."""
    return ty if isinstance(ty, s.Unknown) else (type(ty), len(rt.children(ty)))
