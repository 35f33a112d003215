"""Imports flow one way, as the tables in docs/architecture.md say."""

import ast
import re
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]


def table(header):
    """The rows under `header`. Each cell is the list of its names in backticks."""
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = text[text.index(header) :].split("\n\n")[0].splitlines()[2:]
    return [
        [re.findall(r"`(.+?)(?:/|\.py)?`", cell) for cell in row.split("|")[1:-1]]
        for row in rows
    ]


def levels(header):
    return {name: level for level, row in enumerate(table(header)) for name in row[0]}


def import_statements(node, is_eager=True):
    """Each import under `node`, and whether it runs when its module is imported."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import | ast.ImportFrom):
            yield child, is_eager
        elif isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING":
            yield from import_statements(ast.Module(child.body, []), False)
            yield from import_statements(ast.Module(child.orelse, []), is_eager)
        elif not isinstance(child, ast.expr):
            is_function = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef)
            yield from import_statements(child, is_eager and not is_function)


def inner_imports(root):
    """Each import within a package: the importer, the name, and whether it is eager."""
    for path in root.rglob("*.py"):
        module = path.relative_to(root).with_suffix("")
        package = ".".join([root.name, *module.parent.parts])
        for node, is_eager in import_statements(ast.parse(path.read_bytes())):
            names = [alias.name for alias in node.names]
            if isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                names = [f"{source}.{name}" for name in names]
            for name in names:
                top, _, rest = name.partition(".")
                if top == root.name and rest:
                    yield module.as_posix(), rest.replace(".", "/"), is_eager


def against_the_flow(imports, level):
    """The imports of a layer that is not above the importer's own."""
    for module, name, is_eager in imports:
        here, there = module.split("/")[0], name.split("/")[0]
        if here != there and level[there] >= level[here]:
            yield module, there, is_eager


def test_a_part_of_the_generator_imports_only_from_the_rows_above():
    imports = set(inner_imports(ROOT / "stubgen"))
    assert ("resolve/__init__", "model/Package", True) in imports
    level = levels("| Part | Does |")
    level["__main__"] = level["__init__"] = len(level)
    assert set(against_the_flow(imports, level)) == set()
    for module, name, _ in imports:
        if module.startswith("targets/python/"):
            assert not name.startswith("targets/tvm"), f"{module} imports {name}"


def test_a_layer_of_the_runtime_imports_from_below_only_late_and_where_listed():
    imports = inner_imports(ROOT / "runtime/stubgen_runtime")
    listed = {
        (module, layer, False)
        for (module,), layers, _ in table("| Module | Also imports |")
        for layer in layers
    }
    assert set(against_the_flow(imports, levels("| Layer | Holds |"))) == listed
