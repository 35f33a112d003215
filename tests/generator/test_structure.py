"""The rules of the generator's layout, which docs/architecture.md describes."""

import ast
from collections.abc import Mapping
from dataclasses import FrozenInstanceError
from pathlib import Path
from types import MappingProxyType
from typing import get_args

import pytest
import stubgen
from stubgen import model
from stubgen.common.errors import Place
from stubgen.driver.jobs import Job
from stubgen.driver.pipeline import resolve_jobs
from stubgen.model.linking import link

ROOT = Path(stubgen.__file__).parent


@pytest.fixture(scope="module")
def syntax():
    """Every node of every source file, with that file's path."""
    return [
        (path.relative_to(ROOT), node)
        for path in ROOT.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
    ]


def test_every_match_on_a_field_type_ends_in_assert_never(syntax):
    containers = {cls.__name__ for cls in get_args(model.Container)}
    switches = [
        (f"{path}:{node.lineno}", ast.unparse(node.cases[-1].body[-1]))
        for path, node in syntax
        if isinstance(node, ast.Match)
        and any(
            ast.unparse(pattern.cls).rpartition(".")[2] in containers
            for case in node.cases
            for pattern in ast.walk(case.pattern)
            if isinstance(pattern, ast.MatchClass)
        )
    ]
    assert switches
    assert [at for at, last in switches if not last.startswith("assert_never(")] == []


@pytest.fixture(scope="module")
def package():
    return resolve_jobs([Job((ROOT.parent / "schema",), package="p")])[0]


def test_nothing_in_the_model_can_be_changed(package):
    pending, seen = [package], {}
    while pending:
        value = pending.pop()
        if id(value) in seen or isinstance(value, Place | str | int | float | None):
            continue
        seen[id(value)] = value
        if isinstance(value, Mapping):
            assert isinstance(value, MappingProxyType)
            pending += [*value, *value.values()]
        elif isinstance(value, tuple):
            pending += value
        else:
            for name, held in vars(value).items():
                with pytest.raises(FrozenInstanceError):
                    setattr(value, name, held)
                pending.append(held)
    assert all(id(field) in seen for node in package.nodes for field in node.fields)


def test_a_part_is_linked_once_and_cannot_be_read_before(package):
    node = package.nodes[0]
    variant = model.Variant("V", node.module, node.place, node.tree, "")
    assert not hasattr(variant, "type")
    link(variant, model.Alternatives(model.INT))
    with pytest.raises(FrozenInstanceError):
        link(variant, model.Alternatives(model.STR))
    assert variant.type == model.INT
