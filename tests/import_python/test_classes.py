"""The hierarchy, equality, and which classes go in which file under which name."""

import pytest
import stubgen_runtime as rt


def test_plain_classes_above_between_and_below(imported):
    result = imported("""
        class Node: pass
        @dataclass(frozen=True, slots=True)
        class Expr(Node): line: int
        class Pure(Expr):
            def fold(self): pass
        @final
        @record
        class Neg(Pure): a: Node
        class Pass(Node): pass
        class Visitor: pass
        @record
        class Stmt(Node, ABC):
            @abstractmethod
            def run(self): pass
        """)
    assert {n: t.get("base") for n, t in result.types.items()} == {
        "Node": None,
        "Expr": "Node",
        "Pure": "Expr",
        "Neg": "Pure",
        "Pass": "Node",
        "Stmt": "Node",
    }
    assert [n for n, t in result.types.items() if "abstract" in t] == ["Node", "Stmt"]
    assert rt.type_info(result.new.Neg(1, result.new.Pass())).final
    assert "m.Pure: has lost its methods fold" in result.notes


def test_a_second_base_gives_its_fields_and_becomes_a_variant(imported):
    result = imported("""
        class Target:
            "What can be assigned."
        @record
        class Typed: dtype: str
        @record
        class Expr: pass
        @record
        class Name(Target, Expr): pass
        @record
        class Item(Typed, Target, Expr):
            of: Expr
            at: Expr
        @record
        class Assign:
            target: Target
            typed: Typed
        """)
    new = result.new
    assert result.schema["variants"] == {
        "Target": {"doc": "What can be assigned.", "type": "Name | Item"},
        "AnyTyped": {"doc": "Any Typed.", "type": "Typed | Item"},
    }
    item = new.Item("f32", new.Name(), new.Name())
    assert isinstance(item, new.Expr) and new.Assign(item, item).typed.dtype == "f32"
    assert "m.Item: has lost its base m.Typed" in result.notes
    with pytest.raises(TypeError):
        new.Assign(new.Expr(), item)


def test_a_subclass_with_state_of_its_own_is_held_as_it_is(imported):
    result = imported("""
        class Expr: pass
        class Rational(Expr):
            def __init__(self, n): self.n = n
        @record
        class Neg(Expr): a: Expr
        """)
    half = result.old.Rational(2)
    assert result.new.Neg(result.new.Neg(half)).a.a is half


def test_fields_that_a_subclass_overrides(imported):
    result = imported("""
        @record
        class Expr:
            ty: Optional["Expr"] = None
            value: int = 0
            op: str = ""
        @record
        class Var(Expr):
            ty: "Var" = field()
        @record
        class Real(Expr):
            value: str = "0.5"
        @record
        class Add(Expr):
            op: ClassVar[str] = "+"
            b: int = 1
        """)
    new = result.new
    assert result.types["Var"]["refine"] == {
        "ty": "Var",
        "value": {"type": "int", "default": 0},
    }
    assert new.Real().value == "0.5"
    assert (new.Add(None, 1, 2).op, new.Add(None, 1, 2).b) == ("+", 2)
    wider = "m.Expr.value: is wider than its annotation, as a subclass's is"
    assert wider in result.notes


def test_a_list_is_not_narrowed_to_a_pair(imported):
    result = imported("""
        @record
        class Op: args: list[int]
        @record
        class Binary(Op): args: tuple[int, int]
        """)
    assert result.new.Binary((1, 2)).args == [1, 2]


def test_the_parent_is_the_base_that_fields_name_most(imported):
    result = imported("""
        class Element: pass
        class Expr: pass
        @record
        class Starred(Element, Expr):
            a: Expr
            b: Expr
            c: Element
        """)
    assert result.types["Starred"]["base"] == "Expr"


def test_a_value_that_subclasses_make_a_field_is_no_constant(imported):
    result = imported("""
        class Expr: parens: int = 0
        @record
        class Name(Expr): parens: int = 0
        """)
    assert result.types["Expr"] == {"abstract": True, "eq": "structural"}


def test_a_package_brings_the_subclasses_under_it(imported):
    result = imported(
        "@record\nclass Expr: a: 'Expr'",
        ask="__init__",
        __init__="from . import more\nfrom .m import Expr",
        more="from .m import Expr\n@record\nclass Neg(Expr): pass",
    )
    assert [*result.types] == ["Expr", "Neg"]


