"""Seeded random graphs, in any classes that are named as in conftest.py."""

import random

SCALARS = [0, 1, -1, -2, 2**70, True, 1.0, 0.0, -0.0, float("nan"), "1", b"1", None]


class Graphs:
    """Variables and singletons, and graphs that have them in common."""

    def __init__(self, m):
        self.m = m
        n = m.Var("n", None)
        self.variables = [n, m.Var("x", None), m.Var("y", None), m.Temp("t", None)]
        self.variables += [m.Var("u", n), m.Var("v", self.variables[1])]
        self.ops = [m.Op("f"), m.Op("g")]

    def pair(self, seed, **options):
        """Two graphs that differ at most in their variables and in one choice."""
        rng = random.Random(-seed)
        other = list(self.variables)
        if rng.random() < 0.5:
            i, j = rng.sample(range(len(other)), 2)
            other[i], other[j] = other[j], other[i]
        slip = rng.randrange(40)
        return self.make(seed, **options), self.make(seed, other, slip, **options)

    def make(self, seed, variables=None, slip=None, var_keys=True):
        m, rng, made = self.m, random.Random(seed), []
        variables = variables or self.variables
        turn = 0

        def pick(options):
            nonlocal turn
            turn += 1
            return options[(rng.randrange(1000) + (turn == slip)) % len(options)]

        def table(size):
            keys = ["a", "b", 3, *(variables[:2] if var_keys else ())]
            entries = [(pick(keys), expr(size)) for _ in range(rng.randrange(4))]
            return m.Table(dict(pick([entries, list(dict(entries).items())[::-1]])))

        def expr(size):
            if size < 2:
                const = m.Const(pick(SCALARS))
                return pick(rng.choice([variables, variables, [const], self.ops]))
            size //= 2
            node = rng.choice(
                [
                    lambda: m.Add(expr(size), expr(size)),
                    lambda: m.Add(expr(size), pick(made or variables)),
                    lambda: m.Call(
                        [expr(size), expr(size)][: pick([0, 1, 2, 2])], turn
                    ),
                    lambda: m.Shared(expr(size)),
                    lambda: m.Def(expr(1), expr(size)),
                    lambda: pick([m.Def, m.Pattern])(expr(size), expr(size)),
                    lambda: table(size),
                ]
            )()
            made.append(node)
            return node

        return expr(rng.choice([4, 8, 16]))
