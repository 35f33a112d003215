"""When a named variant can be spelled by its name, and what stands in for it otherwise.

The alias of `Args: Expr | list[Expr]` says what a cast admits. A parameter takes any
iterable, and a field that holds a sealed type is annotated with its cases. A module
defines each such spelling once, under a private name that keeps the variant's:

    _AnyArgs: TypeAlias = AnyExpr | tuple[AnyExpr, ...]     what a field holds
    _ArgsLike: TypeAlias = Expr | Iterable[Expr]            what `new` takes
    class _Args(rt.Variant, name="m.Args")                  what the runtime reads
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from ... import model
from ...model import Module, Node, Type, Variant, View
from .layout import Layout

Use = Literal["stored", "exact", "accepted", "table"]
PRIVATE_NAMES: dict[Use, str] = {
    "stored": "Any{}",
    "exact": "Exact{}",
    "accepted": "{}Like",
    "table": "{}",
}


class Respelling(NamedTuple):
    """The private definition of a variant for one use."""

    variant: Variant
    use: Use
    text: str


def alias_serves(variant: Variant, use: Use) -> bool:
    """Whether a variant's own alias says just what this use needs."""
    members = model.members(variant)
    within = list(model.inner_types(variant))
    has_view = any(isinstance(each, View) for each in within)
    has_container = any(map(model.parts, members))
    if use == "stored":
        return not any(isinstance(each, Node) and each.sealed for each in within)
    if use == "exact":
        keys = (each.key for each in within if isinstance(each, model.DictOf))
        return not has_view and all(isinstance(key, model.Builtin) for key in keys)
    if use == "accepted":
        return not has_view and not has_container
    return not has_container and model.DTYPE not in members


def is_deferred(type_: Type, use: Use, module: Module, layout: Layout) -> bool:
    """Whether spelling a type names what is absent while `module` is being imported."""
    named = list(dict.fromkeys(model.leaves(type_)))
    for each in named:
        if use == "stored" and isinstance(each, Node) and each.sealed:
            named += each.cases
        elif use == "accepted" and isinstance(each, (Node, View)):
            leaves = (leaf for s in model.sources(each) for leaf in model.leaves(s))
            named += [leaf for leaf in leaves if leaf not in named]
    return any(
        (
            leaf.import_path != "builtins"
            if isinstance(leaf, model.Extern)
            else not layout.is_loaded(leaf.module, module)
        )
        for leaf in named
        if isinstance(leaf, model.Definition)
    )


def is_ready(union: Variant | Node, use: Use, module: Module, layout: Layout) -> bool:
    """Whether code that runs while `module` is being imported can use a union's alias."""
    return (
        layout.is_loaded(union.module, module)
        and not is_deferred(union, use, union.module, layout)
        and model.members(union) != [model.NONE]  # `None | None` is an error.
    )


def named_in(type_: Type) -> list[Variant]:
    """The variants inside a type, at any depth."""
    return [each for each in model.inner_types(type_) if isinstance(each, Variant)]