EQUALITIES = """
@record
class Expr: pass
@dataclass(frozen=True, eq=False)
class Var(Expr):
    name: str
    __eq__ = object.__eq__
@record
class Add(Expr):
    a: Expr
    ty: Optional[Expr] = field(default=None, compare=False)
    line: int = field(default=0, compare=False)
@dataclass(frozen=True, eq=False)
class Marked(Add): mark: int = 0
@dataclass(frozen=True, eq=False)
class Alone: a: int
@record
class Same:
    a: int
    def __eq__(self, other): return self is other
@dataclass(frozen=True, eq=False)
class Alike:
    a: int
    def __eq__(self, other): return self.a + 0 == other.a + 0
"""


def test_equality_is_what_it_was(imported):
    def outcomes(m):
        x, y = m.Var("x"), m.Var("x")
        return [
            x == y,
            m.Add(x) == m.Add(x),
            m.Add(x) == m.Add(y),
            m.Add(x, y, 1) == m.Add(x, None, 2),
            m.Marked(x, mark=1) == m.Marked(x, mark=2),
            m.Marked(x) == m.Marked(y),
            m.Alone(1) == m.Alone(1),
            m.Same(1) == m.Same(1),
            m.Alike(1) == m.Alike(1),
        ]

    result = imported(EQUALITIES)
    assert outcomes(result.new) == outcomes(result.old)
    ty = result.new.Expr()
    assert ty in rt.structural_walk(result.new.Add(result.new.Var("x"), ty))


def test_a_package_is_one_file_and_clashing_names_differ(imported):
    result = imported(
        ask="__init__",
        __init__="from .exprs import Var, Use, _Use",
        exprs="""
        from . import sorts
        @record
        class Var: sort: sorts.Var
        @record
        class _Use: pass
        @record
        class Use:
            @record
            class Var: pass
            a: Var
            b: sorts.Any
            c: typing.Any
        """,
        sorts="""
        @record
        class Var: pass
        @record
        class Rigid(Var): pass
        @record
        class Any: pass
        @record
        class Unneeded: pass
        """,
    )
    names = {"Var", "Use", "ExprsUse", "UseVar", "SortsVar", "Rigid", "Any"}
    assert len(result.files) == 1 and {*result.types} == names
    fields = {"a": "UseVar", "b": "Any", "c": "builtins.Any"}
    assert result.types["Use"]["fields"] == fields
    assert "sorts.Var: is named SortsVar" in result.notes


def test_each_module_is_a_file(imported):
    result = imported(
        ask="exprs sorts",
        base="@record\nclass Node: pass",
        sorts="from .base import Node\n@record\nclass Var(Node): pass",
        exprs="""
        from . import base, sorts
        @record
        class Var(base.Node): sort: sorts.Var = sorts.Var()
        """,
    )
    assert result.files == ["exprs", "sorts", "base"]
    assert type(result.new.Var().sort) is result.package.sorts.Var
    assert result.notes == []


def test_modules_that_extend_each_other_share_a_file(imported):
    result = imported(
        ask="a b",
        a="@record\nclass A: pass\nfrom .b import B\n@record\nclass C(B): pass",
        b="from .a import A\n@record\nclass B(A): pass",
    )
    assert result.files == ["a"] and issubclass(result.new.C, result.new.A)


def test_subclasses_that_are_left_out_are_named(imported):
    result = imported(
        "@record\nclass Expr: a: 'Expr'\nfrom . import more",
        more="from .m import Expr\n@record\nclass Neg(Expr): pass",
    )
    assert result.notes == ["m.Expr: has subclasses in more; name those modules too"]


def test_a_lone_module_hides_no_standard_one(imported):
    result = imported(ask="ast", ast="@record\nclass Expr: pass")
    assert result.files[0].endswith("_ast")


def test_members_that_are_named_by_symbols(imported):
    result = imported("""
        Op = enum.Enum("Op", "+= < -")
        @record
        class Use: op: Op = Op["<"]
        """)
    members = {"PLUS_EQUALS": 1, "LESS_THAN": 2, "HYPHEN_MINUS": 3}
    assert result.schema["enums"] == {"Op": members}
    assert result.new.Use().op is result.new.Op.LESS_THAN


def test_an_ordering_is_noted(imported):
    result = imported("@dataclass(frozen=True, order=True)\nclass Place: line: int")
    assert result.notes == [
        "m.Place: has lost its ordering; a mixin can give it __lt__"
    ]
