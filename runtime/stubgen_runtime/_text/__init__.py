"""Readable text, from the `syntax` keys of a schema.

| Stage | Modules |
|---|---|
| An IR, described | `spec`; `languages` fills it in from classes, and the generator from its model |
| Templates, read and checked | `template`, `forms`, `families` |
| The grammar | `tokens`, `rules`, `runs`, `slots`, `grammar`, `lexicon` |
| Its LALR tables, or its ambiguities | `tables`, `conflicts` |
| Scopes and names, for both directions | `scoping`, `names` |
| `to_text` | `losses`, `scripts`, `values`, `variables`, `printer`, `layout` |
| `from_text` | `places`, `trees`, `scanner`, `parser`, `builder` |

The generator runs the first four rows too, so the grammar that it checks is the one that
parses. Only `tables` imports Lark.
"""
