"""From `core` to `anf`: every intermediate value gets a name."""

import stubgen_runtime as rt

from .ir import anf, core


class Normalise(rt.Translator, source=core, target=anf):
    """Each expression becomes an atom, and adds what computes it to `steps`."""

    every_occurrence = True

    def __init__(self) -> None:
        self.steps: list[anf.Let | anf.LetRec] = []
        self.atoms: dict[core.Var, anf.Atom] = {}

    @rt.recursive
    async def block(self, e: core.Expr) -> anf.Block:
        outer, self.steps = self.steps, []
        result = await self.descend(e, expect=anf.Atom)
        steps, self.steps = self.steps, outer
        if steps and isinstance(last := steps[-1], anf.Let) and last.var is result:
            return anf.Block(steps[:-1], last.value)
        return anf.Block(steps, result)

    @rt.leave(anf.BinOp | anf.Tuple | anf.Item | anf.Call | anf.Fail, cursor=True)
    def name(self, value: anf.Expr, cursor: rt.Cursor) -> anf.Var:
        var = fresh(cursor)
        self.steps.append(anf.Let(var, value))
        return var

    @rt.enter(core.If, cursor=True)
    async def branch(self, e: core.If, cursor: rt.Cursor) -> anf.Var:
        test = await self.descend(e.test, expect=anf.Atom)
        value = anf.If(test, await self.block(e.then), await self.block(e.otherwise))
        return self.name(value, cursor)

    @rt.enter(core.Fun, cursor=True)
    async def function(self, e: core.Fun, cursor: rt.Cursor) -> anf.Var:
        d = anf.Def(
            fresh(cursor), await self.descend(e.params), await self.block(e.body)
        )
        self.steps.append(anf.LetRec([d]))
        return d.var

    @rt.enter(core.Def)
    async def definition(self, d: core.Def) -> anf.Def:
        var, params = await self.descend([d.var, d.params])
        return anf.Def(var, params, await self.block(d.body))

    @rt.enter(core.LetRec)
    async def group(self, e: core.LetRec) -> anf.Atom:
        self.steps.append(anf.LetRec(await self.descend(e.defs)))
        return await self.descend(e.body, expect=anf.Atom)

    @rt.enter(core.Let)
    async def let(self, e: core.Let) -> anf.Atom:
        self.atoms[e.var] = await self.descend(e.value, expect=anf.Atom)
        return await self.descend(e.body, expect=anf.Atom)

    @rt.enter(core.Var)
    def use(self, var: core.Var) -> anf.Atom | None:
        return self.atoms.get(var)


def fresh(cursor: rt.Cursor) -> anf.Var:
    """A variable for a value, with the programmer's name for it if there is one."""
    if isinstance(let := cursor.parent, core.Let) and let.value is cursor.original:
        return anf.Var(let.var.name)
    return anf.Var("t")


def normalise(program: core.Expr) -> anf.Block:
    return Normalise().block(program).run()
