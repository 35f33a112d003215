"""Seeded random schemas, and programs for them that shadow, escape and share freely.

schema = RandomSchema(seed)
m = build(schema.text)
program = schema.program(m, random.Random(seed), schema.variables(m))
"""

import random
from collections import namedtuple
from fractions import Fraction

import yaml

Pair = namedtuple("Pair", "left right")

SCALARS = {
    "int": [0, 1, -1, 2**70],
    "float": [0.0, -0.0, 1.0, float("nan")],
    "str": ["", "a", "é\n"],
    "bytes": [b"", b"a"],
    "bool": [False, True],
    "dtype": ["int8", "float32"],
    "Mode": ["Up", "Down"],
    "int | str | None": [1, "1", None],
    "list[int]": [[], [1, 2]],
    "dict[str, dtype]": [{}, {"a": "int8"}],
}
SETS = {
    "set[Mode]": [[], ["Down", "Up"]],
    "set[int | str | None]": [[1], ["1", None, 1]],
    "list[set[dtype]]": [[[]], [["int8", "bool"], ["int8"]]],
}
CHILDREN = [
    *["Expr"] * 4,
    "Expr | None",
    "Expr | int",
    "list[Expr]",
    "list[Stmt]",
    "list[Stmt]",
    "Stmt",
    "tuple[Expr, int]",
    "dict[str, Expr]",
    "dict[Var, Expr]",
    "Any",
]
EXTERNS = ["Obj", "list[Obj]", "dict[str, Obj]", "tuple[Obj, Expr]"]
DEFINITIONS = ["Var", "Var", "Var", "list[Var]", "Var | None", "dict[str, Var]"]


