# Generated from the schema by `ir-stubgen generate`. Do not edit.
# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004

SCHEMA = r"""
["format", 1]
["my_ext", {"module": "my_ext", "uses": ["stubgen_ir"]}]
["my_ext", "types", "PairType", {"base": "stubgen_ir.ir.Type", "final": true, "kind": "tree", "eq": "structural", "fields": {"first": {"type": "stubgen_ir.ir.Type"}, "second": {"type": "stubgen_ir.ir.Type"}, "note": {"type": "str", "default": "''", "structural": "ignore"}}, "doc": "The type of a pair of values.", "params": ["first", "second", "note"]}]
"""
