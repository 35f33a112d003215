"""Expand each file that `extends` a module, so that it states all that it defines.

The copies are trees, as `load` gives them, and are validated and resolved with the
rest of their file. `Context.find` makes the names in them mean the new module's own.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from .. import snapshot
from ..common.errors import Copy, Place, Problems, quote
from ..common.ordering import in_dependency_order, spell_cycle
from ..model import Module, Package
from ..naming.python import DEFINITION_RESERVED, escape
from ..schema import merge
from ..schema.spec import SECTIONS
from ..schema.tree import Map, Text, Value
from ..schema.validate import Document, validate_whole


@dataclass(frozen=True)
class Expansion:
    """What is left to know of `extends` once a file is expanded."""

    base: Document | Module
    """The expanded file of this package, or the module of a used one."""
    removed: Mapping[str, Place]
    """`And` or `Let.note`, with the entry of `remove` that took it out."""


@dataclass(frozen=True)
class _Definition:
    section: str
    name: Text
    body: Map


def expand(
    package: str,
    documents: Sequence[Document],
    uses: Mapping[str, Package],
    incomplete: bool,
    problems: Problems,
) -> dict[Document, Expansion | None]:
    """The documents in their order, expanded. With `incomplete`, modules may be lost."""
    bases = {
        document: _find_base(package, document, documents, uses, incomplete, problems)
        for document in documents
    }

    def needs(document: Document) -> list[Document]:
        return [base] if isinstance(base := bases[document], Document) else []

    def on_cycle(cycle: list[Document]) -> None:
        bases[cycle[0]] = None
        message = f"{cycle[0].name} extends itself: {spell_cycle(cycle)}"
        problems.add(cycle[0].tree.at("extends"), f"{message}; remove an 'extends'")

    done: dict[Document, tuple[Document, Expansion | None]] = {}
    for document in in_dependency_order(documents, needs, on_cycle):
        base = bases[document]
        base = done[base][0] if isinstance(base, Document) else base
        if document.spec.extends is None:
            done[document] = document, None
        elif base is None or _is_unsound(base, problems):
            done[document] = _without_base(document), None
        else:
            done[document] = _extend(package, document, base, problems)
    return dict(done[document] for document in documents)


def _find_base(
    package: str,
    document: Document,
    documents: Sequence[Document],
    uses: Mapping[str, Package],
    incomplete: bool,
    problems: Problems,
) -> Document | Module | None:
    name, place = document.spec.extends, document.tree.at("extends")
    if name is None:
        if document.spec.remove and not document.incomplete:
            message = "'remove' is for a file that extends another; add 'extends'"
            problems.add(document.tree.key("remove"), message)
        return None
    others = [other for other in documents if other is not document]
    for other in others:
        if name in (other.name, f"{package}.{other.name}"):
            return other
    used = [uses[each] for each in document.spec.uses if each in uses]
    modules = {
        f"{each.name}.{module.name}": module
        for direct in used
        for each in direct.with_uses
        for module in each.modules
    }
    found = [full for full, module in modules.items() if name in (full, module.name)]
    if len(found) == 1 and modules[found[0]].name != document.name:
        return modules[found[0]]
    if len(found) == 1:
        message = f"the copies would have the type keys of {found[0]}"
        problems.add(place, f"{message}; rename this file, or set 'module'")
    elif found:
        message = f"the module {quote(name)} is ambiguous; write {' or '.join(found)}"
        problems.add(place, message)
    elif name in (document.name, f"{package}.{document.name}"):
        problems.add(
            place, f"{document.name} cannot extend itself; name another module"
        )
    elif not incomplete:
        known = [each.name for each in others] + [m.name for m in modules.values()]
        advice = "generate the two files together, or name its package in 'uses'"
        hint = problems.suggest(name, [*known, *modules], advice)
        if (stem := name.rpartition(".")[0]) in known:
            hint = f"; did you mean {quote(stem)}?"
        elif inside := [full for full in modules if full.startswith(f"{name}.")]:
            hint = f"; that is a package, so write {' or '.join(inside)}"
        problems.add(place, f"'extends' names unknown module {quote(name)}{hint}")
    return None


def _is_unsound(base: Document | Module, problems: Problems) -> bool:
    """Whether a copy would only repeat mistakes that are reported already."""
    if isinstance(base, Document):
        return base.incomplete
    files = {module.tree.source for module in base.package.modules}
    places = (problem.place.source for problem in problems.found)
    return any(
        (s.request.source if isinstance(s, Copy) else s) in files for s in places
    )


def _without_base(document: Document) -> Document:
    """Whatever its definitions seem to lack may have been in the base."""
    result = validate_whole(document.tree, Problems())
    names = {name for section in SECTIONS for name in getattr(result.spec, section)}
    return dataclasses.replace(result, damaged=names, incomplete=True)


def _extend(
    package: str, document: Document, base: Document | Module, problems: Problems
) -> tuple[Document, Expansion]:
    own, request = document.tree, document.tree.at("extends")
    assert isinstance(own, Map)
    tree = base.tree if isinstance(base, Document) else snapshot.as_written(base)
    home = f"{package if isinstance(base, Document) else base.package.name}.{base.name}"
    copies = {
        name: _Definition(section, *merge.copy_definition(key, body, home, request))
        for section in merge.COPIED_SECTIONS
        for name, (key, body) in _entries(tree, section).items()
    }
    removed = _remove(document, base.name, tree, copies, problems)
    _drop_other_kinds(own, base.name, copies, problems)

    merged = dataclasses.replace(own, values=dict(own.values))
    for section in merge.COPIED_SECTIONS:
        stated = own.values.get(section, Text(own.source))
        if isinstance(stated, Map) or (isinstance(stated, Text) and stated.is_null):
            merged.values[section] = _merge_section(own, section, copies)
    result = validate_whole(merged, problems)
    if result.spec.sequences is None:
        inherited = (base.spec if isinstance(base, Document) else base).sequences
        result.spec = result.spec.model_copy(update={"sequences": inherited})
    if isinstance(base, Document):
        # The copies name the types of the packages that their own file uses.
        uses = list(dict.fromkeys([*result.spec.uses, *base.spec.uses]))
        result.spec = result.spec.model_copy(update={"uses": uses})
        result.damaged |= base.damaged
    return result, Expansion(base, removed)


def _entries(tree: Value, section: str) -> dict[str, tuple[Text, Value]]:
    entries = tree.at(section)
    if entries is tree or not isinstance(entries, Map):
        return {}
    return {name: (entries.keys[name], v) for name, v in entries.values.items()}


def _drop_other_kinds(
    own: Map, base: str, copies: dict[str, _Definition], problems: Problems
) -> None:
    """Report each name that the file gives to another kind of definition."""
    for section in SECTIONS:
        for name, (key, _) in _entries(own, section).items():
            old = copies[name].section if name in copies else section
            if old != section and name not in _entries(own, old):
                del copies[name]
                problems.add(
                    key,
                    f"{name} is among the {old} of {base}; change it under {old!r}, "
                    "or list it under 'remove' to define it afresh",
                )


def _merge_section(own: Map, section: str, copies: Mapping[str, _Definition]) -> Map:
    merged = Map(own.source, own.line, own.column)
    for name, copy in copies.items():
        if copy.section == section:
            merged.keys[name], merged.values[name] = copy.name, copy.body
    for name, (key, body) in _entries(own, section).items():
        if name in merged.values:
            body = merge.merge_definition(copies[name].body, body)
        merged.keys[name], merged.values[name] = key, body
    return merged


def _remove(
    document: Document,
    base: str,
    original: Value,
    copies: dict[str, _Definition],
    problems: Problems,
) -> dict[str, Place]:
    """Take what `remove` lists out of `copies`. Its order makes no difference."""
    removable = {
        ".".join([name, *path]): (mapping, key)
        for name in {entry.partition(".")[0] for entry in document.spec.remove}
        if name in copies
        for path, mapping, key in reversed([*merge.parts(copies[name].body)])
    }
    removed: dict[str, Place] = {}
    for index, entry in enumerate(document.spec.remove):
        place = document.tree.at("remove", index)
        if entry in removable:
            merge.discard(*removable[entry])
        if entry in copies or entry in removable:
            removed[entry] = place
        else:
            fault = _unremovable(entry, base, original, copies, removable, problems)
            problems.add(place, fault)

    # A descendant that the file restates is kept: it needs a new base, or is reported.
    restated = _entries(document.tree, "types")
    children: dict[str | None, list[str]] = {}
    for name, copy in copies.items():
        if name not in restated:
            children.setdefault(_local_base(copy.body), []).append(name)
    gone = [name for name in removed if name in copies]
    for name in gone:
        del copies[name]
        for child in children.get(escape(name, DEFINITION_RESERVED), ()):
            if child not in removed:
                removed[child] = removed[name]
                gone.append(child)
    return removed


def _unremovable(
    entry: str,
    base: str,
    original: Value,
    copies: Mapping[str, _Definition],
    parts: Collection[str],
    problems: Problems,
) -> str:
    """Why an entry of `remove` names nothing."""
    owner, dot, part = entry.partition(".")
    if any(owner in _entries(original, s) for s in ("enums", "externs")):
        advice = f"; define {owner} again in this file to change it" if dot else ""
        return f"{owner} is shared with {base}, so there is no copy to remove{advice}"
    fault = f"'remove' names unknown {quote(entry)}"
    if owner == base and part.partition(".")[0] in copies:
        return f"{fault}; write {quote(part)}, without the module"
    if not (dot and owner in copies):
        advice = f"{base} has no such definition"
        return fault + problems.suggest(entry, parts if dot else copies, advice)
    lineage = [owner]
    while (above := _local_base(copies[lineage[-1]].body)) in copies.keys() - lineage:
        assert above is not None
        if part in _entries(copies[above].body, "fields"):
            return f"{fault}; {owner} inherits it, so only {above}.{part} can go"
        lineage.append(above)
    advice = f"{base}.{owner} itself states no {quote(part)}"
    return fault + problems.suggest(entry, parts, advice)


def _local_base(body: Map) -> str | None:
    """The Python name of a copied type's base, if that is from the same module."""
    base = body.values.get("base")
    if not isinstance(base, Text):
        return None
    assert isinstance(base.source, Copy)
    qualifier, _, name = base.text.rpartition(".")
    home = base.source.module
    is_local = qualifier in ("", home, home.rpartition(".")[2])
    return escape(name, DEFINITION_RESERVED) if is_local else None
