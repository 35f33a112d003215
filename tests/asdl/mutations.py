"""Damaged and odd ASDL, and what must hold for any of it."""

import re
from pathlib import Path

from stubgen.common.errors import BadInput, Source
from stubgen.importers.asdl.convert import convert
from stubgen.importers.asdl.parse import parse
from stubgen.importers.schema_writer import to_yaml

QUERY = Path(__file__).with_name("query.asdl")
_NAMES = """
    module attributes version expr Expr AnyExpr any_expr ExprStmt none None any Any list
    List dict tuple int str bool type new new_ self cls class class_ name value mro no
    on null true Node enum Enum sequence Sequence Iterable rt TypeAlias final object
    annotations query Query dtype Optional a.b é ß ǰ ﬁ _x x_ 1x members x__y
"""
_PIECES = [
    *_NAMES.split(),
    *"(){}|=,?*.\"'#\\\n\t\0\x85\u2028\ufeff",
    *("-- a: b #c\n", '-- """ \\\n', "--\x1b[0m\u2028\n", "--\n", "\n\n", "?*", "--"),
]


def mutate(text, random):
    pieces = re.findall(r"--.*|\w+|\s+|.", text)
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(pieces))
        move = random.random()
        if move < 0.65:
            word = random.choice([p for p in pieces if p.isidentifier()])
            name, everywhere = random.choice(_NAMES.split()), random.random() < 0.5
            for index in [i for i, piece in enumerate(pieces) if piece == word]:
                if everywhere or random.random() < 0.5:
                    pieces[index] = name
        elif move < 0.9:
            pieces.insert(at, random.choice(_PIECES))
        else:
            del pieces[at : at + random.choice([1, 1, 3, 20])]
    return "".join(pieces)


def schema_or_located_error(text):
    """The YAML, or `None` for an error that points into the text."""
    source = Source("in.asdl", text)
    try:
        return to_yaml(convert(parse(source), source).schema)
    except BadInput as error:
        for problem in error.problems:
            line = source.lines[problem.place.line - 1]
            assert problem.place.line > 0
            assert 0 < problem.place.column <= len(line) + 1
        return None
