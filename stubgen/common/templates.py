"""Load the Jinja templates, with the same settings for every output."""

from __future__ import annotations

from collections.abc import Callable

import jinja2


def environment(**filters: Callable[..., object]) -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=jinja2.PackageLoader("stubgen_templates", ""),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    jinja.filters.update(filters)
    jinja.globals.clear()  # They are unused, and would be copied for every class.
    return jinja
