"""New types, as the C++ of apache-tvm-tirx sees them."""

import gc
import json

import pytest
import stubgen_runtime as rt
import tvm_ffi
import tvm_ffi.cpp
from stubgen_ir import ir
from tvm_ffi_target import native_checks as c


@pytest.fixture
def x(tirx):
    return tirx.ir.Var("x", "int32")


def test_pair_type(tirx, my_ext):
    c.check_pair_type(tirx, my_ext.PairType, "loc")


def test_the_inherited_location(my_ext):
    pair = my_ext.PairType.new("int8", "int8", loc=ir.SourceLoc.new("a.py", 3, 0, 3, 9))
    assert c.read(pair, "loc") == pair.loc.__chandle__()
    assert pair.replace(first="bool").loc.start_line == 3


def test_pair_type_prints(tirx, my_ext):
    pair = my_ext.PairType.new("int32", "float32")
    assert repr(pair) == pair.script() == "my_ext.Pair(T.int32, T.float32)"
    var = tirx.ir.Var("p", pair)
    function = tirx.tirx.Function([var], tirx.ir.SeqStmt([tirx.ir.Evaluate(var)]))
    assert "def main(p: my_ext.Pair(T.int32, T.float32)):" in function.script()


def test_cpp_copies_it_as_the_type_of_a_variable(tirx, my_ext):
    pair = my_ext.PairType.new("int32", "float32", "kept")
    statement = tirx.ir.Evaluate(tirx.ir.Var("p", pair))
    copy = c.deep_copy(statement)
    assert (type(copy.value.ty), copy.value.ty.note) == (my_ext.PairType, "kept")
    assert not copy.value.ty.same_as(pair)
    assert tvm_ffi.structural_equal(copy, statement, map_free_vars=True)


def test_a_new_expression(tirx, loops, x):
    clamp = loops.Clamp.new(x, 0)
    assert c.keys(clamp) == ["ffi.Object", "ir.Expr", "loops.Clamp"]
    assert c.kind(clamp) == c.TREE
    assert c.layout(clamp) == {
        "loc": (24, True),
        "ty": (32, False),
        "value": (40, False),
        "low": (48, False),
        "high": (56, False),
    }
    assert repr(clamp + 1) == (clamp + 1).script() == "loops.Clamp(x, 0) + 1"
    assert clamp.replace(low=clamp, high=9, ty="int8").script() == (
        "loops.Clamp(x, loops.Clamp(x, 0), 9, T.int8)"
    )
    assert tirx.ir.Evaluate(clamp).value.same_as(clamp)


def test_a_new_statement(tirx, loops, x):
    guard = loops.Guard.new(x < 4, [tirx.ir.Evaluate(x), loops.Fence.new()])
    assert c.keys(guard) == ["ffi.Object", "ir.Stmt", "loops.Guard"]
    assert c.kind(guard) == c.TREE
    expected = {"loc": (24, True), "condition": (32, False), "body": (40, False)}
    assert c.layout(guard) == expected
    assert repr(loops.Step.new(x, x)) == (
        "loops.Step(loc=UnknownLoc(), var=x, by=x, pair=None)"
    )
    fence = loops.Fence.new("Local", "Unrolled", {"a": loops.Option.new("Strict")})
    race = loops.Race.new([guard, fence], loops.Guard.new(True, []))
    function = tirx.tirx.Function([x], tirx.ir.SeqStmt([race]))
    assert function.script().partition("):\n")[2].splitlines() == [
        "    with loops.Race():",
        "        # left",
        "        with loops.Guard(x < 4):",
        "            T.evaluate(x)",
        "            loops.Fence()",
        (
            '        loops.Fence(T.MemoryScope("local"), ir.ForKind.Unrolled, '
            '{"a": loops.Option(loops.Order.Strict)})'
        ),
        "        # right",
        "        with loops.Guard(T.bool(True)):",
        "            pass",
    ]


@pytest.mark.parametrize("name", ["Clamp", "Guard"])
def test_the_cpp_engines_enter_expressions_and_statements(tirx, loops, x, name):
    def build(number, **keywords):
        last = number if name == "Clamp" else tirx.ir.Evaluate(x + number)
        return getattr(loops, name).new(x, last, **keywords)

    node, placed = build(1), build(1, loc=ir.SourceLoc.new("a.py", 1, 0, 1, 1))
    first = node.__match_args__[0]
    assert c.read(placed, "loc") == placed.loc.__chandle__()
    assert c.read(node, first) == x.__chandle__()
    assert tvm_ffi.structural_equal(node, placed)
    assert tvm_ffi.structural_hash(node) == tvm_ffi.structural_hash(placed)
    assert not tvm_ffi.structural_equal(node, build(2))
    assert tvm_ffi.structural_hash(node) != tvm_ffi.structural_hash(build(2))

    copy = c.deep_copy(node)
    assert type(copy) is type(node) and not getattr(copy, first).same_as(x)
    assert tvm_ffi.structural_equal(copy, node, map_free_vars=True)

    def bump(n):
        return tirx.ir.IntImm("int32", 2) if n.value == 1 else n

    assert c.walked(node, tirx.ir.IntImm)[0].value == 1
    for root in (placed, build(1)._move()):  # C++ may change the second in place.
        mapped = tvm_ffi.structural_map(root, (tirx.ir.IntImm, bump))
        assert tvm_ffi.structural_equal(mapped, build(2))
    assert placed.replace(**{first: 7}).loc.same_as(placed.loc)
    assert type(c.through_any(node)) is type(node)


