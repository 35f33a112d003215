# yaml-language-server: $schema=ir-stubgen.schema.json
doc: |
  The core of the IR: locations, types, expressions, statements and modules.

  Type keys, parents, field order and flags are those of apache-tvm-tirx 0.1.0a4.
hooks: stubgen_ir_hooks.ir

types:
  # ---------------------------------------------------------------- Locations

  SourceName:
    doc: The name of a source file, or of any other text that a program came from.
    final: true
    eq: structural
    payload: name
    from: {str: source_name}
    fields:
      name: str

  Location:
    doc: Where a node came from. Nodes that differ only in their locations are equal.
    abstract: true
    eq: structural

  UnknownLoc:
    doc: The location of a node that was given none.
    base: Location
    final: true
    payload: none

  SourceLoc:
    doc: A stretch of source text, with lines and columns as the front end counts them.
    base: Location
    final: true
    fields:
      source_name: SourceName
      start_line: int
      start_column: int
      end_line: int
      end_column: int

  CallSiteLoc:
    doc: The location of inlined code.
    base: Location
    final: true
    fields:
      callee: {type: Location, doc: Where the code was written.}
      caller: {type: Location, doc: The call that it replaced.}

  # --------------------------------------------------------------- Attributes

  Attrs:
    doc: |
      Compile-time settings of a call or a function.

      Extend it with a field for each setting, or use `DictAttrs`.
    from: &attrs_from {"dict[str, Any]": dict_attrs}
    methods: {__str__: as_repr}

  DictAttrs:
    doc: Settings held by name. A mapping converts to it.
    base: Attrs
    final: true
    from: *attrs_from
    fields:
      dict: {type: "dict[str, Any]", default: {}, renamed_from: __dict__}
    syntax: "{$dict}"

  # -------------------------------------------------------------------- Types

  Type:
    doc: |
      The base of all types. `==` compares types by structure.

      A dtype name such as `"int32"` converts to the `PrimType` of that name, and
      `"handle"` to a pointer to `void`.
    eq: structural
    from: {str: named_type}
    fields:
      loc: &loc
        type: Location
        default: UnknownLoc()
        kw_only: true
        location: true
    methods: {__str__: as_repr}

  MissingType:
    doc: Stands in for a type that has not been given or inferred yet.
    base: Type
    final: true

  AnyType:
    doc: The type that every value has.
    base: Type
    final: true
    renamed_from: relax.AnyType
    syntax: Any

  NoneType:
    doc: The type of the value None.
    base: Type
    final: true

  OpaqueType:
    doc: The type of an `OpaqueExpr`.
    base: Type
    final: true

  StringType:
    doc: The type of text.
    base: Type
    final: true
    syntax: String

  TensorRegionType:
    doc: The type of a `TensorRegion`.
    base: Type
    final: true

  PrimType:
    doc: |
      The type of a machine scalar, such as `int32`, or of a vector of them, such as
      `float32x4`.
    base: Type
    final: true
    from: {str: prim_type}
    statics: {int: int_type, uint: uint_type, float: float_type, bool: bool_type}
    properties: {code: code, bits: bits, lanes: lanes, is_scalable: is_scalable}
    fields:
      dtype: dtype
    syntax: $dtype

  PtrType:
    doc: The type of a raw pointer.
    base: Type
    final: true
    renamed_from: ir.PointerType
    fields:
      element_type: {type: Type, doc: What it points to.}
      scope:
        type: MemoryScope
        doc: The memory it points into.
        default: Global
        renamed_from: storage_scope
    syntax: Ptr[$element_type$(, $scope)?]

  TupleType:
    doc: The type of a tuple. With no fields, it is the result of a procedure.
    base: Type
    final: true
    fields:
      fields: list[Type]
    syntax: Tuple[$fields]

  FuncType:
    doc: The type of a function.
    base: Type
    final: true
    fields:
      arg_types: list[Type]
      ret_type: Type
    syntax: Callable[[$arg_types], $ret_type]

  # -------------------------------------------------------------- Expressions

  Expr:
    doc: |
      The base of all expressions. The truth of `a == b` is identity, so expressions
      work as dict keys. Given to a field, `a == b` is a `prim.EQ`.

      A Python bool, int or float converts to a constant. On a `PrimExpr`, Python's
      operators build the nodes of `prim`, and a number takes the other operand's type.
    from: {bool: bool_constant, int: int_constant, float: float_constant}
    methods:
      __add__: add
      __radd__: radd
      __sub__: sub
      __rsub__: rsub
      __mul__: mul
      __rmul__: rmul
      __truediv__: truediv
      __rtruediv__: rtruediv
      __floordiv__: floordiv
      __rfloordiv__: rfloordiv
      __mod__: mod
      __rmod__: rmod
      __lshift__: lshift
      __rlshift__: rlshift
      __rshift__: rshift
      __rrshift__: rrshift
      __and__: bitwise_and
      __rand__: rbitwise_and
      __or__: bitwise_or
      __ror__: rbitwise_or
      __xor__: bitwise_xor
      __rxor__: rbitwise_xor
      __neg__: neg
      __invert__: invert
      __lt__: lt
      __le__: le
      __gt__: gt
      __ge__: ge
      __build_eq__: eq
      __build_ne__: ne
      __str__: as_repr
    fields:
      loc: *loc
      ty: {type: Type, default: MissingType(), doc: The type of its value.}

  Var:
    doc: A local variable. Two variables are the same only if they are one object.
    base: Expr
    kind: var
    renamed_from: [tirx.Var, relax.expr.Var]
    methods: {__substitute__: substitute}
    fields:
      name:
        type: str
        doc: For people to read. Equality ignores it.
        structural: ignore
        renamed_from: name_hint
    syntax: $name
    def_syntax: "$name$(: $ty)?"

  GlobalVar:
    doc: The name of a function in an `IRModule`. Its name counts for equality.
    base: Expr
    final: true
    kind: var
    fields:
      name_hint: str
    syntax: "@$name_hint"

  Constant:
    doc: The base of the literals.
    base: Expr
    abstract: true

  IntImm:
    doc: An integer or boolean literal. Its value must fit its type.
    base: Constant
    final: true
    check: check_int(value, ty)
    refine:
      ty: {type: PrimType, default: PrimType("int32")}
    fields:
      value: {type: int, encoding: boxed}
    syntax: $ty($value)

  FloatImm:
    doc: A floating-point literal. A finite value must be in its type's range.
    base: Constant
    final: true
    check: check_float(value, ty)
    refine:
      ty: {type: PrimType, default: PrimType("float32")}
    fields:
      value: float
    syntax: $ty($value)

  StringImm:
    doc: A string literal.
    base: Constant
    final: true
    from: {str: string_constant}
    refine:
      ty: {type: StringType, default: StringType()}
    fields:
      value: str
    syntax: $value

  DataTypeImm:
    doc: A dtype passed as a value.
    base: Constant
    final: true
    refine:
      ty: {type: AnyType, default: AnyType()}
    fields:
      value: dtype

  GenericConst:
    doc: A literal of any other kind, such as a tensor.
    base: Constant
    final: true
    params: [value, ty]
    refine:
      ty: {type: Type}
    fields:
      value: Any

  Tuple:
    doc: "`(fields[0], fields[1], ...)`. Its type is missing while any field's is."
    base: Expr
    final: true
    refine:
      ty: {type: Type, derive: tuple_type(fields)}
    fields:
      fields: list[Expr]
    syntax: ($fields)

  TupleGetItem:
    doc: "`tuple_value[index]`. Its type is missing unless the tuple has a `TupleType`."
    base: Expr
    final: true
    refine:
      ty: {type: Type, derive: "item_type(tuple_value, index)"}
    fields:
      tuple_value: Expr
      index: int
    syntax: getitem($tuple_value, $index)

  TensorLoad:
    doc: |
      `source[indices]`: reads a tensor.

      The source's type must have a `dtype` field that holds a `PrimType`, as
      `tirx.TensorType` has. A vector as the last index reads one element for each lane.
    base: Expr
    final: true
    refine:
      ty: {type: PrimType, derive: "load_type(source, indices)"}
    fields:
      source: Expr
      indices: list[PrimExpr]
    syntax: $source[$indices]
    precedence: 12

  Range:
    doc: The `extent` consecutive integers that start at `begin`.
    final: true
    fields:
      begin: PrimExpr
      extent: PrimExpr
      loc: *loc

  TensorRegion:
    doc: "A box inside a tensor, as in `source[0:4, i:i + 2]`."
    base: Expr
    final: true
    refine:
      ty: {type: Type, default: TensorRegionType()}
    fields:
      source: {type: Expr, structural: def_pattern, scope: none}
      region: {type: "list[Range]", doc: One range for each dimension.}

  Call:
    doc: "`op(args)`. Its type is the one it is given: nothing is inferred."
    base: Expr
    final: true
    fields:
      op: {type: Expr, doc: "An `Op`, a `GlobalVar` or any other function value."}
      args: {type: "list[Expr]", default: []}
      attrs: {type: Attrs | None, default: null}
      ty_args: {type: "list[Type]", default: []}
    syntax: $op($args)$( -> $ty)?
    precedence: 12

  ArgumentInfo:
    doc: Describes one parameter of an `Op`.
    final: true
    fields:
      name: str
      doc: {type: str, default: ""}

  Op:
    doc: |
      A built-in operator, such as `Op.new("prim.exp")`.

      There is one node for each name. The other fields describe the operator; they
      stay as they were when the name was first used, and JSON leaves them out.
    base: Expr
    final: true
    kind: singleton
    payload: name
    params: [name]
    from: {str: operator}
    refine:
      ty: {type: MissingType, default: MissingType()}
    fields:
      index:
        type: int
        doc: Its place in TVM's table of operators.
        default: 0
        structural: ignore
      name: str
      doc: {type: str, default: "", structural: ignore}
      args_info: {type: "list[ArgumentInfo]", default: [], structural: ignore}
      attrs_type_key:
        type: str
        doc: The type key of the `Attrs` that its calls carry.
        default: ""
        structural: ignore
      ty_args_info: {type: "list[ArgumentInfo]", default: [], structural: ignore}
      var_args_info:
        type: ArgumentInfo | None
        doc: Describes any further arguments, if it takes them.
        default: null
        structural: ignore
      var_ty_args_info:
        type: ArgumentInfo | None
        doc: Describes any further type arguments, if it takes them.
        default: null
        structural: ignore
    syntax: Op[$name]

  OpaqueExpr:
    doc: The base of placeholders that a front end uses while it builds a program.
    base: Expr

  StagingExpr:
    doc: The base of expressions that the compiler consumes, and that never run.
    base: Expr
    abstract: true

  LambdaExpr:
    doc: "`lambda vars: body`, such as the combining step of a reduction."
    base: StagingExpr
    final: true
    refine:
      ty: {type: ir.FuncType, derive: "lambda_type(vars, body)"}
    fields:
      vars: {type: "list[Var]", structural: def, scope: [vars, ty, body]}
      body: Expr
    syntax: "lambda ($vars): $body"

  BaseFunc:
    doc: The base of the functions that an `IRModule` holds.
    base: Expr
    abstract: true
    fields:
      attrs: {type: DictAttrs, default: DictAttrs()}

  # --------------------------------------------------------------- Statements

  Stmt:
    doc: The base of all statements. `==` is identity.
    fields:
      loc: *loc
    methods: {__str__: as_repr}

  SeqStmt:
    doc: |
      A block: statements that run in order. What they define ends with the block.

      One statement, or a list of them, converts to it.
    base: Stmt
    final: true
    from: {Stmt: block_of_one, "list[Stmt]": block}
    fields:
      seq: list[Stmt]
    syntax: |
      {
        $seq
      }

  Bind:
    doc: "`var = value`. The variable is visible in the rest of the block."
    base: Stmt
    final: true
    fields:
      var: {type: Var, structural: def, scope: rest}
      value: Expr
    syntax: $var = $value

  Evaluate:
    doc: Computes an expression for its effects, and drops the result.
    base: Stmt
    final: true
    fields:
      value: Expr
    syntax: $value

  TensorStore:
    doc: "`dest[indices] = value`: writes a tensor."
    base: Stmt
    final: true
    fields:
      dest: Expr
      indices: list[PrimExpr]
      value: PrimExpr
    syntax: $dest[$indices] = $value

  AssertStmt:
    doc: Raises an error at run time unless the condition holds.
    base: Stmt
    final: true
    check: check_condition(condition)
    fields:
      condition: PrimExpr
      error_kind: {type: StringImm, doc: "The error's class, such as `ValueError`."}
      message_parts: {type: "list[StringImm]", doc: "Joined, they are its message."}
    syntax: assert($condition, $error_kind, [$message_parts])

  If:
    doc: Runs `then_case` if the condition is not zero, and otherwise `else_case`.
    base: Stmt
    final: true
    fields:
      condition: PrimExpr
      then_case: SeqStmt
      else_case: {type: SeqStmt | None, default: null}
    syntax: if $condition $then_case$( else $else_case)?

  For:
    doc: |
      `for var in range(begin, end, step): body`, over scalar integers.

      `new` gives a constant bound or step the type of the variable.
    base: Stmt
    final: true
    check: check_loop(var, begin, end, step)
    custom_new: new_loop
    fields:
      var: {type: PrimVar, structural: def, scope: [body]}
      begin: PrimExpr
      end: PrimExpr
      step: {type: PrimExpr, default: 1}
      kind: {type: ForKind, default: Default, encoding: inline}
      body: SeqStmt
      annotations:
        type: dict[str, Any]
        doc: Hints for later passes.
        default: {}
    syntax: for $var in $($kind )?range($begin, $end$(, $step)?)$( with {$annotations})? $body

  While:
    doc: "`while condition: body`."
    base: Stmt
    final: true
    fields:
      condition: PrimExpr
      body: SeqStmt
    syntax: while $condition $body

  Break:
    doc: Leaves the innermost loop.
    base: Stmt
    final: true
    syntax: break

  Continue:
    doc: Goes on to the next round of the innermost loop.
    base: Stmt
    final: true
    syntax: continue

  Return:
    doc: Leaves the function with a value.
    base: Stmt
    final: true
    fields:
      value: Expr
    syntax: return $value

  RegionStmt:
    doc: A block that an operator gives a meaning to, such as a thread launch.
    base: Stmt
    final: true
    params: [op, args, body_params, body, result_vars, attrs]
    fields:
      op: Op
      attrs: {type: DictAttrs, default: DictAttrs()}
      args: list[Expr]
      body_params:
        type: list[Var]
        doc: What the operator supplies to the body.
        structural: def
        scope: [body_params, body]
      body: SeqStmt
      result_vars:
        type: list[Var]
        doc: What the operator supplies to the statements that follow.
        default: []
        structural: def
        scope: rest

  # ------------------------------------------------------------------ Modules

  EnvFunc:
    doc: A function of the compiler itself, referred to and stored by its name.
    final: true
    payload: name
    from: {str: env_func}
    fields:
      name: str
      func:
        type: Any
        doc: The function, where one is at hand.
        default: null
        structural: ignore

  GlobalInfo:
    doc: The base of facts that hold for a whole module, such as its devices.

  IRModule:
    doc: |
      A program: named functions that may call one another.

      Equality pairs the functions of two modules by name, whatever their order.
    final: true
    methods: {lookup: lookup, __str__: as_repr}
    fields:
      functions: {type: "dict[GlobalVar, BaseFunc]", default: {}}
      global_var_map:
        type: dict[str, GlobalVar]
        doc: The keys of `functions`, by name.
        derive: index_by_name(functions)
        stored_as: global_var_map_
        # TVM pairs global variables in hand-written code; a definition does it here.
        structural: def
        scope: [global_var_map, functions, attrs, global_infos]
      attrs: {type: DictAttrs, default: DictAttrs()}
      global_infos: {type: "dict[str, list[GlobalInfo]]", default: {}}
    syntax: |
      module$( with $attrs)? {
        $functions
      }

