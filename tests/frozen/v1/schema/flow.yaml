types:
  Stmt: {abstract: true}
  Bind:
    base: Stmt
    fields:
      var: {type: Var, structural: def, scope: rest}
      value: Expr
  Group: {base: Stmt, fields: {items: {type: "list[Stmt]", exports: true}}}
  Fun:
    base: Expr
    fields:
      params: {type: "list[Var]", structural: def_pattern, scope: [steps, result]}
      steps: {type: "list[Stmt]", scope: [result]}
      result: Expr
