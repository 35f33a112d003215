"""A schema with every kind of field, default and hook, and values to throw at it."""

import random
from collections import namedtuple
from fractions import Fraction
from importlib import import_module

import stubgen_runtime as rt

SCHEMA = """
hooks: HOOKS
externs: {Obj: object, Ratio: fractions.Fraction}
enums:
  Mode: [Up, Down]
  Level: {Low: 1, High: 2}
types:
  Expr:
    abstract: true
    from: {int: constant}
  Var: {base: Expr, kind: var, fields: {name: {type: str, structural: ignore}}}
  Const: {base: Expr, fields: {value: int}}
  Neg: {base: Expr, fields: {a: Expr}}
  Bin: {base: Expr, fields: {mode: Mode, a: Expr, b: Expr}}
  Empty: {base: Expr}
  Base: {base: Expr, fields: {a: Expr}}
  Derived: {base: Base, fields: {b: Expr}}
  Name: {base: Expr, payload: text, fields: {text: str, size: {type: int, default: 0}}}
  Op:
    base: Expr
    kind: singleton
    fields:
      name: int | str | float | bool | Expr
      ty: {type: Expr, default: Empty()}
      note: {type: str, default: "", structural: ignore}
  Tag: {base: Expr, kind: singleton, fields: {name: str}}
  Sum:
    base: Expr
    check: check(a, twice)
    fields:
      twice: {type: Expr, derive: double(once)}
      a: Expr
      once: {type: int, derive: "weigh(a, b)"}
      b: {type: Expr, default: 1}
      fresh: {type: Var, default: 'Var("t")', kw_only: true}
  Folded: {base: Expr, custom_new: fold, fields: {a: Expr, b: {type: int, default: 2}}}
  Scalars:
    fields:
      i: {type: int, default: 0}
      f: {type: float, default: 0}
      s: {type: str, default: ""}
      y: {type: bytes | None, default: null}
      t: {type: bool, default: false}
      d: {type: dtype, default: int8}
      m: {type: Mode, default: Up, encoding: inline}
      v: {type: Level, default: Low, encoding: inline}
      boxed: {type: int, default: 0, encoding: boxed}
  Containers:
    fields:
      items: {type: "list[Expr]", default: []}
      pair: {type: "tuple[Expr, float] | None", default: null}
      named: {type: "dict[str, Expr]", default: {}}
      keyed: {type: "dict[Var, list[int]]", default: {}}
      dtypes: {type: "list[dtype | Expr]", default: []}
      nested: {type: "list[list[Mode]]", default: []}
  Sets:
    fields:
      modes: {type: "set[Mode]", default: []}
      numbers: {type: "set[int] | str | None", default: null}
      mixed: {type: "set[int | bool | float | str | Level | None]", default: []}
  NestedSets:
    fields:
      rows: {type: "list[set[str]]", default: []}
      dtypes: {type: "set[dtype]", default: []}
  Open:
    fields:
      any: {type: Any, default: null}
      obj: {type: Obj | None, default: null}
      ratio: {type: Ratio | Expr | None, default: null}
  Viewing:
    fields:
      up: {type: Rising | None, default: null}
      zero: {type: Zero | None, default: null}
      chain: {type: Chain | None, default: null}
  Wide:
    fields: {WIDE}
views:
  Rising: {of: Bin, equals: {mode: Up}, where: {b: Zero}}
  Zero: {of: Const, equals: {value: 0}}
  Chain: {of: Neg, where: {a: Chain | Const}}
""".replace("WIDE", ", ".join(f"f{i}: {{type: int, default: {i}}}" for i in range(40)))

HOOKS = """
from PACKAGE import m

calls = []
meddle = None
"Called by each hook, if it is set."

def _note(*call):
    calls.append(repr(call))
    if meddle:
        meddle()

def constant(value):
    _note("constant", value)
    return m.Const.new(value)

def weigh(a, b):
    _note("weigh", a, b)
    return "heavy" if isinstance(b, m.Neg) else getattr(a, "value", 3)

def double(once):
    _note("double", once)
    return once * 2

def check(a, twice):
    _note("check", a, twice)
    if isinstance(a, m.Var):
        raise ValueError("a variable has no weight")

def fold(cls, a, b):
    _note("fold", cls, a, b)
    return a if b == 0 else cls.from_fields(a, b)
"""

Pair = namedtuple("Pair", "left right")


class Text(str):
    pass


