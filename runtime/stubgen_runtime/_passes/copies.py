"""Copy a node with new children and run no hook, as is done to inherit locations."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._core.node import Node
from .._core.plan import Plan
from .._engines.locations import LOCATION_FIELDS, is_default
from .._engines.parts import Splice
from .._engines.paths import Step
from .._engines.rewrite import SKIP, Run
from .._engines.rows import LEAF, Changes, Row, Table


class CopyingTable(Table):
    """For a run that puts only equal nodes for nodes, so that nothing needs checking.

    The keys of maps and the items of other containers stay as they are, since their
    identity may be what tells them apart.
    """

    def row_for(self, cls: type, plan: Plan) -> Row | None:
        if plan.info is None:
            return super().row_for(cls, plan)
        fields = [field for field in plan.children.fields if field.role == "child"]

        def build(node: Any, changes: Changes, blame: list[Step]) -> Any:
            return _copy(
                node, {fields[i].info.index: new for i, new in changes.items()}
            )

        return self.handled(cls, self.node_row(plan, fields, build))

    def takes_key(self, key: object) -> bool:
        return False

    def container_row(self, container: Any) -> Row:
        return LEAF


def _copy(node: Node, changes: dict[int, Any]) -> Any:
    values = (changes.get(index, old) for index, old in enumerate(node._values_()))
    return node._unchecked_(*values)


_TABLE = CopyingTable([(Node,)], [(Node,)])


def inherit_location(
    result: Any, location: object, is_met: Callable[[Node], bool]
) -> Any:
    """`result`, with `location` on each of its new nodes that has the default one.

    That takes a copy, so it stops at any node whose identity means something.
    """

    def enter(node: Node) -> object:
        info = node._info_
        is_plain = info.kind == "tree" and info.eq == "identity"
        return node if is_plain and not is_met(node) else SKIP

    def leave(node: Node) -> object:
        changes = {
            field.index: location
            for field in LOCATION_FIELDS[type(node)]
            if is_default(field, getattr(node, field.name))
            and field._form.admits(location)
        }
        return _copy(node, changes) if changes else node

    run = Run(_TABLE, [enter], [leave])
    if type(result) is Splice:
        return Splice(run.apply(result.items))
    return run.apply(result)
