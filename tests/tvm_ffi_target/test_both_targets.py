"""One set of behaviours, for Python classes and for tvm-ffi ones."""

import copy
import inspect
import pickle
import weakref
from fractions import Fraction

import pytest
import stubgen_runtime as rt
from stubgen_ir import ir, relax


@pytest.fixture(params=["python", "alone"])
def m(request, generated):
    return generated("shapes", request.param)


class Extension:
    """The packages that extend `stubgen_ir`, and how to give them its nodes."""

    def __init__(self, host, generated):
        self.PairType = generated("my_ext", host).PairType
        self.loops = generated("loops", host)
        self.hosted = host != "python"

    def give(self, node):
        from stubgen_runtime.tvm import to_native

        return to_native(node) if self.hosted else node


@pytest.fixture(params=["python", "tvm_tirx"])
def ext(request, generated, tirx):
    return Extension(request.param, generated)


def same(a, b):
    return a is b or (hasattr(a, "same_as") and a.same_as(b))


def refusal(call, *args, **kwargs):
    with pytest.raises(TypeError) as caught:
        call(*args, **kwargs)
    return str(caught.value)


def test_new_coerces_derives_and_checks(m):
    row = m.Row(n for n in (1, m.Dot.new(2)))
    assert row.items == (m.Dot.new(1), m.Dot.new(2))
    assert (row.count, row.label) == (2, "")
    with pytest.raises(ValueError, match="a row needs an item"):
        m.Row.new([])
    expected = "shapes.Row.items[1]: expected shapes.Shape, got shapes.Name"
    assert refusal(m.Row.new, [1, m.Name.new("x")]) == expected
    assert refusal(m.Dot.new, True) == "shapes.Dot.size: expected int, got bool True"


def test_from_fields_only_checks_types(m):
    assert m.Row.from_fields((), 7, "odd").count == 7
    assert "expected shapes.Shape, got int 1" in refusal(m.Row.from_fields, (1,), 1, "")


def test_into_and_the_casts(m):
    dot = m.Shape.into(3)
    assert (type(dot), dot.size) == (m.Dot, 3)
    assert m.Shape.into(dot) is dot
    assert rt.into(dot, m.Atom) is rt.downcast(dot, m.AnyShape) is dot
    assert rt.try_cast(dot, m.Row) is None
    assert refusal(m.Shape.into, "3") == "into: expected shapes.Shape, got str '3'"


def test_replace_keeps_the_rest_and_derives_again(m):
    row = m.Row.new([1], label="a label of some length")
    longer = row.replace(items=[*row.items, 2])
    assert (longer.count, longer.label, row.count) == (2, row.label, 1)
    assert same(longer.items[0], row.items[0])
    assert row.__replace__(label="b").label == "b"
    with pytest.raises(ValueError, match="a row needs an item"):
        row.replace(items=[])


def test_custom_new_runs_for_new_alone(m):
    row = m.Sorted.new([3, 1])
    assert [dot.size for dot in row.items] == [1, 3]
    assert [dot.size for dot in row.replace(items=[3, 1]).items] == [3, 1]


def test_copies(m):
    row = m.Row.new([1])
    for shallow in (row.shallow_copy(), copy.copy(row)):
        assert not same(shallow, row) and same(shallow.items[0], row.items[0])
    for deep in (copy.deepcopy(row), pickle.loads(pickle.dumps(row))):
        assert deep == row and not same(deep.items[0], row.items[0])


def test_equality_follows_the_schema(m):
    assert len({m.Row.new([1], "a"), m.Row.new([1], "b"), m.Row.new([2])}) == 2
    assert m.Dot.new(1) != m.Dot.new(2) and m.Dot.new(1) != 1
    name = m.Name.new("x")
    assert name != m.Name.new("x")
    assert {name: 1}[m.Let.new(name, name).body] == 1


def test_a_singleton_is_interned(m):
    symbol = m.Symbol.new("plus", "first")
    for again in (m.Symbol.new("plus"), symbol.replace(doc=""), copy.copy(symbol)):
        assert same(again, symbol)
    assert not same(m.Symbol.new("minus"), symbol)
    assert not same(m.Label.new("plus"), m.Label.new("plus"))


def test_nodes_are_immutable_and_classes_closed(m):
    dot = m.Dot.new(1)
    with pytest.raises(AttributeError, match=r"shapes\.Dot is immutable; use replace"):
        dot.size = 2
    with pytest.raises(AttributeError, match="immutable"):
        del dot.size
    assert "shapes.Shape is abstract" in refusal(m.Shape)
    assert "by hand" in refusal(type(m.Row), "Mine", (m.Row,), {})
    assert "which is final" in refusal(type(m.Dot), "Big", (m.Dot,), {}, key="x.Big")
    info = rt.type_info(dot)
    assert (info.key, info.base, info.final) == ("shapes.Dot", m.Shape, True)


def test_hooks_and_match(m):
    match m.Row.pair(1, 2).first.doubled():
        case m.Row((m.Dot(a), m.Dot(b)), label):
            assert (a, b, label) == (1, 1, "")
        case other:
            pytest.fail(f"{other} did not match")


