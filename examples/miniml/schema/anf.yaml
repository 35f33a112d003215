doc: A-normal form. Every operand is an atom, and every function has a name.
extends: core
remove: [Fun, Let, LetRec, Pure, PureOp, PureItem]
types:
  BinOp: {fields: {a: Atom, b: Atom}}
  Tuple: {fields: {items: "list[Atom]"}}
  Item: {fields: {value: Atom}}
  Call: {fields: {fn: Atom, args: "list[Atom]"}}
  If:
    fields: {test: Atom, then: Block, otherwise: Block}
    syntax: "if $test {\n  $then\n} else {\n  $otherwise\n}"
  Def: {fields: {body: Block}, syntax: "fun $var($params) {\n  $body\n}"}
  Block:
    fields: {steps: {type: "list[Let | LetRec]", scope: [result]}, result: Expr}
    syntax: "$steps\n$result"
  Let:
    fields: {var: {type: Var, structural: def, scope: rest}, value: Expr}
    syntax: let $var = $value
  LetRec:
    fields: {defs: {type: "list[Def]", scope: [rest]}}
    syntax: "rec {\n  $defs\n}"
