"""`mixins`: hand-written bases."""

import copy
import pickle
import weakref

import pytest
import stubgen_runtime as rt

SOURCE = """
    from abc import ABC, abstractmethod
    from typing import Generic, Protocol, TypeVar, runtime_checkable

    class Mapped:
        __slots__ = ()
        seen = []

        def __init_subclass__(cls, **options):
            super().__init_subclass__(**options)
            cls.mapper_method = f"map_{cls.__name__.lower()}"
            cls.seen.append(cls.__name__)

        def kind(self):
            return "any"

    class Binary(Generic[TypeVar("T")]):
        __slots__ = ()

        def kind(self):
            return f"binary, not {super().kind()}"

        def __repr__(self):
            return "<binary>"

    class Costed(ABC):
        __slots__ = ()

        @abstractmethod
        def cost(self): ...

    class Outer:
        @runtime_checkable
        class Named(Protocol):
            __slots__ = ()

            @property
            def name(self): ...
"""
SCHEMA = """
    hooks: HOOKS
    types:
      Expr: {abstract: true, mixins: MINE.Mapped, eq: structural}
      Leaf: {base: Expr, fields: {name: str}}
      Label: {base: Leaf, mixins: ["MINE:Outer.Named"]}
      Add:
        base: Expr
        mixins: [MINE.Binary, MINE.Costed]
        fields: {a: Expr, b: Expr}
        methods: {cost: cost}
      Small: {base: Add, mixins: ["MINE:Outer.Named"], refine: {a: Leaf}, fields: {name: str}}
      Pair: {mixins: MINE.Binary, fields: {a: Expr}}
    views:
      OnLeaf: {of: Add, where: {a: Leaf}}
"""
HOOKS = """
    from PACKAGE.m import Add

    def cost(node):
        return 2
"""


@pytest.fixture
def both(mixed):
    return mixed(SOURCE, SCHEMA, hooks=HOOKS)


def test_members_are_inherited_and_override_the_parents(both):
    m, mine = both
    label = m.Label("x")
    add, small = m.Add(label, label), m.Small(label, label, "s")
    assert (label.kind(), add.kind()) == ("any", "binary, not any")
    assert (label.name, small.name, small.cost(), repr(add)) == (
        "x",
        "s",
        2,
        "<binary>",
    )
    assert isinstance(small, mine.Costed) and not isinstance(label, mine.Costed)
    assert isinstance(add, m.OnLeaf) and not isinstance(m.Add(add, add), m.OnLeaf)
    assert small.mapper_method == "map_small"
    assert mine.Mapped.seen == ["Expr", "Leaf", "Label", "Add", "Small"]
    assert [rt.type_info(c).base for c in (m.Expr, m.Add, m.Small)] == [
        None,
        m.Expr,
        m.Add,
    ]
    assert type(m.Leaf) is type(m.Pair) is type


def test_they_are_nodes_like_any_other(both):
    m, _ = both
    node = m.Small(m.Label("x"), m.Leaf("y"), "s")
    assert not hasattr(node, "__dict__") and weakref.ref(node)() is node
    with pytest.raises(AttributeError, match="immutable"):
        node.name = "t"
    with pytest.raises(TypeError, match=r"m\.Small\.a: expected m\.Leaf"):
        node.replace(a=node)
    for other in (
        copy.deepcopy(node),
        pickle.loads(pickle.dumps(node)),
        rt.from_json(rt.to_json(node), m),
        rt.from_script(rt.to_script(node), m),
    ):
        assert other is not node and other == node and hash(other) == hash(node)


def test_passes_take_a_mixin_as_a_group(both):
    m, mine = both
    leaf = m.Leaf("x")
    root = m.Pair(m.Add(leaf, leaf))
    assert list(rt.structural_walk(root, mine.Binary)) == [root.a, root]
    assert rt.structural_map(root, (mine.Costed, lambda node: node.a)).a is leaf
    met = []

    class Collect(rt.Visitor):
        @rt.enter(mine.Binary)
        def binary(self, node):
            met.append("binary")

        @rt.enter(m.Expr)
        def expr(self, node):
            met.append("expr")

    Collect().visit(root)
    assert met == ["binary", "binary", "expr"]


SLOTS = "class M:\n    __slots__ = ()\n    "


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("class M: pass", r"m.B cannot have the mixin M, .* give M `__slots__ = \(\)`"),
        ("class N: pass\nclass M(N): __slots__ = ()", "give N `__slots__"),
        ("class M: __slots__ = ('cache',)", "mixin M: M has state"),
        ("class M(int): __slots__ = ()", "mixin M: int has state"),
        (SLOTS + "a = 1", "m.B cannot have the mixin M, which hides the field a"),
        (SLOTS + "def b(self): ...", "hides the field b"),
        (SLOTS + "c = 1", "m.C cannot have the mixin M, which hides the field c"),
        (SLOTS + "def __init__(self): ...", "hides every node's own __init__"),
        (SLOTS + "def __eq__(self, other): ...", "own __eq__"),
        (SLOTS + "def replace(self): ...", "own replace"),
        (SLOTS + "def __init_subclass__(cls, **_): ...", "does not call super"),
        ("from collections.abc import Sized as M", "m.B lacks Sized.__len__"),
        ("from stubgen_ir.ir import Expr as M", "which is a node class"),
    ],
)
def test_a_bad_mixin_is_refused_on_import(mixed, source, message):
    schema = """
        types:
          A: {fields: {a: int}}
          B: {base: A, mixins: MINE.M, fields: {b: int}}
          C: {base: B, fields: {c: int}}
    """
    with pytest.raises(TypeError, match=message):
        mixed(source, schema)


def test_mistakes_in_the_schema(errors):
    assert (
        errors("""
        types:
          A: {mixins: [Bare, x.M, x.M, p.m.B]}
          B: {base: A, mixins: x.M}
    """)
        == [
            "2:16: A.mixins should name a class, as in my_ir.mixins.Typed, not 'Bare'",
            "2:27: A.mixins names x.M twice; remove one",
            "2:32: A.mixins names p.m.B in the generated package; put it in a module beside it",
            "3:24: B.mixins names x.M, which it has from A; remove it here",
        ]
    )


def test_extends_keeps_or_removes_them(build):
    a = "types: {A: {mixins: collections.abc.Hashable}, B: {mixins: typing.SupportsInt, abstract: true}}"
    p = build(a=a, b="{extends: a, remove: B.mixins}")
    assert [base.__name__ for base in p.b.A.__bases__] == ["Hashable", "GeneratedNode"]
    assert len(p.b.B.__bases__) == 1 and len({p.b.A(), p.b.A()}) == 2
