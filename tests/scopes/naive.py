"""A naive reference for any schema whose scopes are lexical.

It reads the schema's keys through `type_info`, recurses, and remembers nothing. A program
becomes nested tuples, in which a bound variable is the number of its definition.
"""

from collections import Counter
from dataclasses import dataclass

import stubgen_runtime as rt


@dataclass(eq=False)
class Binder:
    var: object
    number: int
    env: list | None = None
    """For `scope: all`, what the variable's own fields see, until they are read."""
    fields: object = None


def words(field):
    return {field.scope} if isinstance(field.scope, str) else set(field.scope or ())


def exports(field):
    return field.exports or "rest" in words(field)


def sees(field, other):
    if "all" in words(other):
        return False
    in_sequence = exports(field) and exports(other) and other.index <= field.index
    return field.name in words(other) or in_sequence


def in_order(fields):
    done = []

    def add(field):
        for other in fields:
            if other is not field and other not in done and sees(field, other):
                add(other)
        done.append(field)

    for field in fields:
        if field not in done:
            add(field)
    return done


def hoisted(node):
    """The variables that a node defines in the whole of its list."""
    for field in in_order(rt.type_info(node).fields) if is_node(node) else ():
        held = getattr(node, field.name)
        if "all" in words(field):
            held = [v for _, v in sorted(held.items())] if is_map(held) else held
            yield from [held] if is_node(held) else held or ()
        elif field.exports:
            yield from (var for item in held for var in hoisted(item))


def is_node(value):
    return isinstance(value, rt.Node)


def is_map(value):
    return isinstance(value, (dict, rt.FrozenMap))


class Reading:
    """`env` is a list of dicts from variable to `Binder`, innermost last."""

    def __init__(self, root, *, annotations=False, values=None, dags=True):
        self.annotations, self.values = annotations, values or {}
        self.dags = {} if dags else None
        self.free, self.uses, self.defined = [], Counter(), []
        self.counts = True
        self.term = self.read(root, [], None)

    def read(self, value, env, region):
        """`region` is `None` among uses; else the flag above, and its definitions."""
        if is_node(value):
            if rt.type_info(value).kind == "var":
                return self.variable(value, env, region)
            waiting = self.hoist([value], env := [*env, {}])
            return self.node(value, env, region, waiting)[0]
        if is_map(value):
            keys = value
            if not self.annotations:  # To equality, a map has no order.
                keys = sorted(value, key=lambda key: self.key(key, env))
            return [(self.key(k, env), self.read(value[k], env, region)) for k in keys]
        if type(value) in (tuple, list, rt.FrozenList):
            return self.items(value, env, region)[0]
        if isinstance(value, tuple) and any(map(is_node, value)):
            return type(value), self.read(tuple(value), env, region)
        return type(value), repr(value)

    def key(self, key, env):
        if not is_node(key):
            return "text", key
        binder = self.find(key, env)
        if self.annotations:  # As the scope functions do. Equality only matches a key.
            return self.variable(key, env, None)
        return ("bound", binder.number) if binder else ("free", id(key))

    def hoist(self, items, env):
        waiting = [self.binder(var) for item in items for var in hoisted(item)]
        for binder in waiting:
            env[-1][binder.var], binder.env = binder, env
        return waiting

    def items(self, items, env, region, waiting=None):
        """The term for a list, and what its items define."""
        terms, defined = [], {}
        if waiting is None:
            waiting = self.hoist(items, env := [*env, {}])
            defined |= env[-1]
        for item in items:
            if is_node(item) and rt.type_info(item).kind != "var":
                term, new = self.node(item, [*env, dict(defined)], region, waiting)
                defined |= new
            else:
                term = self.read(item, [*env, dict(defined)], region)
            terms.append(term)
        return ("list", *terms), defined

    def node(self, node, env, region, waiting=None):
        """The term for a node, and what it exports."""
        info = rt.type_info(node)
        terms, groups, exported = [info.key], {}, {}
        if info.kind == "dag" and self.dags is not None:
            terms.append(self.dags.setdefault(id(node), len(self.dags)))
        for field in in_order(info.fields):
            held, flag = getattr(node, field.name), field.structural
            if flag == "ignore" or (flag == "annotation" and not self.annotations):
                continue
            here = [*env, *(g for other, g in groups.items() if sees(field, other))]
            groups[field] = group = {}
            if flag in ("def", "def_pattern"):
                here += [group] * (sees(field, field) or flag == "def_pattern")
                inner = flag, group, waiting if "all" in words(field) else None
                # A node outside a list is a list of one.
                term, passed = self.items([held], here, inner)
                terms.append(term)
                group |= passed
            elif field.scope or field.exports:
                passed = waiting if field.exports else None
                term, groups[field] = self.items(held, here, region, passed)
                terms.append(term)
            else:
                terms.append(
                    self.held(field.type, held, here, None if flag else region)
                )
            exported |= groups[field] if exports(field) else {}
        return tuple(terms), exported

    def held(self, spelling, value, env, region):
        """As `read`, but whatever an extern holds is a leaf."""
        inner = getattr(spelling, "__args__", ())
        if spelling is object:
            return type(value), value
        if object not in inner:
            return self.read(value, env, region)
        if is_map(value):
            return sorted((key, (type(item), item)) for key, item in value.items())
        inner = inner * len(value) if len(inner) == 1 else inner
        return [self.held(t, item, env, region) for t, item in zip(inner, value)]

    def binder(self, var):
        self.defined.append(var)
        self.uses[var] += 0
        return Binder(var, len(self.defined))

    def find(self, var, env):
        return next((table[var] for table in reversed(env) if var in table), None)

    def complete(self, binder):
        if (env := binder.env) is not None:
            binder.env = None
            binder.fields = self.node(binder.var, env, None)[0]
        return binder

    def variable(self, var, env, region):
        flag, group, waiting = region or (None, None, None)
        binder = self.find(var, env)
        if waiting is not None:
            binder = next(binder for binder in waiting if binder.var is var)
            waiting.remove(binder)
            return "def", binder.number, self.complete(binder).fields
        if flag == "def" or (flag and binder is None):
            fields = self.node(var, env, region if flag != "def" else None)[0]
            group[var] = self.binder(var)
            return "def", group[var].number, fields
        self.uses[var] += self.counts
        if binder:
            return "bound", self.complete(binder).number
        if var in self.values:
            return self.read(self.values[var], [], None)
        # What a free variable's own fields use counts once.
        counts, self.counts = self.counts, self.counts and var not in self.free
        fields = self.node(var, env, None)[0]
        self.counts = counts
        if var not in self.free:
            self.free.append(var)
        return "free", var, fields
