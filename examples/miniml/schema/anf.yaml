doc: A-normal form. Every operand is an atom, and every function has a name.
extends: core
remove: [Fun, Let, LetRec, Pure, PureOp, PureItem]
types:
  BinOp: {fields: {a: Atom, b: Atom}}
  Tuple: {fields: {items: "list[Atom]"}}
  Item: {fields: {value: Atom}}
  Call: {fields: {fn: Atom, args: "list[Atom]"}}
  If: {fields: {test: Atom, then: Block, otherwise: Block}}
  Def: {fields: {body: Block}}
  Block:
    fields: {steps: {type: "list[Let | LetRec]", scope: [result]}, result: Expr}
  Let:
    fields: {var: {type: Var, structural: def, scope: rest}, value: Expr}
  LetRec:
    fields: {defs: {type: "list[Def]", scope: [rest]}}
