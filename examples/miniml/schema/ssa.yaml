doc: A control-flow graph for each function. Blocks have parameters in place of phis.
extends: closed
remove: [If, Block, Def.params, Def.body]
types:
  Def: {doc: A call enters its first block., fields: {blocks: "list[Block]"}}
  Label: {kind: var, fields: {name: {type: str, structural: ignore}}}
  Let: {fields: {var: {scope: all}}}
  Block:
    fields:
      label: {type: Label, structural: def, scope: all}
      params: {type: "list[Var]", structural: def, scope: all}
      steps: {type: "list[Let]", exports: true}
      exit: Exit
  Exit: {doc: How a block ends., sealed: true}
  Jump: {base: Exit, fields: {target: Label, args: "list[Atom]"}}
  Branch: {base: Exit, fields: {test: Atom, then: Label, otherwise: Label}}
  Return: {base: Exit, fields: {value: Atom}}
