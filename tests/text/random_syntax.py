"""Random templates for a random schema. They share tokens, so that many are ambiguous."""

import json
import random
import re

from random_schemas import RandomSchema
from stubgen.common.errors import BadInput, Source
from stubgen.driver.jobs import Job
from stubgen.driver.pipeline import read_documents, resolve_jobs

WORDS = [
    "do",
    "end",
    "if",
    "in",
    "x",
    "b",
    "inf",
    "int8",
    "Up",
    "None",
    "m",
    "नाम",
    "λ",
    "i",
    "0",
]
SYMBOLS = [*"-+-=:,.;|<>!@#%\\\"'`", "->", "==", "--", "..", ">>", "$$", "→"]
GAPS = ["", "", " ", " ", " ", "\n", "\n  "]
NAMES = [
    "x",
    "x",
    "y",
    "x_1",
    "do",
    "0",
    "",
    "a b",
    "int8",
    "m",
    "b",
    "inf",
    "f0",
    "end",
    "i0",
    "λx",
    "é`",
]
OPERANDS = [
    ["Expr", "Expr"],
    ["Expr", "Expr"],
    ["Expr"],
    ["Expr", "list[Expr]"],
    ["list[Expr]"],
    ["Expr", "Expr", "Expr"],
    ["Expr", "int"],
    ["list[Expr]", "list[int]"],
]


class RandomSyntax(RandomSchema):
    """`settle` takes out each template that the generator refuses."""

    def __init__(self, seed, **options):
        super().__init__(seed, **options)
        self.rng = rng = random.Random(seed)
        self.tokens = ["-", *rng.sample(WORDS, 4), *rng.sample(SYMBOLS, 6)]
        self.refusals = []
        for number in range(6):
            fields = {f"f{i}": {"type": t} for i, t in enumerate(rng.choice(OPERANDS))}
            self.types[f"Operator{number}"] = {"base": "Expr", "fields": fields}
            self.families["Expr"].append(f"Operator{number}")
        for name, body in self.types.items():
            for field in body.get("fields", {}).values() if name[-1].isdigit() else ():
                default = {"int": 1, "list[int]": [1, 2], "Expr | None": None}
                if field["type"] in default and rng.random() < 0.5:
                    field["default"] = default[field["type"]]
            if not body.get("abstract") and rng.random() < 0.9:
                self._give_syntax(name)

    def variables(self, m, *, typed=True):
        x, y, z, t, u = (self.rng.choice(NAMES) for _ in range(5))
        x, y, z = m.Var(x), m.Var(y), m.Var(z)
        return [x, y, z, m.Var(t, x), m.Var(u, m.Ref(y))] if typed else [x, y, z]

    def settle(self):
        tries = dict.fromkeys(self.types, 3)
        while problems := self._problems():
            blamed = {}
            for problem in problems:
                self.refusals.append(problem)
                key, name = re.match(r"the (\w+) of (\w+)", problem.message).groups()
                blamed[name] = key
            for name, key in blamed.items():
                for each in key, "precedence", "assoc":
                    self.types[name].pop(each, None)
                tries[name] -= 1
                if tries[name] > 0:
                    self._give_syntax(name)

    def _problems(self):
        source = Source("m.yaml", self.text)
        try:
            resolve_jobs(
                [Job((), package="p")], lambda _, found: read_documents([source], found)
            )
        except BadInput as error:
            return error.problems
        return []

    @property
    def templates(self):
        keys = "syntax", "def_syntax", "precedence", "assoc"
        given = {n: [b[k] for k in keys if k in b] for n, b in self.types.items()}
        return json.dumps({n: v for n, v in given.items() if v}, ensure_ascii=False)

    def _give_syntax(self, name):
        rng, body = self.rng, self.types[name]
        if name == "Var":
            body["syntax"] = use = rng.choice(
                ["$name", "$name", "%$name", "'$name", "@$name"]
            )
            definitions = [
                f"{use}$(: $ty)?",
                f"({use} : $ty)",
                f"{self._token()} {use}",
            ]
            body["def_syntax"] = rng.choice(definitions)
            if rng.random() < 0.2:
                del body["def_syntax"]
        elif name == "Const" and rng.random() < 0.8:
            body["syntax"] = "$value"
        else:
            body["syntax"] = self._template(body.get("fields", {}))
            if rng.random() < 0.8:
                body["precedence"] = rng.randrange(4)
                body["assoc"] = rng.choice(["left", "left", "right", "none"])

    def _token(self):
        rng = self.rng
        return (
            rng.choice(self.tokens) if rng.random() < 0.6 else f"k{rng.randrange(99)}"
        )

    def _template(self, fields):
        rng, parts = self.rng, []
        types = {n: f if isinstance(f, str) else f["type"] for n, f in fields.items()}
        names = [n for n in fields if "default" not in fields[n] or rng.random() < 0.8]
        if rng.random() < 0.3:
            rng.shuffle(names)
        if list(types.values()) == ["list[Expr]", "list[int]"] and rng.random() < 0.7:
            return f"{self._token()} [$($f0 {self._token()} $f1); *]"
        for name in names:
            if rng.random() < (0.8 if parts else 0.5):
                parts.append(self._token())
            parts.append(self._field(name, types[name], "default" in fields[name]))
        if not parts or rng.random() < 0.35:
            parts.append(self._token())
        return "".join(part + rng.choice(GAPS) for part in parts).strip()

    def _field(self, name, type_, has_default):
        rng, text = self.rng, f"${{{name}}}"
        is_list = type_.startswith(("list", "dict", "set"))
        if is_list and (chance := rng.random()) < 0.55:
            repeat = (
                f"$({text}){rng.choice([self._token(), ';', ''])}{rng.choice(GAPS)}*"
            )
            text = f"\n  {text}\n" if chance < 0.3 else repeat
        if rng.random() < (0.7 if is_list else 0.15):
            text = text.join(rng.choice(["()", "[]", "{}"]))
        if (is_list or has_default or "None" in type_) and rng.random() < 0.4:
            text = f"$({rng.choice([self._token(), ''])}{rng.choice(GAPS)}{text})?"
        return text
