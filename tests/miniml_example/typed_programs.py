"""Seeded random programs that are well typed and that end.

`testing.nodes` knows scopes but not types, so few of its programs would get past
inference. Here a type is `int`, `bool`, a tuple of types or a `Function`.
"""

import itertools
import random
from typing import NamedTuple

from miniml.ir import surface as s


class Function(NamedTuple):
    params: tuple
    result: object


def typed_program(seed, depth=4):
    builder = Builder(random.Random(seed))
    return builder.expr((int, builder.data_type(2), int), {}, depth)


class Builder:
    def __init__(self, rng):
        self.rng = rng
        self.lines = itertools.count(1)

    def data_type(self, depth):
        if depth and self.rng.random() < 0.3:
            size = self.rng.randrange(4)
            return tuple(self.data_type(depth - 1) for _ in range(size))
        return self.rng.choice([int, int, bool])

    def type(self, depth=2):
        if depth and self.rng.random() < 0.3:
            params = tuple(self.type(depth - 1) for _ in range(self.rng.randrange(3)))
            return Function(params, self.type(depth - 1))
        return self.data_type(depth)

    def var(self):
        return s.Var(self.rng.choice("xyz"))

    def pattern(self, ty, scope, risk):
        """Adds its variables to `scope`. `risk` is the chance of a literal."""
        if ty in (int, bool) and self.rng.random() < risk:
            return self.literal(ty)
        if type(ty) is tuple and self.rng.random() < 0.7:
            return s.Unpack([self.pattern(item, scope, risk) for item in ty])
        if self.rng.random() < 0.1:
            return s.Wildcard()
        scope[var := self.var()] = ty
        return var

    def literal(self, ty):
        if ty is bool:
            return s.Bool(self.rng.random() < 0.5)
        return s.Int(self.rng.randint(-1, 3))

    def expr(self, ty, scope, depth):
        known = [var for var in scope if same(scope[var], ty)]
        if known and self.rng.random() < (0.15 if depth > 0 else 0.85):
            return s.Use(self.rng.choice(known))
        forms = [self.let, self.let, self.match, self.branch, self.call, self.group]
        forms += [self.identity, *[self.introduce] * 3]
        form = self.rng.choice(forms) if depth > 0 else self.introduce
        return form(ty, scope, depth - 1).replace(line=next(self.lines))

    def introduce(self, ty, scope, depth):
        if isinstance(ty, Function):
            params = {self.var(): param for param in ty.params}
            return s.Fun([*params], self.expr(ty.result, scope | params, depth))
        if isinstance(ty, tuple):
            return s.Tuple([self.expr(item, scope, depth) for item in ty])
        if depth < -1 or self.rng.random() < 0.2:
            return self.literal(ty)
        forms = [s.Add, s.Sub, s.Mul] if ty is int else [s.Less, s.Equal, s.And, s.Or]
        form = self.rng.choice(forms)
        operand = bool if form in (s.And, s.Or) else int
        return form(*(self.expr(operand, scope, depth) for _ in "ab"))

    def let(self, ty, scope, depth):
        bound, inner = self.type(), dict(scope)
        pattern = self.pattern(bound, inner, 0.02)
        value = self.expr(bound, scope, depth)
        return s.Let(pattern, value, self.expr(ty, inner, depth))

    def match(self, ty, scope, depth):
        subject, arms = self.data_type(2), []
        for risk in [0.6] * self.rng.randrange(3) + [0.05]:
            pattern = self.pattern(subject, inner := dict(scope), risk)
            arms.append(s.Arm(pattern, self.expr(ty, inner, depth)))
        return s.Match(self.expr(subject, scope, depth), arms)

    def branch(self, ty, scope, depth):
        return s.If(*(self.expr(part, scope, depth) for part in (bool, ty, ty)))

    def call(self, ty, scope, depth):
        known = [f for f in scope.values() if isinstance(f, Function)]
        known = [f for f in known if same(f.result, ty)]
        fn = self.rng.choice(known) if known else Function((self.type(1), int), ty)
        args = [self.expr(param, scope, depth) for param in fn.params]
        return s.Call(self.expr(fn, scope, 0 if known else depth), args)

    def identity(self, ty, scope, depth):
        """One function, used at two types."""
        f, x = self.var(), self.var()
        body = s.Call(s.Call(s.Use(f), [s.Use(f)]), [self.expr(ty, scope, depth)])
        return s.Let(f, s.Fun([x], s.Use(x)), body)

    def group(self, ty, scope, depth):
        """Functions that count down, and call one another in and out of tail position."""
        names = [self.var() for _ in range(self.rng.randint(1, 3))]
        defs = []
        for name in names:
            n, carried, result = self.var(), self.var(), self.var()
            inner = scope | {n: int, carried: ty}
            args = [s.Sub(s.Use(n), s.Int(1)), self.expr(ty, inner, depth - 1)]
            again = s.Call(s.Use(self.rng.choice(names)), args)
            if self.rng.random() < 0.4:
                after = self.expr(ty, inner | {result: ty}, depth - 1)
                again = s.Let(result, again, after)
            body = s.If(s.Less(s.Use(n), s.Int(1)), s.Use(carried), again)
            defs.append(s.Def(name, [n, carried], body))
        args = [s.Int(self.rng.randrange(4)), self.expr(ty, scope, depth)]
        return s.LetRec(defs, s.Call(s.Use(names[0]), args))


def same(a, b):
    """A `Function` is a tuple to `==`."""
    return repr(a) == repr(b)
