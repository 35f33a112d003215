"""Judge every change to the definitions of pairs of packages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model import Enum, Extern, Member, Named, Node, Package, Variant, View, members
from ..model.relations import is_narrower
from ..naming.notation import spell_call
from ..naming.python import python_name, union_name
from .arguments import difference
from .changes import Breaks, Change
from .extras import extra_changes, mixin_changes
from .fields import field_changes
from .pairing import Pairing, definitions, full_name, keys, pair_fields, renamed_fields
from .syntax import syntax_changes

_HOOKS = {"methods": "method", "properties": "property", "statics": "static"}
_TRUTH = "__bool__", "__len__"
_AGREE = "check that the two hooks agree"
_EXHAUSTIVE = "a match that covers every {} needs a case for it"


def compare(packages: Sequence[tuple[Package, Package]]) -> list[Change]:
    pairing = Pairing(packages)
    kept = set(pairing.successors.values())
    changes: list[Change] = []
    for old, new in packages:
        if not old.modules:
            changes.append(Change(new.name, "is a new package"))
            continue
        if not new.modules:
            advice = "keep it; if it is renamed, compare its two schemas by path"
            changes.append(Change(old.name, "is removed", Breaks.BOTH, advice))
            continue
        added = [d for d in definitions(new) if d not in kept]
        for before in definitions(old):
            if after := pairing.successors.get(before):
                changes += _changed(pairing, before, after)
            else:
                changes.append(_removed(before, added))
        changes += (_added(after, kept) for after in added)
    for before in _borrowed(pairing, [old for old, _ in packages]):
        after = pairing.successors.get(before)
        changes += _changed(pairing, before, after) if after else [_removed(before, [])]
    return list(dict.fromkeys(changes))


def _borrowed(pairing: Pairing, packages: list[Package]) -> list[Named]:
    """The definitions of used packages that the data of these packages may hold."""
    used = {u: None for p in packages for u in p.with_uses if u not in packages}
    own = (d for package in packages for d in definitions(package))
    reached = pairing.reached(own) if used else set()
    return [d for package in used for d in definitions(package) if d in reached]


def _added(new: Named, kept: set[Named]) -> Change:
    what = f"is a new {'type' if isinstance(new, Node) else type(new).__name__.lower()}"
    if isinstance(new, Node) and new.base in kept and new.base and new.base.sealed:
        return Change(full_name(new), what, advice=_EXHAUSTIVE.format(new.base))
    return Change(full_name(new), what)


def _removed(old: Named, added: list[Named]) -> Change:
    if not (isinstance(old, Enum) or (isinstance(old, Node) and not old.abstract)):
        return Change(full_name(old), "is removed", Breaks.CODE, "remove its uses")
    remedy = f"'{'key' if isinstance(old, Enum) else 'renamed_from'}: {old.key}'"
    alike = [new for new in added if _outline(new) == _outline(old)]
    alike = [new for new in alike if new.name == old.name] or alike
    if len(alike) == 1:
        what = f"is removed, or renamed to {full_name(alike[0])}"
        advice = f"to load stored JSON, give {alike[0]} {remedy}"
        return Change(full_name(old), what, Breaks.BOTH, advice)
    advice = f"keep it, or give what replaces it {remedy}"
    return Change(full_name(old), "is removed", Breaks.BOTH, advice)


def _outline(definition: Named) -> object:
    """What a mere rename leaves alone."""
    if isinstance(definition, Node):
        return definition.abstract, [field.name for field in definition.fields]
    return definition.members if isinstance(definition, Enum) else None


def _changed(pairing: Pairing, old: Named, new: Named) -> Iterator[Change]:
    yield from _names(old, new)
    match old, new:
        case Node(), Node():
            yield from _hierarchy(pairing, old, new)
            yield from _modifiers(pairing, old, new)
            yield from mixin_changes(old, new)
            yield from extra_changes(full_name(old), old.extra, new.extra)
            if (
                not old.sealed
            ):  # Its children speak for it: a field may move among them.
                yield from field_changes(pairing, old, new)
            yield from _merging(pairing, old, new)
            yield from _construction(old, new)
            yield from _hooks(pairing, old, new)
            yield from syntax_changes(old, new)
        case View(), View():
            yield from _view(pairing, old, new)
            yield from _hooks(pairing, old, new)
            yield from syntax_changes(old, new)
        case Variant(), Variant():
            yield from _variant(pairing, old, new)
        case Enum(), Enum():
            changes = list(_enum(old, new))
            yield from changes
            if not any(change.breaks for change in changes):
                yield from _arguments(pairing, old, new)
        case Extern(), Extern():
            yield from _extern(pairing, old, new)


def _names(old: Named, new: Named) -> Iterator[Change]:
    subject, home = full_name(old), new.module.package.name
    if subject != full_name(new):
        what = f"is renamed to {full_name(new)}"
        yield Change(subject, what, Breaks.CODE, "rename its uses")
    elif any(package.name == home for package in old.module.package.with_uses[1:]):
        yield Change(subject, f"moves to {home}", Breaks.CODE, "import it from there")
    lost = [key for key in keys(old) if key not in keys(new)]
    if lost and not (isinstance(old, Node) and old.abstract):
        for key in lost:
            advice = f"add {key} to its 'renamed_from'"
            advice = f"give it 'key: {key}'" if isinstance(old, Enum) else advice
            yield Change(
                subject, f"no longer loads the key {key!r}", Breaks.JSON, advice
            )
    elif keys(old)[:1] != keys(new)[:1] and subject == full_name(new):
        yield Change(subject, f"now has the key {keys(new)[0]!r}")


def _hierarchy(pairing: Pairing, old: Node, new: Node) -> Iterator[Change]:
    before, after = (pairing.name(n.base) if n.base else "none" for n in (old, new))
    if before == after:
        return
    what = f"changes its base from {before} to {after}"
    lost = [n for n in old.lineage if pairing.node(n) not in (None, *new.lineage)]
    if not lost:
        yield Change(full_name(old), what)
        return
    breaks = Breaks.CODE | Breaks.JSON.when(not pairing.is_still_held(old, lost))
    yield Change(full_name(old), what, breaks, f"keep {lost[0]} among its ancestors")


def _modifiers(pairing: Pairing, old: Node, new: Node) -> Iterator[Change]:
    subject = full_name(old)
    if new.abstract and not old.abstract:
        advice = "keep it concrete, and put an abstract base above it"
        yield Change(subject, "is now abstract", Breaks.BOTH, advice)
    elif old.abstract and not new.abstract:
        yield Change(subject, "is no longer abstract")
    closed = "sealed" if new.sealed else "final" if new.final else None
    if closed and not (old.sealed or old.final):
        advice = "leave it open if another package extends it"
        yield Change(subject, f"is now {closed}", Breaks.CODE, advice)
    elif old.final and not closed:
        yield Change(subject, "is no longer final")
    if old.sealed and not new.sealed:
        advice = f"write {python_name(new)} for {union_name(old)}, which is gone"
        yield Change(subject, "is no longer sealed", Breaks.CODE, advice)
    for key in ("kind", "eq"):
        change = getattr(old, key), getattr(new, key)
        inherited = getattr(old.base, key, None), getattr(new.base, key, None)
        same_base = old.base and pairing.node(old.base) is new.base
        if change[0] != change[1] and not (same_base and change == inherited):
            what = "changes {!r} from {} to {}".format(key, *change)
            advice = "restore it, or equality and hashing give other results"
            yield Change(subject, what, Breaks.CODE, advice)


def _merging(pairing: Pairing, old: Node, new: Node) -> Iterator[Change]:
    """Nodes that were stored apart may load as one singleton, or as one key."""
    pairs = pair_fields(old, new)
    uncounted = "ignore", "annotation"
    counts_less = any(
        field not in pairs or pairs[field].structural in uncounted
        for field in old.fields
        if field.structural not in uncounted
    )
    was_by_value = old.kind == "singleton" or old.eq == "structural"
    if new.kind == "singleton" and (counts_less or old.kind != "singleton"):
        what = "may load two stored nodes as one singleton"
    elif new.eq == "structural" and (counts_less or not was_by_value):
        what = "may make two stored keys of a map equal" * (old in pairing.in_keys)
    else:
        return
    if what and not old.abstract:
        yield Change(full_name(old), what, Breaks.JSON, "restore what told them apart")


def _construction(old: Node, new: Node) -> Iterator[Change]:
    renames = renamed_fields(old, new)
    before = {
        (check.function, *(renames.get(name, name) for name in check.fields)): (
            n,
            check,
        )
        for n in old.lineage
        for check in n.checks
    }
    after = {(c.function, *c.fields): (n, c) for n in new.lineage for c in n.checks}
    for call, (owner, check) in after.items():
        if call not in before:
            advice = "make sure that old code passes it; loaders do not run it"
            yield Change(
                full_name(owner), f"now checks {spell_call(check)}", Breaks.CODE, advice
            )
    for call, (owner, check) in before.items():
        if call not in after:
            yield Change(full_name(owner), f"no longer checks {spell_call(check)}")
    if old.custom_new != new.custom_new:
        was, now = old.custom_new or "unset", new.custom_new or "unset"
        what = f"changes 'custom_new' from {was} to {now}"
        advice = "check that 'new' builds the same nodes"
        yield Change(full_name(old), what, Breaks.CODE, advice)


def _hooks(pairing: Pairing, old: Node | View, new: Node | View) -> Iterator[Change]:
    """Its own hooks. One that a class no longer inherits is told of the ancestor."""
    before, after = _attributes(old), _attributes(new)
    for name, (owner, kind, hook) in before.items():
        subject = f"{full_name(owner)}.{name}"
        if name not in after:
            yield Change(
                subject, f"is no longer a {kind}", Breaks.CODE, "remove its uses"
            )
        elif (kind, hook) != after[name][1:]:
            owner, now, function = after[name]
            subject = f"{full_name(owner)}.{name}"
            what = f"was the {kind} {hook}, and is now the {now} {function}"
            advice = _AGREE if kind == now else "change its uses"
            yield Change(subject, what, Breaks.CODE, advice)
    for name, (owner, kind, _) in after.items():
        subject, what = f"{full_name(owner)}.{name}", f"is a new {kind}"
        if name in _TRUTH and not {name, "__bool__"} & before.keys():
            advice = "check each 'if node:', since such a node may now be false"
            yield Change(subject, what, Breaks.CODE, advice)
        elif name not in before:
            yield Change(subject, what)

    subject = full_name(old)
    was, offered = (
        [(m, hook) for source, hook in cls.conversions for m in members(source)]
        for cls in (old, new)
    )
    is_told = False
    for source, hook in was:
        hooks = [function for wider, function in offered if pairing.fits(source, wider)]
        is_told |= hook not in hooks
        if not hooks:
            what = f"no longer converts from {source}"
            yield Change(subject, what, Breaks.CODE, "convert such values by hand")
        elif hook not in hooks:
            what = f"converted {source} with {hook}, and now uses {hooks[0]}"
            yield Change(subject, what, Breaks.CODE, _AGREE)
    if not is_told and offered:
        yield from _arguments(pairing, old, new)
    for source, _ in offered:
        if not any(pairing.is_same(earlier, source) for earlier, _ in was):
            yield Change(subject, f"now converts from {source}")


def _arguments(pairing: Pairing, old: Named, new: Named) -> Iterator[Change]:
    """An argument for which a field of this type now holds something else."""
    if argument := difference(pairing, old, new, whole=True):
        what = f"converts otherwise: {argument}"
        advice = (
            "name no member like another's value" if isinstance(old, Enum) else _AGREE
        )
        yield Change(full_name(old), what, Breaks.CODE, advice)


def _attributes(cls: Node | View) -> dict[str, tuple[Node | View, str, str]]:
    """Each hook that a class has or inherits: its owner, its kind and its function."""
    owners: list[Node | View] = [*cls.lineage]
    return {
        name: (owner, kind, hook)
        for owner in reversed(owners)
        for section, kind in _HOOKS.items()
        for name, hook in getattr(owner, section).items()
    }


def _view(pairing: Pairing, old: View, new: View) -> Iterator[Change]:
    before = pairing.view(old, new)
    still_passes = before and is_narrower(before, new)
    if not still_passes:
        breaks = Breaks.CODE | Breaks.JSON.when(old in pairing.held)
        what = "refuses nodes that it admitted"
    elif before and not is_narrower(new, before):
        breaks, what = Breaks.CODE, "admits nodes that it refused"
    else:
        return
    yield Change(full_name(old), what, breaks, "keep it, and add a second view")


def _variant(pairing: Pairing, old: Variant, new: Variant) -> Iterator[Change]:
    if pairing.is_same(old.type, new.type):
        return
    breaks = Breaks.CODE.when(not pairing.fits(old.type, new.type))
    if old in pairing.held and not pairing.loads(old.type, new.type):
        breaks |= Breaks.JSON
    advice = "keep the old alternatives" if breaks else "code may meet the new values"
    yield Change(
        full_name(old), f"changes from {old.type} to {new.type}", breaks, advice
    )


def _enum(old: Enum, new: Enum) -> Iterator[Change]:
    by_name = {python_name(member): member for member in new.members}
    by_stored: dict[int | str, Member] = {m.name: m for m in new.members}
    by_stored |= {new.stored(member): member for member in new.members}
    if old.by_name and not new.by_name:
        yield Change(full_name(old), "is now stored by value")
    names = {python_name(member) for member in old.members}
    kept = []
    for member in old.members:
        subject = f"{full_name(old)}.{python_name(member)}"
        named, loaded = by_name.get(python_name(member)), by_stored.get(
            old.stored(member)
        )
        if named is None and loaded and python_name(loaded) not in names:
            kept.append(loaded)
            what = f"is renamed to {python_name(loaded)}"
            yield Change(subject, what, Breaks.CODE, "rename its uses")
        elif named is None:
            advice = "keep it, or give what replaces it the value "
            yield Change(
                subject, "is removed", Breaks.BOTH, advice + repr(old.stored(member))
            )
        elif named is not loaded:
            what = f"was stored as {old.stored(member)!r}, and is now stored as "
            breaks = Breaks.JSON | Breaks.CODE.when(member.value != named.value)
            yield Change(subject, what + repr(new.stored(named)), breaks, "restore it")
        elif member.value != named.value:
            what = f"changes its value from {member.value!r} to {named.value!r}"
            advice = "keep the order of the members, and add new ones at the end"
            yield Change(subject, what, Breaks.CODE, advice)
    for member in new.members:
        if python_name(member) not in names and member not in kept:
            subject = f"{full_name(old)}.{python_name(member)}"
            yield Change(subject, "is a new member", advice=_EXHAUSTIVE.format(new))


def _extern(pairing: Pairing, old: Extern, new: Extern) -> Iterator[Change]:
    before, after = (
        f"{extern.import_path}.{extern.qualname}".removeprefix("builtins.")
        for extern in (old, new)
    )
    if before == after:
        return
    what = f"changes from {before} to {after}"
    if after == "object":
        yield Change(full_name(old), what)
        return
    # JSON holds no instance of any other module's class.
    stored = old in pairing.held and old.import_path in ("builtins", "types")
    advice = f"make sure that every value is a {after}"
    yield Change(full_name(old), what, Breaks.CODE | Breaks.JSON.when(stored), advice)