class Impostor:
    """It passes `isinstance` for a node's class, as a mock with a `spec` does."""

    def __init__(self, node):
        self.node = node

    __class__ = property(lambda self: type(self.node))

    def __getattr__(self, name):
        return getattr(self.node, name)

    def __repr__(self):
        return "impostor"


def hooks_of(m):
    return import_module(f"{m.__package__}_hooks")


def concrete_classes(m):
    classes = (getattr(m, name) for name in m.__all__)
    nodes = [c for c in classes if type(c) is type and issubclass(c, rt.Node)]
    return [cls for cls in nodes if not rt.type_info(cls).abstract]


def assorted_values(m):
    """Values of every kind. Each fits some fields, converts for some, and fails most."""
    x, zero = m.Var.new("x"), m.Const.new(0)
    shared = (m.Neg.new(x), m.Const.new(7))
    return [
        *(None, True, False, 0, 1, 2, -5, 2**63, -(2**63), 2**70),
        *(1.0, -0.0, 1e300, 0.1),
        *(float("nan"), float("-inf"), 1j, ..., b"", b"\xff", Fraction(1, 3)),
        *("", "Up", "High", "int32", "int33x", Text("Up"), rt.DType("float32")),
        '"\\\b\f\n\r\t\x00\x7f/ é \u2028 \U0001f600 \ud800',
        *(m.Mode.Down, m.Level.High, x, zero, m.Empty.new(), m.Tag.new("t")),
        *(m.Name.new("n"), m.Name.new("n", 1)),
        *(m.Neg.new(m.Neg.new(zero)), m.Neg.new(x)),
        *(m.Bin.new("Up", x, zero), m.Bin.new("Down", x, zero), m.Bin.new("Up", x, x)),
        *([], (), [x, zero], shared, [shared, shared], [x, 1], (x, 1.5), [x, 2, 3]),
        *(["int8", x], ("int8", "bool"), [["Up"], []], ((m.Mode.Up,),), Pair(x, 1.5)),
        *({}, {"k": x}, {"k": 1}, {x: [1, 2]}, {(1, 2): [x]}, frozenset([1])),
        *(rt.FrozenMap({"k": zero}), rt.FrozenMap({x: (1,)})),
    ]


def filled_containers(m):
    """Nodes with lists, maps and sets. Some sets are shared, and some only look equal."""
    x, modes = m.Var.new("x"), frozenset(m.Mode)
    return [
        m.Sets.new(modes, [2**70, 8, -1, 0], [1, "a"]),
        m.Sets.new(modes, [0, 8], [True, "a"]),
        m.Sets.new(["Down"], "many", [1.0, "a"]),
        m.Sets.new(["Up", "Down"], [], [m.Level.High, None, "b", "a"]),
        m.NestedSets.new([["b", "a"], []], ["int8", "bool"]),
        m.Containers.new([x, 1], (x, 0.5), {"k": x}, {x: [1, 2]}, nested=[["Up"], []]),
    ]


def assorted_nodes(m, seed, count):
    """Nodes of every class, which hold each other and whichever values fit."""
    rng = random.Random(seed)
    values = assorted_values(m)
    nodes, classes = [], concrete_classes(m)
    rng.shuffle(classes)
    while len(nodes) < count:
        cls = classes[len(nodes) % len(classes)]
        given = {}
        for field in rt.type_info(cls).fields[:9]:
            for value in rng.sample(values + nodes[-20:], 12):
                try:
                    given[field.name] = rt.into(value, field.type)
                    break
                except TypeError:
                    pass
            if field.derived:
                given.pop(field.name, None)
        try:
            nodes.append(cls.new(**given))
        except (TypeError, ValueError):
            pass
    return nodes


def anatomy(root):
    """All that there is to a value, as plain data: classes, leaves and sharing."""
    numbers, lines, stack = {}, [], [root]
    while stack:
        value = stack.pop()
        if type(value) is Impostor:
            lines.append("impostor")
            continue
        if isinstance(value, rt.Node):
            parts = [getattr(value, f.name) for f in rt.type_info(value).fields]
        elif isinstance(value, (dict, rt.FrozenMap)):
            parts = [part for entry in value.items() for part in entry]
        elif isinstance(value, (tuple, list)):
            parts = list(value)
        else:
            lines.append(f"{type(value).__name__} {value!a}")
            continue
        if id(value) in numbers:
            lines.append(numbers[id(value)])
        else:
            numbers[id(value)] = len(numbers)
            lines.append(f"{type(value).__name__}/{len(parts)}")
            stack += parts
    return lines
