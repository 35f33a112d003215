# yaml-language-server: $schema=../../schema/ir-stubgen.schema.json
module: python_ast
doc: |-
  The syntax trees of Python 3.11 to 3.14.

  The last word of a type's key is its class in the `ast` module, and a field's
  stored name is its attribute there. `convert` needs to know nothing else.

x-shared:
  body: &body list[Stmt]
  orelse: &orelse {type: "list[Stmt]", default: []}
  type_comment: &type_comment {type: str | None, default: null, kw_only: true}
  type_params: &type_params {type: "list[TypeParam]", default: [], doc: Since 3.12.}
  ctx: &ctx {type: Context, default: Load}
  optional: &optional {type: Expr | None, default: null}
  optional_name: &optional_name {type: str | None, default: null}
  exprs: &exprs {type: "list[Expr]", default: []}
  start: &start {type: int, default: 1, structural: ignore, kw_only: true}
  end: &end {type: int | None, default: null, structural: ignore, kw_only: true}

externs:
  Complex: complex
  EllipsisType: types.EllipsisType

variants:
  Scalar:
    doc: What a literal can stand for.
    type: bool | int | float | Complex | str | bytes | EllipsisType | None

enums:
  Context: [Load, Store, Del]
  BoolOperator: [And, Or]
  UnaryOperator: [Invert, Not, UAdd, USub]
  Comparison: [Eq, NotEq, Lt, LtE, Gt, GtE, Is, IsNot, In, NotIn]
  Operator:
    [Add, Sub, Mult, MatMult, Div, FloorDiv, Mod, Pow, LShift, RShift, BitAnd, BitOr, BitXor]

