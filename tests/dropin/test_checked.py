"""Mixins, lists and sets under the real mypy and pyright."""

import subprocess
import sys

import pytest
from checkers import mypy_errors, pyright_errors, wrong_lines

SCHEMA = """
sequences: list
enums: {Flag: [Pure, Cold]}
variants:
  Flags: set[Flag] | None
  Names: list[str] | str
types:
  Expr: {sealed: true, mixins: mine.Mapped, x-cost: {a: [1]}}
  Var: {base: Expr, mixins: mine.Named, fields: {name: str}}
  Call:
    base: Expr
    mixins: [mine.Cheap, mine.Costed]
    fields:
      args: list[Expr]
      flags: {type: "set[Flag]", default: [Pure]}
      more: {type: Flags, default: null}
      names: {type: Names, default: [a]}
  Direct: {base: Call, mixins: mine.Marked, refine: {args: "list[Var]"}}
views:
  Flat: {of: Call, where: {args: "list[Var]"}}
"""
MINE = """\
from abc import ABC, abstractmethod
from typing import ClassVar, Protocol


class Mapped:
    __slots__ = ()
    mapper_method: ClassVar[str] = "map_any"


class HasName(Protocol):
    @property
    def name(self) -> str: ...


class Named:
    __slots__ = ()

    def shout(self: HasName) -> str:
        return self.name.upper()


class Costed(ABC):
    __slots__ = ()

    @abstractmethod
    def price(self) -> int: ...


class Cheap(Costed):
    __slots__ = ()

    def price(self) -> int:
        return 1


class Marked(Protocol):
    __slots__ = ()

    def mark(self) -> bytes:
        return b""
"""
USAGE = """\
from typing import assert_type

import mine
import stubgen_runtime as rt
from m import AnyExpr, Call, Direct, Flag, Var


def count(items: list[AnyExpr]) -> int:
    return len(items)


x = Var("x")
call, direct = Call((x,), ["Cold"], {Flag.Pure}), Direct([x])
costed: mine.Costed = direct
assert_type(x.shout(), str)
assert_type(x.mapper_method, str)
assert_type(direct.price(), int)
assert_type(direct.mark(), bytes)
assert_type(call.args, rt.FrozenList[AnyExpr])
assert_type(direct.args[0], Var)
assert_type(direct.args[1:], list[Var])
assert_type(direct.args + [x], list[Var])
assert_type(call.flags, frozenset[Flag])
assert_type(call.more, frozenset[Flag] | None)
assert_type(call.names, rt.FrozenList[str] | str)
print(count(call.args), {call.args: 1}, direct.args == [x])
call.replace(args=[x] + direct.args, flags=call.flags | {Flag.Cold})

call.args.append(x)  # wrong
call.args.sort()  # wrong
call.args[0] = x  # wrong
del call.args[0]  # wrong
call.flags.add(Flag.Cold)  # wrong
Call([1])  # wrong
Call([], [b""])  # wrong
Call.from_fields([x], call.flags, None, "")  # wrong
call.shout()  # wrong
free: mine.Costed = x  # wrong
"""
WRONG = wrong_lines("usage.py", USAGE)


@pytest.fixture(scope="module")
def project(cli, tmp_path_factory):
    root = tmp_path_factory.mktemp("checked")
    (root / "m.yaml").write_text(SCHEMA)
    (root / "mine.py").write_text(MINE)
    (root / "usage.py").write_text(USAGE)
    (root / "pyrightconfig.json").write_text('{"typeCheckingMode": "strict"}')
    assert cli("generate", root / "m.yaml", "--out", root).exit_code == 0
    return root


def test_the_right_lines_run(project):
    command = [sys.executable, "-c", USAGE.partition("\ncall.args.append")[0]]
    done = subprocess.run(
        command, cwd=project, text=True, capture_output=True, check=False
    )
    assert done.stderr == ""


@pytest.mark.slow
def test_mypy(project):
    errors = mypy_errors(project, "--strict", ".")
    assert errors.keys() == WRONG, errors


@pytest.mark.slow
def test_pyright(project):
    errors = pyright_errors(project)
    assert errors.keys() == WRONG, errors
