"""A naive reference for the language in conftest.py, and programs to try it on.

It spells out each type's scopes by hand, recurses, and remembers nothing.
"""


class Reading:
    """A program as nested tuples, in which a bound variable is an index."""

    def __init__(self, root, *, values=None, rename_free=False):
        self.values = values or {}
        self.rename_free = rename_free
        self.free = []
        self.definitions = []
        """A (variable, node that defines it, whether it shadows) for each `def`."""
        self.term = self.expr(root, [], None)

    def expr(self, e, env, pattern):
        """`pattern` is the list of what the enclosing pattern has defined so far."""

        def go(child, *inner):
            return self.expr(child, [*env, *inner], pattern)

        match type(e).__name__:
            case "Var":
                return self.var(e, env, pattern)
            case "Const":
                return e.value
            case "Add":
                return "add", go(e.a), go(e.b)
            case "Table":
                return "table", *((k, go(e.entries[k])) for k in sorted(e.entries))
            case "Lam":
                params = [self.define(p, e, env) for p in e.params]
                return "lam", params, go(e.body, *e.params)
            case "Pi":
                params = [
                    self.define(p, e, [*env, *e.params[:i]])
                    for i, p in enumerate(e.params)
                ]
                return "pi", params, go(e.body, *e.params)
            case "Let":
                return "let", self.define(e.var, e, env), go(e.value), go(e.body, e.var)
            case "Where":
                var = self.define(e.var, e, env)
                return "where", var, go(e.body, e.var), go(e.value, e.var)
            case "Match":
                found = []
                shape = self.expr(e.pattern, [*env, found], found)
                return "match", shape, go(e.body, *found)
            case "Do":
                stmts, defined = self.stmts(e.stmts, env, pattern)
                return "do", stmts, go(e.body, *defined)

    def stmts(self, stmts, env, pattern):
        terms, defined = [], []
        for s in stmts:
            here = [*env, *defined]
            if type(s).__name__ == "Bind":
                var = self.define(s.var, s, here)
                terms.append(("bind", var, self.expr(s.value, here, pattern)))
                defined.append(s.var)
            else:
                inner, exported = self.stmts(s.stmts, here, pattern)
                terms.append((type(s).__name__, inner))
                defined += exported if type(s).__name__ == "Group" else []
        return terms, defined

    def define(self, var, owner, env):
        self.definitions.append((var, owner, var in _flat(env)))
        return [self.expr(dim, env, None) for dim in var.dims]

    def var(self, var, env, pattern):
        visible = _flat(env)
        if var in visible:
            return "bound", visible[::-1].index(var)
        dims = [self.expr(dim, env, pattern) for dim in var.dims]
        if pattern is not None:
            pattern.append(var)
            return "new", dims
        if var in self.values:
            return Reading(self.values[var]).term
        if var not in self.free:
            self.free.append(var)
        return "free", self.free.index(var) if self.rename_free else var, dims


def _flat(env):
    return [v for item in env for v in (item if type(item) is list else [item])]


def tangled(m, rng, variables, size=12):
    """A program that shadows, escapes and shares freely, over a few variables."""
    made = [m.Const(0)]

    def var():
        return rng.choice(variables)

    def stmts(n):
        return [
            (
                m.Bind(var(), expr(n // 2))
                if n < 2 or rng.random() < 0.6
                else rng.choice([m.Block, m.Group])(stmts(n // 2))
            )
            for _ in range(rng.randrange(3))
        ]

    def expr(n):
        if n < 2:
            return rng.choice([var(), var(), rng.choice(made)])
        n //= 2
        node = rng.choice(
            [
                lambda: m.Add(expr(n), expr(n)),
                lambda: m.Add(expr(n), rng.choice(made)),
                lambda: m.Table({"a": expr(n), "b": expr(n)}),
                lambda: m.Lam([var()], expr(n)),
                lambda: rng.choice([m.Lam, m.Pi])([var(), var()], expr(n)),
                lambda: m.Let(var(), expr(n), expr(n)),
                lambda: m.Where(expr(n), expr(n), var()),
                lambda: m.Match(expr(n // 2), expr(n)),
                lambda: m.Do(expr(n), stmts(n)),
            ]
        )()
        made.append(node)
        return node

    return expr(size)
