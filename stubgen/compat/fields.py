"""The changes to one type's fields, and to the order of its parameters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model import (
    DTYPE,
    INT,
    NONE,
    SCOPE_WORDS,
    Enum,
    Field,
    HookCall,
    ListOf,
    Node,
    inner_types,
    members,
    reads_as_list,
)
from ..naming.notation import spell_call, spell_default
from ..naming.python import (
    attribute_name,
    attribute_payload,
    python_name,
)
from .arguments import difference
from .changes import Breaks, Change
from .defaults import fills_alike
from .extras import extra_changes
from .pairing import Pairing, full_name, pair_fields, renamed_fields, stored_names

_EQUALITY = "equality, hashing or the scope functions give other results"


def field_changes(pairing: Pairing, old: Node, new: Node) -> Iterator[Change]:
    """An inherited field's change is told of the ancestor, so repeats are equal."""
    renames = renamed_fields(old, new)
    for before, after in _with_unpaired(old, new):
        subject = _subject(pairing, old, before, after, refined=False)
        if before and after:
            yield from _names(subject, before, after)
            yield from _taken_name(subject, old, before, after)
            yield from _sequences(subject, before, after)
            yield from _flags(subject, before, after, renames)
            subject = _subject(pairing, old, before, after, refined=True)
            yield from _type(pairing, subject, before, after)
            yield from _value(pairing, subject, before, after, renames)
            yield from extra_changes(subject, before.extra, after.extra)
            yield from _left_out(pairing, subject, old, before, after)
        elif after:
            yield _added(subject, after)
        else:
            advice = "remove its uses; stored JSON loads without it"
            yield Change(subject, "is removed", Breaks.CODE, advice)
    yield from _order(old, new)
    yield from _refers(old, new, renames)
    yield from _payload(old, new, renames)


def _with_unpaired(old: Node, new: Node) -> list[tuple[Field | None, Field | None]]:
    pairs = pair_fields(old, new)
    added = [field for field in new.fields if field not in pairs.values()]
    return [*((f, pairs.get(f)) for f in old.fields), *((None, f) for f in added)]


def _subject(
    pairing: Pairing,
    old: Node,
    before: Field | None,
    after: Field | None,
    refined: bool,
) -> str:
    """The field, in the highest ancestor that has this very change.

    `refined` is for a change that `refine` can make, which stops where that does.
    """

    def identify(*fields: Field | None) -> list[object]:
        return [f if refined or f is None else (f.owner, f.name) for f in fields]

    owner = old
    for ancestor in old.lineage:
        successor = pairing.node(ancestor)
        pairs = _with_unpaired(ancestor, successor) if successor else []
        if identify(before, after) in (identify(*pair) for pair in pairs):
            owner = ancestor
    name = next(python_name(field) for field in (before, after) if field)
    return f"{full_name(owner)}.{name}"


def _added(subject: str, field: Field) -> Change:
    if field.derive:
        return Change(subject, "is new, and derived")
    if field.has_default:
        return Change(subject, "is new, with a default")
    return Change(subject, "is new, and required", Breaks.BOTH, "give it a 'default'")


def _names(subject: str, old: Field, new: Field) -> Iterator[Change]:
    if python_name(old) != python_name(new):
        if old.stored_name not in stored_names(new):
            remedy = f"give {new.name} 'renamed_from: {old.stored_name}'"
            advice = f"to keep its stored values, {remedy}"
            what = f"is removed, or renamed to {python_name(new)}"
            yield Change(subject, what, Breaks.BOTH, advice)
            return
        what = f"is renamed to {python_name(new)}"
        yield Change(subject, what, Breaks.CODE, "rename its uses")
    for name in stored_names(old):
        if name not in stored_names(new):
            what = f"no longer loads from the stored name {name!r}"
            yield Change(
                subject, what, Breaks.JSON, f"add {name} to its 'renamed_from'"
            )
    if old.stored_name in new.renamed_from and python_name(old) == python_name(new):
        yield Change(subject, f"is now stored as {new.stored_name!r}")


