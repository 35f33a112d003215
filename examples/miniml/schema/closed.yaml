doc: Every function is at the top, and gets what it captured as its first parameter.
extends: anf
remove: [LetRec]
types:
  Program: {doc: It starts at the last function., fields: {defs: "list[Def]"}, syntax: $defs}
  Code:
    doc: The name of a function.
    kind: var
    fields: {name: {type: str, structural: ignore}}
    syntax: "@$name"
  Def: {fields: {var: Code}}
  Closure: {base: Expr, fields: {code: Code, env: Var}, syntax: "closure($code, $env)"}
  Block: {fields: {steps: "list[Let]"}}
