# Every shape of node that TVMScript must print and parse.
uses: [stubgen_ir]
hooks: HOOKS
x-fields: &every_field
  flag: {type: bool, default: false}
  count: {type: int, default: 0}
  ratio: {type: float, default: 0.5}
  text: {type: str, default: ""}
  data: {type: bytes | None, default: null}
  dtype: {type: dtype, default: int32}
  mode: {type: Mode, default: Up}
  kind: {type: ir.ForKind, default: Default}
  scope: {type: ir.MemoryScope, default: Global}
  pair: {type: "tuple[int, str]", default: [1, a]}
  table: {type: "dict[int, list[ir.Expr]]", default: {}}
  either: {type: "int | str | ir.Expr | list[int]", default: 0}
  attrs: {type: ir.Attrs | None, default: null}
  span: {type: ir.Range | None, default: null}
  anything: {type: Any, default: null}
types:
  FullType: {base: ir.Type, fields: *every_field}
  FullExpr: {base: ir.Expr, fields: *every_field}
  FullStmt: {base: ir.Stmt, fields: *every_field}
  QuantType: {base: ir.Type, fields: {element: ir.Type, bits: {type: int, default: 8}}}
  GuardType: {base: ir.Type}
  Symbol:
    base: ir.Type
    kind: var
    eq: identity
    fields: {name: {type: str, structural: ignore}}
  Sum:
    base: ir.Expr
    fields:
      var: {type: ir.Var, structural: def, scope: [body]}
      body: ir.PrimExpr
  Do: {base: ir.Expr, fields: {body: ir.SeqStmt, result: ir.Expr}}
  Even: {base: ir.Expr, custom_new: round_down, fields: {value: int}}
  Guard: {base: ir.Stmt, fields: {condition: ir.PrimExpr, body: ir.SeqStmt}}
  Repeat:
    base: ir.Stmt
    fields:
      var: {type: ir.PrimVar, structural: def, scope: [extent, body]}
      extent: ir.PrimExpr
      body: ir.Stmt
  Grid:
    base: ir.Stmt
    fields:
      body: ir.SeqStmt
      vars: {type: "list[ir.Var]", structural: def, scope: [body]}
  Declare: {base: ir.Stmt, fields: {var: {type: ir.Var, structural: def, scope: rest}}}
  Try:
    base: ir.Stmt
    fields:
      body: ir.SeqStmt
      otherwise: {type: ir.SeqStmt | None, default: null}
  Fork: {base: ir.Stmt, fields: {left: "list[ir.Stmt]", right: "list[ir.Stmt]"}}
  Case: {fields: {value: int, body: ir.SeqStmt}}
  Switch: {base: ir.Stmt, fields: {on: ir.PrimExpr, cases: "list[Case]"}}
enums:
  Mode: [Up, Down, None]