class RandomSchema:
    """A language of expressions and statements, with every kind of field and scope.

    `lexical` leaves out the definitions that have no `scope`, or `scope: none`.
    `storable` leaves out what JSON cannot hold: externs, and other objects in `Any`.
    """

    def __init__(self, seed, *, lexical=True, storable=False):
        self.lexical, self.storable = lexical, storable
        rng = random.Random(seed)
        ty = {"type": "Expr | None", "default": None}
        if rng.random() < 0.25:
            ty["structural"] = "annotation"
        name = {"type": "str", "structural": "ignore"}
        self.types = {
            "Expr": {"abstract": True},
            "Stmt": {"abstract": True},
            "Var": {"base": "Expr", "kind": "var", "fields": {"name": name, "ty": ty}},
            "Const": {"base": "Expr", "fields": {"value": {"type": "int"}}},
            "Op": {"base": "Expr", "kind": "singleton", "fields": {"name": "str"}},
            "Ref": {"base": "Expr", "refers": "var", "fields": {"var": "Var"}},
            "Pass": {"base": "Stmt"},
        }
        self.families = {"Expr": [], "Stmt": []}
        for number, base in enumerate(["Expr"] * 6 + ["Stmt"] * 4):
            node = {"base": base, "fields": self._fields(rng, base)}
            if rng.random() < 0.15:
                node["kind"] = "dag"
            self.types[f"{base}{number}"] = node
            self.families[base].append(f"{base}{number}")
        self._add_python_keys(random.Random(f"keys {seed}"))

    def _add_python_keys(self, rng):
        """Lists, sets, mixins and `x-` data, none of which changes a program's shape."""
        self.sequences = rng.choice(["tuple", "list"])
        for name in (*self.families["Expr"], *self.families["Stmt"]):
            node = self.types[name]
            if rng.random() < 0.25:
                node |= {"mixins": ["collections.abc.Hashable"], "x-cost": 1}
            if rng.random() < 0.25:
                node["fields"]["flags"] = {"type": rng.choice(list(SETS)), "x-a": [1]}

    @property
    def text(self):
        schema = {"types": self.types, "enums": {"Mode": ["Up", "Down"]}}
        schema["sequences"] = self.sequences
        if not self.storable:
            schema["externs"] = {"Obj": "object"}
        return yaml.safe_dump(schema, sort_keys=False)

    def _fields(self, rng, base):
        kinds = [CHILDREN] * 5 + [list(SCALARS)] + [EXTERNS] * (not self.storable)
        fields = [
            {"type": rng.choice(rng.choice(kinds))} for _ in range(rng.randint(1, 3))
        ]
        for _ in range(
            rng.choice([0, 1, 1, 1, 2] if base == "Stmt" else [0, 0, 1, 1, 2])
        ):
            field = {"type": rng.choice(DEFINITIONS), "structural": "def"}
            if rng.random() < 0.25:
                field = {"type": rng.choice(["Expr", "list[Var]"])}
                field["structural"] = "def_pattern"
            fields.insert(rng.randint(0, len(fields)), field)
        # A field is seen only by those after it here, so the scopes form no cycle.
        order = list(range(len(fields)))
        may_export = base == "Stmt" and rng.random() < 0.9
        if not may_export:
            rng.shuffle(order)
        for rank, index in enumerate(order):
            later = [f"f{other}" for other in order[rank + 1 :] if rng.random() < 0.7]
            self._scope(rng, fields[index], f"f{index}", later, may_export)
        return {f"f{index}": field for index, field in enumerate(fields)}

    def _scope(self, rng, field, name, later, may_export):
        chance = rng.random()
        if "structural" in field:
            if not self.lexical and chance < 0.25:
                field |= rng.choice([{}, {"scope": "none"}])
            elif field["structural"] == "def" and rng.random() < 0.1 + 0.3 * may_export:
                field["scope"] = "all"
            elif may_export and chance < 0.8:
                field["scope"] = rng.choice(["rest", "rest", [*later, "rest"]])
            else:
                sees_itself = field["type"] == "list[Var]" and rng.random() < 0.4
                field["scope"] = [name] * sees_itself + later or [name]
        elif field["type"] == "list[Stmt]" and chance < 0.8:
            if may_export and chance < 0.4:
                field["exports"] = True
            scope = later + ["rest"] * (may_export and chance > 0.65)
            field |= {"scope": scope} if scope else {}
        elif chance > 0.85:
            field["structural"] = rng.choice(["annotation", "annotation", "ignore"])

    def variables(self, m, *, typed=True):
        x, y, z = m.Var("x"), m.Var("y"), m.Var("z")
        return [x, y, z, m.Var("t", x), m.Var("u", m.Ref(y))] if typed else [x, y, z]

    def program(self, m, rng, variables, size=16):
        """The same `rng` gives the same shape, whichever the variables."""
        made = {"Expr": [m.Const(0)], "Stmt": [m.Pass()]}

        def node(family, n):
            if n < 2 or rng.random() < 0.1:
                if family == "Stmt" or rng.random() < 0.3:
                    return rng.choice(made[family])
                var = rng.choice(variables)
                return rng.choice([var, var, var, m.Ref(var), m.Op("f"), m.Const(1)])
            name = rng.choice(self.families[family])
            fields = self.types[name]["fields"]
            values = {f: value(spec["type"], n // 2) for f, spec in fields.items()}
            made[family].append(getattr(m, name)(**values))
            return made[family][-1]

        def value(spelling, n):
            if spelling in SETS:
                return SETS[spelling][n % 2]
            if spelling in SCALARS:
                return rng.choice(SCALARS[spelling])
            outer, _, inner = spelling.removesuffix("]").partition("[")
            inner, count = inner.split(", "), rng.randrange(4)
            match outer:
                case "Expr" | "Stmt":
                    return node(outer, n)
                case "Var":
                    return rng.choice(variables)
                case "None":
                    return None
                case "list":
                    items = (inner[0], max(n, 2) if inner == ["Stmt"] and n > 1 else n)
                    return [value(*items) for _ in range(count)]
                case "tuple":
                    return tuple(value(item, n) for item in inner)
                case "dict" if inner == ["str", "Var"]:
                    # A map has no order, so it may not define one variable twice.
                    return dict(zip("abc", dict.fromkeys(rng.sample(variables, count))))
                case "dict":
                    return {
                        value(inner[0], n): value(inner[1], n) for _ in range(count)
                    }
                case "Obj":
                    held = rng.choice(made["Expr"][:1] + variables[:1])
                    return rng.choice([held, (held, 1), Fraction(1, 2), "text", {1}])
                case "Any":
                    e = node("Expr", n)
                    plain = [e, 1, None, [e, 1.5], {"k": e}]
                    others = [Pair(e, 1), Pair(1, 2), Fraction(1, 3)]
                    return rng.choice(plain if self.storable else plain + others)
            return value(rng.choice(spelling.split(" | ")), n)

        return rng.choice([node("Expr", size), value("list[Stmt]", size)])
