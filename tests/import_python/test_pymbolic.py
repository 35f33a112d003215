"""pymbolic's own evaluator and stringifier, on nodes generated from its primitives."""

import dataclasses
import importlib
import random

import numpy as np
import pymbolic
import pytest
import stubgen_runtime as rt
from pymbolic import primitives
from pymbolic.mapper.evaluator import EvaluationMapper
from pymbolic.mapper.stringifier import StringifyMapper

MIXIN = """
import stubgen_runtime as rt


class Mapped:
    __slots__ = ()

    operator_to_name = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}

    @property
    def mapper_method(self) -> str:
        return rt.type_info(self).extra["x-mapper_method"]
"""
CONTEXT = {
    "x": 3,
    "y": -7,
    "f": lambda a, scale=1: a * scale + 1,
    "m": np.arange(12).reshape(3, 4),
    "z": 2 + 5j,
}
TEXTS = [
    "x*(y/2) + (x//2)*(y%4) - (x*y)/(x/y)",
    "f(x, scale=y) + f(2.5)**2",
    "m[1, x] + z.imag",
    "(x << 2 | y >> 1) & ~x ^ 5",
    "x if x > y and not (y == 0 or x <= 1) else y",
]


@pytest.fixture(scope="module")
def generated(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pymbolic")
    assert (
        cli("import", "python", "pymbolic.primitives", "--out", folder).exit_code == 0
    )
    schema = folder / "primitives.yaml"
    root = "\n  ExpressionNode:\n"
    text = schema.read_text("utf-8")
    schema.write_text(text.replace(root, f"{root}    mixins: [sym_mixins.Mapped]\n"))
    (folder / "sym_mixins.py").write_text(MIXIN)
    result = cli("generate", schema, "--out", folder, "--package", "sym")
    assert result.exit_code == 0, result.output
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield importlib.import_module("sym.primitives")


def rebuilt(value, module):
    """The same expression in another module's classes, passing fields by position."""
    if dataclasses.is_dataclass(value):
        fields = (getattr(value, field.name) for field in dataclasses.fields(value))
        return getattr(module, type(value).__name__)(*rebuilt(tuple(fields), module))
    if isinstance(value, tuple):
        return tuple(rebuilt(item, module) for item in value)
    if hasattr(value, "items"):
        return {key: rebuilt(item, module) for key, item in value.items()}
    return value


def random_expression(rng, depth):
    p = primitives
    if depth == 0:
        return rng.choice([p.Variable("x"), p.Variable("y"), 2, -1.5, np.int32(4)])
    a, b, c = (random_expression(rng, rng.randrange(depth)) for _ in range(3))
    return rng.choice(
        [
            *(cls((a, b, c)) for cls in (p.Sum, p.Product, p.Min, p.Max)),
            *(cls(a, b) for cls in (p.Quotient, p.FloorDiv, p.Remainder)),
            p.Power(a, 2),
            p.If(p.Comparison(a, "<", b), b, c),
            p.CommonSubexpression(a),
            p.Call(p.Variable("f"), (a,)),
        ]
    )


def results(expression):
    try:
        with np.errstate(all="ignore"):
            value = repr(EvaluationMapper(CONTEXT)(expression))
    except ZeroDivisionError:
        value = "division by zero"
    return value, StringifyMapper()(expression)


def test_its_mappers_give_the_same_results(generated, monkeypatch):
    rng = random.Random(0)
    originals = [*map(pymbolic.parse, TEXTS), primitives.NaN()]
    originals += [random_expression(rng, 4) for _ in range(200)]
    expected = [*map(results, originals)]
    nodes = [rebuilt(each, generated) for each in originals]
    assert all(isinstance(node, rt.Node) for node in nodes)

    # The stringifier tests for these classes by name. A migration would replace them.
    tested = [generated.Product, generated.Quotient, generated.FloorDiv]
    tested += [generated.Remainder]
    for cls in tested:
        monkeypatch.setattr(primitives, cls.__name__, cls)
    monkeypatch.setattr(
        primitives, "CommonSubexpression", generated.CommonSubexpression
    )
    monkeypatch.setattr(StringifyMapper, "multiplicative_primitives", tuple(tested))
    assert [*map(results, nodes)] == expected


def test_equality_and_defaults_carry_over(generated):
    first, second = (rebuilt(pymbolic.parse(TEXTS[1]), generated) for _ in range(2))
    assert len({first, second, rebuilt(pymbolic.parse(TEXTS[0]), generated)}) == 2
    scope = generated.CommonSubexpression(first).scope
    assert scope == primitives.cse_scope.EVALUATION
