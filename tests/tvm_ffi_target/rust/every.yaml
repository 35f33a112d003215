# Every field type, and every kind of check.
uses: [stubgen_ir]
hooks: every_hooks
types:
  Shape: {sealed: true}
  Dot: {base: Shape, final: true, fields: {size: int}}
  Row:
    base: Shape
    check: not_empty(items)
    fields:
      items: list[Shape]
      count: {type: int, derive: count(items)}
      label: {type: str, default: row}
  Sorted: {base: Row, custom_new: sort, fields: {stable: {type: bool, default: true}}}
  Direct:
    fields:
      flag: bool
      number: int
      ratio: float
      text: str
      data: bytes
      dtype: dtype
      anything: Any
      shape: Shape
      shapes: list[Shape]
      table: dict[str, list[Dot]]
      side: Side
      level: Level
      mark: Mark
      maybe_text: str | None
      maybe_ratio: float | None
      gaps: list[Dot | None]
  Optionals:
    fields:
      shape: Shape | None
      number: int | None
      numbers: list[int] | None
      side: Side | None
  MoreOptionals: {base: Optionals, fields: {text: str}}
  Choices:
    fields:
      atom: Atom
      maybe_atom: Atom | None
      atoms: list[Atom]
      by_atom: dict[Atom, float]
      pair: tuple[int, str]
      maybe_pair: tuple[Dot, bool] | None
      nothing: None
      fraction: {type: Fraction | None, structural: ignore}
      level: {type: Level, encoding: inline}
      boxed: {type: int, encoding: boxed}
      kind: ir.ForKind
  Pair: {fields: {pair: "tuple[str, Dot]"}}
  Symbol: {kind: singleton, fields: {text: str}}
  Guard:
    base: ir.Stmt
    fields: {condition: ir.PrimExpr, body: ir.SeqStmt}
  Ready:
    base: ir.Expr
    refine: {ty: {type: ir.PrimType, default: bool}}
variants:
  Atom: str | Dot
enums:
  Side: [Left, Right, None]
  Level: {Low: 1, High: 5}
  Mark: {Plus: "+", Quote: '"'}
externs:
  Fraction: fractions.Fraction
