"""The resolved schema that a generated package carries, for other schemas to extend.

It is the schema language itself, with every name qualified and every default spelled
as Python, so reading it back is `validate` and `resolve` again. It sits in a `.py`
file because every build backend ships those, but it is read as text and never imported.
Each line is one JSON row: a path in the package, then the value there.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, assert_never

from . import model
from .common.errors import BadInput, Place, Problem, Source
from .model import Field, Module, Node, Options, Package, Type, View
from .naming.notation import spell_call, spell_default
from .naming.python import attribute_payload, attribute_scope, python_name
from .schema.tree import List, Map, Text, Value

FILE_NAME = "_schema.py"
FORMAT = 1

_OPENING = 'SCHEMA = r"""\n'
_CLOSING = '"""\n'


def dump(package: Package) -> str:
    spell = _Speller(package)
    rows = [["format", FORMAT], *(r for m in package.modules for r in _rows(m, spell))]
    lines = "".join(f"{json.dumps(row)}\n" for row in rows)
    host = package.options.host
    heading = f'\nHOST = "{host}"\n' if host else "\n"
    return heading + _OPENING + lines + _CLOSING


def options(source: Source) -> Options:
    """How the package was generated. Only the tvm-ffi target records a host."""
    if found := re.search(r'(?m)^HOST = "(.+)"', source.text):
        return Options("tvm-ffi", found[1])
    return Options()


def parse(source: Source) -> list[Value]:
    """One tree for each module, as `load` would give it."""
    before, _, rest = source.text.partition(_OPENING)
    lines = rest.rpartition(_CLOSING)[0].splitlines()
    modules: dict[str, Any] = {}
    place = Place(source)
    try:
        if json.loads(lines[0]) != ["format", FORMAT]:
            message = "a later ir-stubgen wrote this snapshot; upgrade to extend it"
            raise BadInput([Problem(place, message)])
        for number, line in enumerate(lines[1:], before.count("\n") + 3):
            place = Place(source, number, 1)
            name, *path, data = json.loads(line)
            if not path:
                modules[name] = _tree(data, place)
                continue
            section, definition = path
            entries = modules[name].values.setdefault(section, _tree({}, place))
            entries.values[definition] = _tree(data, place)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        message = "this snapshot is damaged; generate its package again"
        raise BadInput([Problem(place, message)]) from None
    return list(modules.values())


def class_keys(package: Package) -> set[str]:
    """Every key that the package states of a type, a view or a field."""
    spell = _Speller(package)
    fields = (field for node in package.nodes for field in node.declared)
    bodies = [*map(spell.node, package.nodes), *map(spell.view, package.views)]
    return {key for body in (*bodies, *map(spell.field, fields)) for key in body}


def as_written(module: Module) -> Value:
    """The definitions of a module, as a file that `extends` it is to copy them.

    The snapshot also states what follows from other keys, such as an inherited `kind`.
    That is left out here, so that it follows from the keys of the copy.
    """
    spell = _Speller(module.package, home=module)
    root = Map(module.tree.source)
    definitions = {definition.name: definition for definition in module.definitions}
    for _, section, name, data in _definition_rows(module, spell):
        definition = definitions[name]
        if isinstance(definition, Node):
            data = _without_implied_keys(definition, data)
        row = _tree({name: data}, definition.place)
        entries = root.values.setdefault(section, Map(root.source))
        assert isinstance(row, Map) and isinstance(entries, Map)
        entries.keys |= row.keys
        entries.values |= row.values
    return root


def _without_implied_keys(node: Node, body: dict[str, Any]) -> dict[str, Any]:
    inherited = node.base or model.Equality("tree", "identity")
    implied = {
        "kind": node.kind == inherited.kind,
        "eq": node.eq == inherited.eq,
        "params": node.positional == node.default_positional,
    }
    for field in node.declared:
        for key in ("type", "doc") if field.refines else ():
            if getattr(field, key) == getattr(field.refines, key):
                body["refine"][field.name].pop(key, None)
    return {key: value for key, value in body.items() if not implied.get(key)}


def _tree(data: object, place: Place) -> Value:
    where = place.source, place.line, place.column
    if isinstance(data, dict):
        keys = {key: Text(*where, key) for key in data}
        return Map(*where, keys, {k: _tree(v, place) for k, v in data.items()})
    if isinstance(data, list | tuple):
        return List(*where, [_tree(item, place) for item in data])
    if isinstance(data, str):
        return Text(*where, data, "python")
    return Text(*where, json.dumps(data))


def _rows(module: Module, spell: _Speller) -> Iterator[list[object]]:
    name = module.name
    top = _set(
        module=name,
        doc=module.doc.strip(),
        uses=module.uses,
        hooks=module.hooks,
        sequences=module.sequences != "tuple" and module.sequences,
    )
    yield [name, top]
    yield from _definition_rows(module, spell)


