# yaml-language-server: $schema=ir-stubgen.schema.json
doc: |
  Operators on scalars and vectors.

  The operands of a binary operator have one type, and its own type follows from them.
  Nothing is cast or folded: a node is exactly what was asked for.
hooks: stubgen_ir_hooks.prim

types:
  # --------------------------------------------------------------- Arithmetic

  Add:
    <<: &arithmetic
      base: ir.Expr
      final: true
      refine:
        ty: {type: ir.PrimType, derive: "operand_type(a, b)"}
      fields:
        a: ir.PrimExpr
        b: ir.PrimExpr
    doc: "`a + b`."
    syntax: $a + $b
    precedence: 9

  Sub: {<<: *arithmetic, doc: "`a - b`.", syntax: $a - $b, precedence: 9}
  Mul: {<<: *arithmetic, doc: "`a * b`.", syntax: $a * $b, precedence: 10}
  Div:
    <<: *arithmetic
    doc: "`a / b`. Integers round towards zero, as in C."
    syntax: $a / $b
    precedence: 10
  Mod:
    <<: *arithmetic
    doc: "The remainder of `Div`, which has the sign of `a`."
    syntax: truncmod($a, $b)
  FloorDiv:
    <<: *arithmetic
    doc: "`a // b`, rounded down, as in Python."
    syntax: $a // $b
    precedence: 10
  FloorMod:
    <<: *arithmetic
    doc: "`a % b`, which has the sign of `b`, as in Python."
    syntax: $a % $b
    precedence: 10
  Min: {<<: *arithmetic, doc: The smaller of `a` and `b`., syntax: "min($a, $b)"}
  Max: {<<: *arithmetic, doc: The larger of `a` and `b`., syntax: "max($a, $b)"}

  # -------------------------------------------------------------- Comparisons

  EQ: &comparison
    <<: *arithmetic
    doc: "`a == b`."
    methods: &no_truth {__bool__: refuse_truth}
    refine:
      ty: {type: ir.PrimType, derive: "comparison_type(a, b)"}
    syntax: $a == $b
    precedence: 4
    assoc: none

  NE: {<<: *comparison, doc: "`a != b`.", syntax: $a != $b}
  LT: {<<: *comparison, doc: "`a < b`.", syntax: $a < $b}
  LE: {<<: *comparison, doc: "`a <= b`.", syntax: $a <= $b}
  GT: {<<: *comparison, doc: "`a > b`.", syntax: $a > $b}
  GE: {<<: *comparison, doc: "`a >= b`.", syntax: $a >= $b}

  # -------------------------------------------------------------------- Logic

  And: &logic
    <<: *arithmetic
    doc: Whether both of two booleans are true.
    methods: *no_truth
    refine:
      ty: {type: ir.PrimType, derive: "logic_type(a, b)"}
    syntax: $a and $b
    precedence: 2

  Or:
    <<: *logic
    doc: Whether either of two booleans is true.
    syntax: $a or $b
    precedence: 1

  Not:
    <<: *logic
    doc: Whether a boolean is false.
    refine:
      ty: {type: ir.PrimType, derive: not_type(a)}
    fields:
      a: ir.PrimExpr
    syntax: not $a
    precedence: 3

  # --------------------------------------------------------------------- Bits

  BitwiseAnd: &bitwise
    <<: *arithmetic
    doc: "`a & b`, on integers or booleans."
    methods: *no_truth
    refine:
      ty: {type: ir.PrimType, derive: "bitwise_type(a, b)"}
    syntax: $a & $b
    precedence: 7

  BitwiseOr:
    <<: *bitwise
    doc: "`a | b`, on integers or booleans."
    syntax: $a | $b
    precedence: 5
  BitwiseXor:
    <<: *bitwise
    doc: "`a ^ b`, on integers or booleans."
    syntax: $a ^ $b
    precedence: 6

  BitwiseNot:
    <<: *bitwise
    doc: "`~a`, on an integer or a boolean."
    refine:
      ty: {type: ir.PrimType, derive: bitwise_not_type(a)}
    fields:
      a: ir.PrimExpr
    syntax: "~$a"
    precedence: 11

  LShift: &shift
    <<: *arithmetic
    doc: "`a << b`, on integers."
    refine:
      ty: {type: ir.PrimType, derive: "shift_type(a, b)"}
    syntax: $a << $b
    precedence: 8

  RShift: {<<: *shift, doc: "`a >> b`, on integers.", syntax: $a >> $b}

  # -------------------------------------------------- Casts, choices and names

  Cast:
    doc: A value converted to the type `ty`, which has as many lanes.
    base: ir.Expr
    final: true
    params: [value, ty]
    check: check_cast(value, ty)
    refine:
      ty: {type: ir.PrimType}
    fields:
      value: ir.PrimExpr
    syntax: cast($value, $ty)

  Select:
    doc: |
      `true_value if condition else false_value`, except that both may be computed.

      A vector condition chooses lane by lane.
    base: ir.Expr
    final: true
    refine:
      ty: {type: ir.PrimType, derive: "select_type(condition, true_value, false_value)"}
    fields:
      condition: ir.PrimExpr
      true_value: ir.PrimExpr
      false_value: ir.PrimExpr
    syntax: select($condition, $true_value, $false_value)

  Let:
    doc: "`let var = value in body`. The variable is visible in the body alone."
    base: ir.Expr
    final: true
    refine:
      ty: {type: ir.PrimType, derive: let_type(body)}
    fields:
      var: {type: ir.Var, structural: def, scope: [body]}
      value: ir.PrimExpr
      body: ir.PrimExpr
    syntax: let $var = $value in $body

  # ------------------------------------------------------------------ Vectors

  Ramp:
    doc: The vector `[base, base + stride, base + 2 * stride, ...]` of integers.
    base: ir.Expr
    final: true
    refine:
      ty: {type: ir.PrimType, derive: "ramp_type(base, stride, lanes)"}
    fields:
      base: ir.PrimExpr
      stride: ir.PrimExpr
      lanes: &lanes
        type: ir.PrimExpr
        doc: A constant of 2 or more, alone or times a call to `prim.vscale`.
    syntax: ramp($base, $stride, $lanes)

  Broadcast:
    doc: A vector with one scalar in every lane.
    base: ir.Expr
    final: true
    refine:
      ty: {type: ir.PrimType, derive: "broadcast_type(value, lanes)"}
    fields:
      value: ir.PrimExpr
      lanes: *lanes
    syntax: broadcast($value, $lanes)

  Shuffle:
    doc: Joins `vectors` end to end, and picks the lanes at `indices`.
    base: ir.Expr
    final: true
    refine:
      ty: {type: ir.PrimType, derive: "shuffle_type(vectors, indices)"}
    fields:
      vectors: list[ir.PrimExpr]
      indices: list[ir.PrimExpr]
    syntax: shuffle([$vectors], [$indices])
