"""Random hierarchies always generate, and take the values that they took before."""

import dataclasses
import enum
import random

import pytest
import stubgen_runtime as rt

PRELUDE = """
class Op(enum.Enum): A = 1; B = 2
class Opaque:
    def __init__(self): self.state = 1
OPAQUE = Opaque()
@record
class Leaf: text: Optional[str] = None
Atom = Union[Leaf, int]
Nest = Union[Atom, tuple["Nest", ...]]
"""
LEAVES = {
    "int": "1",
    "float": "0.5",
    "str": "'None'",
    "bytes": "b'a'",
    "None": "None",
    "Any": "'A'",
    "Op": "Op.B",
    "Opaque": "OPAQUE",
    "Leaf": "Leaf('a, b')",
    "Atom": "2",
    "Nest": "((Leaf(),), 3)",
    "frozenset[int]": "frozenset({1})",
}


def typed_value(rng, classes, depth):
    """An annotation, and the source of a value that it describes."""
    if depth == 0:
        return rng.choice([*LEAVES.items()])
    (a, x), (b, y) = (typed_value(rng, classes, rng.randrange(depth)) for _ in "ab")
    return rng.choice(
        [
            (f"Union[{a}, {b}]", rng.choice([x, y])),
            (f"Union[{a}, '{rng.choice(classes)}', '{rng.choice(classes)}']", x),
            (f"{rng.choice(['Sequence', 'list'])}[{a}]", f"({x},)"),
            (f"tuple[{a}, {b}]", f"({x}, {y})"),
            (f"Mapping[str, {a}]", f"{{'k': {x}}}"),
        ]
    )


def random_module(rng):
    """Source text. Each class is tried first, since Python refuses many."""
    names = [f"C{i}" for i in range(8)]
    source, scope = PRELUDE, {"record": dataclasses.dataclass(frozen=True)}
    head = "import enum\nfrom dataclasses import *\nfrom typing import *"
    exec(head + source, scope)  # noqa: S102
    while (count := source.count("class C")) < len(names):
        bases = rng.sample(names[:count], min(count, rng.randrange(3)))
        is_record = rng.random() < 0.8
        text = "@record\n" * is_record + f"class C{count}({', '.join(bases)}):\n"
        samples = {}
        for name in rng.sample(["a", "b", "_a", "new"], rng.randrange(3) * is_record):
            annotation, samples[name] = typed_value(rng, names, rng.randrange(3))
            default = rng.choice([samples[name]] * 3 + [typed_value(rng, names, 1)[1]])
            options = [f"default_factory=lambda: {default}"] * 2
            options += ["kw_only=True", "compare=False"]
            chosen = ", ".join(dict.fromkeys(rng.sample(options, rng.randrange(3))))
            text += f"    {name}: {annotation} = field({chosen})\n"
        pairs = ", ".join(f"{name!r}: {value}" for name, value in samples.items())
        text += f"    _samples = {{{pairs}}}\n"
        try:
            exec(text, scope)  # noqa: S102
        except TypeError:
            continue
        source += text
    return source


def converted(value, new):
    if isinstance(value, enum.Enum):
        return new.Op[value.name]
    if dataclasses.is_dataclass(value):
        return new.Leaf(value.text)
    if isinstance(value, dict):
        return {key: converted(item, new) for key, item in value.items()}
    return [converted(v, new) for v in value] if isinstance(value, tuple) else value


@pytest.mark.parametrize("seed", range(6))
def test_random_hierarchies(imported, seed):
    result = imported(random_module(random.Random(seed)))
    noted = " ".join(note for note in result.notes if ": defaults to" in note)
    for name in (f"C{i}" for i in range(8)):
        old = getattr(result.old, name)
        if not dataclasses.is_dataclass(old):
            continue
        cls = getattr(result.new, name)
        fields = {f.stored_name: f for f in rt.type_info(cls).fields}
        given = {}
        for each in dataclasses.fields(old):
            owner = next(
                c
                for c in reversed(old.__mro__)
                if vars(c).get("__dataclass_fields__", {}).get(each.name) is each
            )
            field = fields[each.name]
            given[field.name] = converted(owner._samples[each.name], result.new)
            if field.has_default and f"{owner.__name__}.{each.name}:" not in noted:
                default = converted(each.default_factory(), result.new)
                assert rt.structural_equal([field.default()], [default])
        node = cls(**given)
        assert rt.structural_equal([getattr(node, n) for n in given], [*given.values()])
