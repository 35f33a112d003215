# Generated from the schema by `ir-stubgen generate`. Do not edit.

SCHEMA = r"""
["format", 1]
["core", {"module": "core", "doc": "A small IR that uses every key of the schema language.", "hooks": "toy_hooks"}]
["core", "enums", "Rounding", {"key": "core.Rounding", "members": ["Down", "Up", "None"]}]
["core", "enums", "Space", {"key": "toy.Space", "members": {"Near": 1, "Far": 2}, "doc": "Stored by value."}]
["core", "externs", "Fraction", "fractions:Fraction"]
["core", "types", "Type", {"kind": "tree", "eq": "structural", "fields": {"dtype": {"type": "dtype"}}, "from": {"dtype": "make_type"}, "params": ["dtype"]}]
["core", "types", "Op", {"kind": "singleton", "eq": "identity", "fields": {"name": {"type": "str"}}, "payload": "name", "params": ["name"]}]
["core", "types", "Expr", {"sealed": true, "kind": "tree", "eq": "identity", "fields": {"ty": {"type": "core.Type", "default": "core.Type.new('int32')", "kw_only": true}}, "from": {"int": "constant"}, "methods": {"__add__": "add"}, "properties": {"dtype": "dtype_of"}, "statics": {"zero": "zero"}, "params": []}]
["core", "types", "Var", {"base": "core.Expr", "kind": "var", "eq": "identity", "fields": {"name": {"type": "str", "structural": "ignore", "stored_as": "hint", "renamed_from": ["label"]}}, "renamed_from": ["old.Var"], "params": ["name"]}]
["core", "types", "Const", {"base": "core.Expr", "kind": "tree", "eq": "identity", "fields": {"value": {"type": "int | float"}}, "params": ["value"]}]
["core", "types", "Add", {"base": "core.Expr", "final": true, "kind": "tree", "eq": "identity", "refine": {"ty": {"type": "core.Type", "derive": "type_of(a)"}}, "fields": {"a": {"type": "core.Expr"}, "b": {"type": "core.Expr"}}, "check": ["same_type(a, b)"], "params": ["a", "b"]}]
["core", "types", "Neg", {"base": "core.Expr", "kind": "tree", "eq": "identity", "fields": {"a": {"type": "core.Expr"}}, "custom_new": "negate", "params": ["a"]}]
["core", "types", "Call", {"base": "core.Expr", "kind": "dag", "eq": "identity", "fields": {"op": {"type": "core.Op"}, "args": {"type": "list[core.Expr]", "default": "[]"}, "else": {"type": "core.Rounding", "default": "core.Rounding.None_"}, "space": {"type": "core.Space", "default": "core.Space.Far", "encoding": "inline"}, "count": {"type": "int", "default": "1", "encoding": "boxed"}, "attrs": {"type": "dict[str, Any]", "default": "{}"}, "pair": {"type": "tuple[bool, bytes] | None", "default": "None"}, "ratio": {"type": "core.Fraction | None", "default": "None"}}, "params": ["op", "args"]}]
["core", "views", "Whole", {"of": "core.Const", "exact": true, "where": {"value": "int"}, "from": {"str": "parse"}}]
["core", "variants", "Atom", {"type": "core.Var | core.Const | dtype", "doc": "No parts."}]
["flow", {"module": "flow"}]
["flow", "types", "Stmt", {"abstract": true, "kind": "tree", "eq": "identity", "params": []}]
["flow", "types", "Bind", {"base": "flow.Stmt", "kind": "tree", "eq": "identity", "fields": {"var": {"type": "core.Var", "structural": "def", "scope": "rest"}, "value": {"type": "core.Expr"}}, "params": ["var", "value"]}]
["flow", "types", "Group", {"base": "flow.Stmt", "kind": "tree", "eq": "identity", "fields": {"items": {"type": "list[flow.Stmt]", "exports": true}}, "params": ["items"]}]
["flow", "types", "Fun", {"base": "core.Expr", "kind": "tree", "eq": "identity", "fields": {"params": {"type": "list[core.Var]", "structural": "def_pattern", "scope": ["steps", "result"]}, "steps": {"type": "list[flow.Stmt]", "scope": ["result"]}, "result": {"type": "core.Expr"}}, "params": ["params", "steps", "result"]}]
"""
