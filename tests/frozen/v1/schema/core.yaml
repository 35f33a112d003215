doc: A small IR that uses every key of the schema language.
hooks: toy_hooks
enums:
  Rounding: [Down, Up, None]
  Space: {doc: Stored by value., key: toy.Space, members: {Near: 1, Far: 2}}
externs:
  Fraction: fractions.Fraction
variants:
  Atom: {type: Var | Const | dtype, doc: No parts.}
views:
  Whole: {of: Const, exact: true, where: {value: int}, from: {str: parse}}
types:
  Type: {eq: structural, from: {dtype: make_type}, fields: {dtype: dtype}}
  Op: {kind: singleton, payload: name, fields: {name: str}}
  Expr:
    sealed: true
    from: {int: constant}
    methods: {__add__: add}
    properties: {dtype: dtype_of}
    statics: {zero: zero}
    fields:
      ty: {type: Type, default: Type(int32), kw_only: true}
  Var:
    base: Expr
    kind: var
    renamed_from: old.Var
    fields:
      name: {type: str, structural: ignore, stored_as: hint, renamed_from: label}
  Const: {base: Expr, fields: {value: int | float}}
  Add:
    base: Expr
    final: true
    check: same_type(a, b)
    refine: {ty: {derive: type_of(a)}}
    fields: {a: Expr, b: Expr}
  Neg: {base: Expr, custom_new: negate, fields: {a: Expr}}
  Call:
    base: Expr
    kind: dag
    params: [op, args]
    fields:
      op: Op
      args: {type: "list[Expr]", default: []}
      else: {type: Rounding, default: None_}
      space: {type: Space, default: Far, encoding: inline}
      count: {type: int, default: 1, encoding: boxed}
      attrs: {type: "dict[str, Any]", default: {}}
      pair: {type: "tuple[bool, bytes] | None", default: null}
      ratio: {type: Fraction | None, default: null}
