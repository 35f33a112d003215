"""From `anf` to `closed`: closure conversion, with one environment for each group."""

import stubgen_runtime as rt

from .ir import anf, closed
from .ir.closed import Closure, Code, Def, Expr, Item, Let, Tuple, Var


class Close(rt.Translator, source=anf, target=closed):
    def __init__(self) -> None:
        self.hoisted: list[Def] = []

    @rt.enter(anf.LetRec)
    async def group(self, group: anf.LetRec) -> rt.Splice:
        # Inner functions are hoisted first, so no code is searched twice for variables.
        env, defs = Var("env"), dict[Var, Def]()
        for old in group.defs:
            var, params, body = await self.descend([old.var, old.params, old.body])
            defs[var] = Def(Code(old.var.name), [env, *params], body)

        free = variables(list(defs.values()))
        captured = [var for var in free if var not in defs]
        closures = {var: Closure(d.var, env) for var, d in defs.items()}
        loads: dict[Var, Expr] = {var: Item(env, i) for i, var in enumerate(captured)}
        loads |= closures
        for d in defs.values():
            steps = [*(Let(var, loads[var]) for var in variables(d)), *d.body.steps]
            self.hoisted.append(d.replace(body=d.body.replace(steps=steps)))
        return rt.Splice(
            [Let(env, Tuple(captured)), *map(Let, defs, closures.values())]
        )


def variables(root: object) -> list[Var]:
    return [var for var in rt.free_vars(root) if isinstance(var, Var)]


def close(program: anf.Block) -> closed.Program:
    converter = Close()
    main = Def(Code("main"), [], converter.visit(program, expect=closed.Block))
    # A captured variable is now defined in several functions. Give each its own.
    return rt.refresh_vars(closed.Program([*converter.hoisted, main]))
