"""What walks and rewrites make of externs, dtypes and Python's other containers."""

from collections import deque, namedtuple
from pathlib import Path

import pytest
import stubgen_runtime as rt

SCHEMA = """
externs: {Obj: object, Path: pathlib.Path}
types:
  Leaf: {fields: {value: int}}
  Box: {fields: {held: Obj}}
  Boxes: {fields: {items: "list[tuple[Obj, Leaf]]", by_name: "dict[str, Obj]"}}
  Either: {fields: {value: Path | Leaf}}
  Open: {fields: {value: Any}}
  Typed:
    fields:
      name: str
      plain: dtype
      several: list[dtype]
      by_name: dict[str, dtype]
      by_dtype: dict[dtype, str]
      pairs: list[tuple[dtype, str]]
      either: dtype | Leaf
      nested: dict[str, list[dtype | int]]
"""
Tile = namedtuple("Tile", "node size")
ORDERS = pytest.mark.parametrize("order", ["pre", "post"])


@pytest.fixture(scope="module")
def m(build):
    return build(SCHEMA)


@pytest.fixture
def bump(m):
    return m.Leaf, lambda leaf: m.Leaf(leaf.value + 1)


@pytest.mark.parametrize("depth", [0, 150])
def test_nothing_enters_an_extern(m, bump, depth):
    leaf = m.Leaf(1)
    for held in leaf, (leaf,), [leaf], rt.FrozenMap({"k": leaf}), Tile(leaf, 1):
        root = m.Box(held)
        for _ in range(depth):
            root = m.Open(root)
        assert not list(rt.structural_walk(root, m.Leaf))
        assert rt.structural_map(root, bump) is root
        assert rt.structural_map(root, bump, (int, lambda n: n + 1)) is root


def test_externs_keep_their_place_beside_what_changes(m, bump):
    leaf = m.Leaf(1)
    root = m.Boxes([(leaf, leaf), ([leaf], leaf)], {"k": (leaf,)})
    new = rt.structural_map(root, bump)
    assert [held for held, _ in new.items] == [leaf, [leaf]]
    assert [node.value for _, node in new.items] == [2, 2]
    assert new.by_name is root.by_name
    assert rt.children(root) == [leaf, leaf]


@ORDERS
def test_a_handler_sees_an_extern_as_itself(m, order):
    held, seen = [m.Leaf(1)], []
    root = m.Boxes([(held, m.Leaf(2))], {"k": held})
    look = object, lambda value: seen.append(value) or value
    assert rt.structural_map(root, look, order=order) is root
    expected = [root, root.items, root.items[0], held, root.items[0][1], 2]
    assert sorted(map(id, seen)) == sorted(map(id, [*expected, root.by_name, held]))

    longer = rt.structural_map(root, (list, lambda old: [*old, 0]), order=order)
    assert longer.items[0][0] == longer.by_name["k"] == [*held, 0]
    renamed = rt.structural_map(m.Either(Path("a")), (Path, lambda p: p / "b"))
    assert renamed.value == Path("a/b")


@pytest.fixture
def typed(m):
    t = "int8"
    return m.Typed("n", t, [t], {"k": t}, {t: "v"}, [(t, "p")], t, {"k": [t, 1]})


@pytest.mark.parametrize(
    "rewrite",
    [
        rt.structural_map,
        lambda root, *rules: rt.structural_map(root, *rules, order="pre"),
        rt.rewrite,
    ],
)
def test_a_rule_for_str_sees_no_dtype(typed, rewrite):
    seen = []
    rule = str, lambda text: seen.append(text) or text.upper()
    new = rewrite(typed, rule, (int, lambda _: 2))
    assert {text.lower() for text in seen} == {"n", "v", "p"}
    assert (new.name, new.by_dtype, new.pairs) == ("N", {"int8": "V"}, (("int8", "P"),))
    assert new.nested == {"k": ("int8", 2)} and new.by_name is typed.by_name


def test_a_replaced_map_of_dtypes_still_hides_them(typed):
    rules = (rt.FrozenMap, lambda old: rt.FrozenMap(old)), (str, str.upper)
    assert rt.structural_map(typed, *rules, order="pre").by_name == {"k": "int8"}


@pytest.mark.parametrize(
    "wrap",
    [
        lambda x: Tile(x, 1),
        lambda x: deque([x]),
        lambda x: frozenset([x]),
        lambda x: {x},
    ],
)
def test_other_containers_are_entered_in_a_field_and_as_a_root(m, bump, wrap):
    leaf = m.Leaf(1)
    container = wrap(leaf)
    assert list(rt.structural_walk(container)) == [leaf]
    assert list(rt.structural_walk(m.Open({"k": container}), m.Leaf)) == [leaf]
    in_field = rt.structural_map(m.Open({"k": container}), bump).value["k"]
    for new in (
        in_field,
        rt.structural_map(container, bump),
        rt.rewrite(container, (m.Leaf, lambda n: m.Leaf(2) if n.value == 1 else None)),
    ):
        assert type(new) is type(container) and next(iter(new)).value == 2
    assert rt.structural_map(container, (m.Box, id)) is container


def test_a_container_with_no_nodes_is_a_leaf(m):
    root = m.Open([Tile(1, 2), {frozenset([1]): 1}])
    new = rt.structural_map(root, (int, lambda n: n + 1), (frozenset, len))
    assert new.value == (Tile(1, 2), {frozenset([1]): 2})


def test_an_iterator_or_a_view_is_a_list(m, bump):
    leaves = {"k": m.Leaf(1)}
    for root in iter(leaves.values()), leaves.values():
        assert [leaf.value for leaf in rt.structural_map(root, bump)] == [2]


def test_a_container_that_cannot_be_rebuilt_is_refused(m, bump):
    class Odd(tuple):
        pass

    with pytest.raises(TypeError, match=r"cannot rebuild a Odd .* \(at value\)$"):
        rt.structural_map(m.Open(Odd([m.Leaf(1)])), bump)
