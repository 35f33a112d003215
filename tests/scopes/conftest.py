import pytest

SCHEMA = """
types:
  Expr: {sealed: true, from: {int: constant}}
  Var:
    base: Expr
    kind: var
    fields:
      name: {type: str, structural: ignore}
      dims: {type: "list[Expr]", default: []}
  Const: {base: Expr, fields: {value: int}}
  Add: {base: Expr, fields: {a: Expr, b: Expr}}
  Table: {base: Expr, fields: {entries: "dict[str, Expr]"}}
  Lam:
    base: Expr
    fields:
      params: {type: "list[Var]", structural: def, scope: [body]}
      body: Expr
  Pi:
    doc: The dimensions of a parameter may use earlier parameters.
    base: Expr
    fields:
      params: {type: "list[Var]", structural: def, scope: [params, body]}
      body: Expr
  Let:
    base: Expr
    fields:
      var: {type: Var, structural: def, scope: [body]}
      value: Expr
      body: Expr
  Where:
    doc: A letrec whose definition comes last.
    base: Expr
    fields:
      body: Expr
      value: Expr
      var: {type: Var, structural: def, scope: [value, body]}
  Match:
    base: Expr
    fields:
      pattern: {type: Expr, structural: def_pattern, scope: [body]}
      body: Expr
  Do:
    base: Expr
    fields:
      body: Expr
      stmts: {type: "list[Stmt]", scope: [body]}
  Stmt: {sealed: true}
  Bind:
    base: Stmt
    fields:
      var: {type: Var, structural: def, scope: rest}
      value: Expr
  Block: {base: Stmt, fields: {stmts: "list[Stmt]"}}
  Group: {base: Stmt, fields: {stmts: {type: "list[Stmt]", exports: true}}}
"""
HOOKS = """
import PACKAGE.m

def constant(value):
    return PACKAGE.m.Const(value)
"""


@pytest.fixture(scope="session")
def m(build):
    """A language with every form of lexical scope."""
    return build("hooks: HOOKS" + SCHEMA, hooks=HOOKS)
