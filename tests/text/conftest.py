import pytest

LANG = """
enums:
  Op: [Mul, Div]
types:
  Type: {sealed: true, eq: structural}
  Int: {base: Type, syntax: int}
  Arrow: {base: Type, fields: {a: Type, b: Type}, syntax: $a -> $b, assoc: right}
  Expr:
    sealed: true
    fields: {loc: {type: Any, default: null, location: true, kw_only: true}}
  Var:
    base: Expr
    kind: var
    fields: {name: {type: str, structural: ignore}, ty: {type: Type | None, default: null}}
    syntax: $name
    def_syntax: "$name$(: $ty)?"
  Const: {base: Expr, fields: {value: int | float | str | bytes}, syntax: $value}
  Add: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a + $b, precedence: 6}
  Sub: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a - $b, precedence: 6}
  Less: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a < $b, precedence: 4, assoc: none}
  BinOp: {base: Expr, fields: {op: Op, a: Expr, b: Expr}}
  Neg: {base: Expr, fields: {a: Expr}, syntax: -$a, precedence: 7}
  Pow: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a ** $b, precedence: 8, assoc: right}
  Call: {base: Expr, fields: {fn: Expr, args: "list[Expr]"}, syntax: $fn($args), precedence: 9}
  Index: {base: Expr, fields: {a: Expr, at: "list[Expr]"}, syntax: "$a[$at]", precedence: 9}
  Tuple: {base: Expr, fields: {items: "list[Expr]"}, syntax: ($items)}
  Note: {base: Expr, fields: {data: Any, tag: {type: int, default: 0}}, syntax: note($data)}
  Let:
    base: Expr
    fields: {var: {type: Var, structural: def, scope: [body]}, value: Expr, body: Expr}
    syntax: let $var = $value in $body
  Do:
    base: Expr
    fields: {body: {type: "list[Stmt]", scope: [result]}, result: Expr}
    syntax: |
      do {
        $body
      } $result
  Stmt: {sealed: true}
  Bind:
    base: Stmt
    fields: {var: {type: Var, structural: def, scope: rest}, value: Expr}
    syntax: $var = $value
  Store:
    base: Stmt
    fields: {dest: Expr, indices: "list[Expr]", value: Expr}
    syntax: $dest[$indices] = $value
  Run: {base: Stmt, fields: {value: Expr}, syntax: $value}
  Return:
    base: Stmt
    fields: {value: {type: Expr | None, default: null}}
    syntax: return$( $value)?
  While:
    base: Stmt
    fields: {cond: Expr, body: "list[Stmt]"}
    syntax: |
      while $cond {
        $body
      }
  Program: {fields: {body: "list[Stmt]"}, syntax: $body}
views:
  Times: {of: BinOp, equals: {op: Mul}, syntax: $a * $b, precedence: 7}
"""


@pytest.fixture(scope="session")
def lang(build):
    return build(lang=LANG).lang
