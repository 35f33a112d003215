doc: The benchmark's IR. Every peer but the two that mirror TVM has these very fields.
types:
  Type: {fields: {dtype: str}}
  Expr: {abstract: true, fields: {ty: Type}}
  Var: {base: Expr, kind: var, fields: {name: {type: str, structural: ignore}}}
  IntImm: {base: Expr, fields: {value: int}}
  Add: {base: Expr, fields: {a: Expr, b: Expr}}
  Call: {base: Expr, fields: {op: str, args: "list[Expr]"}}
  Let:
    base: Expr
    fields:
      var: {type: Var, structural: def, scope: [body]}
      value: Expr
      body: Expr
  Table: {base: Expr, fields: {entries: "dict[Var, Expr]"}}
  Stmt: {abstract: true}
  Bind:
    base: Stmt
    fields:
      var: {type: Var, structural: def, scope: rest}
      value: Expr
  Block: {base: Stmt, fields: {seq: "list[Stmt]"}}
