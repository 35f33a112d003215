doc: What the programmer writes.
enums:
  Op: [Add, Sub, Mul, Less, Equal]
types:
  Type: {doc: What inference finds., sealed: true}
  IntType: {base: Type, syntax: int}
  BoolType: {base: Type, syntax: bool}
  TupleType: {base: Type, fields: {items: "list[Type]"}, syntax: ($items)}
  FunType:
    base: Type
    fields: {params: "list[Type]", result: Type}
    syntax: fun($params) -> $result
  Unknown: {doc: A type variable., base: Type, fields: {id: int}, syntax: "?$id"}

  Var:
    doc: A variable. Its type is what the programmer wrote, and later what was inferred.
    kind: var
    fields:
      name: {type: str, structural: ignore}
      ty: {type: Type | None, default: null, structural: annotation}
    syntax: $name
    def_syntax: "$name$(: $ty)?"

  Expr:
    doc: Anything with a value.
    sealed: true
    fields: {line: &line {type: int, default: 0, kw_only: true, location: true}}
  Use: {doc: One use of a variable., base: Expr, refers: var, fields: {var: Var}, syntax: $var}
  Int: {base: Expr, fields: {value: int}, syntax: $value}
  Bool: {base: Expr, fields: {value: bool}, syntax: $value}
  BinOp: {base: Expr, fields: {op: Op, a: Expr, b: Expr}}
  Or: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a || $b, precedence: 1}
  And: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a && $b, precedence: 2}
  Tuple: {base: Expr, fields: {items: "list[Expr]"}, syntax: ($items)}
  Call: {base: Expr, fields: {fn: Expr, args: "list[Expr]"}, syntax: $fn($args), precedence: 6}
  If:
    base: Expr
    fields: {test: Expr, then: Expr, otherwise: Expr}
    syntax: if $test then $then else $otherwise
  Fun:
    base: Expr
    fields:
      params: {type: "list[Var]", structural: def, scope: [body]}
      body: Expr
    syntax: fun($params) -> $body
  Let:
    base: Expr
    fields:
      pattern: {type: Pattern, structural: def, scope: [body]}
      value: Expr
      body: Expr
    syntax: "let $pattern = $value in\n$body"
  LetRec:
    doc: Functions that may call one another.
    base: Expr
    fields: {defs: {type: "list[Def]", scope: [body]}, body: Expr}
    syntax: "let rec $($defs)\nand * in\n$body"
  Def:
    fields:
      var: {type: Var, structural: def, scope: all}
      params: {type: "list[Var]", structural: def, scope: [body]}
      body: Expr
      line: *line
    syntax: "$var = fun($params) ->\n  $body"
  Match:
    doc: The first arm whose pattern fits. If there is none, the program fails.
    base: Expr
    fields: {value: Expr, arms: "list[Arm]"}
    syntax: "match $value with\n$($arms)\n*\nend"
  Arm:
    fields:
      pattern: {type: Pattern, structural: def, scope: [body]}
      body: Expr
      line: *line
    syntax: "| $pattern -> $body"
  Wildcard: {doc: The pattern that fits anything., syntax: _}
  Unpack: {doc: The pattern for a tuple., fields: {items: "list[Pattern]"}, syntax: ($items)}
variants:
  Pattern: Var | Wildcard | Int | Bool | Unpack
views:
  Less: {of: BinOp, equals: {op: Less}, syntax: $a < $b, precedence: 3, assoc: none}
  Equal: {of: BinOp, equals: {op: Equal}, syntax: $a == $b, precedence: 3, assoc: none}
  Add: {of: BinOp, equals: {op: Add}, syntax: $a + $b, precedence: 4}
  Sub: {of: BinOp, equals: {op: Sub}, syntax: $a - $b, precedence: 4}
  Mul: {of: BinOp, equals: {op: Mul}, syntax: $a * $b, precedence: 5}
