"""Resolve validated documents into a `model.Package`.

Each pass returns a part of the model, and only the functions here link those parts,
so the order of the passes is the order of their lines. A pass reports the mistakes
that it finds and returns a stand-in, so that the later ones can still run.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..common.errors import Problems
from ..model import ModuleContents, Node, Options, Package, View
from ..model.linking import link, link_each
from ..schema.validate import Document
from .context import Context
from .declare import FindPackage, declare
from .defaults import check_default_cycles, resolve_defaults, resolve_pins
from .fields import flatten_fields, resolve_derivations, resolve_parameters
from .hierarchy import check_module_cycles, resolve_equality, resolve_hierarchy
from .hooks import resolve_node_hooks, resolve_view_hooks
from .mixins import resolve_mixins
from .rules import check_overlaps, check_pins, check_refinements, check_sets
from .scopes import check_references, check_scopes, resolve_reference, resolve_scopes
from .storage import check_keys, resolve_storage
from .syntax import resolve_notation
from .types import resolve_variants
from .views import resolve_conditions, resolve_narrowings

_CHECKS = [
    check_default_cycles,
    check_overlaps,
    check_sets,
    check_refinements,
    check_pins,
    check_scopes,
    check_references,
    check_keys,
    check_module_cycles,
]
"""The rules that need the whole package. They only report, in any order."""


def resolve(
    name: str,
    options: Options,
    documents: Sequence[Document],
    find: FindPackage,
    problems: Problems,
) -> Package:
    context = declare(name, options, documents, find, problems)
    package = context.package

    narrowings = resolve_narrowings(context)
    link_each(narrowings)
    context = context.without([v for v in context.own(View) if v not in narrowings])
    for module in package.modules:
        link(module, ModuleContents(tuple(context.names[module].values())))

    for variant, alternatives in resolve_variants(context):
        link(variant, alternatives)
    link_each(resolve_hierarchy(context))
    for node in package.nodes_parents_first:
        _resolve_node(context, node)
    for view in package.views:
        link(view, resolve_conditions(context, view), resolve_view_hooks(context, view))
        link(view, resolve_notation(context, view))
    # A default may call any type's `new`, so every type must have its parameters.
    link_each(resolve_pins(context))
    link_each(resolve_defaults(context))

    for check in _CHECKS:
        check(context)
    return package


def _resolve_node(context: Context, node: Node) -> None:
    link(node, resolve_mixins(context, node))
    link(node, resolve_equality(context, node))
    fields, specs = flatten_fields(context, node)
    link(node, fields)
    link_each(resolve_derivations(context, node, specs))
    link_each(resolve_scopes(context, node, specs))
    link(node, resolve_reference(context, node))
    link(node, resolve_parameters(context, node))
    link(node, resolve_node_hooks(context, node))
    link(node, resolve_storage(context, node))
    link(node, resolve_notation(context, node))
