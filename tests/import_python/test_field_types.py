"""Annotations, and the field types that they become."""

import decimal
import sys

import pytest
import stubgen_runtime as rt

PRELUDE = """
import decimal
@record
class Expr: pass
@record
class Var(Expr): name: str
class Color(enum.Enum): RED = 1
class Point(NamedTuple): x: int
class Options(TypedDict): x: int
class Shaped(Protocol): rank: int
class Table(dict[str, int]): pass
Id = NewType("Id", int)
T = TypeVar("T")
E = TypeVar("E", bound="Expr")
S = TypeVar("S", str, bytes)
Many = Union[T, Sequence[T]]
Block = Sequence["Expr"]
@record
class Box(Generic[T]): item: T
"""
SPELLINGS = {
    "Optional[int]": "int | None",
    "None | Union[int, str]": "int | str | None",
    "'Var | None'": "Var | None",
    "Optional['Var']": "Var | None",
    "Union[Var, Expr]": "Expr",
    "Union[int, Any]": "Any",
    "object": "Any",
    "Literal['a', -1, None]": "str | int | None",
    "Literal[Color.RED]": "Color",
    "Annotated[int, 'no type']": "int",
    "Final[int]": "int",
    "LiteralString": "str",
    "Id": "int",
    "T": "Any",
    "E": "Expr",
    "S": "str | bytes",
    "Box[int]": "Box",
    "Many[Var]": "Var | list[Var]",
    "Block": "list[Expr]",
    "Optional[Self]": "Holder | None",
    "Sequence[Var]": "list[Var]",
    "typing.List[int]": "list[int]",
    "collections.deque[int]": "list[int]",
    "tuple": "list[Any]",
    "Tuple": "list[Any]",
    "tuple[int, ...]": "list[int]",
    "Tuple[int, str]": "tuple[int, str]",
    "tuple[()]": "list[Any]",
    "tuple[int, *tuple[str, ...]]": "list[Any]",
    "tuple[()] | tuple[int] | tuple[Var, Var]": "list[int | Var]",
    "tuple[int, Var] | tuple[str, Expr]": "tuple[int | str, Expr]",
    "Mapping[str, Var] | dict[int, Expr]": "dict[str | int, Expr]",
    "Dict": "dict[Any, Any]",
    "collections.OrderedDict[str, int]": "dict[str, int]",
    "Options": "dict[str, Any]",
    "Table": "Table",
    "frozenset[str]": "set[str]",
    "AbstractSet[Color]": "set[Color]",
    "frozenset[Var]": "Any",
    "set[int] | list[int]": "Any",
    "Iterable[Var]": "Any",
    "Hashable": "Any",
    "Shaped": "Any",
    "Point": "Any",
    "complex": "int | float | Complex",
    "decimal.Decimal": "Decimal",
    "Callable[[int], int]": "Callable",
    "type[Var]": "Type",
    "list[" * 20 + "int" + "]" * 20: "list[" * 12 + "Any" + "]" * 12,
}


@pytest.mark.parametrize("form", ["eager", "postponed", "no source"])
def test_spellings(imported, form):
    if form == "no source":
        pairs = ", ".join(f"('f{i}', {text})" for i, text in enumerate(SPELLINGS))
        holder = f"Holder = dataclasses.make_dataclass('Holder', [{pairs}], "
        holder += "namespace={'__module__': __name__})\nHolder.__module__ = __name__"
    else:
        lines = (f"    f{i}: {text}\n" for i, text in enumerate(SPELLINGS))
        holder = "@record\nclass Holder:\n" + "".join(lines)
    result = imported(PRELUDE + holder, postponed=form == "postponed")
    assert dict(zip(SPELLINGS, result.types["Holder"]["fields"].values())) == SPELLINGS
    noted = {note.partition(":")[0] for note in result.notes}
    silent = {
        text
        for i, (text, spelled) in enumerate(SPELLINGS.items())
        if spelled == "Any" and f"m.Holder.f{i}" not in noted
    }
    assert silent == {"Union[int, Any]", "object", "T"}


