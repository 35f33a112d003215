"""What a generated class does."""

import copy
import inspect
import re
import weakref
from fractions import Fraction
from types import MappingProxyType

import pytest
import stubgen_runtime as rt

SCHEMA = """
hooks: HOOKS
types:
  Expr:
    abstract: true
    from: {int: const}
    fields:
      note: {type: str, default: "", structural: ignore}
      line: {type: int, default: 0, kw_only: true}
  Const: {base: Expr, final: true, fields: {value: int | float}}
  Var: {base: Expr, kind: var, fields: {name: str}}
  Local: {base: Var}
  Add:
    base: Expr
    check: differ(a, b)
    fields:
      twice: {type: int, derive: double(depth)}
      depth: {type: int, derive: "depth(a, b)"}
      a: Expr
      b: Expr
      wraps: {type: bool, default: no}
  Checked: {base: Add, params: [b], refine: {a: Var, wraps: {default: yes}}}
  Neg: {base: Expr, custom_new: negate, fields: {a: Expr}}
  Scalars: {fields: {b: bool, i: int, f: float, s: str, y: bytes, d: dtype}}
  Holder:
    fields:
      items: {type: "list[Expr]", default: []}
      pair: {type: "tuple[int, list[float]] | None", default: null}
      table: {type: "dict[str, Expr]", default: {}}
      anything: {type: Any, default: null}
      mode: {type: Mode, default: Up}
      either: {type: Expr | float | Mode, default: 0.5}
      ratio: {type: Ratio | None, default: null}
      plain: {type: Plain | None, default: null}
  Op:
    kind: singleton
    fields: {name: Any, about: {type: str, default: "", structural: ignore}}
  Shape: {eq: structural, fields: {dims: "list[int]"}}
views:
  Plain: {of: Var, exact: true}
  Whole: {of: Const, where: {value: int}, from: {str: parse}}
  Offset: {of: Add, where: {b: Whole}}
variants: {Atom: Var | Const | dtype}
enums: {Mode: {Down: 10, Up: 20}}
externs: {Ratio: fractions.Fraction}
"""
HOOKS = """
from PACKAGE import m

ZERO = m.Const.new(0)  # Built while this module is still being imported.

def const(value): return m.Const.new(value)
def parse(text): return m.Const.new(int(text))
def depth(a, b): return 1 + max(getattr(x, "depth", 0) for x in (a, b))
def double(n): return 2 * n

def differ(a, b):
    if a is b:
        raise ValueError("the same operand twice")

def negate(cls, *, note, line, a):
    return a.a if isinstance(a, cls) else cls.from_fields(note, line, a)
"""


@pytest.fixture(scope="module")
def m(build):
    return build(SCHEMA, hooks=HOOKS)


@pytest.fixture
def x(m):
    return m.Var.new("x")


def refusal(call, *args, **kwargs):
    with pytest.raises(TypeError) as raised:
        call(*args, **kwargs)
    return str(raised.value)


def test_parameters_are_required_then_own_defaults_then_inherited(m, x):
    assert list(inspect.signature(m.Add.new).parameters) == [
        *("a", "b", "wraps", "note", "line")
    ]
    match m.Add(x, 1, True, "hi"):
        case m.Add(a, m.Const(1), True, note):
            assert (a, note) == (x, "hi")
        case _:
            pytest.fail("no match")
    assert "positional" in refusal(m.Add.new, x, 1, True, "hi", 3)


def test_params_and_refine(m, x):
    node = m.Checked.new(1, a=x)
    assert (node.b.value, node.wraps, node.depth) == (1, True, 1)
    assert refusal(m.Checked.new, 1, a=2) == "m.Checked.a: expected m.Var, got int 2"
    with pytest.raises(ValueError, match="same operand"):
        m.Checked.new(x, a=x)


def test_nodes_are_immutable_and_slotted(m, x):
    for change in (lambda: setattr(x, "name", "y"), lambda: delattr(x, "name")):
        with pytest.raises(AttributeError, match="m.Var is immutable"):
            change()
    assert type(x) is m.Var and not hasattr(x, "__dict__")


