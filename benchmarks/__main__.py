"""Runs the parts of the benchmark, and prints each as a Markdown table."""

from __future__ import annotations

import os
import platform
import sys
import tempfile
from pathlib import Path

import click

from . import depth, generator, nodes

# `nodes` goes last: a child's peak memory starts from its parent's size.
PARTS = {"generator": generator.run, "depth": depth.run, "nodes": nodes.run}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--rounds", default=5, show_default=True)
def main(parts: tuple[str, ...], rounds: int) -> None:
    print(
        f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores"
    )
    with tempfile.TemporaryDirectory() as scratch:
        sys.path.insert(0, scratch)
        os.environ["PYTHONPATH"] = scratch
        # Installed packages have their bytecode cached, so let every peer have that.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONWARNINGS"] = "ignore"
        generator.generate(Path(__file__).with_name("bench_ir.yaml"), Path(scratch))
        for name, run in PARTS.items():
            if name in parts or not parts:
                run(Path(scratch), rounds)


main()
