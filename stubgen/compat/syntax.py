"""Judge the changes to a class's form in text, which is no stored format."""

from __future__ import annotations

from collections.abc import Iterator

from ..model import Node, View
from .changes import Breaks, Change
from .pairing import full_name


def syntax_changes(old: Node | View, new: Node | View) -> Iterator[Change]:
    before, after = old.notation.given, new.notation.given
    for key in before | after:
        if old.notation.syntax is None and key != "def_syntax":
            if key == "syntax":  # Its precedence and assoc are part of this one change.
                advice = "to_text and str print it so, and its plain form still parses"
                what = f"now has the syntax {after[key]!r}"
                yield Change(full_name(old), what, advice=advice)
        elif before.get(key) != after.get(key):
            spelled = (repr(d[key]) if key in d else "unset" for d in (before, after))
            what = "changes {!r} from {} to {}".format(key, *spelled)
            advice = (
                "text in the old form may no longer parse, or may mean something else"
            )
            yield Change(full_name(old), what, Breaks.CODE, advice)
