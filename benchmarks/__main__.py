"""Runs the parts of the benchmark, and prints each as a Markdown table."""

from __future__ import annotations

import os
import platform
import sys
import tempfile
from pathlib import Path

import click
import stubgen_runtime as rt

from . import depth, generator, tables, text
from .measure import Options

PARTS = {
    "generator": generator.run,
    "nodes": tables.NODES.run,
    "shapes": tables.SHAPES.run,
    "tvm": tables.TVM.run,
    "ast": tables.AST.run,
    "passes": tables.PASSES.run,
    "hard": tables.HARD.run,
    "text": text.run,
    "depth": depth.run,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--rounds", type=click.IntRange(1), help="5 by default; 3 if quick.")
@click.option("--quick", is_flag=True, help="Only ir-stubgen and its baseline.")
@click.option("-k", "patterns", multiple=True, help="Only the rows that match a regex.")
def main(
    parts: tuple[str, ...], rounds: int | None, quick: bool, patterns: tuple[str, ...]
) -> None:
    """Run the PARTS named, or else all of them."""
    print(
        f"Python {platform.python_version()}, {platform.machine()}, "
        f"{os.cpu_count()} cores, the {rt.BACKEND} backend"
    )
    with tempfile.TemporaryDirectory() as scratch:
        paths = [scratch, str(Path(__file__).parents[1] / "examples")]
        sys.path[:0] = paths
        os.environ["PYTHONPATH"] = os.pathsep.join(paths)
        # Installed packages have their bytecode cached, so let every peer have that.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONWARNINGS"] = "ignore"
        generator.generate(Path(__file__).with_name("bench_ir.yaml"), Path(scratch))
        rounds = rounds or (3 if quick else 5)
        options = Options(Path(scratch), rounds, quick, patterns)
        for name, run in PARTS.items():
            if name in parts or not parts:
                run(options)


main()
