"""A program written against the second release. It uses every name that it added."""

import pickle
from pathlib import Path

import stubgen_runtime as rt
import toy
from stubgen_ir import ir
from toy import source, target
from toy_mixins import Costly

TEXT = """\
program {
  def even(n: "int") [Inline, Pure] = call odd(n, 1)
  def odd(n, by) = not call even(n) == by * 2 + 0
  loop i = i + 1
} (i + 1) * (i + 1)"""


def toy_program():
    return rt.from_text(TEXT, source.Program, locate=line_of)


def line_of(span: rt.Span):
    return span.line


def bundled_program():
    i = ir.PrimVar.new("i", "int32")
    return ir.For.new(i, 0, 8, ir.Evaluate.new(i * 3 + 1))


PROGRAMS = {"toy": (toy_program, toy), "bundled": (bundled_program, ir)}


def stored_data_loads_whole():
    for name, (make, package) in PROGRAMS.items():
        stem = Path(__file__).parent / "stored" / name
        for loaded in (
            rt.from_json(stem.with_suffix(".json").read_bytes(), package),
            rt.from_script(stem.with_suffix(".script").read_bytes(), package),
            pickle.loads(stem.with_suffix(".pickle").read_bytes()),
        ):
            rt.assert_structural_equal(loaded, make())
            assert rt.to_script(loaded) == rt.to_script(make())  # Ignored fields too.


def classes_work():
    program = toy_program()
    even, odd, loop = program.items
    assert isinstance(program.items, rt.FrozenList) and program.items[2:] == [loop]
    assert even.flags == {source.Flag.Inline, source.Flag.Pure} and not odd.flags
    assert (even.params[0].ty, even.body.line, odd.body.line) == ("int", 2, 3)
    assert isinstance(odd.body.a.b, source.PlusZero) and isinstance(loop.step, Costly)
    assert source.Times.new(1, 2).op is source.Op.Mul and loop.step.unit == "cycles"
    info = rt.type_info(source.BinOp)
    assert (info.extra, info.fields[2].extra) == ({"x-cost": 2}, {"x-side": "left"})
    assert info.fields[0].location and rt.type_info(source.Ref).refers == "var"
    i = loop.step.a
    assert str(source.Plus.new(i == 1, i != 2)) == "(i == 1) + not i == 2"
    assert rt.BACKEND in ("native", "python")


def text_works():
    assert rt.to_text(toy_program(), toy, width=88) == str(toy_program()) == TEXT
    x = source.Var.new("x")
    assert rt.from_text("x + 1", source.Expr, toy, free=[x]).a.var is x
    try:
        rt.from_text("1 +\n y", source.Expr)
    except rt.TextError as error:
        assert (error.line, error.column) == (2, 2) and "'y'" in error.reason
    else:
        raise AssertionError("y is not in scope")


def scopes_work():
    program = toy_program()
    even, odd, loop = program.items
    rt.check_scopes(program)
    assert rt.free_vars(even) == [odd.var]
    counts = rt.use_counts(program, visible=())
    assert (counts[even.var], counts[loop.var]) == (1, 3)
    rt.assert_structural_equal(rt.refresh_vars(program, unshare=True), program)
    assert rt.substitute(program.result, {loop.var: 4}).a.a.value == 4
    size = source.Size.new("n")
    assert rt.substitute(source.Not.new(size), {size: 4}).a.value == 32


@rt.recursive
async def depth(node):
    return 1 + max([await depth(child) for child in rt.children(node)], default=0)


class Lower(rt.Translator, source=source, target=target):
    @rt.enter(source.Not)
    async def negation(self, node):
        a = await self.descend(node.a, expect=target.Expr)
        return target.Equal.new(a, target.Zero.new())

    @rt.enter(source.Size)
    def size(self, node):
        return target.Const.new(8)


class Prune(rt.Mutator):
    @rt.enter(source.Loop, cursor=True)
    async def loop(self, node, cursor: rt.Cursor):
        assert (cursor.path, cursor.original) == ("items[2]", node)
        assert await self.descend_children(node) is node is cursor.parent.items[2]
        return rt.Splice([])


def passes_work():
    program, steps = toy_program(), []
    call = depth(program.result)
    assert isinstance(call, rt.Call) and call.run() == 4
    simpler = rt.rewrite(
        program,
        (source.PlusZero, lambda plus: plus.a),
        limit=10,
        trace=lambda rule, before, after: steps.append(str(after)),
        expect=source.Program,
    )
    assert steps == ["by * 2"]
    lowered = Lower().visit(simpler, expect=target.Program).items[1].body
    assert (str(lowered), lowered.line) == ("(call even(n) == by * 2) == 0", 3)
    assert len(Prune().visit(program).items) == 2
    shared = rt.intern(program.result)
    assert shared.a is shared.b


if __name__ == "__main__":
    stored_data_loads_whole()
    classes_work()
    text_works()
    scopes_work()
    passes_work()
