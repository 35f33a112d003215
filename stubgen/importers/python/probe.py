"""The process that imports the user's modules: `probe REPORT MODULE...`.

It adds a line of JSON to the report before each step, so that the last one tells
where it was if the process dies.
"""

from __future__ import annotations

import importlib
import json
import os
import sys
import traceback
from collections.abc import Callable
from types import ModuleType

from ..schema_writer import to_yaml
from .convert import convert
from .records import is_record
from .selection import offered


def _explain(error: BaseException) -> str:
    said = f"{type(error).__name__}: {error}".removesuffix(": ")
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.name == "<module>"]
    return f"{said} ({own[-1].filename}:{own[-1].lineno})" if own else said


def _offers_records(module: ModuleType) -> bool:
    return any(map(is_record, offered(module)))


def _nothing_found(names: list[str]) -> str:
    fault = "found no dataclass or attrs class; name the modules that define them"
    inside = tuple(f"{name}." for name in names)
    loaded = {n: m for n, m in sys.modules.items() if m and n.startswith(inside)}
    found = sorted(name for name, module in loaded.items() if _offers_records(module))
    return f"{fault}: {' '.join(found)}" if found else fault


def _run(names: list[str], report: Callable[..., None]) -> None:
    modules = []
    for name in names:
        report(at=name)
        sys.argv = [name]  # A script may parse its arguments as it is imported.
        try:
            modules.append(importlib.import_module(name))
        except BaseException as error:  # noqa: BLE001 - `sys.exit` is one way to fail.
            return report(at=name, fault=f"cannot import it: {_explain(error)}")
    if not any(map(_offers_records, modules)):
        return report(at=", ".join(names), fault=_nothing_found(names))
    report(at=", ".join(names))
    schemas, notes = convert(list(dict.fromkeys(modules)))
    comment = f"Imported from {', '.join(names)}."
    texts = {name: to_yaml(schema, comment) for name, schema in schemas.items()}
    return report(texts=texts, notes=notes)


def main(path: str, *names: str) -> None:
    with open(path, "w", encoding="utf-8") as file:
        sys.path.insert(0, os.getcwd())
        _run([*names], lambda **line: print(json.dumps(line), file=file, flush=True))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Exception:  # noqa: BLE001
        traceback.print_exc(file=sys.__stderr__)
    os._exit(0)  # The modules' threads and exit handlers must not keep it waiting.
