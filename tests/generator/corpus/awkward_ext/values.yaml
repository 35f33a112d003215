doc: A module that is named like one of the package it uses.
uses: [awkward]
types:
  More: {base: Everything, fields: {sum: VarSum, node: names.Node | None, neg: Neg}}
  TextBox: {base: Box, refine: {tag: int, content: str}}
  Named: {base: names.Node, refine: {else: {default: 1}}}
views:
  Plain: {of: Var, exact: true}
