"""The hand-written bases that a type names. None is imported."""

from __future__ import annotations

from ..common.errors import quote
from ..model import Mixin, Mixins, Node
from ..naming.python import is_import_path, split_class_path
from .context import Context


def resolve_mixins(context: Context, node: Node) -> Mixins:
    ancestors = node.base.lineage if node.base else ()
    owners = {mixin: owner for owner in ancestors for mixin in owner.mixins}
    mixins: list[Mixin] = []
    for index, path in enumerate(context.specs[node].mixins):
        module, qualname = split_class_path(path)
        mixin = Mixin(module, qualname)
        if not (is_import_path(module) and is_import_path(qualname)):
            fault = f"should name a class, as in my_ir.mixins.Typed, not {quote(path)}"
        elif f"{module}.".startswith(f"{context.package.name}."):
            fault = (
                f"names {mixin} in the generated package; put it in a module beside it"
            )
        elif mixin in owners:
            fault = f"names {mixin}, which it has from {owners[mixin]}; remove it here"
        elif mixin in mixins:
            fault = f"names {mixin} twice; remove one"
        else:
            mixins.append(mixin)
            continue
        context.problems.add(node.tree.at("mixins", index), f"{node}.mixins {fault}")
    return Mixins(tuple(mixins))
