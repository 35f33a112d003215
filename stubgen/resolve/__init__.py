"""Resolve: validated documents come in; a `model.Package` goes out.

Each pass reports what it finds and leaves a stand-in, so that the next can still run.
"""

from __future__ import annotations

from collections.abc import Callable

from ..common.errors import Place, Problems
from ..model import Package
from ..schema.validate import Document
from .classes import link_bases, link_views, resolve_views
from .declare import declare
from .defaults import resolve_defaults
from .layout import lay_out
from .nodes import resolve_nodes
from .rules import check_keys, check_overlaps, check_refinements, check_scopes
from .runtime import check_runtime
from .types import resolve_variants

FindPackage = Callable[[str, Place], Package | None]
"""Looks up a package that `uses` names, or reports why it cannot."""


def resolve(
    name: str,
    documents: list[Document],
    find: FindPackage,
    problems: Problems,
    vendor_runtime: bool = False,
    host: str | None = None,
) -> Package:
    context = declare(name, documents, find, problems)
    context.package.vendor_runtime = vendor_runtime
    context.package.host = host
    check_runtime(context)
    link_views(context)
    resolve_variants(context)
    nodes = link_bases(context)
    resolve_nodes(context, nodes)
    resolve_views(context)
    resolve_defaults(context)
    check_overlaps(context)
    check_refinements(context)
    check_scopes(context)
    check_keys(context)
    lay_out(context, nodes)
    return context.package
