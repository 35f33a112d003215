"""From `surface` to `core`: patterns become tests and lets, and types are dropped."""

import stubgen_runtime as rt

from .ir import core, surface


class Desugar(rt.Translator, source=surface, target=core):
    async def expr(self, e: surface.Expr) -> core.Expr:
        return await self.descend(e, expect=core.Expr)

    @rt.enter(surface.Use)
    async def use(self, e: surface.Use) -> core.Var:
        return await self.descend(e.var, expect=core.Var)

    @rt.enter(surface.And)
    async def both(self, e: surface.And) -> core.Expr:
        return core.If(await self.expr(e.a), await self.expr(e.b), core.Bool(False))

    @rt.enter(surface.Or)
    async def either(self, e: surface.Or) -> core.Expr:
        return core.If(await self.expr(e.a), core.Bool(True), await self.expr(e.b))

    @rt.enter(surface.Let)
    async def let(self, e: surface.Let) -> core.Expr:
        return await self.arm(e, await self.expr(e.value), core.Fail())

    @rt.enter(surface.Match)
    async def match(self, e: surface.Match) -> core.Expr:
        subject = core.Var("subject")
        rest: core.Expr = core.Fail()
        for arm in reversed(e.arms):
            rest = await self.arm(arm, subject, rest)
        return core.Let(subject, await self.expr(e.value), rest)

    async def arm(
        self, arm: surface.Arm | surface.Let, value: core.Expr, otherwise: core.Expr
    ) -> core.Expr:
        """Name every part of `value`, which types make safe, then test the literals."""
        parts = [(arm.pattern, value)]
        lets: list[tuple[core.Var, core.Expr]] = []
        test: core.Expr | None = None
        for pattern, part in parts:
            var = core.Var("part")
            if isinstance(pattern, surface.Var):
                var = await self.descend(pattern, expect=core.Var)
            elif isinstance(pattern, surface.Unpack):
                parts += [(p, core.Item(var, i)) for i, p in enumerate(pattern.items)]
            elif isinstance(pattern, surface.Int | surface.Bool):
                fits = core.Equal(var, await self.expr(pattern))
                test = core.If(test, fits, core.Bool(False)) if test else fits
            lets.append((var, part))
        body = await self.expr(arm.body)
        body = core.If(test, body, otherwise) if test else body
        for var, part in reversed(lets):
            body = core.Let(var, part, body)
        return body


def desugar(program: surface.Expr) -> core.Expr:
    return Desugar().visit(program, expect=core.Expr)
