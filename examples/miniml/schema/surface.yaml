doc: What the programmer writes.
enums:
  Op: [Add, Sub, Mul, Less, Equal]
types:
  Type: {doc: What inference finds., sealed: true}
  IntType: {base: Type}
  BoolType: {base: Type}
  TupleType: {base: Type, fields: {items: "list[Type]"}}
  FunType: {base: Type, fields: {params: "list[Type]", result: Type}}
  Unknown: {doc: A type variable., base: Type, fields: {id: int}}

  Var:
    doc: A variable. Its type is what the programmer wrote, and later what was inferred.
    kind: var
    fields:
      name: {type: str, structural: ignore}
      ty: {type: Type | None, default: null, structural: annotation}

  Expr:
    doc: Anything with a value.
    sealed: true
    fields: {line: &line {type: int, default: 0, kw_only: true, location: true}}
  Use: {doc: One use of a variable., base: Expr, refers: var, fields: {var: Var}}
  Int: {base: Expr, fields: {value: int}}
  Bool: {base: Expr, fields: {value: bool}}
  BinOp: {base: Expr, fields: {op: Op, a: Expr, b: Expr}}
  And: {base: Expr, fields: {a: Expr, b: Expr}}
  Or: {base: Expr, fields: {a: Expr, b: Expr}}
  Tuple: {base: Expr, fields: {items: "list[Expr]"}}
  Call: {base: Expr, fields: {fn: Expr, args: "list[Expr]"}}
  If: {base: Expr, fields: {test: Expr, then: Expr, otherwise: Expr}}
  Fun:
    base: Expr
    fields:
      params: {type: "list[Var]", structural: def, scope: [body]}
      body: Expr
  Let:
    base: Expr
    fields:
      pattern: {type: Pattern, structural: def, scope: [body]}
      value: Expr
      body: Expr
  LetRec:
    doc: Functions that may call one another.
    base: Expr
    fields: {defs: {type: "list[Def]", scope: [body]}, body: Expr}
  Def:
    fields:
      var: {type: Var, structural: def, scope: all}
      params: {type: "list[Var]", structural: def, scope: [body]}
      body: Expr
      line: *line
  Match:
    doc: The first arm whose pattern fits. If there is none, the program fails.
    base: Expr
    fields: {value: Expr, arms: "list[Arm]"}
  Arm:
    fields:
      pattern: {type: Pattern, structural: def, scope: [body]}
      body: Expr
      line: *line
  Wildcard: {doc: The pattern that fits anything.}
  Unpack: {doc: The pattern for a tuple., fields: {items: "list[Pattern]"}}
variants:
  Pattern: Var | Wildcard | Int | Bool | Unpack
views:
  Add: {of: BinOp, equals: {op: Add}}
  Sub: {of: BinOp, equals: {op: Sub}}
  Mul: {of: BinOp, equals: {op: Mul}}
  Less: {of: BinOp, equals: {op: Less}}
  Equal: {of: BinOp, equals: {op: Equal}}
