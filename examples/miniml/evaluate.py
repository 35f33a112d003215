"""The meaning of the first language and of the last.

A value is an int, a bool, a tuple, or a Python function that gives an `rt.Call`.
Inference has checked how each is used, so here they are `Any`.
"""

import operator
from collections import ChainMap
from collections.abc import Callable
from functools import partial
from typing import Any

import stubgen_runtime as rt

from .errors import ProgramError
from .ir import ssa
from .ir import surface as s

OPERATORS: dict[s.Op, Callable[[int, int], int]] = {
    s.Op.Add: operator.add,
    s.Op.Sub: operator.sub,
    s.Op.Mul: operator.mul,
    s.Op.Less: operator.lt,
    s.Op.Equal: operator.eq,
}
Env = ChainMap[s.Var, Any]
"""A map for each call. Each variable has one definition, so a let just adds to it."""


def interpret(program: s.AnyExpr) -> Any:
    return evaluate(rt.refresh_vars(program, unshare=True), ChainMap()).run()


@rt.recursive
async def evaluate(e: s.AnyExpr, env: Env) -> Any:
    match e:
        case s.Int(constant) | s.Bool(constant):
            return constant
        case s.Use(var):
            return env[var]
        case s.BinOp(op, a, b):
            return OPERATORS[op](await evaluate(a, env), await evaluate(b, env))
        case s.And(a, b):
            return await evaluate(a, env) and await evaluate(b, env)
        case s.Or(a, b):
            return await evaluate(a, env) or await evaluate(b, env)
        case s.Tuple(items):
            return tuple([await evaluate(item, env) for item in items])
        case s.If(test, then, otherwise):
            return await evaluate(then if await evaluate(test, env) else otherwise, env)
        case s.Fun():
            return partial(apply, e, env)
        case s.Call(fn, args):
            function = await evaluate(fn, env)
            return await function(*[await evaluate(arg, env) for arg in args])
        case s.LetRec(defs, body):
            env.update({d.var: partial(apply, d, env) for d in defs})
            return await evaluate(body, env)
        case s.Let() | s.Match():
            value = await evaluate(e.value, env)
            for arm in e.arms if isinstance(e, s.Match) else [e]:
                if await bind(arm.pattern, value, env):
                    return await evaluate(arm.body, env)
            raise ProgramError(e.line)


def apply(f: s.Fun | s.Def, env: Env, *args: Any) -> rt.Call[Any]:
    return evaluate(f.body, env.new_child(dict(zip(f.params, args))))


@rt.recursive
async def bind(pattern: s.Pattern, value: Any, env: Env) -> bool:
    if isinstance(pattern, s.Var):
        env[pattern] = value
    elif isinstance(pattern, s.Unpack):
        fits = [await bind(item, part, env) for item, part in zip(pattern.items, value)]
        return all(fits)
    return not isinstance(pattern, s.Int | s.Bool) or pattern.value == value


def execute(program: ssa.Program) -> Any:
    entries = {d.var: d.blocks[0] for d in program.defs}
    blocks = {block.label: block for d in program.defs for block in d.blocks}

    @rt.recursive
    async def call(block: ssa.Block, *args: Any) -> Any:
        values: dict[ssa.Var, Any] = {}

        def read(atom: ssa.Atom) -> Any:
            return values[atom] if isinstance(atom, ssa.Var) else atom.value

        async def compute(e: ssa.AnyExpr) -> Any:
            match e:
                case ssa.Var() | ssa.Int() | ssa.Bool():
                    return read(e)
                case ssa.BinOp(op, a, b):
                    return OPERATORS[op](read(a), read(b))
                case ssa.Tuple(items):
                    return tuple(map(read, items))
                case ssa.Item(value, index):
                    return read(value)[index]
                case ssa.Closure(code, env):
                    return partial(call, entries[code], read(env))
                case ssa.Call(fn, operands):
                    return await read(fn)(*map(read, operands))
                case ssa.Fail():
                    raise ProgramError(e.line)

        while True:
            values.update(zip(block.params, args))
            for step in block.steps:
                values[step.var] = await compute(step.value)
            match block.exit:
                case ssa.Return(result):
                    return read(result)
                case ssa.Jump(target, operands):
                    block, args = blocks[target], tuple(map(read, operands))
                case ssa.Branch(test, then, otherwise):
                    block, args = blocks[then if read(test) else otherwise], ()

    return call(entries[program.defs[-1].var]).run()
