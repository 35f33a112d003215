"""Find schema files and read them as text."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path

from .errors import BadInput, Problem, Source

MAX_BYTES = 16 << 20
SCHEMA_SUFFIXES = (".yaml", ".yml")


def schema_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the schema files directly inside the folders named."""
    found: dict[Path, Path] = {}
    for path in paths:
        files = [path]
        if path.is_dir():
            files = sorted(filter(_is_schema, path.iterdir()))
            if not files:
                raise BadInput.about(path, "this folder has no .yaml or .yml file")
        for file in files:
            found.setdefault(file.absolute(), file)
    return list(found.values())


def read(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput.about(path, f"cannot read it: {error.strerror}") from None
    return decode(str(path), data)


def decode(name: str, data: bytes) -> Source:
    """Read UTF-8, UTF-16 or UTF-32, with any line ends."""
    if len(data) > MAX_BYTES:
        raise BadInput.about(name, f"it is over {MAX_BYTES >> 20} MiB; split it")
    # Plain UTF-8 keeps the mark, so that an error's offset counts from the start.
    encoding = json.detect_encoding(data).removesuffix("-sig")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "ignore").lstrip("\ufeff")
        source = Source(name, data.decode(encoding, "replace").lstrip("\ufeff"))
        message = f"this is not {encoding.upper()} text; save the file as UTF-8"
        raise BadInput([Problem(source.place(len(before)), message)]) from None
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Source(name, text)


def _is_schema(path: Path) -> bool:
    hidden = path.name.startswith(".")  # Editors' lock files and tools' settings.
    return path.suffix.lower() in SCHEMA_SUFFIXES and not hidden and not path.is_dir()
