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
    syntax: $name
  Const: {doc: An integer., base: Expr, fields: {value: int}, syntax: $value}
  Add:
    doc: A sum.
    base: Expr
    fields: {a: Expr, b: Expr}
    syntax: $a + $b
    precedence: 1
  App:
    doc: A function, applied to an argument.
    base: Expr
    fields: {fn: Expr, arg: Expr}
    syntax: $fn($arg)
    precedence: 2
  Lam:
    doc: A function of one parameter.
    base: Expr
    fields:
      param: {type: Var, structural: def, scope: [body]}
      body: Expr
    syntax: fun $param -> $body
  Let:
    doc: A local definition.
    base: Expr
    fields:
      var: {type: Var, structural: def, scope: [body]}
      value: Expr
      body: Expr
    syntax: let $var = $value in $body
views:
  ConstSum: {doc: A sum of two constants., of: Add, where: {a: Const, b: Const}}
  Redex: {doc: A function that is applied at once., of: App, where: {fn: Lam}}
