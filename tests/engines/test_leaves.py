"""Externs, numbers and other containers, in equality, hashing and the scope functions."""

import copy
from array import array
from collections import OrderedDict, UserList, deque, namedtuple
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import stubgen_runtime as rt
from work import is_linear

Tile = namedtuple("Tile", "start size")
NAN = float("nan")


@pytest.fixture(scope="module")
def m(build):
    return build("""
        externs: {Obj: object, Ratio: fractions.Fraction}
        types:
          Expr: {abstract: true}
          Var: {base: Expr, kind: var, fields: {name: {type: str, structural: ignore}}}
          Neg: {base: Expr, fields: {a: Expr}}
          Data: {base: Expr, fields: {value: Any}}
          Box: {base: Expr, fields: {held: Obj}}
          Boxes: {base: Expr, fields: {held: "dict[str, list[Obj]]", also: Expr}}
          Symbol: {kind: singleton, fields: {held: Obj}}
          Symbols: {kind: singleton, fields: {held: Any}}
        """)


def same(a, b, **options):
    equal = rt.structural_equal(a, b, **options)
    assert equal == rt.structural_equal(b, a, **options)
    assert equal == (rt.first_mismatch(a, b, **options) is None)
    assert not equal or len({rt.structural_hash(v, **options) for v in (a, b)}) == 1
    return equal


@pytest.mark.parametrize("depth", [0, 3, 150])
@pytest.mark.parametrize("wrap", [lambda e: e, lambda e: (e, 1), lambda e: Tile(e, 1)])
def test_an_extern_is_a_leaf_at_every_depth(m, depth, wrap):
    x, y = m.Var("x"), m.Var("y")

    def programs(held):
        for e in (m.Box(wrap(held)), m.Boxes({"k": [wrap(held)]}, m.Data(0))):
            for _ in range(depth):
                e = m.Neg(e)
            yield e

    held = m.Neg(x)
    for a, b, c in zip(programs(held), programs(held), programs(m.Neg(x))):
        assert same(a, b) and not same(a, c)
        assert rt.free_vars(a) == [] and rt.substitute(a, {x: y}) is a


def test_a_node_is_rebuilt_with_its_externs_as_they_were(m):
    x, y = m.Var("x"), m.Var("y")
    held = x, 1
    new = rt.substitute(m.Boxes({"k": [held]}, x), {x: y})
    assert new.also is y and new.held["k"][0] is held


@pytest.mark.parametrize(
    "make",
    [
        lambda e: Tile(e, 1),
        lambda e: Tile([{"k": e}], 1),
        lambda e: deque([e], maxlen=3),
        lambda e: UserList([e]),
        lambda e: frozenset([e]),
        lambda e: slice(0, e),
    ],
)
def test_a_container_that_holds_nodes_is_entered(m, make):
    x, y = m.Var("x"), m.Var("y")
    for place in (lambda value: value, m.Data):
        assert rt.free_vars(place(make(x))) == [x]
        assert not same(place(make(x)), place(make(y)))
        assert same(place(make(x)), place(make(y)), map_free_vars=True)
    assert rt.substitute(m.Data(make(x)), {x: y}).value == make(y)
    assert type(rt.substitute(make(x), {x: y})) is type(make(y))


def test_a_root_may_be_an_iterator_or_a_view(m):
    x, y = m.Var("x"), m.Var("y")
    assert (
        rt.free_vars(v for v in (x, y)) == rt.free_vars({1: x, 2: y}.values()) == [x, y]
    )
    assert rt.substitute(iter([x]), {x: y}) == [y]


def test_a_node_that_is_an_iterator_is_still_a_node(build):
    m = build(
        """
        hooks: HOOKS
        types:
          Var: {kind: var, methods: {__iter__: same, __next__: stop}}
        """,
        hooks="def same(v): return v\ndef stop(v): raise StopIteration",
    )
    x, y = m.Var(), m.Var()
    assert rt.free_vars(x) == [x]
    assert rt.substitute(x, {x: y}) is rt.structural_map(x, (m.Var, lambda _: y)) is y
    assert rt.refresh_vars(x) is rt.rewrite(x) is rt.Mutator().visit(x) is x


