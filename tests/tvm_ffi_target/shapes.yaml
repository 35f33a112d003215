# Stands alone. Generated for Python and for tvm-ffi, it must behave the same.
hooks: HOOKS
types:
  Shape:
    sealed: true
    eq: structural
    from: {int: dot}
    methods: {doubled: doubled}
  Dot: {base: Shape, final: true, fields: {size: int}}
  Row:
    base: Shape
    check: not_empty(items)
    properties: {first: first}
    statics: {pair: pair}
    methods: {__getitem__: item}
    fields:
      items: list[Shape]
      count: {type: int, derive: count(items)}
      label: {type: str, default: "", structural: ignore}
  Sorted: {base: Row, final: true, custom_new: sort}
  Frame:
    fields:
      inner: Dots
      into: {type: float | int | None, default: null}
      else: {type: Atom, default: ""}
  Everything:
    fields:
      flag: {type: bool, default: false}
      ratio: {type: float, default: 0.5}
      data: {type: "bytes | None", default: null}
      dtype: {type: dtype, default: int32}
      dtypes: {type: "list[dtype | int]", default: []}
      pair: {type: "tuple[int, str]", default: [1, a]}
      table: {type: "dict[str, list[Shape]]", default: {}}
      side: {type: Side, default: Left}
      level: {type: Level, default: Low, encoding: inline}
      levels: {type: "list[Level | Mark]", default: []}
      boxed: {type: int, default: 0, encoding: boxed}
      anything: {type: Any, default: null}
      fraction: {type: Fraction | None, default: null, structural: ignore}
  Name: {kind: var, fields: {text: {type: str, structural: ignore}}}
  Let: {fields: {name: {type: Name, structural: def}, body: Name}}
  Symbol:
    kind: singleton
    fields: {text: str, doc: {type: str, default: "", structural: ignore}}
  Label: {base: Symbol, kind: tree}
views:
  Dots: {of: Row, exact: true, where: {items: "list[Dot]"}, from: {str: dots}}
variants:
  Atom: str | Dot
enums:
  Side: [Left, Right, None]
  Level: {Low: 1, High: 5}
  Mark: {Plus: "+", Minus: "-"}
externs:
  Fraction: fractions.Fraction
