doc: Names that Python, or generated code, has its own use for.
hooks: awkward_hooks
enums:
  Switch: [On, Off, no, null, None, name, value, mro]
  Kind: {Low: {value: -1, doc: "Say \"\"\"low\"\n\nor \\"}, High: 0x10}
  Enum: {doc: Text values., members: {A: "1", class: b}}
types:
  Node:
    fields:
      else: int
      self: int
      cls: int
      new: int
      replace: int
      on: {type: Switch, default: no}
      Kind: {type: Kind, default: High}
      int: {type: int, default: 3}
      rt: {type: str, default: no}
      tuple: {type: "list[int]", default: []}
      staticmethod: {type: "dict[str, float]", default: {a: .inf, b: 1}}
      classmethod: {type: bytes, default: "é"}
      Self: {type: Node | None, default: null}
      builtins: {type: float, default: 1e100}
  None: {}
  annotations: {fields: {next: annotations | None}}
  List: {fields: {items: "list[List]", List: List | None, x10: int, x2: int}}
  Any: {fields: {mine: Any | None, anything: typing.Any}}
  Iterable: {final: true, fields: {Mapping: "Map[List, Array[None_]]"}}
  final: {final: true, fields: {values: values.Box | None}}
  TYPE_CHECKING: {statics: {str: make_text}, fields: {text: str}}
  表达式: {fields: {第一个很长很长很长很长的字段名称: int, 第二个很长很长很长很长的字段名称: int, é: str}}
