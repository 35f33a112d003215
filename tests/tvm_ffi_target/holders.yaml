# Uses only what both hosts have.
uses: [stubgen_ir]
types:
  Holder:
    fields:
      prim: {type: ir.PrimExpr, default: 0}
      many: {type: "list[ir.Expr]", default: []}
      either: {type: "ir.Expr | list[ir.Expr] | None", default: null}
      table: {type: "dict[str, ir.PrimExpr]", default: {}}
      ty: {type: ir.Type, default: int32}
      dtypes: {type: "list[dtype]", default: []}
      count: {type: int, default: 0}
      anything: {type: Any, default: null}
