doc: A language that uses every key which the second release added.
hooks: toy_hooks
sequences: list
enums:
  Op:
    Add: {doc: The sum.}
    Mul: {doc: The product.}
  Flag: [Inline, Pure]
variants:
  Atom: Ref | Const
types:
  Expr:
    sealed: true
    fields:
      line: {type: int, default: 0, kw_only: true, location: true}
    from: {int: constant}
  Var:
    kind: var
    fields:
      name: {type: str, structural: ignore}
      ty: {type: str | None, default: null, structural: annotation}
    syntax: $name
    def_syntax: "$name$(: $ty)?"
  Ref:
    base: Expr
    refers: var
    fields: {var: Var}
    methods: {__build_eq__: equal, __build_ne__: differ}
    syntax: $var
  Const: {base: Expr, fields: {value: int}, syntax: $value}
  BinOp:
    base: Expr
    mixins: [toy_mixins.Costly]
    x-cost: 2
    fields: {op: Op, a: {type: Expr, x-side: left}, b: Expr}
  Equal: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a == $b, precedence: 3, assoc: none}
  Not: {base: Expr, fields: {a: Expr}, syntax: not $a, precedence: 2}
  Call: {base: Expr, fields: {fn: Var, args: "list[Atom]"}, syntax: "call $fn($args)"}
  Def:
    fields:
      var: {type: Var, structural: def, scope: all}
      params: {type: "list[Var]", structural: def, scope: [body]}
      body: Expr
      flags: {type: "set[Flag]", default: []}
    syntax: "def $var($params)$( [$flags])? = $body"
  Loop:
    fields:
      var: {type: Var, structural: def, scope: [step, rest]}
      step: Expr
    syntax: loop $var = $step
  Size:
    base: Expr
    kind: var
    fields: {name: {type: str, structural: ignore}}
    methods: {__substitute__: scaled}
    syntax: "@$name"
  Program:
    fields:
      items: {type: "list[Def | Loop]", scope: [result]}
      result: Expr
    syntax: |
      program {
        $items
      } $result
views:
  Plus: {of: BinOp, equals: {op: Add}, syntax: $a + $b, precedence: 6}
  Times: {of: BinOp, equals: {op: Mul}, syntax: $a * $b, precedence: 7, assoc: right}
  Zero: {of: Const, equals: {value: 0}}
  PlusZero: {of: Plus, where: {b: Zero}}
