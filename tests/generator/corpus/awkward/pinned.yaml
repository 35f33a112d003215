enums:
  Op: [Add, Mul]
types:
  Term: {sealed: true}
  Number: {base: Term, fields: {value: int | float}}
  BinOp: {base: Term, fields: {op: Op, a: Term, b: Term}}
views:
  Plus: {of: BinOp, equals: {op: Add}}
  Times: {of: BinOp, equals: {op: Mul}}
  Zero: {of: Number, equals: {value: 0}}
  PlusZero: {of: Plus, where: {b: Zero}}
  Double: {of: BinOp, equals: {op: Mul, a: Number(2)}}
variants:
  Arithmetic: Plus | Times
