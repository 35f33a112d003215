"""A program written against the first release. It uses every public name."""

import copy
import pickle
from fractions import Fraction
from pathlib import Path

import my_ext
import stubgen_runtime as rt
import toy
from stubgen_ir import ir, prim, relax, tirx
from toy import core, flow


def toy_program():
    x, y = core.Var.new("x"), core.Var.new("y")
    attrs = {"all": [None, 2**70, -0.0, float("inf"), 1j, ..., "é", rt.DType("int8")]}
    call = core.Call.new(core.Op.new("f"), [y, y], attrs=attrs, pair=[True, b"\xff"])
    steps = [flow.Group.new([flow.Bind.new(y, x + 1)])]
    return flow.Fun.new([x], steps, core.Neg.new(call) + call)


def bundled_program():
    n, i = ir.PrimVar.new("n", "int64"), ir.PrimVar.new("i", "int64")
    a = ir.Var.new("a", tirx.TensorType.new([n], "float32"))
    p = ir.Var.new("p", my_ext.PairType.new(ir.PrimType.int(32), "float32", "a note"))
    value = ir.Call.new(
        ir.Op.new("prim.exp"), [ir.TensorLoad.new(a, [i])], ty="float32"
    )
    store = ir.TensorStore.new(a, [i], prim.Max.new(value * 2, 0.5))
    loop = ir.For.new(i, 0, n, store, kind="Parallel")
    t = ir.Var.new("t", relax.TensorType.new([2, 4], "float32"))
    functions = {
        ir.GlobalVar.new("kernel"): tirx.Function.new([a, p], loop),
        ir.GlobalVar.new("main"): relax.Function.new([t], t),
    }
    return ir.IRModule.new(functions)


PROGRAMS = {"toy": (toy_program, toy), "bundled": (bundled_program, my_ext)}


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


def refused(call, *arguments):
    try:
        call(*arguments)
    except TypeError:
        return True
    return False


def classes_work():
    x = core.Var("x")
    total = x + 1
    assert (total.dtype, total.replace(b=2).b.value) == ("int32", 2)
    assert total.shallow_copy().a is x and core.Neg.new(core.Neg.new(x)) is x
    assert core.Add.from_fields(x.ty, x, core.Expr.zero()).b.value == 0
    assert refused(core.Add.new, x, core.Const.new(1, ty="int8")) and refused(core.Expr)
    assert isinstance(core.Whole.into("7"), core.Whole) and isinstance(x, core.AnyExpr)
    assert rt.into("int8", core.Atom) == "int8" and rt.downcast(x, rt.Node) is x
    assert rt.try_cast(core.Const.new(0.5), core.Whole) is None
    call = core.Call.new(core.Op.new("f"), else_="Up", ratio=Fraction(1, 2))
    assert call.else_ is core.Rounding.Up and isinstance(call.attrs, rt.FrozenMap)
    info = rt.type_info(x)
    assert isinstance(info, rt.TypeInfo) and isinstance(info.fields[1], rt.FieldInfo)
    assert (info.key, info.kind, info.fields[1].stored_name) == (
        "core.Var",
        "var",
        "hint",
    )


class Constants(rt.Visitor):
    count = 0

    @rt.enter(core.Call)
    def call(self, node) -> rt.Skip:
        return rt.SKIP

    @rt.leave(core.Const)
    def constant(self, node):
        self.count += 1


class Double(rt.Mutator):
    @rt.leave(core.Whole)
    def constant(self, node):
        return node.replace(value=2 * node.value)


def engines_work():
    fun = toy_program()
    for same in (copy.deepcopy(fun), rt.refresh_vars(fun)):
        assert rt.structural_equal(fun, same, map_free_vars=False)
        assert rt.structural_hash(fun) == rt.structural_hash(same)
        assert rt.StructuralKey(fun) == rt.StructuralKey(same)
    doubled = Double().visit(fun)
    mismatch = rt.first_mismatch(fun, doubled)
    assert isinstance(mismatch, rt.Mismatch)
    assert mismatch.path == "steps[0].items[0].value.b.value"
    mapped = rt.structural_map(
        fun, (core.Const, lambda _: core.Const.new(2)), order="post"
    )
    rt.assert_structural_equal(mapped, doubled)
    counter = Constants()
    counter.visit(fun)
    assert counter.count == len(list(rt.structural_walk(fun, core.Const))) == 1

    rt.check_scopes(fun, allow_free=())
    (y,) = rt.free_vars(fun.result)
    assert rt.substitute(fun.result, {y: 5}).b.args[0].value == 5
    name = rt.Dispatcher("name")
    name.register(core.Expr)(lambda node: "an expression")
    assert name(fun) == "an expression" and not name.can_dispatch(fun, exact=True)
    assert rt.to_dot(fun).startswith("digraph") and "Fun" in rt.to_json(fun)


if __name__ == "__main__":
    stored_data_loads_whole()
    classes_work()
    engines_work()
