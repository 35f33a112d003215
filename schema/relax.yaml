# yaml-language-server: $schema=ir-stubgen.schema.json
doc: |
  High-level functions over whole tensors, whose shapes may hold symbols.

  Type keys, parents, field order and flags are those of apache-tvm 0.27.0.post1, with
  `loc` in place of its `span`. Variables, tuples, calls and constants are those of `ir`.
hooks: stubgen_ir_hooks.relax

types:
  # -------------------------------------------------------------------- Types

  ShapeType:
    doc: The type of a shape, with as much of its value as is known.
    base: ir.Type
    final: true
    check: check_shape_type(values, ndim)
    custom_new: new_shape_type
    fields:
      values:
        type: list[Dim] | None
        doc: The dimensions, each an int64, or None if they are not known.
        default: null
      ndim: &ndim
        type: int
        doc: The rank, or -1 if it is not known. `new` takes it from a known shape.
        default: -1

  TensorType:
    doc: |
      The type of a tensor, as in `TensorType.new([n, 4], "float32")`.

      None stands for a part that is not known.
    base: ir.Type
    final: true
    check: check_tensor_type(shape, ndim)
    custom_new: new_tensor_type
    fields:
      shape:
        type: ir.Var | ShapeExpr | None
        doc: The dimensions, or a variable that holds them at run time.
        default: null
      dtype: {type: ir.PrimType | None, default: null, doc: The type of one element.}
      vdevice: {type: ir.GlobalInfo | None, default: null, doc: The device it is on.}
      ndim: *ndim
    syntax: Tensor($shape, $dtype$(, ndim=$ndim)?)

  FuncType:
    doc: The type of a function. A symbol in its parameters may recur in its result.
    base: ir.Type
    final: true
    fields:
      params:
        type: list[ir.Type] | None
        doc: None for a function that takes any arguments.
        default: null
        structural: def_pattern
        scope: [params, ret]
      ret: {type: ir.Type, default: ir.AnyType()}
      derive_func:
        type: ir.EnvFunc | None
        doc: Works out the type of a call, where `params` is None.
        default: null
      purity: {type: bool, default: true, doc: Whether calls are free of effects.}

  # -------------------------------------------------------------- Expressions

  DataflowVar:
    doc: A variable that is meant to be used only inside its own `DataflowBlock`.
    key: relax.expr.DataflowVar
    base: ir.Var
    final: true
    def_syntax: "flow $name$(: $ty)?"

  ShapeExpr:
    doc: |
      A shape, such as `[n, 4]`. A list of dimensions converts to it.

      Dimensions are int64. `new` widens constants, and refuses any other type.
    key: relax.expr.ShapeExpr
    base: ir.Expr
    final: true
    from: {"list[Dim]": shape}
    custom_new: new_shape
    refine:
      ty: {type: ShapeType, derive: shape_type(values)}
    fields:
      values: list[Dim]
    syntax: "[$values]"

  SeqExpr:
    doc: |
      Runs blocks of bindings, then gives the value of `body`.

      Any other expression, or a number, converts to it, as a body with no blocks.
    key: relax.expr.SeqExpr
    base: ir.Expr
    final: true
    from: {ir.Expr: sequence, bool: sequence, int: sequence, float: sequence}
    refine:
      ty: {type: ir.Type, derive: sequence_type(body)}
    fields:
      blocks: {type: "list[BindingBlock]", scope: [ty, body]}
      body: ir.Expr
    syntax: |
      do {
        $blocks
        yield $body
      }

  If:
    doc: Gives the value of one branch. Its type is the one it is given.
    key: relax.expr.If
    base: ir.Expr
    final: true
    kind: dag
    fields:
      cond: ir.Expr
      true_branch: SeqExpr
      false_branch: SeqExpr
    syntax: if $cond $true_branch else $false_branch$( -> $ty)?

  Function:
    doc: |
      A function whose body is an expression.

      The parameters define themselves and the symbols in their types.
    key: relax.expr.Function
    base: ir.BaseFunc
    final: true
    kind: dag
    refine:
      ty: {type: relax.FuncType, derive: "function_type(params, ret_ty, is_pure)"}
    fields:
      params:
        type: list[ir.Var]
        structural: def_pattern
        scope: [params, ty, body, ret_ty]
      body: SeqExpr
      ret_ty: {type: ir.Type, default: ir.MissingType()}
      is_pure: {type: bool, default: true, doc: Whether it is free of effects.}
    syntax: function($params)$( -> $ret_ty)?$( with $attrs)? $body

  ExternFunc:
    doc: A function of the runtime, found by its name. A call's `ty_args` give its result.
    key: relax.expr.ExternFunc
    base: ir.BaseFunc
    final: true
    refine:
      ty:
        type: ir.Type
        default: relax.FuncType(None, ir.AnyType(), ir.EnvFunc("tvm.relax.type.infer_by_ty_args"), False)
    fields:
      global_symbol: str
    syntax: extern($global_symbol)

  # ----------------------------------------------------------------- Bindings

  Binding:
    doc: Defines a variable for the rest of the `SeqExpr` that holds it.
    key: relax.expr.Binding
    abstract: true
    fields:
      loc: &loc
        type: ir.Location
        default: ir.UnknownLoc()
        kw_only: true
        location: true
      var: {type: ir.Var, structural: def_pattern, scope: rest}
    methods: {__str__: as_repr}

  VarBinding:
    doc: "`var = value`."
    key: relax.expr.VarBinding
    base: Binding
    final: true
    fields:
      value: ir.Expr
    syntax: $var = $value

  MatchCast:
    doc: |
      `var = match_cast(value, ty)`: checks at run time that the value has the type.

      Symbols in `ty` that are new get their values from the match.
    key: relax.expr.MatchCast
    base: Binding
    final: true
    fields:
      value: ir.Expr
      ty: {type: ir.Type, structural: def_pattern, scope: rest}
    syntax: $var = match_cast($value, $ty)

  BindingBlock:
    doc: Bindings that run in order.
    key: relax.expr.BindingBlock
    fields:
      bindings: {type: "list[Binding]", exports: true}
      loc: *loc
    methods: {__str__: as_repr}
    syntax: |
      block {
        $bindings
      }

  DataflowBlock:
    doc: Bindings with no effects and no branches, which a pass may reorder.
    key: relax.expr.DataflowBlock
    base: BindingBlock
    final: true
    syntax: |
      dataflow {
        $bindings
      }

views:
  Dim:
    doc: A `PrimExpr` in a shape, where a Python int converts to an int64.
    of: ir.PrimExpr
    from: {int: dimension}