def test_a_container_that_cannot_be_entered_is_refused(m):
    class Row(tuple):
        def __new__(cls, first):
            return super().__new__(cls, [first])

    x = m.Var("x")
    with pytest.raises(TypeError, match=r"cannot rebuild a Row .*\(at value\)"):
        rt.substitute(m.Data(Row(x)), {x: m.Var("y")})
    with pytest.raises(TypeError, match="cannot enter a ndarray that holds nodes"):
        rt.free_vars(m.Data(np.array([x], dtype=object)))
    cycle = deque([x])
    cycle.append(cycle)
    with pytest.raises(ValueError, match="deque that holds itself"):
        rt.free_vars(cycle)
    assert same(m.Data(Tile(OrderedDict(a=1), 2)), m.Data(Tile(OrderedDict(a=1), 2)))


def test_nested_named_tuples_take_linear_time(m):
    def prepare(size):
        root = m.Var("x")
        for _ in range(size):
            root = Tile(root, m.Var("y"))
        return lambda: rt.free_vars(root)

    assert is_linear(prepare, 40)


def test_a_cycle_through_a_named_tuple_is_refused(m):
    tile = Tile(m.Var("x"), deque())
    tile.size.append(tile)
    with pytest.raises(ValueError, match="deque that holds itself"):
        rt.free_vars(tile)


NUMBERS = {
    "complex": lambda v: complex(-1, v),
    "real part": lambda v: complex(v, 1),
    "Decimal": Decimal,
    "float32": np.float32,
    "complex64": lambda v: np.complex64(complex(1, v)),
    "array": lambda v: np.array([[1, v]]),
    "complex array": lambda v: np.array([complex(1, v)]),
    "named tuple": lambda v: Tile(1, v),
    "array.array": lambda v: array("d", [1, v]),
    "deque": lambda v: deque([v]),
    "dict of arrays": lambda v: Tile(1, {"weights": np.array([1, v])}),
    "ordered dict": lambda v: Tile(1, OrderedDict(a=v)),
}


@pytest.mark.parametrize("kind", NUMBERS)
def test_signed_zeros_differ_and_nan_equals_nan(m, kind):
    def value(number):
        return m.Data(NUMBERS[kind](float(number)))

    assert same(value("0"), value("0")) and not same(value("0"), value("-0"))
    assert same(value("nan"), value("nan")) and not same(value("nan"), value("1"))


def test_numbers_as_keys_follow_the_same_rule():
    assert same({complex(NAN, 1): 0}, {complex(float("nan"), 1): 0})
    assert not same({complex(1, 0.0): 0}, {complex(1, -0.0): 0})
    assert same(Decimal("sNaN"), Decimal("sNaN"))


class Name:
    def __init__(self, number):
        self.number = number

    def __eq__(self, other):
        return self.number == other.number

    def __hash__(self):
        return hash(self.number)


@pytest.mark.parametrize(
    "make",
    [
        lambda m, i: m.Symbol(Name(i)),
        lambda m, i: m.Symbol((Name(i), NAN)),
        lambda m, i: m.Symbol(np.array([i, NAN])),
        lambda m, i: m.Symbol({"name": Name(i), "value": NAN}),
        lambda m, i: m.Symbol({Name(i)}),
        lambda m, i: m.Symbols([m.Box(Name(i))]),
    ],
)
def test_singletons_over_externs_are_interned_in_linear_time(m, make):
    def prepare(size):
        m.Symbol._interned_.clear()
        m.Symbols._interned_.clear()
        return lambda: kept.extend(make(m, i) for i in range(size))

    kept = []
    assert is_linear(prepare, 40)
    assert make(m, 7) is make(m, 7) is copy.deepcopy(make(m, 7)) is not make(m, 8)
    assert m.Symbol(Fraction(1)) is not m.Symbol(1)


def test_a_dict_in_an_extern_counts_order_only_if_its_class_does(m):
    assert same(m.Box({"a": 1, "b": 2}), m.Box({"b": 2, "a": 1}))
    assert not same(m.Box(OrderedDict(a=1, b=2)), m.Box(OrderedDict(b=2, a=1)))
    assert not same(m.Box({"a": 1}), m.Box({"a": 1, "b": 2}))


def test_a_huge_int_does_not_hide_an_error(m):
    huge = 10**5000
    with pytest.raises(TypeError, match=r"got list \[<int of 16610 bits>\]"):
        m.Neg([huge])
    with pytest.raises(ZeroDivisionError, match=r"at \[<int of 16610 bits>\]"):
        rt.structural_map({huge: m.Var("x")}, (m.Var, lambda _: 1 // 0))
