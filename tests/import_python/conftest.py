import importlib
import itertools
import sys
import textwrap
from types import SimpleNamespace

import pytest
import yaml
from stubgen.importers.python.convert import convert
from stubgen.importers.schema_writer import to_yaml

HEADER = """\
import collections, dataclasses, enum, typing
from abc import ABC, abstractmethod
from dataclasses import InitVar, KW_ONLY, dataclass, field
from typing import *
record = dataclass(frozen=True)
"""
_serial = itertools.count()


@pytest.fixture
def imported(build, tmp_path, monkeypatch):
    """Import source text in this process, and generate the schema that it gives.

    `imported(text)` reads the one module `m`. Keywords are further modules of the same
    package, which LIB names, and `ask` lists those to import. In the result, `old` and
    `new` are the first of them and its generated module, and `schema` is its YAML.
    """
    monkeypatch.syspath_prepend(tmp_path)

    def imported(text="", /, *, ask="m", postponed=False, **others):
        library = f"library{next(_serial)}"
        (tmp_path / library).mkdir()
        head = "from __future__ import annotations\n" * postponed + HEADER
        for name, source in {"__init__": "", "m": text, **others}.items():
            source = head + textwrap.dedent(source).replace("LIB", library)
            (tmp_path / library / f"{name}.py").write_text(source, encoding="utf-8")
        importlib.invalidate_caches()
        names = [f"{library}.{name}".removesuffix(".__init__") for name in ask.split()]
        schemas, notes = convert([*map(importlib.import_module, names)])
        texts = {name: to_yaml(schema) for name, schema in schemas.items()}
        package, first = build(**texts), next(iter(texts))
        schema = yaml.safe_load(texts[first])
        return SimpleNamespace(
            old=sys.modules[names[0]],
            new=getattr(package, first),
            package=package,
            files=[*texts],
            schema=schema,
            types=schema.get("types"),
            notes=[note.replace(f"{library}.", "") for note in notes],
        )

    return imported
