"""Seeded random scripts, each with inputs that fit it and inputs that may not.

They keep clear of TVM's known defects: a divisor is a constant, no integer overflows,
a `match_cast` has a variable for its operand, and each defines symbols of its own.
"""

import copy
import itertools
import random
from typing import NamedTuple

HELPERS = """\
    @R.function
    def twice(v: T.int64) -> T.int64:
        return v * 2

    @R.function
    def area(s: R.Shape(["h", "w"])):
        return (h * w, R.shape([w, h]))
"""
LARGEST = {"int64": 2**50, "int32": 2**28}
SMALL = 9
"""No input is larger."""


class Program(NamedTuple):
    text: str
    inputs: list


class Term(NamedTuple):
    """An expression; its kind; and a bound on its numbers, if it has any."""

    text: str
    kind: str
    bound: int = SMALL
    rank: int = 0
    items: tuple = ()
    in_dims: bool = True
    """Whether it may appear in a dimension."""
    has_dims: bool = True
    """Whether its type gives its shape, which TVM needs to compile an operator."""


def program(seed):
    return _Generator(random.Random(seed)).program()


class _Generator:
    def __init__(self, rng):
        self.rng = rng
        self.serial = itertools.count()
        self.scope = {}
        self.in_dataflow = False

    def program(self):
        params, values = self.signature()
        body = self.statements(self.rng.randint(2, 8), depth=0)
        body.append(f"return {self.result()}")
        lines = ["@R.function", f"def main({', '.join(params)}):", *_indent(body)]
        text = "\n".join(["@I.ir_module", "class Module:", HELPERS, *_indent(lines)])
        flipped = [self.flip(value) for value in values]
        spoiled = [self.spoil(values) for _ in range(3)]
        return Program(text + "\n", [values, flipped, *spoiled])

    def fresh(self, stem):
        return f"{stem}{next(self.serial)}"

    def known(self, kind, *, in_dims=False):
        terms = [term for term in self.scope.values() if term.kind == kind]
        return [term for term in terms if term.in_dims or not in_dims]

    def result(self):
        latest = list(self.scope.values())[-6:]
        parts = [term.text for term in self.rng.sample(latest, self.rng.randint(0, 2))]
        parts += [self.value().text for _ in range(self.rng.randint(1, 2))]
        return ", ".join(parts)

    # Parameters and inputs

    def signature(self):
        rng = self.rng
        self.sizes = {name: rng.randint(0, 4) for name in "nmk"[: rng.randint(1, 3)]}
        self.scope = {name: Term(name, "int64") for name in self.sizes}
        entries = []
        for dtype in rng.sample(["int64", "int64", "int32", "bool", "float32"], 3):
            name = self.fresh("p")
            annotation, value, term = self.scalar_param(dtype)
            self.scope[name] = term._replace(text=name)
            if dtype == "int64" and rng.random() < 0.4:
                value["int"] = self.sizes[name] = rng.randint(0, 4)
            entries.append((f"{name}: {annotation}", value))
        symbols = [name for name in self.sizes if name in "nmk"]
        shaped = [self.shaped_param(symbols)]
        shaped += [self.param() for _ in range(rng.randint(0, 3))]
        rng.shuffle(shaped)
        for annotation, value, term in shaped:
            name = self.fresh("x")
            self.scope[name] = term._replace(text=name)
            entries.append((f"{name}: {annotation}", value))
        return zip(*entries)

    def param(self):
        if self.rng.random() < 0.75:
            return self.shaped_param()
        fields = [self.shaped_param(), self.scalar_param("int64")]
        self.rng.shuffle(fields)
        annotations, values, terms = zip(*fields)
        term = Term("", "tuple", items=terms)
        return f"R.Tuple({', '.join(annotations)})", {"tuple": list(values)}, term

    def scalar_param(self, dtype):
        values = {
            "bool": {"bool": self.rng.random() < 0.5},
            "float32": {"float": self.rng.randint(-90, 90) / 10},
        }
        value = values.get(dtype, {"int": self.rng.randint(-SMALL, SMALL)})
        return f'R.Prim("{dtype}")', value, Term("", dtype)

    def shaped_param(self, symbols=None):
        rng = self.rng
        dims = [(f'"{name}"', self.sizes[name]) for name in symbols or ()]
        dims += [self.param_dim() for _ in range(rng.randint(not dims, 2))]
        rng.shuffle(dims)
        texts, sizes = map(list, zip(*dims))
        listed = f"[{', '.join(texts)}]"
        if not symbols and rng.random() < 0.25:
            listed = f"ndim={len(dims)}"
        if rng.random() < 0.4:
            term = Term("", "shape", 20, len(dims))
            return f"R.Shape({listed})", {"shape": sizes}, term
        value = {"tensor": sizes, "dtype": "float32"}
        term = Term("", "tensor", 20, len(dims), has_dims=listed.startswith("["))
        return f'R.Tensor({listed}, dtype="float32")', value, term

    def param_dim(self):
        a, b = self.rng.choices(list(self.sizes), k=2)
        x, y = self.sizes[a], self.sizes[b]
        return self.rng.choice(
            [
                ("3", 3),
                (f'"{a}"', x),
                (f'"{a} + 1"', x + 1),
                (f'"{a} * {b}"', x * y),
                (f'"{a} // 2 + {b}"', x // 2 + y),
            ]
        )

    def flip(self, value):
        """Takes other branches. It breaks only a scalar that is also a dimension."""
        if "bool" in value:
            return {"bool": not value["bool"]}
        return {key: -v if key in ("int", "float") else v for key, v in value.items()}

    def spoil(self, values):
        """The inputs with one dimension, rank, dtype, length or kind changed."""
        values = copy.deepcopy(list(values))
        index = self.rng.choice([i for i, v in enumerate(values) if i >= 3])
        value = values[index]
        parts = value.get("tensor") or value.get("shape") or value["tuple"]
        match self.rng.randrange(6):
            case 0:
                values[index] = {"int": 1}
            case 1:
                parts.append(parts[0])
            case 2 if "dtype" in value:
                value["dtype"] = "int32"
            case _ if "tuple" not in value:
                parts[self.rng.randrange(len(parts))] += 1
        return values

    # Statements

    def statements(self, count, depth):
        kinds = [self.binding] * 6 + [self.meta, self.unpack]
        if not self.in_dataflow:
            kinds += [self.match_cast] * 2 + [self.dataflow]
            kinds += [lambda: self.branch(depth + 1)] * (2 - depth)
        return [line for _ in range(count) for line in self.rng.choice(kinds)()]

    def define(self, term, name=None):
        name = name or self.fresh("v")
        self.scope[name] = term._replace(text=name, in_dims=not self.in_dataflow)
        return name

    def binding(self):
        term = self.value()
        earlier = [name for name, t in self.scope.items() if t.kind == term.kind]
        earlier = [name for name in earlier if name.startswith("v")]
        shadows = earlier and not self.in_dataflow and self.rng.random() < 0.15
        return [f"{self.define(term, shadows and earlier[-1])} = {term.text}"]

    def meta(self):
        term = self.integer("int64", 2, in_dims=True)
        name = self.fresh("e")
        self.scope[name] = term._replace(text=name)
        return [f"{name} = I.meta_var({term.text})"]

    def unpack(self):
        if not (tuples := self.known("tuple")):
            return self.binding()
        whole = self.rng.choice(tuples)
        return [f"{', '.join(map(self.define, whole.items))} = {whole.text}"]

    def match_cast(self):
        value = self.rng.choice(self.known("shape") + self.known("tensor") or [None])
        if value is None:
            return self.binding()
        symbols = [self.fresh("s") for _ in range(value.rank)]
        lines = [f"{name} = T.int64()" for name in symbols]
        self.scope |= {name: Term(name, "int64", value.bound) for name in symbols}
        dims = list(symbols)
        if self.rng.random() < 0.2:
            del self.scope[dims[0]]
            dims[0] = self.integer("int64", self.rng.randint(0, 1), in_dims=True).text
            dims[0] += " + n"
        listed = f"[{', '.join(dims)}]"
        ty = f'R.Tensor({listed}, "float32")'
        ty = ty if value.kind == "tensor" else f"R.Shape({listed})"
        return [*lines, f"{self.define(value)} = R.match_cast({value.text}, {ty})"]

    def dataflow(self):
        outer, self.in_dataflow = dict(self.scope), True
        lines = self.statements(self.rng.randint(1, 3), 0) + self.binding()
        name, term = self.scope.popitem()
        self.scope, self.in_dataflow = outer, False
        self.define(term, name)
        return ["with R.dataflow():", *_indent([*lines, f"R.output({name})"])]

    def branch(self, depth):
        rng, outer = self.rng, self.scope
        name, rank = self.fresh("v"), rng.randint(0, 2)
        lines, terms = [], []
        for header in (f"if {self.boolean(2).text}:", "else:"):
            self.scope = dict(outer)
            body = self.statements(rng.randint(0, 2), depth)
            terms.append(self.shape(rank) if rank else self.integer("int64", 2))
            lines += [header, *_indent([*body, f"{name} = {terms[-1].text}"])]
        self.scope = outer
        self.define(max(terms, key=lambda term: term.bound), name)
        return lines

    # Expressions

    def value(self):
        rng = self.rng
        match rng.choice("iiiissstcabfwg"):
            case "s":
                return self.shape(rng.randint(1, 3))
            case "t":
                items = self.value(), self.value()
                text = f"R.tuple({items[0].text}, {items[1].text})"
                return Term(text, "tuple", items=items)
            case "c":
                return self.call()
            case "a" if tensors := [x for x in self.known("tensor") if x.has_dims]:
                x = rng.choice(tensors)
                text = f"R.multiply(R.add({x.text}, {x.text}), {x.text})"
                if rng.random() < 0.5:
                    return x._replace(text=f"R.shape_of({text})", kind="shape")
                return x._replace(text=text)
            case "b":
                return self.boolean(2)
            case "f":
                return self.real()
            case "w":
                return self.integer("int32", 2)
            case "g" if tuples := self.known("tuple"):
                whole, index = rng.choice(tuples), rng.randrange(2)
                return whole.items[index]._replace(text=f"{whole.text}[{index}]")
        return self.integer("int64", rng.randint(0, 3))

    def call(self):
        if self.rng.random() < 0.6:
            arg = self.integer("int64", 1)
            return Term(f"Module.twice({arg.text})", "int64", arg.bound * 2)
        # Bare dimensions: TVM simplifies a compound when it puts it in a result type.
        names = [t for t in self.known("int64", in_dims=True) if t.text[0] != "e"]
        h, w = self.rng.choices(names, k=2)
        shape = Term(
            f"R.shape([{h.text}, {w.text}])", "shape", max(h.bound, w.bound), 2
        )
        if shape.bound**2 > LARGEST["int64"]:
            return shape
        items = Term("", "int64", shape.bound**2), shape
        return Term(f"Module.area({shape.text})", "tuple", items=items)

    def shape(self, rank):
        depths = [self.rng.randint(0, 2) for _ in range(rank)]
        dims = [self.integer("int64", depth, in_dims=True) for depth in depths]
        text = f"R.shape([{', '.join(dim.text for dim in dims)}])"
        return Term(text, "shape", max(dim.bound for dim in dims), rank)

    def integer(self, dtype, depth, *, in_dims=False):
        rng = self.rng
        if not depth:
            known = self.known(dtype, in_dims=in_dims)
            if known and rng.random() < 0.9:
                return rng.choice(known + known[-3:])
            if dtype == "int64" and (narrow := self.known("int32", in_dims=in_dims)):
                term = rng.choice(narrow)
                return Term(f'T.Cast("int64", {term.text})', dtype, term.bound)
            return Term(f"T.{dtype}({rng.randint(-3, SMALL)})", dtype)
        a = self.integer(dtype, depth - 1, in_dims=in_dims)
        b = self.integer(dtype, rng.randrange(depth), in_dims=in_dims)
        x, y, c = a.text, b.text, rng.randint(0, 3)
        choices = [
            f"({x} + {y})",
            f"({x} - {y})",
            f"({x} * {y})",
            f"({x} + {c})",
            f"({c} + {x})",
            f"({c} - {x})",
            f"({x} * {c})",
            f"({x} // {c + 1})",
            f"({x} % {c + 1})",
            f"(-{x})",
            f"({x} << {c})",
            f"({x} {rng.choice('&|^')} {y})",
            f"T.{rng.choice(['min', 'max'])}({x}, {y})",
            f"T.Select(n < {c}, {x}, {y})",
        ]
        text = rng.choice(choices)
        bound = a.bound * b.bound if text == choices[2] else 8 * max(a.bound, b.bound)
        return Term(text, dtype, bound) if bound < LARGEST[dtype] else a

    def boolean(self, depth):
        rng = self.rng
        if (known := self.known("bool")) and rng.random() < 0.3:
            return rng.choice(known)
        if depth and rng.random() < 0.3:
            a, b = self.boolean(depth - 1).text, self.boolean(depth - 1).text
            text = rng.choice([f"({a} and {b})", f"({a} or {b})", f"(not {a})"])
            return Term(text, "bool")
        a = self.integer("int64", rng.randint(0, 1))
        b = self.integer(rng.choice(["int64", "int32"]), 0)
        equalities = ["==", "!="] if b.kind == "int64" else []  # TVM adds no cast here.
        comparison = rng.choice(["<", "<=", ">", ">=", *equalities])
        return Term(f"({a.text} {comparison} {b.text})", "bool")

    def real(self):
        a = self.rng.choice([*self.known("float32"), Term("T.float32(0.1)", "float32")])
        b = self.rng.choice(["0.3", "2", self.integer("int32", 0).text])
        return Term(f"({a.text} {self.rng.choice('+-*')} {b})", "float32")


def _indent(lines):
    return [f"    {line}" for line in lines]