views:
  PrimExpr:
    doc: Any expression whose type is a `PrimType`.
    of: Expr
    where: {ty: PrimType}

  PrimVar:
    doc: A plain `Var` whose type is a `PrimType`; never a subclass of `Var`.
    of: Var
    exact: true
    where: {ty: PrimType}

  Int32Imm:
    doc: An `int32` constant, which text writes as a bare number.
    of: IntImm
    equals: {ty: PrimType("int32")}
    syntax: $value

  Float32Imm:
    doc: A `float32` constant, which text writes as a bare number.
    of: FloatImm
    equals: {ty: PrimType("float32")}
    syntax: $value

  TrueImm:
    doc: The `bool` constant that is true.
    of: IntImm
    equals: {ty: PrimType("bool"), value: 1}
    syntax: "True"

  FalseImm:
    doc: The `bool` constant that is false.
    of: IntImm
    equals: {ty: PrimType("bool"), value: 0}
    syntax: "False"

enums:
  ForKind:
    doc: How the rounds of a `For` are run. By default it is one after another.
    members: {Default: 0, Parallel: 1, Vectorized: 2, Unrolled: 3}

  MemoryScope:
    doc: The memory that a pointer or a tensor lives in.
    key: runtime.MemoryScope
    members:
      Global: global
      Shared: shared
      SharedDyn: shared.dyn
      Warp: warp
      Local: local
      Tmem: tmem
      WmmaMatrixA: wmma.matrix_a
      WmmaMatrixB: wmma.matrix_b
      WmmaAccumulator: wmma.accumulator
      MmaMatrixA: mma.matrixA
      MmaMatrixB: mma.matrixB
      MmaMatrixC: mma.matrixC
      GlobalDdr: global.ddr
      GlobalVtcm: global.vtcm
      MetalSimdgroup: metal.simdgroup
      MetalCooperativeTensor: metal.cooperative_tensor
      Texture: texture
      GlobalTexture: global.texture
      GlobalTexture1d: global.texture-1d
      GlobalTextureNchw: global.texture-nchw
      GlobalTextureNhwc: global.texture-nhwc
      GlobalTextureWeight: global.texture-weight
      TrnSbuf: trn.sbuf
      TrnPsum: trn.psum
      AmxTmm: amx.tmm
