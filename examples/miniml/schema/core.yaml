doc: No types, no patterns and no `&&` or `||`.
extends: surface
remove: [Type, Var.ty, Use, And, Or, Match, Arm, Pattern, Wildcard, Unpack, Let]
types:
  Var: {doc: A variable., base: Expr, def_syntax: $name}
  Item:
    doc: One item of a tuple.
    base: Expr
    fields: {value: Expr, index: int}
    syntax: $value[$index]
    precedence: 6
  Fail: {doc: No pattern fitted., base: Expr, syntax: fail}
  Let:
    base: Expr
    fields: {var: {type: Var, structural: def, scope: [body]}, value: Expr, body: Expr}
    syntax: "let $var = $value in\n$body"
variants:
  Atom: Var | Int | Bool
  Pure: {doc: It can neither fail nor loop., type: Atom | Fun | PureOp | PureItem}
views:
  PureOp: {of: BinOp, where: {a: Pure, b: Pure}}
  PureItem: {of: Item, where: {value: Pure}}