def test_views(m):
    dots, nested = m.Dots.new([1, 2]), m.Row.new([m.Row.new([1])])
    assert type(dots) is m.Row and isinstance(dots, m.Dots)
    assert not isinstance(nested, m.Dots)
    assert not isinstance(m.Sorted.new([1]), m.Dots)
    assert m.Frame.new("12").inner == dots
    assert "shapes.Frame.inner: expected shapes.Dots" in refusal(m.Frame.new, nested)
    assert "shapes.Dots.new: expected" in refusal(m.Dots.new, [nested])


@pytest.mark.parametrize("number", [1, 1.0, 2**64, None])
def test_a_variant_keeps_its_member(m, number):
    held = m.Frame.new("1", into_=number).into_
    assert (held, type(held)) == (number, type(number))


def test_a_variant_refuses_the_rest(m):
    assert "got bool True" in refusal(m.Frame.new, "1", into_=True)
    assert "expected str | shapes.Dot" in refusal(
        m.Frame.new, "1", else_=m.Row.new([1])
    )


def test_every_field_type_reads_back_as_python(m):
    values = {
        "flag": True,
        "ratio": 2.0,
        "data": b"\0 more than a small one",
        "dtype": "void",
        "dtypes": ("float32x4", 3),
        "pair": (2, "a string of some length, \u00e9"),
        "table": rt.FrozenMap({"k": (m.Dot.new(1),)}),
        "side": m.Side.None_,
        "level": m.Level.High,
        "levels": (m.Level.Low, m.Mark.Minus),
        "boxed": 4,
        "anything": (rt.DType("int8"), "int8", rt.FrozenMap({1: m.Side.Left})),
        "fraction": Fraction(1, 3),
    }
    node = m.Everything.new(**values)
    copied = copy.deepcopy(node.replace(fraction=None))  # C++ cannot copy an extern.
    for again in (node, node.replace(), copied.replace(fraction=node.fraction)):
        held = {name: getattr(again, name) for name in values}
        assert held == values
        assert list(map(type, held.values())) == list(map(type, values.values()))
        assert list(map(type, again.anything[:2])) == [rt.DType, str]
    coerced = m.Everything.new(ratio=1, side="Right", level=5, table={"k": [2]})
    assert (coerced.ratio, coerced.side) == (1.0, m.Side.Right)
    assert (coerced.level, coerced.table["k"][0].size) == (m.Level.High, 2)


def test_pair_type(ext):
    pair = ext.PairType.new(ir.PrimType.int(32), "float32")
    assert (pair.first.dtype, pair.second.dtype, pair.note) == ("int32", "float32", "")
    noted = pair.replace(note="hello")
    assert (noted.note, noted) == ("hello", pair)
    for name in ("first", "second", "loc"):
        assert same(getattr(noted, name), getattr(pair, name))
    assert ext.PairType.from_fields(pair.loc, pair, pair, "").first == pair
    expected = "my_ext.PairType.first: expected ir.Type, got int 3"
    assert refusal(ext.PairType.new, 3, "int8") == expected
    assert "cannot convert str 'int'" in refusal(ext.PairType.new, "int", "int8")


def test_the_bundled_conversions_apply(ext):
    x = ext.give(ir.Var.new("x", "int32"))
    clamp = ext.loops.Clamp.new(x, 2**40)
    assert (clamp.low.ty.dtype, clamp.high.value) == ("int64", 255)
    fence = ext.loops.Fence.new()
    for body in (fence, [fence]):
        (only,) = ext.loops.Guard.new(True, body).body.seq
        assert same(only, fence)
    assert same((clamp + x).a, clamp)


def test_the_bundled_views_and_a_variant_of_them(ext):
    x, untyped = ext.give([ir.Var.new("x", "int32"), ir.Var.new("u")])
    Step = ext.loops.Step
    assert same(Step.new(x, x).by, x)
    assert Step.new(x, ir.IntImm.new(2)).by.value == 2
    expected = "expected ir.PrimVar, got ir.Var whose ty is ir.MissingType"
    assert expected in refusal(Step.new, untyped, x)
    assert "loops.Step.by" in refusal(Step.new, x, x + x)
    assert rt.try_cast(x, ext.loops.Amount) is x
    assert rt.try_cast(untyped, ext.loops.Amount) is None
    if not ext.hosted:
        assert "PrimVar" in refusal(Step.new, relax.DataflowVar.new("d", "int32"), x)


def test_a_view_of_a_bundled_type(ext):
    x, untyped = ext.give([ir.Var.new("x", "int32"), ir.Var.new("u")])
    pair = ext.loops.Pair.new([x, 1])
    assert same(pair.fields[0], x) and isinstance(pair, ext.loops.Pair)
    assert same(ext.loops.Step.new(x, x, pair).pair, pair)
    assert "loops.Pair.new: expected" in refusal(ext.loops.Pair.new, [untyped])


def test_classes_and_hooks_show_their_own_docs_and_signatures(m):
    assert inspect.getdoc(m.Row.pair) == "A row of two." and m.Row.new.__doc__
    assert list(inspect.signature(m.Row.pair).parameters) == ["a", "b"]
    assert list(inspect.signature(m.Row).parameters) == ["items", "label"]


def test_indexing_does_not_make_a_node_iterable(m):
    row = m.Row.new([1])
    assert row[7].size == 7 and weakref.ref(row)() is row
    with pytest.raises(TypeError, match="not iterable"):
        list(row)
