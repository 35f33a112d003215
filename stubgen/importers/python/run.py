"""Start the process that imports the modules, and read what it made."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ...common.errors import BadInput, Source, quote
from ...common.isolated import run_probe
from ...driver.jobs import Job
from ...driver.pipeline import read_documents, resolve_jobs
from ...naming.python import is_import_path


def import_modules(names: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """The text of each schema module, and notes on what it cannot say."""
    for name in names:
        if not is_import_path(name) or name.endswith(".py"):
            advice = "write it as `import` would, such as my_compiler.nodes"
            raise BadInput.about(name, f"{quote(name)} is no module's name; {advice}")
    lines, cause = run_probe(f"{__package__}.probe", *dict.fromkeys(names))
    last: dict[str, Any] = json.loads(lines[-1]) if lines else {"at": names[0]}
    if "texts" not in last:
        fault = last.get("fault", f"the process that imported it ended: {cause}")
        raise BadInput.about(last["at"], fault)
    return last["texts"], [*last["notes"], *_refusals(last["texts"])]


def _refusals(texts: Mapping[str, str]) -> list[str]:
    """Python has none of a schema's limits, such as that on a chain of bases."""
    sources = [Source(f"{name}.yaml", text) for name, text in texts.items()]
    job = Job(schema=(), package="imported")
    try:
        resolve_jobs([job], lambda _, problems: read_documents(sources, problems))
    except BadInput as error:
        return [f"{p.place}: mend this by hand: {p.message}" for p in error.problems]
    return []
