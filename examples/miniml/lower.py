"""From `closed` to `ssa`: an `if` becomes a join, and a tail call of itself a loop."""

from collections.abc import Sequence

import stubgen_runtime as rt

from .ir import closed, ssa


class Lower(rt.Translator, source=closed, target=ssa):
    @rt.enter(closed.Def)
    async def function(self, d: closed.Def) -> ssa.Def:
        self.code = await self.descend(d.var, expect=ssa.Code)
        self.entry, self.blocks = ssa.Label("entry"), list[ssa.Block]()
        self.itself: dict[ssa.Atom, ssa.Var] = {}
        """The variable that holds this very function, and its environment."""
        self.begin(self.entry, await self.descend(d.params))
        await self.finish(d.body, None)
        return ssa.Def(self.code, self.blocks)

    def begin(self, label: ssa.Label, params: Sequence[ssa.Var] = ()) -> None:
        self.label, self.params, self.steps = label, params, list[ssa.Let]()

    def end(self, exit: ssa.Exit) -> None:
        self.blocks.append(ssa.Block(self.label, self.params, self.steps, exit))

    @rt.enter(closed.Let)
    async def let(self, let: closed.Let) -> rt.Skip:
        if isinstance(let.value, closed.If):
            await self.finish(let.value, join := ssa.Label("join"))
            self.begin(join, [await self.descend(let.var, expect=ssa.Var)])
        else:
            self.steps.append(step := await self.descend_children(let, expect=ssa.Let))
            if isinstance(step.value, ssa.Closure) and step.value.code is self.code:
                self.itself[step.var] = step.value.env
        return rt.SKIP

    @rt.recursive
    async def finish(
        self, e: closed.Block | closed.Expr, join: ssa.Label | None
    ) -> None:
        """Compute `e`, and pass its value to `join`, or else return it."""
        if isinstance(e, closed.Block):
            await self.descend(e.steps)
            return await self.finish(e.result, join)
        if isinstance(e, closed.If):
            yes, no = ssa.Label("yes"), ssa.Label("no")
            self.end(ssa.Branch(await self.descend(e.test, expect=ssa.Atom), yes, no))
            for label, block in (yes, e.then), (no, e.otherwise):
                self.begin(label)
                await self.finish(block, join)
            return None
        value = await self.descend(e, expect=ssa.Expr)
        if isinstance(value, ssa.Call) and value.fn in self.itself and not join:
            return self.end(ssa.Jump(self.entry, [self.itself[value.fn], *value.args]))
        if not isinstance(value, ssa.Atom):
            self.steps.append(ssa.Let(var := ssa.Var("t"), value))
            value = var
        self.end(ssa.Jump(join, [value]) if join else ssa.Return(value))


def lower(program: closed.Program) -> ssa.Program:
    return Lower().visit(program, expect=ssa.Program)
