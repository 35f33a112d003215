uses: stubgen_ir
enums:
  Op: [Add, Mul]
types:
  Name: {kind: var}
  Use:
    refers: name
    fields: {name: Name, line: {type: int, default: 0, location: true}}
  Rec:
    fields:
      name: {type: Name, structural: def, scope: [value, rest]}
      value: Use
  Group: {fields: {items: {type: "list[Rec]", scope: [rest]}}}
  Typed:
    fields:
      name: {type: Name, structural: def, scope: [body]}
      ty: {type: ir.Type, structural: annotation}
      body: Use
      rest: {type: "tuple[dtype, int, Op, str]", default: [int8, 1, Add, a]}
      element: {type: dtype, default: int8}
      note: {type: str, default: "", structural: ignore}
  Symbol:
    kind: singleton
    fields: {name: str, uses: {type: int, structural: annotation}}
  Sized: {base: Typed, fields: {size: int}}
  Scaled: {fields: {op: Op, factor: int | float, ty: ir.Type}}
views:
  Doubled: {of: Scaled, equals: {op: Mul, factor: 2}}
  Flag: {of: Scaled, equals: {ty: bool}}
  Zero: {of: ir.IntImm, equals: {value: 0}}