def _definition_rows(module: Module, spell: _Speller) -> Iterator[list[Any]]:
    name = module.name
    for enum in module.enums:
        body = _documented(enum, key=enum.key, members=_members(enum))
        yield [name, "enums", enum.name, body]
    for extern in module.externs:
        yield [
            name,
            "externs",
            extern.name,
            f"{extern.import_path}:{extern.qualname}",
        ]
    for node in module.nodes:
        yield [name, "types", node.name, spell.node(node)]
    for view in module.views:
        yield [name, "views", view.name, spell.view(view)]
    for variant in module.variants:
        body = _documented(variant, type=spell.type(variant.type))
        yield [name, "variants", variant.name, body]


def _members(enum: model.Enum) -> object:
    """Each in its shortest form."""
    if enum.by_name and not any(member.doc.strip() for member in enum.members):
        return [member.name for member in enum.members]
    entries: dict[str, object] = {}
    for member in enum.members:
        entry = {} if enum.by_name else {"value": member.value}
        body = entry | _set(doc=member.doc.strip())
        entries[member.name] = member.value if list(body) == ["value"] else body
    return entries


def _set(**keys: object) -> dict[str, object]:
    return {key.removesuffix("_"): value for key, value in keys.items() if value}


def _documented(what: model.Definition | Field, **keys: object) -> dict[str, object]:
    return _set(**keys, doc=what.doc.strip())


class _Speller:
    def __init__(self, package: Package, home: Module | None = None) -> None:
        """The names of `home` are left unqualified."""
        self._package = package
        self._home = home
        self._defined = {python_name(d) for m in package.modules for d in m.definitions}

    def node(self, node: Node) -> dict[str, object]:
        fields = {f: self.field(f) for f in node.declared}
        return _documented(
            node,
            key=node.key != f"{node.module.name}.{node.name}" and node.key,
            base=node.base and self.type(node.base),
            mixins=list(map(str, node.mixins)),
            final=node.final,
            abstract=node.abstract and not node.sealed,
            sealed=node.sealed,
            kind=node.kind,
            eq=node.eq,
            refers=node.own_refers,
            refine={f.name: body for f, body in fields.items() if f.refines},
            fields={f.name: body for f, body in fields.items() if not f.refines},
            from_=self._conversions(node),
            check=[spell_call(check) for check in node.checks],
            custom_new=node.custom_new,
            methods=dict(node.methods),
            properties=dict(node.properties),
            statics=dict(node.statics),
            renamed_from=node.renamed_from,
            payload=attribute_payload(node),
        ) | {
            "params": [field.name for field in node.positional],
            **node.notation.given,
            **node.extra,
        }

    def view(self, view: View) -> dict[str, object]:
        return _documented(
            view,
            of=self.type(view.of),
            exact=view.exact,
            where={field.name: self.type(type_) for field, type_ in view.where.items()},
            equals={
                f.name: spell_default(v, self.type) for f, v in view.equals.items()
            },
            from_=self._conversions(view),
            statics=dict(view.statics),
        ) | {**view.notation.given}

    def type(self, type_: Type) -> str:
        inner = [self.type(part) for part in model.parts(type_)]
        match type_:
            case Node() | View() | model.Variant() | model.Enum() | model.Extern():
                module = type_.module
                if module is self._home:
                    return python_name(type_)
                own = module.package is self._package
                home = module.name if own else module.full_name
                return f"{home}.{python_name(type_)}"
            case model.Builtin(name):
                return f"builtins.{name}" if name in self._defined else name
            case model.OneOf():
                return " | ".join(inner)
            case model.ListOf() | model.SetOf() | model.TupleOf() | model.DictOf():
                return f"{model.container_name(type_)}[{', '.join(inner)}]"
            case _:
                assert_never(type_)

    def _conversions(self, cls: Node | View) -> dict[str, str]:
        return {self.type(source): hook for source, hook in cls.conversions}

    def field(self, field: Field) -> dict[str, object]:
        body = _documented(
            field,
            type=self.type(field.type),
            default=field.default and spell_default(field.default, self.type),
            derive=field.derive and spell_call(field.derive),
        )
        body |= field.own_extra
        if field.refines:
            return body
        body |= _set(
            kw_only=field.kw_only,
            structural=field.structural,
            exports=field.exports,
            location=field.location,
            stored_as=field.stored_name != field.name and field.stored_name,
            renamed_from=field.renamed_from,
            encoding=field.encoding,
        )
        return body if field.scope is None else body | {"scope": attribute_scope(field)}
