# Names and docs that mean something to Rust or to C++.
types:
  Keywords:
    doc: "Ends */ a comment, opens /* one, and ends in a backslash \\"
    fields: &keywords
      type: {type: int, doc: "A trigraph ??/"}
      else: {type: str, doc: "Größe \u202e reversed\rand a carriage return"}
      self: bool
      selfish: {type: bool, stored_as: self_}
      crate: bool
      base_: bool
      data_: bool
      base: bool
      None: bool
      Some: bool
      clone: bool
      into: bool
      obj: bool
      class: bool
      errno: bool
      int64_t: int
      größe: int
      dashed: {type: int, stored_as: 1st-choice}
  OpaqueKeywords:
    doc: |
      An example that is not Rust:

          x = not rust

      ```python
      nor this
      ```
    fields: {<<: *keywords, next: Keywords | None}
  Functions:
    doc: 'Has "quotes", ''apostrophes'', {{ braces }} and a #[attribute]'
    fields:
      bias: Result | None
      with_bias: bool
      fresh: {type: int, stored_as: new}
      from_required: {type: int, default: 2}
      downcast_ref: {type: int, default: 3}
      alike: {type: int, stored_as: same_as, default: 4}
  Statics:
    fields:
      key: {type: int, stored_as: _type_key}
      depth: {type: int, stored_as: _type_depth}
      final: {type: int, stored_as: _type_final}
  Option: {fields: {value: Option | None, result: Result}}
  Result: {}
  String: {fields: {text: str, others: "list[Array]", table: "dict[str, Map]"}}
  Array: {fields: {value: Any}}
  Map: {fields: {error: Error | None}}
  Error: {}
  Object: {}
  ObjectRef: {fields: {value: int}}
  ObjectObj: {base: Object}
  ObjectArc: {}
  ContainerType: {}
  Deref: {base: Object}
  Into: {}
  From: {}
  TryFrom: {}
  Clone: {}
  Sized: {}
  AnyView: {}
  Vec: {}
  Ok: {}
  Err: {}
  Some: {}
  Self: {}
  T: {base: Object}
  A: {base: T}
  I: {base: A}
  match: {}
  i64: {}
  usize: {}
  std: {}
  Größe: {}
  InKeyword: {key: type.Thing, fields: {other: InMod}}
  InMod: {key: mod.Thing}
  InNested: {key: a.namespace.Thing, base: InKeyword}
  InBuild: {key: _build.Thing}
  InGreek: {key: λ.Thing}
  Bare: {key: Bare}
enums:
  Word:
    fn: {value: a, doc: "*/"}
    Self: "\\"
    get: "é\n"
