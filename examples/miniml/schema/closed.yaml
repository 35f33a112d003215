doc: Every function is at the top, and gets what it captured as its first parameter.
extends: anf
remove: [LetRec]
types:
  Program: {doc: It starts at the last function., fields: {defs: "list[Def]"}}
  Code:
    doc: The name of a function.
    kind: var
    fields: {name: {type: str, structural: ignore}}
  Def: {fields: {var: Code}}
  Closure: {base: Expr, fields: {code: Code, env: Var}}
  Block: {fields: {steps: "list[Let]"}}
