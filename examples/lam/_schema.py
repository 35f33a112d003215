# Generated from the schema by `ir-stubgen generate`. Do not edit.
# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004

SCHEMA = r"""
["format", 1]
["lam", {"module": "lam", "doc": "A lambda calculus with integers.", "hooks": "lam.hooks"}]
["lam", "types", "Expr", {"sealed": true, "kind": "tree", "eq": "identity", "from": {"int": "constant"}, "methods": {"__add__": "add", "__call__": "apply"}, "doc": "A term. An int converts to a `Const`.", "params": []}]
["lam", "types", "Var", {"base": "lam.Expr", "kind": "var", "eq": "identity", "fields": {"name": {"type": "str", "structural": "ignore"}}, "doc": "A variable. Its name is only for people to read.", "params": ["name"], "syntax": "$name"}]
["lam", "types", "Const", {"base": "lam.Expr", "kind": "tree", "eq": "identity", "fields": {"value": {"type": "int"}}, "doc": "An integer.", "params": ["value"], "syntax": "$value"}]
["lam", "types", "Add", {"base": "lam.Expr", "kind": "tree", "eq": "identity", "fields": {"a": {"type": "lam.Expr"}, "b": {"type": "lam.Expr"}}, "doc": "A sum.", "params": ["a", "b"], "syntax": "$a + $b", "precedence": 1}]
["lam", "types", "App", {"base": "lam.Expr", "kind": "tree", "eq": "identity", "fields": {"fn": {"type": "lam.Expr"}, "arg": {"type": "lam.Expr"}}, "doc": "A function, applied to an argument.", "params": ["fn", "arg"], "syntax": "$fn($arg)", "precedence": 2}]
["lam", "types", "Lam", {"base": "lam.Expr", "kind": "tree", "eq": "identity", "fields": {"param": {"type": "lam.Var", "structural": "def", "scope": ["body"]}, "body": {"type": "lam.Expr"}}, "doc": "A function of one parameter.", "params": ["param", "body"], "syntax": "fun $param -> $body"}]
["lam", "types", "Let", {"base": "lam.Expr", "kind": "tree", "eq": "identity", "fields": {"var": {"type": "lam.Var", "structural": "def", "scope": ["body"]}, "value": {"type": "lam.Expr"}, "body": {"type": "lam.Expr"}}, "doc": "A local definition.", "params": ["var", "value", "body"], "syntax": "let $var = $value in $body"}]
["lam", "views", "ConstSum", {"of": "lam.Add", "where": {"a": "lam.Const", "b": "lam.Const"}, "doc": "A sum of two constants."}]
["lam", "views", "Redex", {"of": "lam.App", "where": {"fn": "lam.Lam"}, "doc": "A function that is applied at once."}]
"""