def test_names_that_only_checkers_see(imported):
    result = imported(
        """
        if TYPE_CHECKING:
            import decimal as dec
            from .other import Kind as Sort, Operand
            from .broken import Lost
            from nowhere import Missing
            Pair = tuple[int, Sort]
        else:
            Sort = object
        @record
        class Use:
            sort: Sort
            operand: Operand | None
            pair: Pair
            price: dec.Decimal
            lost: Sequence[Lost]
            missing: Missing[int]
            prose: "a number or so"
        """,
        other="""
        Operand = Union["Kind", int]
        "What an instruction reads."
        @record
        class Kind: pass
        """,
        broken="raise SystemExit(3)",
        postponed=True,
    )
    assert result.types["Use"]["fields"] == {
        "sort": "Kind",
        "operand": "Operand | None",
        "pair": "tuple[int, Kind]",
        "price": "Decimal",
        "lost": "list[Any]",
        "missing": "Any",
        "prose": "Any",
    }
    assert result.schema["variants"] == {
        "Operand": {"doc": "What an instruction reads.", "type": "Kind | int"}
    }
    assert "m.Use.lost: holds Any: cannot resolve Lost" in result.notes
    kind, price = result.new.Kind(), decimal.Decimal(2)
    assert result.new.Use(kind, 1, (1, kind), price, [...], ..., 3).price is price


def test_aliases_keep_their_names_while_they_are_whole(imported):
    result = imported("""
        @record
        class Expr: pass
        @record
        class Var(Expr): pass
        @record
        class Const(Expr): pass
        Atom = Var | Const
        Operand = Atom | int
        Unused: TypeAlias = "Var | str"
        Unrelated = int | str
        _Private = Var | bytes
        @record
        class Use:
            a: Optional[Operand]
            b: Atom | Expr
            c: _Private
        """)
    assert result.schema["variants"] == {
        "Operand": "Atom | int",
        "Atom": "Var | Const",
        "Unused": "Var | str",
    }
    fields = {"a": "Operand | None", "b": "Expr", "c": "Var | bytes"}
    assert result.types["Use"]["fields"] == fields


def test_a_recursive_alias_still_holds_and_walks_its_values(imported):
    result = imported("""
        Tree = Union["Leaf", tuple["Tree", ...], Mapping[str, "Forest"]]
        Forest = Sequence[Tree]
        @record
        class Leaf: pass
        @record
        class Root: tree: Tree
        """)
    spelled = "Leaf | list[Any] | dict[str, list[Any]]"
    assert result.schema["variants"] == {"Tree": spelled}
    leaf = result.new.Leaf()
    assert leaf in rt.structural_walk(result.new.Root((({"a": [leaf]},),)))
    assert any(note.startswith("m.Tree: holds Any where") for note in result.notes)


def test_a_default_does_not_hide_the_type_of_its_name(imported):
    source = """
        from datetime import date
        @record
        class Event:
            class Kind(enum.Enum): A = 0
            kind: Kind
            date: Optional[date] = None
            int: int = 0
        """
    fields = imported(source, postponed=True).types["Event"]["fields"]
    assert fields["kind"] == "Kind" and fields["int"]["type"] == "int"
    assert fields["date"]["type"] == "Date | None"


def test_a_class_that_no_module_holds(imported):
    result = imported("""
        def make():
            class Hidden: pass
            return Hidden
        Thing = make()
        @record
        class Use: thing: Thing
        """)
    thing = result.old.Thing()
    assert result.new.Use(thing).thing is thing
    assert "is written as Any" in result.notes[0]


def test_a_file_follows_most_of_its_sequences(imported):
    result = imported("""
        @record
        class Call:
            a: list[int]
            b: List[int]
            c: tuple[int, ...]
            d: Sequence[int]
            e: tuple[int, int]
        """)
    assert result.new.Call([1], [2], (3,), [4], (5, 6)).a + [2] == [1, 2]
    assert result.notes == [
        "m.Call.c: reads as a list, as most sequences in its file do"
    ]


@pytest.mark.skipif(sys.version_info < (3, 12), reason="needs the `type` statement")
def test_type_statements_and_parameters(imported):
    result = imported("""
        type Atom = Var | int
        type Nest = Atom | tuple[Nest, ...]
        type Maybe[T] = T | None
        type Broken = Var | Missing
        @record
        class Var: pass
        @record
        class Use[V: Var, W: Missing]:
            a: Nest
            b: Maybe[Atom]
            c: V
            d: Broken
            e: W
        """)
    fields = {"a": "Nest", "b": "Atom | None", "c": "Var", "d": "Any", "e": "Any"}
    assert result.types["Use"]["fields"] == fields


def test_an_alias_object(imported):
    result = imported("""
        from typing_extensions import TypeAliasType
        @record
        class Var: pass
        Nest = TypeAliasType("Nest", Union[Var, tuple["Nest", ...]])
        @record
        class Use: a: Nest
        """)
    assert result.schema["variants"] == {"Nest": "Var | list[Any]"}