types:
  Located:
    doc: A node with a place in the source. Equality ignores the place.
    abstract: true
    fields:
      lineno: *start
      col_offset: {<<: *start, default: 0}
      end_lineno: *end
      end_col_offset: *end

  # Roots

  Root: {doc: What `ast.parse` returns in each of its modes., sealed: true}
  Module:
    doc: A file.
    base: Root
    fields:
      body: *body
      type_ignores: {type: "list[TypeIgnore]", default: []}
  Interactive: {doc: One input at the prompt., base: Root, fields: {body: *body}}
  Expression: {doc: The input of `eval`., base: Root, fields: {body: Expr}}
  FunctionType:
    doc: "`(int, str) -> bool`, in a type comment."
    base: Root
    fields: {argtypes: "list[Expr]", returns: Expr}
  TypeIgnore:
    doc: A comment that silences a type checker.
    fields: {lineno: int, tag: str}

  # Statements

  Stmt: {doc: A statement., base: Located, sealed: true}
  FunctionDef:
    doc: "`def name(args) -> returns: body`"
    base: Stmt
    fields: &function
      name: str
      args: Arguments
      body: *body
      decorator_list: *exprs
      returns: *optional
      type_comment: *type_comment
      type_params: *type_params
  AsyncFunctionDef: {doc: "`async def`", base: Stmt, fields: *function}
  ClassDef:
    doc: "`class name(bases, keywords): body`"
    base: Stmt
    fields:
      name: str
      bases: list[Expr]
      keywords: list[Keyword]
      body: *body
      decorator_list: *exprs
      type_params: *type_params
  Return: {doc: "`return value`", base: Stmt, fields: {value: *optional}}
  Delete: {doc: "`del a, b`", base: Stmt, fields: {targets: "list[Expr]"}}
  Assign:
    doc: "`a = b = value`"
    base: Stmt
    fields: {targets: "list[Expr]", value: Expr, type_comment: *type_comment}
  TypeAlias:
    doc: "`type name[T] = value`, since 3.12."
    base: Stmt
    fields: {name: Expr, type_params: "list[TypeParam]", value: Expr}
  AugAssign:
    doc: "`target += value`"
    base: Stmt
    fields: {target: Expr, op: Operator, value: Expr}
  AnnAssign:
    doc: "`target: annotation = value`"
    base: Stmt
    fields:
      target: Expr
      annotation: Expr
      value: Expr | None
      simple: {type: int, doc: "1 for `x: T`; 0 for `(x): T` and `x.y: T`."}
  For:
    doc: "`for target in iter: body`"
    base: Stmt
    fields: &for
      target: Expr
      iter: Expr
      body: *body
      orelse: *orelse
      type_comment: *type_comment
  AsyncFor: {doc: "`async for`", base: Stmt, fields: *for}
  While:
    doc: "`while test: body`"
    base: Stmt
    fields: {test: Expr, body: *body, orelse: *orelse}
  If:
    doc: "`if test: body`. An `elif` is an `If` alone in `orelse`."
    base: Stmt
    fields: {test: Expr, body: *body, orelse: *orelse}
  With:
    doc: "`with items: body`"
    base: Stmt
    fields: &with {items: "list[WithItem]", body: *body, type_comment: *type_comment}
  AsyncWith: {doc: "`async with`", base: Stmt, fields: *with}
  Match:
    doc: "`match subject: cases`"
    base: Stmt
    fields: {subject: Expr, cases: "list[MatchCase]"}
  Raise:
    doc: "`raise exc from cause`"
    base: Stmt
    fields: {exc: *optional, cause: *optional}
  Try:
    doc: "`try`, with its `except`, `else` and `finally`."
    base: Stmt
    fields: &try
      body: *body
      handlers: list[ExceptHandler]
      orelse: *orelse
      finalbody: {type: "list[Stmt]", default: []}
  TryStar: {doc: "`try` with `except*`.", base: Stmt, fields: *try}
  Assert: {doc: "`assert test, msg`", base: Stmt, fields: {test: Expr, msg: *optional}}
  Import: {doc: "`import a, b`", base: Stmt, fields: {names: "list[Alias]"}}
  ImportFrom:
    doc: "`from ..module import names`"
    base: Stmt
    fields:
      module: str | None
      names: list[Alias]
      level: {type: int | None, default: 0, doc: The count of leading dots.}
  Global: {doc: "`global a, b`", base: Stmt, fields: {names: "list[str]"}}
  Nonlocal: {doc: "`nonlocal a, b`", base: Stmt, fields: {names: "list[str]"}}
  ExprStmt:
    doc: An expression whose value is dropped.
    base: Stmt
    key: ast.Expr
    fields: {value: Expr}
  Pass: {doc: "`pass`", base: Stmt}
  Break: {doc: "`break`", base: Stmt}
  Continue: {doc: "`continue`", base: Stmt}

  # Expressions

  Expr: {doc: An expression., base: Located, sealed: true}
  BoolOp:
    doc: "`a and b and c`"
    base: Expr
    fields: {op: BoolOperator, values: "list[Expr]"}
  NamedExpr: {doc: "`target := value`", base: Expr, fields: {target: Expr, value: Expr}}
  BinOp:
    doc: "`left + right`"
    base: Expr
    fields: {left: Expr, op: Operator, right: Expr}
  UnaryOp: {doc: "`-operand`", base: Expr, fields: {op: UnaryOperator, operand: Expr}}
  Lambda: {doc: "`lambda args: body`", base: Expr, fields: {args: Arguments, body: Expr}}
  IfExp:
    doc: "`body if test else orelse`"
    base: Expr
    fields: {test: Expr, body: Expr, orelse: Expr}
  Dict:
    doc: "`{key: value, **more}`"
    base: Expr
    fields:
      keys: {type: "list[Expr | None]", doc: "`None` stands for `**`."}
      values: list[Expr]
  Set: {doc: "`{a, b}`", base: Expr, fields: {elts: "list[Expr]"}}
  ListComp:
    doc: "`[elt for ...]`"
    base: Expr
    fields: &comprehension {elt: Expr, generators: "list[Comprehension]"}
  SetComp: {doc: "`{elt for ...}`", base: Expr, fields: *comprehension}
  GeneratorExp: {doc: "`(elt for ...)`", base: Expr, fields: *comprehension}
  DictComp:
    doc: "`{key: value for ...}`"
    base: Expr
    fields: {key: Expr, value: Expr, generators: "list[Comprehension]"}
  Await: {doc: "`await value`", base: Expr, fields: {value: Expr}}
  Yield: {doc: "`yield value`", base: Expr, fields: {value: *optional}}
  YieldFrom: {doc: "`yield from value`", base: Expr, fields: {value: Expr}}
  Compare:
    doc: "`left < a <= b`"
    base: Expr
    fields: {left: Expr, ops: "list[Comparison]", comparators: "list[Expr]"}
  Call:
    doc: "`func(args, keywords)`"
    base: Expr
    fields:
      func: Expr
      args: *exprs
      keywords: {type: "list[Keyword]", default: []}
  JoinedStr: {doc: An f-string., base: Expr, fields: {values: "list[Expr]"}}
  FormattedValue:
    doc: "`{value!r:format_spec}`, in an f-string."
    base: Expr
    fields:
      value: Expr
      conversion: &conversion
        type: int
        doc: "`ord` of the letter after `!`, or -1."
        default: -1
      format_spec: *optional
  TemplateStr: {doc: A t-string. Since 3.14., base: Expr, fields: {values: "list[Expr]"}}
  Interpolation:
    doc: "`{value!r:format_spec}`, in a t-string. Since 3.14."
    base: Expr
    fields:
      value: Expr
      str: {type: Scalar, doc: The source text of the value.}
      conversion: *conversion
      format_spec: *optional
  Constant:
    doc: A literal.
    base: Expr
    fields:
      value: Scalar
      kind: {<<: *optional_name, doc: "`'u'` for `u'text'`."}
  Attribute:
    doc: "`value.attr`"
    base: Expr
    fields: {value: Expr, attr: str, ctx: *ctx}
  Subscript:
    doc: "`value[slice]`"
    base: Expr
    fields: {value: Expr, slice: Expr, ctx: *ctx}
  Starred: {doc: "`*value`", base: Expr, fields: {value: Expr, ctx: *ctx}}
  Name: {doc: A variable's name., base: Expr, fields: {id: str, ctx: *ctx}}
  List: {doc: "`[a, b]`", base: Expr, fields: {elts: "list[Expr]", ctx: *ctx}}
  Tuple: {doc: "`(a, b)`", base: Expr, fields: {elts: "list[Expr]", ctx: *ctx}}
  Slice:
    doc: "`lower:upper:step`"
    base: Expr
    fields: {lower: *optional, upper: *optional, step: *optional}

  # Patterns

  Pattern: {doc: What follows `case`., base: Located, sealed: true}
  MatchValue: {doc: "`1` or `Color.RED`", base: Pattern, fields: {value: Expr}}
  MatchSingleton:
    doc: "`None`, `True` or `False`"
    base: Pattern
    fields: {value: bool | None}
  MatchSequence: {doc: "`[a, b]`", base: Pattern, fields: {patterns: "list[Pattern]"}}
  MatchMapping:
    doc: "`{key: pattern, **rest}`"
    base: Pattern
    fields: {keys: "list[Expr]", patterns: "list[Pattern]", rest: *optional_name}
  MatchClass:
    doc: "`cls(pattern, attr=pattern)`"
    base: Pattern
    fields:
      cls: Expr
      patterns: list[Pattern]
      kwd_attrs: list[str]
      kwd_patterns: list[Pattern]
  MatchStar: {doc: "`*name` or `*_`", base: Pattern, fields: {name: *optional_name}}
  MatchAs:
    doc: "`pattern as name`, `name` or `_`"
    base: Pattern
    fields:
      pattern: {type: Pattern | None, default: null}
      name: *optional_name
  MatchOr: {doc: "`a | b`", base: Pattern, fields: {patterns: "list[Pattern]"}}

  # Type parameters

  TypeParam: {doc: "An item of `def f[...]`, since 3.12.", base: Located, sealed: true}
  TypeVar:
    doc: "`name: bound = default_value`"
    base: TypeParam
    fields:
      name: str
      bound: *optional
      default_value: &default_value {<<: *optional, doc: Since 3.13.}
  TypeVarTuple:
    doc: "`*name`"
    base: TypeParam
    fields: {name: str, default_value: *default_value}
  ParamSpec:
    doc: "`**name`"
    base: TypeParam
    fields: {name: str, default_value: *default_value}

  # Parts of the above

  Arguments:
    doc: "`(posonlyargs, /, args, *vararg, kwonlyargs, **kwarg)`"
    key: ast.arguments
    fields:
      posonlyargs: &args {type: "list[Arg]", default: []}
      args: *args
      vararg: &arg {type: Arg | None, default: null}
      kwonlyargs: *args
      kw_defaults:
        type: list[Expr | None]
        default: []
        doc: One for each of `kwonlyargs`; `None` where that is required.
      kwarg: *arg
      defaults: {<<: *exprs, doc: Those of the last positional parameters.}
  Arg:
    doc: "`arg: annotation`, a parameter."
    base: Located
    key: ast.arg
    fields: {arg: str, annotation: *optional, type_comment: *type_comment}
  Keyword:
    doc: "`arg=value` in a call, or `**value`."
    base: Located
    key: ast.keyword
    fields: {arg: str | None, value: Expr}
  Alias:
    doc: "`name as asname`, in an import."
    base: Located
    key: ast.alias
    fields: {name: str, asname: *optional_name}
  WithItem:
    doc: "`context_expr as optional_vars`"
    key: ast.withitem
    fields: {context_expr: Expr, optional_vars: *optional}
  Comprehension:
    doc: "`for target in iter if a if b`"
    key: ast.comprehension
    fields: {target: Expr, iter: Expr, ifs: *exprs, is_async: {type: int, default: 0}}
  ExceptHandler:
    doc: "`except type as name: body`"
    base: Located
    fields: {type: Expr | None, name: str | None, body: *body}
  MatchCase:
    doc: "`case pattern if guard: body`"
    key: ast.match_case
    fields: {pattern: Pattern, guard: Expr | None, body: *body}
