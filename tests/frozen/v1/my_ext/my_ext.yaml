module: my_ext
uses: [stubgen_ir]
types:
  PairType:
    doc: The type of a pair of values.
    base: ir.Type
    final: true
    fields:
      first: ir.Type
      second: ir.Type
      note: {type: str, default: "", structural: ignore}
