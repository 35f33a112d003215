import copy
import pickle

import pytest
import stubgen_runtime as rt

SCHEMA = """
types:
  Expr: {abstract: true}
  Var:
    base: Expr
    kind: var
    fields:
      name: {type: str, structural: ignore}
      ty: {type: Type | None, default: null}
  Const: {base: Expr, fields: {value: Any}}
  Add: {base: Expr, fields: {a: Expr, b: Expr}}
  Call: {base: Expr, fields: {op: Op, args: "list[Expr]"}}
  Table: {base: Expr, fields: {entries: "dict[Var | str, Expr]"}}
  Op:
    kind: singleton
    fields: {name: str, doc: {type: str, default: "", structural: ignore}}
  Type:
    eq: structural
    fields:
      of: {type: Type | None, default: null}
      note: {type: str, default: "", structural: ignore}
  Foreign: {base: Expr, fields: {held: Thing}}
  Record:
    base: Expr
    fields:
      flag: bool
      count: int
      ratio: float
      from: str
      data: bytes
      type: dtype
      types: list[dtype | None]
      pair: tuple[int, float]
      number: int | float
      mode: Mode
      level: {type: Level, encoding: inline}
      boxed: {type: int, encoding: boxed}
      by_mode: dict[Mode, list[Expr | None]]
enums:
  Mode: [Down, None]
  Level: {Low: 1, High: 5}
externs:
  Thing: builtins.object
"""

ROUND_TRIPS = {
    "json": lambda root, package: rt.from_json(rt.to_json(root), package),
    "script": lambda root, package: rt.from_script(rt.to_script(root), package),
    "pickle": lambda root, _: pickle.loads(pickle.dumps(root)),
    "deepcopy": lambda root, _: copy.deepcopy(root),
}


@pytest.fixture(scope="session")
def m(build):
    return build(SCHEMA)


@pytest.fixture(scope="session", params=ROUND_TRIPS)
def round_trip(request, m):
    return lambda root, package=m: ROUND_TRIPS[request.param](root, package)
