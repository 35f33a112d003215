"""Defaults, the order of arguments, docs, and the options of a field."""

import inspect
import math

import pytest
import stubgen_runtime as rt


def parameters(function):
    return [
        (p.name, p.kind, p.default is p.empty)
        for p in inspect.signature(function).parameters.values()
    ]


PLAIN_DEFAULTS = [
    *(
        (annotation, repr(text))
        for annotation in ("str", "Optional[str]", "Any", "Union[float, bool, str, Op]")
        for text in ["None", "", "no", "1", "inf", "Add", "Op.Add", "Loc()", "a: b #c"]
        + [" a\nb", "a\nb", "é\x00'\""]
    ),
    ("int", "-(10**30)"),
    ("float", "1e-30"),
    ("Union[int, float]", "1e22"),
    ("Union[int, float]", "1.0"),
    ("float", "-float('inf')"),
    ("Optional[bool]", "False"),
    ("bytes", "b'a\\0'"),
    ("int", "None"),
    ("int", "True"),
    ("Any", "(1, ('a', None), 'None')"),
    ("tuple[int, str]", "(1, '2')"),
    ("tuple[int, str]", "()"),
    ("frozenset[str]", "frozenset({'b', 'None'})"),
    ("Mapping[Union[int, str], Any]", "{1: 'a', 'doc': (2,), 'b': {'c': 1.5}}"),
]


def test_plain_defaults_keep_their_values(imported):
    lines = (
        f"    f{i}: {annotation} = field(default_factory=lambda: {value})\n"
        for i, (annotation, value) in enumerate(PLAIN_DEFAULTS)
    )
    head = "class Op(enum.Enum): Add = 1\n@record\nclass Loc: pass\n"
    result = imported(f"{head}@record\nclass All:\n{''.join(lines)}")
    old, new = result.old.All(), result.new.All()
    for name, value in vars(old).items():
        assert rt.structural_equal(getattr(new, name), value), (name, value)


def test_defaults_that_build_nodes(imported):
    result = imported("""
        class Op(enum.Enum): name_ = 1; value = 2
        @record
        class Loc:
            text: Optional[str] = "?"
            line: float = 0
            ops: Mapping[str, Op] = field(default_factory=dict)
        @record
        class Use:
            a: Loc = Loc()
            b: Union[Loc, str] = "x"
            c: Union[Loc, str] = field(
                default_factory=lambda: Loc("None: #'", -1e999, {"k": Op.value})
            )
            d: Any = Loc(None, 2)
            e: tuple[Loc, ...] = (Loc(), Loc("a", 1))
            f: Union[Op, str] = Op.value
        """)
    new, op = result.new, result.new.Op.value_
    assert result.types["Use"]["fields"]["a"] == {"type": "Loc", "default": "Loc()"}
    c = new.Loc("None: #'", -math.inf, {"k": op})
    e = [new.Loc(), new.Loc("a", 1)]
    assert new.Use() == new.Use(new.Loc(), "x", c, new.Loc(None, 2), e, op)


def test_a_default_that_a_schema_cannot_hold_leaves_the_calls_valid(imported):
    result = imported("""
        import decimal, itertools, os
        serial = itertools.count()
        MISSING = object()
        @record
        class Tag: pass
        @record
        class Use:
            a: int = 0
            id: int = field(default_factory=lambda: next(serial))
            price: decimal.Decimal = decimal.Decimal(1)
            sentinel: int = MISSING
            failing: int = field(default_factory=lambda: 1 // 0)
            tags: frozenset[Tag] = frozenset()
            pid: int = field(default_factory=os.getpid)
            empty: Sequence[int] = field(default_factory=list[int])
        """)
    use, old = result.new.Use(), result.old
    assert (use.id, use.price, use.sentinel, use.failing) == (None,) * 4
    assert parameters(result.new.Use.new) == parameters(old.Use)
    assert result.new.Use(1, 2, None, old.MISSING).sentinel is old.MISSING
    noted = {
        n.split(":")[0].removeprefix("m.Use.") for n in result.notes if "defa" in n
    }
    assert noted == {"id", "price", "sentinel", "failing", "tags", "pid"}


def test_the_order_of_arguments(imported):
    result = imported("""
        @record
        class Base:
            a: int
            b: int = 1
            _: KW_ONLY
            loc: str
        @record
        class Child(Base):
            c: int = 2
            d: int = field(default=3, kw_only=True)
        @record
        class Again(Base):
            a: int = 5
            loc: str = ""
        """)
    assert "params" not in result.types["Base"]
    for name in ("Base", "Child", "Again"):
        old, new = getattr(result.old, name), getattr(result.new, name)
        assert parameters(new.new) == parameters(old)


def test_a_hand_written_init_gives_the_order(imported):
    result = imported("""
        @dataclass(init=False, frozen=True)
        class Swapped:
            a: int
            b: int
            def __init__(self, b, a): pass
        @dataclass(init=False, frozen=True)
        class Loose:
            a: int = 0
            b: int
        """)
    assert result.new.Swapped(1, 2).b == 1
    assert result.new.Loose(1, b=2).a == 1


