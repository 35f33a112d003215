"""Send Python files to nodes, through JSON and back, and compare the trees.

`python -m python_ast.round_trip [FILE...]` does the files named, or else every
top-level module of the standard library.
"""

from __future__ import annotations

import ast
import sys
import sysconfig
from pathlib import Path

import stubgen_runtime as rt

import python_ast

from .convert import from_ast, to_ast


def survives(tree: ast.AST) -> bool:
    """Whether the tree comes back the same, source positions included."""
    text = rt.to_json(from_ast(tree))
    again = to_ast(rt.from_json(text, python_ast))
    before, after = (ast.dump(t, include_attributes=True) for t in (tree, again))
    return before == after


def standard_library() -> list[Path]:
    """Its modules, and the `__init__.py` of each of its packages."""
    folder = Path(sysconfig.get_path("stdlib"))
    return sorted([*folder.glob("*.py"), *folder.glob("*/__init__.py")])


def main(arguments: list[str]) -> int:
    paths = list(map(Path, arguments)) or standard_library()
    changed = [p for p in paths if not survives(ast.parse(p.read_bytes(), str(p)))]
    for path in changed:
        print(f"{path}: the tree came back changed")
    print(f"{len(paths) - len(changed)} of {len(paths)} files came back identical.")
    return 1 if changed or not paths else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