def test_abstract_final_and_hand_written_classes(m):
    for call in (m.Expr, m.Expr.new, m.Expr.from_fields):
        assert "m.Expr is abstract" in refusal(call)
    for base in (m.Const, m.Var):
        assert "add Mine to a schema" in refusal(type, "Mine", (base,), {})


def test_replace_keeps_coerces_derives_and_checks(m, x):
    add = m.Add.new(x, 1, note="n")
    deeper = add.replace(b=add)
    assert (deeper.a, deeper.note, deeper.depth, deeper.twice) == (x, "n", 2, 4)
    assert add.replace(a=5).a.value == 5 and add.a is x
    assert add.__replace__(note="m").note == "m"
    with pytest.raises(ValueError, match="same operand"):
        add.replace(b=x)
    assert refusal(add.replace, depth=3).startswith(
        "Add.replace() got an unexpected keyword argument 'depth'"
    )


def test_from_fields_checks_types_and_runs_no_hook(m, x):
    node = m.Add.from_fields("", 0, 7, 8, x, x, False)
    assert (node.twice, node.depth) == (7, 8)
    said = refusal(m.Add.from_fields, "", 0, 7, 8, x, 1, False)
    assert said == "m.Add.b: expected m.Expr, got int 1"
    assert refusal(m.Shape.from_fields, (1, "2")) == (
        "m.Shape.dims[1]: expected int, got str '2'"
    )
    assert refusal(m.Shape.from_fields, [1]).endswith("it is stored as a tuple")


def test_custom_new_runs_for_new_alone(m, x):
    neg = m.Neg.new(x)
    assert m.Neg.new(neg) is x and m.Neg(neg) is x
    assert neg.replace(a=neg).a is neg


def test_shallow_copy(m, x):
    add = m.Add.from_fields("", 0, 7, 8, x, x, False)
    for other in (add.shallow_copy(), copy.copy(add)):
        assert other is not add and type(other) is m.Add
        assert (other.a, other.depth) == (x, 8)


GOOD = {"b": True, "i": 1, "f": 1.0, "s": "", "y": b"", "d": "float32x4"}


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("b", 1, "expected bool, got int 1"),
        ("i", True, "expected int, got bool True"),
        ("i", 1.0, "expected int, got float 1.0"),
        ("f", True, "expected float, got bool True"),
        ("f", 2**53 + 1, "int 9007199254740993 has no exact float"),
        ("f", 2**1024 - 1, "int of 1024 bits has no exact float"),
        ("s", b"", "expected str, got bytes b''"),
        ("y", None, "expected bytes, got None"),
        ("d", "int33x", "expected dtype, got str 'int33x'"),
    ],
)
def test_a_scalar_takes_only_its_own_type(m, name, value, said):
    assert refusal(m.Scalars.new, **GOOD | {name: value}) == f"m.Scalars.{name}: {said}"


def test_numbers(m):
    assert type(m.Scalars.new(**GOOD | {"f": 3}).f) is float
    big = m.Const.new(2**64).value
    assert (type(big), big) == (int, 2**64)
    assert refusal(m.Const.new, True).endswith("expected int | float, got bool True")


def test_a_node_holds_its_own_containers(m, x):
    items, table, nested = [x], {"k": 1}, [{"a": [1]}]
    node = m.Holder.new(items, [1, iter([2])], table, nested)
    for container in (items, table, nested[0]["a"]):
        container.clear()
    assert (node.items, node.pair, m.Holder.new().items) == ((x,), (1, (2.0,)), ())
    assert node.table["k"].value == 1 and node.anything == ({"a": (1,)},)
    with pytest.raises(TypeError):
        node.table["k"] = x
    again = m.Holder.new(node.items, node.pair, node.table, node.anything)
    assert again.table is node.table and again.anything is node.anything
    assert m.Holder.new(table=MappingProxyType({"k": x})).table == {"k": x}


@pytest.mark.parametrize("value", ["ab", b"ab", {1: 2}, {1}, 3])
def test_what_is_not_a_list(m, value):
    assert "m.Holder.items: expected list[m.Expr], got" in refusal(m.Holder.new, value)


