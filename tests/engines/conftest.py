import gc

import pytest

SCHEMA = """
types:
  Expr: {abstract: true}
  Var:
    base: Expr
    kind: var
    fields: {name: {type: str, structural: ignore}, ty: {type: Any, default: null}}
  Temp: {base: Var}
  Const: {base: Expr, fields: {value: Any}}
  Add: {base: Expr, fields: {a: Expr, b: Expr}}
  Call:
    base: Expr
    fields: {args: "list[Expr]", note: {type: Any, default: null, structural: ignore}}
  Table: {base: Expr, fields: {entries: "dict[Any, Expr]"}}
  Op: {base: Expr, kind: singleton, fields: {name: Any}}
  Shared: {base: Expr, kind: dag, fields: {value: Expr}}
  Def: {base: Expr, fields: {target: {type: Expr, structural: def}, body: Expr}}
  Pattern:
    base: Expr
    fields: {target: {type: Expr, structural: def_pattern}, body: Expr}
  Key:
    base: Expr
    eq: structural
    fields: {value: Any, note: {type: str, default: "", structural: ignore}}
  Scale: {base: Expr, fields: {by: int, of: VarSum | Const}}
views:
  VarSum: {of: Add, where: {a: Var}}
  TwoVarSum: {of: VarSum, where: {b: Var}}
  PlusConst: {of: Add, where: {b: Const}}
variants:
  Atom: Var | Const
"""


@pytest.fixture(scope="session")
def m(build):
    """A language with every kind of node. As in TVM, its definitions have no scope."""
    return build(SCHEMA)


@pytest.fixture(autouse=True)
def no_collector_when_slow(request):
    """The cycle collector would double the time of a test on a million nodes."""
    if request.node.get_closest_marker("slow"):
        gc.disable()
        request.addfinalizer(gc.enable)
