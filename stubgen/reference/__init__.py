"""Render a package as the Markdown pages of its reference."""

from __future__ import annotations

from functools import cache

import jinja2

from ..common.templates import environment
from ..common.write import REFERENCE
from ..model import Package
from ..naming.python import python_name
from . import markdown
from .page import INDEX, Page, anchors, page_name


def reference(package: Package) -> dict[str, str]:
    """File name to text."""
    places = {d: a for module in package.modules for d, a in anchors(module).items()}
    pages = [Page(module, places) for module in package.modules]
    texts = {page_name(p.module): _render("module", page=p) for p in pages}
    return texts | {INDEX: _render("package", package=package, pages=pages)}


@cache
def _environment() -> jinja2.Environment:
    return environment(python_name=python_name)


def _render(template: str, **values: object) -> str:
    return (
        _environment()
        .get_template(f"reference/{template}.md.j2")
        .render(values, md=markdown, header=REFERENCE.header("the schema"))
    )
