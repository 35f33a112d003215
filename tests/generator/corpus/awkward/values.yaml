hooks: awkward_hooks
externs:
  Fraction: fractions.Fraction
  Symbol: awkward_hooks.Symbol
  Opaque: object
  Complex: complex
  Regex: awkward_hooks.Regex
  Words: awkward_hooks.Words
  Callback: awkward_hooks.Callback
variants:
  Number: int | float
  Atom: {type: Var | Const, doc: An expression with no parts.}
  Operand: Atom | Var | dtype
  Remote: names.List | Symbol | list[Atom] | None
  Wider: Several | Switches | Number
  Several: Expr | list[Expr]
  Switches: dict[Var, names.Switch | int]
  Tested: VarSum | Atom
  Nothing: None
  StillNothing: Nothing | None
views:
  VarSum: {of: Add, exact: true, where: {a: Var, b: Var}, doc: A sum of two variables.}
  Whole: {of: Const, where: {value: int}, from: {str: parse_whole}}
  Sum: {of: Add, where: {a: Sum | Var}}
  Tagged: {of: Box, where: {tag: int}}
  TaggedText: {of: Tagged, where: {content: str}}
types:
  Expr:
    sealed: true
    from: {int: make_const, "list[Expr]": make_sum}
    methods: {__add__: add}
    properties: {size: size}
  Var: {base: Expr, kind: var, fields: {name: {type: str, structural: ignore}}}
  Const: {base: Expr, final: true, fields: {value: Number}}
  Binary: {base: Expr, sealed: true, fields: {a: Expr, b: Expr}}
  Add: {base: Binary, final: true}
  Mul: {base: Binary, refine: {a: VarSum, b: {type: Const, default: Const(2)}}}
  Box:
    fields: {tag: {type: int | str, default: 0}, content: Any}
    methods: {__str__: show_box, __format__: format_box}
  IntBox: {base: Box, refine: {tag: int}, methods: {__str__: show_int_box}}
  Search: {fields: {pattern: Regex | None, words: Words, callback: Callback}}
  Shapes:
    fields:
      pairs: list[tuple[Several, Operand]]
      one: {type: Several | None, default: ~}
      keyed: {type: Switches | Nothing, default: ~}
      sum: {type: Tested | StillNothing, default: ~}
      wider: {type: Wider, default: 0}
  Everything:
    doc: "Quotes \"\"\" and \\ and \\N{braces} {{ x }} {% y %}, \t\u202e\0 日本語 \n  indented \n\nends in a quote\""
    fields:
      operand: {type: Operand, default: int32, doc: '"Starts with a quote'}
      atom: {type: Atom, default: 'Var("v")', doc: "Ends in a backslash \\"}
      remote: {type: Remote, default: None, doc: "First\n  all the rest\n  indented"}
      pair: {type: "tuple[int, Expr]", default: [1, [2, 3]]}
      table: {type: "dict[Expr, list[names.Switch | None]]", default: {1: [On, ~]}}
      fraction: {type: Fraction | Symbol | Complex | float | None, default: ~}
      opaque: {type: Opaque, default: [1, "1", 1.5, true, {a: null}]}
      text: {type: str | None, default: "None"}
      quoted: {type: str, default: "it's \"both\" \\ \"\"\""}
      kind: {type: names.Kind | str, default: Low}
      a_field_whose_name_is_so_long_that_none_of_the_lines_that_hold_it_can_ever_fit:
        {type: "dict[str, tuple[Expr, Expr, list[Expr]]] | None", default: null}
