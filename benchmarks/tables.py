"""The tables that compare peers: their columns, their rows and the targets."""

from __future__ import annotations

import dataclasses
from functools import partial
from importlib import import_module
from typing import Any

from . import operations as op
from . import workload
from .comparison import Column, Comparison, Row, Trial
from .syntax_trees import library
from .workload import balanced, nested_lets, statements, three_nodes

PY_CLASS = Column("py_class", "py_class")
OURS = Column("ir-stubgen", "product")
PURE = Column("pure Python", "product", is_pure=True)
BUNDLED = Column("stubgen_ir", "bundled")
PURE_BUNDLED = Column("pure Python", "bundled", is_pure=True)
NATIVE_TVM = Column("native TVM", "native")
LIBRARIES = [
    Column(name, f"with_{name}")
    for name in ("dataclasses", "attrs", "pydantic", "msgspec")
]

_CONSTANTS = 43_751
"""How many the balanced tree has."""

_BUILD = Row("Building the tree, and keeping it", partial(op.build, balanced), 0.08)
_ON_ONE_NODE = [Row("Checked `new`", op.new, 0.03), Row("Field read", op.read, 0.08)]
_ON_THE_TREE = [
    Row("Walk, every node", partial(op.walk, balanced, _CONSTANTS), 0.2),
    Row("Map, changing 1% of the leaves", partial(op.rewrite, balanced), 0.3),
    Row("Equality", partial(op.equal, balanced), 0.5),
    Row("Hash", partial(op.hashing, balanced), 0.3),
    Row("Deep copy", partial(op.deep_copy, balanced), 0.1),
    Row("JSON save", partial(op.save, balanced), 0.06),
    Row("JSON load", partial(op.load, balanced), 0.1),
]
_ON_OTHER_SHAPES = [
    Row("100,000 statements: equality", partial(op.equal, statements), 0.6),
    Row("100,000 statements: hash", partial(op.hashing, statements), 0.6),
    Row("100,000 statements: map", partial(op.rewrite, statements), 0.2),
    Row("2,000 nested lets: equality", partial(op.equal, nested_lets), 0.6),
    Row("Three nodes: equality", partial(op.equal, three_nodes), 0.4),
    Row("Three nodes: map, changing nothing", op.rewrite_nothing, 0.5),
    Row("Three nodes: map, changing a leaf", partial(op.rewrite, three_nodes), 0.5),
]


def _ours(function: str, *arguments: Any) -> Trial | None:
    """A trial from `passes`. The last argument is the peer."""
    if arguments[-1].package is None:
        return None
    trial: Trial = getattr(import_module(".passes", __package__), function)(*arguments)
    return trial


NODES = Comparison(
    [PY_CLASS, OURS, PURE, *LIBRARIES],
    [
        _BUILD,
        *_ON_ONE_NODE,
        Row("`replace`", op.replace, 0.07),
        *_ON_THE_TREE,
        Row("Bytes a node", op.size, 1.4, is_size=True),
        Row("Import of 1,000 classes", op.importing, 0.4),
    ],
)

SHAPES = Comparison([PY_CLASS, OURS, PURE], _ON_OTHER_SHAPES)

TVM = Comparison(
    [NATIVE_TVM, BUNDLED, PURE_BUNDLED],
    [
        dataclasses.replace(row, target=0.75)
        for row in (
            _BUILD,
            *_ON_ONE_NODE,
            *_ON_THE_TREE,
            Row("`substitute`", op.substitute),
            Row("`free_vars`", op.free_vars),
            *_ON_OTHER_SHAPES,
        )
    ],
)

AST = Comparison(
    [
        Column("py_class", "py_class_ast"),
        Column("ir-stubgen", "product_ast"),
        Column("pure Python", "product_ast", is_pure=True),
    ],
    [
        Row("Building the trees, and keeping them", partial(op.build, library)),
        Row("Walk, every node", partial(op.walk, library, None)),
        Row("Map, renaming `self`", partial(op.rewrite, library)),
        Row("Equality", partial(op.equal, library)),
        Row("Hash", partial(op.hashing, library)),
        Row("Deep copy", partial(op.deep_copy, library)),
        Row("JSON save", partial(op.save, library)),
        Row("JSON load", partial(op.load, library)),
    ],
)

PASSES = Comparison(
    [OURS, BUNDLED, PURE],
    [
        Row("`Visitor`, a handler on every node", partial(_ours, "visitor")),
        Row("`Mutator`, changing 1% of the leaves", partial(_ours, "mutator")),
        Row("`Mutator`, with `visit` in each Add", partial(_ours, "nested_visits")),
        Row("`Mutator`, with `descend` in each Add", partial(_ours, "async_handlers")),
        Row("`Mutator`, with a cursor on each constant", partial(_ours, "cursors")),
        Row("`rewrite`, changing 1% of the leaves", partial(_ours, "fixpoint")),
        *(
            Row(f"100,000 statements: `{name}`", partial(_ours, "scopes", name))
            for name in ("check_scopes", "use_counts", "refresh_vars", "intern")
        ),
    ],
    is_relative=False,
)

HARD = Comparison(
    [PY_CLASS, OURS, PURE],
    [
        *(
            Row(f"{title}: {name}", partial(operation, shape))
            for title, shape in (
                ("One term under 500 binders", workload.shared_under_binders),
                ("One term, its variable rebound 500 times", workload.rebound),
                ("A map with 2,000 variable keys", workload.keyed_by_variables),
            )
            for name, operation in (("equality", op.equal), ("hash", op.hashing))
        ),
        Row("10,000 named tuples: map", partial(_ours, "named_tuples")),
        Row("100,000 statements, one faulty: `check_scopes`", partial(_ours, "faults")),
        Row(
            "100,000 statements, one different: `first_mismatch`",
            partial(_ours, "mismatch"),
        ),
    ],
)