def test_a_refusal_names_the_item(m, x):
    said = refusal(m.Holder.new, [x, "y"])
    assert said == "m.Holder.items[1]: expected m.Expr, got str 'y'"
    said = refusal(m.Holder.new, pair=(1, [2, None]))
    assert said == "m.Holder.pair[1][1]: expected float, got None"
    said = refusal(m.Holder.new, table={"k": 1.5})
    assert said == "m.Holder.table['k']: expected m.Expr, got float 1.5"
    loop = []
    loop.append(loop)
    assert "holds itself" in refusal(m.Holder.new, anything=loop)


def test_enums_and_externs(m):
    assert {m.Holder.new(mode=v).mode for v in ("Down", 10, m.Mode.Down)} == {
        m.Mode.Down
    }
    assert "expected m.Mode, got int 0" in refusal(m.Holder.new, mode=0)
    half = Fraction(1, 2)
    assert m.Holder.new(ratio=half).ratio is half
    assert "expected Fraction | None" in refusal(m.Holder.new, ratio=0.5)


def test_a_variant_keeps_a_member_and_needs_exactly_one_route(m, x):
    assert m.Holder.new(either=x).either is x
    assert m.Holder.new(either="Up").either is m.Mode.Up
    assert refusal(m.Holder.new, either=1) == (
        "m.Holder.either: int 1 is ambiguous: it converts to m.Expr and float"
    )


def test_views(m, x):
    local = m.Local.new("x")
    assert isinstance(x, m.Plain) and not isinstance(local, m.Plain)
    assert type(m.Plain.new("y")) is type(m.Plain.from_fields("", 0, "y")) is m.Var
    assert "expected m.Plain | None, got m.Local" in refusal(m.Holder.new, plain=local)
    assert refusal(m.Whole.new, 1.5) == (
        "m.Whole.new: expected m.Whole, got m.Const whose value is float 1.5, not int"
    )
    assert m.Whole.into("12").value == 12
    seen = []
    for node in (m.Add.new(x, 2), m.Add.new(x, m.Const.new(2.0)), 2):
        match node:
            case m.Offset(_, m.Whole(amount)):
                seen.append(amount)
    assert seen == [2]


def test_casts(m, x):
    assert m.Expr.into(x) is x and m.Expr.into(3).value == 3
    assert "expected m.Const, got int 3" in refusal(m.Const.into, 3)
    for target in (m.Expr, m.Plain, m.Atom, rt.Node):
        assert (
            rt.downcast(x, target) is rt.try_cast(x, target) is rt.into(x, target) is x
        )
    assert rt.try_cast(x, m.Const) is rt.try_cast(3, m.Expr) is None
    assert rt.try_cast("int8", m.Atom) and not rt.try_cast("eight", m.Atom)
    assert refusal(rt.downcast, x, m.Add) == "downcast: expected m.Add, got m.Var"


def test_singletons_are_interned_on_the_fields_that_count(m):
    op = m.Op.new("add", "first")
    same = [
        m.Op("add"),
        m.Op.from_fields("add", "x"),
        op.replace(about=""),
        copy.copy(op),
    ]
    assert all(other is op for other in same)
    assert m.Op.new([1]) is m.Op.new((1,))
    assert len({m.Op.new(name) for name in (1, 1.0, True)}) == 3


def test_equality(m):
    assert m.Const.new(1) != m.Const.new(1)
    assert {m.Shape.new([1]): "found"}[m.Shape.new([1])] == "found"
    assert m.Shape.new([1]) not in (m.Shape.new([2]), (1,))


def test_type_info(m, x):
    info = rt.type_info(m.Checked)
    assert (info.key, info.base, info.kind, info.final) == (
        "m.Checked",
        m.Add,
        "tree",
        False,
    )
    note, *_, a, _, _ = info.fields
    assert (note.owner, note.structural, note.default()) == (m.Expr, "ignore", "")
    assert (a.name, a.type, a.index, a.owner) == ("a", m.Var, 4, m.Add)
    assert (
        rt.type_info(x) is rt.type_info(m.Var) and rt.type_info(m.Local).kind == "var"
    )
    assert "is a view" in refusal(rt.type_info, m.Plain)
    assert "expected a node" in refusal(rt.type_info, 3)