def test_a_definition_binds_for_cpp(tirx, loops, x):
    y = tirx.ir.Var("y", "int32")
    assert tvm_ffi.structural_equal(loops.Step.new(x, x), loops.Step.new(y, y))
    assert not tvm_ffi.structural_equal(loops.Step.new(x, x), loops.Step.new(y, x))


def test_cpp_cannot_break_a_view(tirx, loops, x):
    clamp = loops.Clamp.new(x, 0)
    with pytest.raises(TypeError, match=r"loops\.Clamp\.low: expected ir\.PrimExpr"):
        tvm_ffi.structural_map(clamp, (tirx.ir.IntImm, lambda _: tirx.ir.Var("u")))


def test_fields_hold_the_hosts_enums_and_take_its_strings(tirx, loops, my_ext):
    local = tirx.runtime.MemoryScope("local")
    for given in (local, "local", "Local", ir.MemoryScope.Local):
        assert loops.Fence.new(given).scope.same_as(local)
    assert loops.Fence.new(kind=tirx.ir.ForKind.UNROLLED).kind is ir.ForKind.Unrolled
    name = tirx.ir.Var("a name too long to be held inline", "int8").name
    pair = my_ext.PairType.new(tirx.ir.PrimType("int8").dtype, "int8", name)
    assert (pair.first, pair.note) == ("int8", name)


def test_a_python_variable_is_not_converted_on_the_quiet(loops):
    python_x = ir.Var.new("x", "int32")
    with pytest.raises(
        TypeError, match=r"loops\.Clamp\.value: .* with to_native first"
    ):
        loops.Clamp.new(python_x + 1, python_x)


def test_an_int_field_has_64_bits(generated):
    Dot = generated("shapes", "alone").Dot
    assert Dot.new(-(2**63)).size == -(2**63)
    with pytest.raises(TypeError, match=r"shapes\.Dot\.size: .* does not fit 64 bits"):
        Dot.new(2**63)


def test_both_targets_store_the_same_json(generated):
    def build(m):
        row = m.Row.new([1, 2], "label")
        levels = ["High", "Minus"]
        return m.Everything.new(table={"k": [row]}, levels=levels, dtypes=["int8"])

    python, native = (generated("shapes", host) for host in ("python", "alone"))
    text = rt.to_json(build(python))
    loaded = tvm_ffi.serialization.from_json_graph_str(text)
    assert tvm_ffi.structural_equal(loaded, build(native))
    written = tvm_ffi.serialization.to_json_graph_str(loaded)
    assert json.loads(rt.to_json(rt.from_json(written, python))) == json.loads(text)


def test_no_reference_leaks(tirx, my_ext, loops, x):
    held = tirx.ir.TupleType([])
    statement = tirx.ir.Evaluate(x)
    before = c.references(held), c.references(statement)
    for _ in range(20):
        pair = my_ext.PairType.new(held, held).replace(note="again").shallow_copy()
        tvm_ffi.structural_map(pair, (tirx.ir.TupleType, c.deep_copy))
        race = loops.Race.new([statement], statement)
        race.script()
    assert c.references(held) > before[0]
    del pair, race
    gc.collect()
    assert (c.references(held), c.references(statement)) == before


READER = """
tvm::ffi::Array<tvm::ffi::Any> Read(tvm::ffi::ObjectRef node) {
  if (auto* pair = node.as<my_ext::PairTypeObj>()) {
    return {pair->loc, pair->first, pair->second, pair->note};
  }
  if (auto* clamp = node.as<loops::ClampObj>()) {
    return {clamp->loc, clamp->ty, clamp->value, clamp->low, clamp->high};
  }
  auto* guard = node.as<loops::GuardObj>();
  return {guard->loc, guard->condition, guard->body};
}
"""


@pytest.mark.slow
def test_compiled_cpp_reads_the_fields(tirx, my_ext, loops, x, tmp_path):
    header = tvm_ffi.dataclasses.gen_abi_cpp(["my_ext.*", "loops.*"])
    library = tvm_ffi.cpp.load_inline(
        "reader",
        cpp_sources=header + READER,
        functions="Read",
        extra_cflags=["-std=c++20", "-O0"],
        build_directory=str(tmp_path),
    )
    pair = my_ext.PairType.new("int32", "float32", "a note")
    loc, first, second, note = library.Read(pair)
    assert loc.same_as(pair.loc)
    assert (first, second, note) == ("int32", "float32", "a note")
    for node in (loops.Clamp.new(x, 0), loops.Guard.new(x, [])):
        fields = [getattr(node, field.name) for field in rt.type_info(node).fields]
        read = library.Read(node)
        assert [a.same_as(b) for a, b in zip(read, fields)] == [True] * len(fields)
