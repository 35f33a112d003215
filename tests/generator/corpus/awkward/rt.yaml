doc: A module that is named like the runtime, and extends a later one.
types:
  Neg: {base: values.Expr, fields: {a: values.Expr, list: names.List | None}}
