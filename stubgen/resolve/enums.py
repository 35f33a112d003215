"""Enums. They name nothing else, so they are complete as soon as they are declared."""

from __future__ import annotations

from ..common.errors import Place, Problems, quote
from ..model import Definition, Enum, Member
from ..naming.python import name_fault, python_name
from ..schema.spec import EnumSpec, MemberSpec
from ..schema.tree import Text, read_int

_BARE = MemberSpec()
"""What a list of names says of each."""


def resolve_enum(
    head: Definition, key: str, spec: EnumSpec, problems: Problems
) -> Enum:
    tree = head.tree.at("members")
    tree = head.tree if isinstance(tree, Text) else tree
    entries = spec.members if isinstance(spec.members, dict) else {}
    by_name = all(entry.value is None for entry in entries.values())
    if not spec.members:
        problems.add(head.place, f"{head} has no members; list at least one")
    members: list[Member] = []
    unvalued: list[Member] = []
    taken: dict[str, Place] = {}
    for index, name in enumerate(spec.members):
        place = tree.key(name) if entries else tree.at(index)
        entry = entries.get(name, _BARE)
        written = tree.at(name, "value")
        value: int | str = index
        if entry.value is not None and isinstance(written, Text):
            value = _member_value(written)
        elif not by_name:
            advice = "give every member one, or none of them"
            problems.add(place, f"{head}.{name} has no value; {advice}")
            # A stand-in, so that a default which names the member is no new mistake.
            unvalued.append(Member(name, name, entry.doc))
            continue
        member = Member(name, value, entry.doc)
        if fault := name_fault(name):
            problems.add(place, f"{quote(name)} cannot name a member: {fault}")
        elif members and type(value) is not type(members[0].value):
            problems.add(place, f"{head} mixes ints and text; use one kind")
        for clash in (f"name {python_name(member)!r}", f"value {value!r}"):
            if clash in taken:
                message = f"two members of {head} have the {clash}; change one"
                problems.add(place, message, (taken[clash], "the first is here"))
            taken.setdefault(clash, place)
        members.append(member)
    return Enum(**vars(head), key=key, members=(*members, *unvalued), by_name=by_name)


def _member_value(written: Text) -> int | str:
    number = read_int(written.text) if written.style == "plain" else None
    return written.text if number is None else number
