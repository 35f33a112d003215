import ast
import sys

import pytest
import python_ast as py
import stubgen_runtime as rt
from python_ast import round_trip
from python_ast.convert import from_ast, to_ast

SOURCE = r"""
import a.b as c
from .. import d

@decorate
async def f(a, /, b=1, *c, d, e=2, **g) -> None:
    global x
    async with a as b, c:  # type: int
        async for i in await j: yield i
    def inner(n: int):
        nonlocal a
        return (yield from n)

class C(B, metaclass=M, **more):
    x: int = 1
    (y): str

for i in [*a, b[1:2:3], c.d]:
    while not i and -j or +k: break
    else: continue
with a: del b  # type: ignore[tag]
try: raise E from e
except E as e: pass
finally: assert a, b
try: pass
except* E: a @= ~b
if (n := lambda: 0): a = b = f(x=1)
a + b - c * d / e // f % g ** h << i >> j & k | l ^ m
a == b != c < d <= e > f >= g is h is not i in j not in k
{**a, b: c}, {a}, [a for a in b if c], {a for a in b}, {a: b for a in c}, (a for a in b)
f"{a!r:>{b}}" if u"text" else "\ud800\0"
b"\xff", 1.5j, 1e999j, ..., 1e999, 1, 1.0, True, None, 0x1_0000_0000_0000_0000
match a:
    case 1 | None | [b, *_] | {"k": c, **d} | C(e, f=g) as h if i: pass
"""
if sys.version_info >= (3, 12):
    SOURCE += "type A[T: int, *Ts, **P] = list[T]\ndef g[T](): pass\n"
if sys.version_info >= (3, 13):
    SOURCE += "class D[T = int, *Ts = *tuple[int], **P = [int]]: pass\n"
if sys.version_info >= (3, 14):
    SOURCE += 't"a{b!r:>{c}} {d=}"\n'
TREES = [
    ast.parse(SOURCE, type_comments=True),
    ast.parse("a", mode="eval"),
    ast.parse("a", mode="single"),
    ast.parse("(int) -> str", mode="func_type"),
]


def test_every_kind_of_syntax_survives():
    assert all(map(round_trip.survives, TREES))
    met = {type(part).__name__ for tree in TREES for part in ast.walk(tree)}
    # A class of the grammar has its rule as its docstring; deprecated ones do not.
    concrete = {
        name
        for name, cls in vars(ast).items()
        if isinstance(cls, type)
        and issubclass(cls, ast.AST)
        and (cls.__doc__ or "").partition("(")[0].strip() == name
    }
    assert len(concrete) >= 107 and concrete == met


@pytest.mark.parametrize(
    "path", round_trip.standard_library()[::20], ids=lambda p: p.stem
)
def test_a_sample_of_the_standard_library(path, capsys):
    assert round_trip.main([str(path)]) == 0
    assert capsys.readouterr().out == "1 of 1 files came back identical.\n"


def test_a_changed_position_is_noticed(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(round_trip, "to_ast", lambda n: ast.increment_lineno(to_ast(n)))
    (tmp_path / "a.py").write_text("a")
    assert round_trip.main([str(tmp_path / "a.py")]) == 1
    assert "a.py: the tree came back changed" in capsys.readouterr().out


def test_new_nodes_compile():
    power = py.BinOp.new(py.Constant.new(2), py.Operator.Pow, py.Name.new("n"))
    assert eval(compile(to_ast(py.Expression.new(power)), "", "eval"), {"n": 5}) == 32


def test_depth_is_no_limit():
    node = py.Name.new("x")
    for _ in range(3000):
        node = py.UnaryOp.new(py.UnaryOperator.Not, node)
    assert rt.structural_equal(from_ast(to_ast(node)), node)


def test_syntax_that_this_python_lacks_is_refused(monkeypatch):
    monkeypatch.setattr(ast.Name, "_fields", ("id",))
    assert to_ast(py.Name.new("a")).id == "a"
    with pytest.raises(ValueError, match=r"has no ast\.Name\.ctx"):
        to_ast(py.Name.new("a", py.Context.Store))
    monkeypatch.delattr(ast, "TryStar")
    with pytest.raises(ValueError, match=r"has no ast\.TryStar"):
        to_ast(py.TryStar.new([], []))


def test_syntax_that_the_schema_lacks_is_refused():
    with pytest.raises(ValueError, match=r"no type for ast\.Goto"):
        from_ast(type("Goto", (ast.stmt,), {})())
    with pytest.raises(ValueError, match=r"no field for ast\.Pass\.label"):
        from_ast(type("Pass", (ast.stmt,), {"_fields": ("label",)})(label=1))
