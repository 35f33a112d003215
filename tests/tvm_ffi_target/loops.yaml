# Extends the bundled IR, or the host that it mirrors.
uses: [stubgen_ir]
types:
  Clamp:
    base: ir.Expr
    final: true
    refine:
      ty: {type: ir.PrimType, default: int32}
    fields:
      value: ir.PrimExpr
      low: ir.PrimExpr
      high: {type: ir.PrimExpr, default: 255}
  Guard:
    base: ir.Stmt
    fields:
      condition: ir.PrimExpr
      body: ir.SeqStmt
  Race:
    base: ir.Stmt
    fields:
      left: list[ir.Stmt]
      right: ir.Stmt
  Fence:
    base: ir.Stmt
    fields:
      scope: {type: ir.MemoryScope, default: Shared}
      kind: {type: ir.ForKind, default: Default}
      options: {type: "dict[str, Option]", default: {}}
  Option: {fields: {order: Order}}
  Step:
    base: ir.Stmt
    fields:
      var: {type: ir.PrimVar, structural: def}
      by: Amount
      pair: {type: Pair | None, default: null}
views:
  Pair: {of: ir.Tuple, where: {fields: "list[ir.PrimExpr]"}}
variants:
  Amount: ir.PrimVar | ir.IntImm
enums:
  Order: [Relaxed, Strict]