def test_an_inherited_method_is_no_default(imported):
    result = imported("""
        class Expr:
            def index(self, i): pass
        @record
        class Subscript(Expr): index: int
        """)
    assert result.types["Subscript"]["fields"] == {"index": "int"}


def test_what_is_no_ordinary_field(imported):
    result = imported("""
        @dataclass
        class Op:
            opcode: ClassVar[str] = "add"
            table: ClassVar[dict] = {}
            size: int = field(init=False)
            a: int
            scale: InitVar[int]
            seen: bool = field(init=False, default=False)
            def __post_init__(self, scale): self.size = self.a * scale
        """)
    op = result.new.Op(2, 3)
    assert (op.a, op.size, op.seen) == (2, None, False)
    assert op == result.new.Op(2, 4)
    assert rt.type_info(op).extra == {"x-opcode": "add"}
    assert [note.partition(";")[0] for note in result.notes] == [
        "m: has classes that are not frozen",
        "m.Op: has lost its __post_init__",
        "m.Op: has lost its constants table",
        "m.Op.scale: is an ignored field: a schema has no InitVar",
        "m.Op.size: defaults to None: the class computes it",
    ]


def test_private_and_reserved_names(imported):
    result = imported("""
        @record
        class Base:
            _x: int
            else_: int
            replace: int
            replace_: int
        @record
        class Child(Base):
            x: int
            _cache: int
        """)
    child = result.new.Child(1, 2, 3, 4, 5, 6)
    fields = rt.type_info(child).fields
    assert [f.stored_name for f in fields] == [*vars(result.old.Child(*range(6)))]
    names = ["x2", "else_", "replace2", "replace_", "x", "cache"]
    assert [getattr(child, name) for name in names] == [1, 2, 3, 4, 5, 6]
    assert "m.Child._cache: is named cache" in result.notes


def test_docs(imported):
    result = imported('''
        @record
        class Plain: pass
        @record
        class Call:
            """A call.

            .. autoattribute:: callee
                :noindex:

            It is strict.
            """
            callee: str
            """Its name."""
            #: How many,
            #: at most.
            count: int
            pure: bool  #: No effects.
            # Not for readers.
            plain: int
        ''')
    assert "doc" not in result.types["Plain"]
    assert result.types["Call"]["doc"] == "A call.\n\nIt is strict."
    assert result.types["Call"]["fields"] == {
        "callee": {"type": "str", "doc": "Its name."},
        "count": {"type": "int", "doc": "How many,\nat most."},
        "pure": {"type": "bool", "doc": "No effects."},
        "plain": "int",
    }


def test_attrs(imported):
    result = imported("""
        import attr, attrs
        @attrs.frozen
        class Base:
            _name: str = attrs.field(validator=attrs.validators.instance_of(str))
            size: int = attrs.field(default="4", converter=int, alias="bits")
            line: int = attrs.field(default=0, eq=False, kw_only=True)
        @attrs.frozen
        class Child(Base):
            items: tuple[int, ...] = attrs.Factory(tuple)
            twice: int = attrs.field(validator=attrs.validators.gt(0))
            @twice.default
            def _twice(self): return 2 * self.size
        @attr.s(frozen=True, eq=False)
        class Old:
            a = attr.ib()
            b = attr.ib(type="Base", default=None)
        """)
    child = result.new.Child(name="n", line=3)
    assert child == result.new.Child("n", 4, (), None)
    assert result.types["Old"] == {
        "fields": {"a": "Any", "b": {"type": "Base | None", "default": None}}
    }
    assert [note.partition(";")[0] for note in result.notes] == [
        "m.Base._name: is named name",
        "m.Base.size: has lost its converter",
        "m.Base.size: is passed by its own name, and not as bits",
        "m.Child: has lost its methods _twice",
        "m.Child.twice: defaults to None: its default is computed",
        "m.Child.twice: has lost its validator",
        "m.Old.b: is wider than its annotation, to admit its default",
    ]


def test_enums(imported):
    result = imported('''
        import re
        class Level(enum.IntEnum):
            """How much."""
            LOW = 10
            "Hardly any."
            HIGH = 20
            TOP = 20
        class Sign(enum.StrEnum): PLUS = "+"; ONE = "1"; members = ""
        class Mixed(enum.Enum): A = (1, 2); _B = None
        class Access(enum.Flag): READ = 1; WRITE = 2; BOTH = 3
        @record
        class Use:
            level: Level = Level.TOP
            access: Access = Access.BOTH
            none: Access = Access(0)
            flags: Optional[re.RegexFlag] = None
        ''')
    new = result.new
    assert result.schema["enums"] == {
        "Level": {
            "doc": "How much.",
            "members": {"LOW": {"value": 10, "doc": "Hardly any."}, "HIGH": 20},
        },
        "Sign": {"members": {"PLUS": "+", "ONE": "1", "members": ""}},
        "Mixed": ["A", "B"],
        "Access": {"READ": 1, "WRITE": 2},
    }
    assert new.Use() == new.Use(20, {new.Access.READ, new.Access.WRITE}, set())
    assert new.Use(flags=result.old.re.I).flags is result.old.re.I
    assert "m.Level: is a plain enum, so a member is no int" in result.notes
    assert "m.Level: has lost its aliases TOP" in result.notes
    with pytest.raises(TypeError):
        new.Use(level=15)