def test_a_missing_hook_is_named(build):
    m = build("hooks: HOOKS\ntypes: {A: {methods: {size: szie}}}", hooks="x = 1")
    with pytest.raises(ImportError, match="cannot load the hook szie"):
        m.A.new().size()


@pytest.mark.parametrize(
    ("held", "wanted", "wrap"),
    [
        ("E", "{}", lambda node: node),
        ("list[E]", "list[{}]", lambda node: [node, node]),
        ("tuple[E, E]", "tuple[{0}, {0}]", lambda node: [node, node]),
        ("dict[E, E]", "dict[{0}, {0}]", lambda node: {node: node}),
    ],
)
def test_a_view_that_names_itself_tests_deep_and_shared_nodes(
    build, held, wanted, wrap
):
    m = build(f"""
        types:
          E: {{}}
          Leaf: {{base: E}}
          Step: {{base: E, fields: {{next: "{held}"}}}}
          Odd: {{base: Step}}
        views:
          Chain: {{of: Step, where: {{next: "{wanted.format('Link | Leaf')}"}}}}
          Link: {{of: Chain, exact: true}}
        """)
    good, bad, odd = m.Leaf(), m.E(), m.Odd(wrap(m.Leaf()))
    for _ in range(2000):
        good, bad, odd = (m.Step(wrap(node)) for node in (good, bad, odd))
    assert [isinstance(n, m.Chain) for n in (good, bad, odd, 1)] == [True] + [False] * 3
    with pytest.raises(TypeError, match="expected m.Link, got m.Step whose next is"):
        rt.downcast(bad, m.Link)


def test_hooks_may_be_methods_of_object_and_be_overridden(awkward):
    box, int_box = awkward.values.Box(1, 17), awkward.values.IntBox(17, None)
    assert (str(box), f"{int_box:>9}") == ("box 17", " box 0x11")


def test_an_extern_may_name_an_alias_of_a_generic_class(awkward):
    search = awkward.values.Search(re.compile("a"), frozenset(), len)
    with pytest.raises(TypeError, match="Search.words: expected frozenset, got list"):
        search.replace(words=["a"])


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("fractions.Fracton", "the field types of m.A: .* no attribute 'Fracton'"),
        ("no_such_module.X", "the field types of m.A: No module named"),
        ("os.getcwd", "m.A.x has an extern that is no class"),
    ],
)
def test_a_wrong_extern_is_reported_with_its_type(build, path, said):
    m = build(f"externs: {{X: {path}}}\ntypes: {{A: {{fields: {{x: X}}}}}}")
    with pytest.raises((ImportError, TypeError), match=said):
        m.A(1)


def test_a_refusal_cuts_a_long_variant_short(build):
    names = [f"T{index}" for index in range(20)]
    types = "".join(f"  {name}: {{}}\n" for name in names)
    m = build(f"variants:\n  Many: {' | '.join(names)}\ntypes:\n{types}")
    with pytest.raises(TypeError, match=r"\| m.T11 or 8 more, got int 3$"):
        rt.into(3, m.Many)


def test_a_float_default_may_group_its_digits(build):
    m = build("types: {A: {fields: {x: {type: float, default: 1_000.5}}}}")
    assert m.A().x == 1000.5


def test_a_refusal_cuts_shared_maps_short():
    doubling = rt.FrozenMap()
    for _ in range(60):
        doubling = rt.FrozenMap({1: doubling, 2: doubling})
    with pytest.raises(TypeError, match=r"got FrozenMap \{1: \{1: \{\.\.\.\}, 2:"):
        rt.into(doubling, int)


def test_every_node_can_be_weakly_referenced(m):
    x = m.Local("x")
    nodes = [x, m.Const(1), m.Op("add"), m.Shape([2])]
    assert [weakref.ref(node)() for node in nodes] == nodes
    notes = weakref.WeakKeyDictionary({x: 1})
    assert notes[x] == 1
    del x, nodes
    assert not notes
