# yaml-language-server: $schema=ir-stubgen.schema.json
doc: Low-level functions, made of loops over tensors in memory.
hooks: stubgen_ir_hooks.tirx

types:
  Function:
    doc: |
      A function whose body is a block of statements.

      The parameters define themselves and the symbols in their types: a parameter of
      type `TensorType.new([n], "float32")` brings `n` into the body.
    base: ir.BaseFunc
    final: true
    params: [params, body, ret_type, attrs]
    refine:
      ty: {type: ir.FuncType, derive: "function_type(params, ret_type)"}
    fields:
      params:
        type: list[ir.Var]
        structural: def_pattern
        scope: [params, ty, ret_type, body]
      ret_type:
        type: ir.Type
        default: ir.TupleType([])
      body:
        type: ir.SeqStmt | None
        doc: None for a function that is only declared.
        default: null
    syntax: prim_func($params)$( -> $ret_type)?$( with $attrs)? $body

  TensorType:
    doc: The type of a tensor in memory, which `ir.TensorLoad` and `ir.TensorStore` index.
    base: ir.Type
    final: true
    fields:
      shape: {type: "list[ir.PrimExpr]", structural: def, scope: none}
      dtype: {type: ir.PrimType, doc: The type of one element.}
      scope: {type: ir.MemoryScope, default: Global}
      data_alignment: {type: int, default: 64, doc: In bytes.}
      layout: {type: Layout | None, default: null, doc: None means row-major.}
    syntax: Buffer([$shape], $dtype$(, $scope)?)

  Layout:
    doc: Says where each element of a tensor is kept.
    abstract: true

  Iter:
    doc: One digit of an index, which takes `extent` values, `stride` apart on `axis`.
    final: true
    fields:
      extent: ir.PrimExpr
      stride: ir.PrimExpr
      axis: {type: Axis, default: m}

  TileLayout:
    doc: Spreads a tensor over memory and threads by strides.
    base: Layout
    final: true
    fields:
      shard:
        type: list[Iter]
        doc: The digits of an element's flat index, outermost first.
      replica:
        type: list[Iter]
        doc: The digits along which each element is repeated.
        default: []
      offset:
        type: dict[Axis, ir.PrimExpr]
        doc: Where the first element is, on each axis.
        default: {}

  ComposeLayout:
    doc: A tile layout whose addresses are then swizzled, one group of bits with another.
    base: Layout
    final: true
    fields:
      per_element: {type: int, doc: How many low bits stay as they are.}
      swizzle_len: {type: int, doc: How many bits are in each group.}
      atom_len: {type: int, doc: How many bits apart the two groups start.}
      swizzle_inner:
        type: bool
        doc: Whether the lower group is the one that changes.
        default: true
      inner_mask: {type: int, derive: inner_mask(swizzle_len)}
      outer_mask: {type: int, derive: "outer_mask(swizzle_len, atom_len)"}
      tile_layout: TileLayout

enums:
  Axis:
    doc: A direction in memory or among threads, by TVM's name. `m` is plain memory.
    key: tirx.Axis
    members:
      m: m
      bx: bx
      by: by
      bz: bz
      cbx: cbx
      cby: cby
      cbz: cbz
      tx: tx
      warpid: warpid
      laneid: laneid
      wgid: wgid
      tid_in_wg: tid_in_wg
      wid_in_wg: wid_in_wg
      TCol: TCol
      TLane: TLane
      P: P
      F: F
      Bank: Bank
