"""Readable text, from the `syntax` keys of a schema.

| Stage | Modules |
|---|---|
| An IR, described | `spec`, which `languages` or the generator fills in |
| Templates, read and checked | `template`, `forms`, `families` |
| The grammar | `tokens`, `rules`, `runs`, `slots`, `grammar`, `keywords`, `lexicon` |
| Its LALR tables, or its ambiguities | `tables`, `conflicts` |
| Scopes and names, for both directions | `scoping`, `names` |
| `to_text` | `losses`, `scripts`, `values`, `variables`, `printer`, `layout` |
| A failed assertion | `diff` |
| `from_text` | `places`, `trees`, `scanner`, `expected`, `parser`, `builder` |

The generator runs the first four rows too, so the grammar that it checks is the one that
parses. Only `tables` imports Lark.
"""