def _taken_name(subject: str, node: Node, old: Field, new: Field) -> Iterator[Change]:
    """A loader takes the first of a field's stored names that the data has."""
    written = {field.stored_name for field in node.fields}
    found = next((name for name in stored_names(new) if name in written), None)
    if old.stored_name in stored_names(new) and found != old.stored_name:
        what = f"now loads what another field stored as {found!r}"
        yield Change(subject, what, Breaks.JSON, "give it a stored name that is unused")


def _left_out(
    pairing: Pairing, subject: str, node: Node, old: Field, new: Field
) -> Iterator[Change]:
    """A field that old data does not hold takes its value from the new schema."""
    if node.payload not in (None, old.name):
        if not fills_alike(pairing, old, new):
            what = "is left out by 'payload', and old files may load another value"
            advice = "restore its default, and whatever builds that"
            subject = f"{full_name(node)}.{python_name(old)}"
            yield Change(subject, what, Breaks.JSON, advice)
    elif (
        old.structural == "ignore"
        and old.default
        and not fills_alike(pairing, old, new)
    ):
        what = "is left out of scripts while it holds its default"
        yield Change(subject, what, advice="old scripts may load another value")


def _type(pairing: Pairing, subject: str, old: Field, new: Field) -> Iterator[Change]:
    is_respelled = str(old.type) != str(new.type)
    argument = difference(pairing, old.type, new.type, whole=is_respelled)
    remedy = f"an argument of {argument}; keep its meaning, or convert it in callers"
    if pairing.is_same(old.type, new.type):
        if argument:
            yield Change(
                subject, "converts its argument otherwise", Breaks.CODE, remedy
            )
        return
    what = f"changes from {old.type} to {new.type}"
    loads = pairing.loads(old.type, new.type)
    if old.encoding == "inline" or _is_enum_payload(old):
        # The entry holds a bare value, which another alternative could take as its own.
        loads &= len(set(members(new.type)) - {NONE}) == 1
        loads &= any(isinstance(member, Enum) for member in members(new.type))
    elif old.type == INT and old.encoding is None and not pairing.fits(INT, new.type):
        # A bare int that is not admitted as it stands is taken for one of these.
        loads &= not any(isinstance(m, Enum) or m == DTYPE for m in members(new.type))
    breaks = Breaks.CODE.when(not pairing.fits(old.type, new.type))
    # An `Any` or an extern admits the lists, but holds them in other classes.
    breaks |= Breaks.CODE.when(reads_as_list(old.type) and not reads_as_list(new.type))
    breaks |= Breaks.JSON.when(not loads)
    advice = "code that reads it may meet the new values"
    if breaks:
        advice = f"let it hold {old.type} as well, or add a field for the new values"
    elif argument:
        advice = remedy
    breaks |= Breaks.CODE.when(argument)
    yield Change(subject, what, breaks, advice)


def _is_enum_payload(field: Field) -> bool:
    """Such a field is stored inline with no `encoding`."""
    nodes = field.owner.module.package.nodes
    is_bare = field.encoding is None and isinstance(field.type, Enum)
    return is_bare and any(n.payload == field.name and field in n.fields for n in nodes)


def _sequences(subject: str, old: Field, new: Field) -> Iterator[Change]:
    """Told once for a file whose key changed, and otherwise of the field that moved."""
    before, after = old.owner.module, new.owner.module
    has_lists = (
        any(isinstance(t, ListOf) for t in inner_types(f.type)) for f in (old, new)
    )
    differs = reads_as_list(old.type) != reads_as_list(new.type)
    if before.sequences != after.sequences and differs and all(has_lists):
        what = f"changes 'sequences' from {before.sequences} to {after.sequences}"
        advice = "check the code that compares or adds them; stored JSON is the same"
        subject = before.name if before.name == after.name else subject
        yield Change(subject, what, Breaks.CODE, advice)


