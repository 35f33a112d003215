doc: A control-flow graph for each function. Blocks have parameters in place of phis.
extends: closed
remove: [If, Block, Def.params, Def.body]
types:
  Def:
    doc: A call enters its first block.
    fields: {blocks: "list[Block]"}
    syntax: "fun $var {\n  $blocks\n}"
  Label: {kind: var, fields: {name: {type: str, structural: ignore}}, syntax: ^$name}
  Let: {fields: {var: {scope: all}}}
  Block:
    fields:
      label: {type: Label, structural: def, scope: all}
      params: {type: "list[Var]", structural: def, scope: all}
      steps: {type: "list[Let]", exports: true}
      exit: Exit
    syntax: "$label($params):\n  $steps\n  $exit"
  Exit: {doc: How a block ends., sealed: true}
  Jump: {base: Exit, fields: {target: Label, args: "list[Atom]"}, syntax: jump $target($args)}
  Branch:
    base: Exit
    fields: {test: Atom, then: Label, otherwise: Label}
    syntax: if $test then $then else $otherwise
  Return: {base: Exit, fields: {value: Atom}, syntax: return $value}
