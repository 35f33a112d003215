doc: The same language, without negation.
extends: source
remove: [Not, Size, Ref.methods, Expr.from]