def _value(
    pairing: Pairing, subject: str, old: Field, new: Field, renames: dict[str, str]
) -> Iterator[Change]:
    def origin(field: Field) -> str:
        if field.derive:
            return f"derived by {spell_call(field.derive)}"
        if field.default:
            return f"{spell_default(field.default, pairing.name)} by default"
        return "required"

    before, after = origin(old), origin(new)
    if before == after:
        return
    what = f"was {before}, and is now {after}"
    if new.derive and not old.derive:
        yield Change(subject, what, Breaks.CODE, "stop passing it")
    elif old.derive and new.derive:
        arguments = tuple(renames.get(name, "") for name in old.derive.fields)
        if HookCall(old.derive.function, arguments) != new.derive:
            yield Change(subject, what, Breaks.CODE, "check that the two hooks agree")
    elif old.derive or old.has_default:
        yield Change(subject, what, Breaks.CODE, "pass it wherever it was left out")
    else:
        yield Change(subject, what)


def _flags(
    subject: str, old: Field, new: Field, renames: dict[str, str]
) -> Iterator[Change]:
    kept = [renames[name] for name in old.siblings_in_scope if name in renames]
    for key, before, after in (
        ("structural", old.structural, new.structural),
        ("scope", _scope(old, kept), _scope(new, new.siblings_in_scope)),
        ("exports", old.exports, new.exports),
    ):
        if _spell(before) != _spell(after):
            what = f"changes {key!r} from {_spell(before)} to {_spell(after)}"
            yield Change(subject, what, Breaks.CODE, f"restore it, or {_EQUALITY}")
    if new.location and not old.location:
        yield Change(subject, "is now a location")
    elif old.location and not new.location:
        advice = "restore it, or rewrites will not carry it to new nodes"
        yield Change(subject, "is no longer a location", Breaks.CODE, advice)
    if old.encoding != new.encoding:
        what = (
            f"changes 'encoding' from {_spell(old.encoding)} to {_spell(new.encoding)}"
        )
        yield Change(subject, what, advice="only files from to_json say which they use")


def _scope(field: Field, siblings: Sequence[str]) -> tuple[str, ...] | str | None:
    """In one spelling, since `[rest]` is `rest` unless a field has that name."""
    if field.reach and not siblings:
        return field.reach[0]
    names = [f"field {n}" if n in SCOPE_WORDS else attribute_name(n) for n in siblings]
    return None if field.scope is None else (*names, *field.reach)


def _refers(old: Node, new: Node, renames: dict[str, str]) -> Iterator[Change]:
    if renames.get(old.refers or "", old.refers) != new.refers and (
        old.own_refers or new.own_refers
    ):
        what = (
            f"changes 'refers' from {old.refers or 'unset'} to {new.refers or 'unset'}"
        )
        advice = "restore it, or 'substitute' gives other results"
        yield Change(full_name(old), what, Breaks.CODE, advice)


def _spell(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(sorted(value))}]"
    return "unset" if value is None else str(value).lower()


def _order(old: Node, new: Node) -> Iterator[Change]:
    """A field that is gone, derived, or new and required has its own verdict."""
    pairs = pair_fields(old, new)
    before = [pairs[f] for f in old.positional if f in pairs and not pairs[f].derive]
    kept = {after for field, after in pairs.items() if not field.derive}
    after = [f for f in new.positional if f.has_default or f in kept]
    was, now = (", ".join(python_name(f) for f in n.positional) for n in (old, new))
    what = f"took ({was}) by position, and now takes ({now})"
    if after[: len(before)] != before and not (old.abstract and old.children):
        advice = "keep the old order with 'params', or make new fields 'kw_only'"
        yield Change(full_name(old), what, Breaks.CODE, advice)
    elif kept & set(after[len(before) :]) and not old.abstract:
        yield Change(full_name(old), what)


def _payload(old: Node, new: Node, renames: dict[str, str]) -> Iterator[Change]:
    if renames.get(old.payload or "", old.payload) != new.payload:
        before, after = (_spell(attribute_payload(node)) for node in (old, new))
        what = f"changes 'payload' from {before} to {after}"
        breaks = Breaks.JSON.when(old.payload)
        yield Change(full_name(old), what, breaks, "restore it" if breaks else "")
