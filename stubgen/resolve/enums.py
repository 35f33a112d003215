"""Enums. They name nothing else, so they are complete as soon as they are declared."""

from __future__ import annotations

from ..common.errors import Place, Problems, quote
from ..model import Definition, Enum, Member
from ..naming.python import name_fault, python_name
from ..schema.spec import EnumSpec
from ..schema.tree import Map, Text, read_int


def resolve_enum(
    head: Definition, key: str, spec: EnumSpec, problems: Problems
) -> Enum:
    tree = head.tree.at("members")
    tree = head.tree if isinstance(tree, Text) else tree
    by_name = not isinstance(tree, Map)
    if not spec.members:
        problems.add(head.place, f"{head} has no members; list at least one")
    members: list[Member] = []
    taken: dict[str, Place] = {}
    for index, name in enumerate(spec.members):
        place = tree.at(index) if by_name else tree.key(name)
        written = tree.at(name)
        value = _member_value(written) if isinstance(written, Text) else index
        member = Member(name, value)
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
    return Enum(**vars(head), key=key, members=tuple(members), by_name=by_name)


def _member_value(written: Text) -> int | str:
    number = read_int(written.text) if written.style == "plain" else None
    return written.text if number is None else number
