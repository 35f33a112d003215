doc: A lambda calculus with integers.
hooks: lam.hooks
types:
  Expr:
    doc: A term. An int converts to a `Const`.
    sealed: true
    from: {int: constant}
    methods: {__add__: add, __call__: apply}
  Var:
    doc: A variable. Its name is only for people to read.
    base: Expr
    kind: var
    fields:
      name: {type: str, structural: ignore}
  Const: {doc: An integer., base: Expr, fields: {value: int}}
  Add: {doc: "`a + b`.", base: Expr, fields: {a: Expr, b: Expr}}
  App: {doc: "`fn(arg)`.", base: Expr, fields: {fn: Expr, arg: Expr}}
  Lam:
    doc: "`fun param -> body`."
    base: Expr
    fields:
      param: {type: Var, structural: def, scope: [body]}
      body: Expr
  Let:
    doc: "`let var = value in body`."
    base: Expr
    fields:
      var: {type: Var, structural: def, scope: [body]}
      value: Expr
      body: Expr
views:
  ConstSum: {doc: A sum of two constants., of: Add, where: {a: Const, b: Const}}
  Redex: {doc: A function that is applied at once., of: App, where: {fn: Lam}}
