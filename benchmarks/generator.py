"""The generator as a whole process, beside datamodel-code-generator."""

from __future__ import annotations

import json
import shutil
import sys
from functools import partial
from pathlib import Path

from .measure import Options, best_of, duration, heading, process, row

_BIN = Path(sys.executable).parent


def generate(schema: Path, out: Path, command: str = "generate") -> tuple[float, int]:
    return process(_BIN / "ir-stubgen", command, schema, "--out", out)


def run(options: Options) -> None:
    scratch = options.scratch
    peaks: dict[str, int] = {}

    def ours(label: str, command: str, count: int) -> float:
        out = scratch / f"out{count}"
        if command == "generate":
            shutil.rmtree(out, ignore_errors=True)
        elapsed, peaks[label] = generate(scratch / f"types{count}.yaml", out, command)
        return elapsed

    def theirs(label: str) -> float:
        elapsed, peaks[label] = process(
            *(_BIN / "datamodel-codegen", "--input", scratch / "classes.json"),
            *("--input-file-type", "jsonschema", "--output", scratch / "classes.py"),
            *("--output-model-type", "pydantic_v2.BaseModel"),
            *("--formatters", "black", "isort"),
        )
        return elapsed

    (scratch / "classes.json").write_text(json.dumps(_json_schema(100)))
    baseline = "datamodel-code-generator, 100 classes"
    trials = {baseline: partial(theirs, baseline)}
    for count in (100, 1000) if options.quick else (100, 1000, 10_000):
        (scratch / f"types{count}.yaml").write_text(_schema(count))
        for command in ("generate", "check"):
            label = f"`{command}`, {count:,} types"
            trials[label] = partial(ours, label, command, count)
    results = best_of(options.rounds, trials)

    heading("Run", "Time", "Against the first row", "Peak memory")
    for label, elapsed in results.items():
        ratio = f"{elapsed / results[baseline]:.2f}"
        row([label, duration(elapsed), ratio, f"{peaks[label] / 1e6:.0f} MB"])


def _schema(count: int) -> str:
    return "types:\n" + "".join(
        f"  T{i}:\n    doc: Node number {i}.\n    fields:\n"
        f"      name: str\n      items: list[T{i // 2}]\n"
        f"      next: T{i // 3} | None\n      size: {{type: int, default: 0}}\n"
        for i in range(count)
    )


def _json_schema(count: int) -> dict[str, object]:
    """The same classes as `_schema`."""

    def definition(i: int) -> dict[str, object]:
        return {
            "type": "object",
            "description": f"Node number {i}.",
            "required": ["name", "items", "next"],
            "properties": {
                "name": {"type": "string"},
                "items": {"type": "array", "items": {"$ref": f"#/$defs/T{i // 2}"}},
                "next": {"anyOf": [{"$ref": f"#/$defs/T{i // 3}"}, {"type": "null"}]},
                "size": {"type": "integer", "default": 0},
            },
        }

    return {"$defs": {f"T{i}": definition(i) for i in range(count)}}
