"""`recursive`, async handlers and cursors."""

import asyncio
import functools
import sys
import traceback
from contextlib import contextmanager

import pytest
import stubgen_runtime as rt

DEPTHS = pytest.mark.parametrize(
    "depth",
    [
        3_000,
        pytest.param(100_000, marks=pytest.mark.slow),
        pytest.param(1_000_000, marks=[pytest.mark.slow, pytest.mark.huge]),
    ],
)


@rt.recursive
async def count(n, fail=False):
    """Count down."""
    if n == 0:
        return 1 // (not fail)
    return await count(n - 1, fail=fail) + 1


def chain(m, depth):
    one, root = m.Const(1), m.Var("x")
    for _ in range(depth):
        root = m.Add(one, root)
    return root


@DEPTHS
def test_any_depth(depth):
    assert count(depth).run() == depth + 1
    assert (count.__name__, count.__doc__) == ("count", "Count down.")


def test_methods_mutual_recursion_and_comprehensions():
    class Parity:
        @rt.recursive
        async def even(self, n):
            return n == 0 or await self.odd(n - 1)

        @rt.recursive
        async def odd(self, n):
            calls = [self.even(k) for k in (n - 1, 0)] if n else []
            return bool(calls) and all([await call for call in calls])

    assert Parity().even(5_000).run() and not Parity().even(5_001).run()


@pytest.mark.parametrize(
    ("depth", "kind"),
    [
        (3_000, KeyError),
        (3_000, KeyboardInterrupt),
        pytest.param(1_000_000, KeyError, marks=pytest.mark.slow),
    ],
)
def test_exceptions_with_and_finally(depth, kind):
    left = []

    @contextmanager
    def scope(n):
        try:
            yield
        finally:
            left.append(n)

    @rt.recursive
    async def down(n):
        with scope(n):
            if n == 0:
                raise kind
            await down(n - 1)

    @rt.recursive
    async def catch():
        try:
            await down(depth)
        except kind as error:
            return error.__context__, await count(1)

    assert catch().run() == (None, 2)
    assert left == list(range(depth + 1))


def test_a_traceback_reads_as_plain_recursion():
    with pytest.raises(ZeroDivisionError) as raised:
        count(2_000, fail=True).run()
    text = "".join(traceback.format_exception(raised.value))
    assert "repeated 1997 more times" in text and len(text) < 3_000


def test_a_forgotten_await():
    @rt.recursive
    async def drops():
        count(1)

    @rt.recursive
    async def returns():
        return count(1)

    @rt.recursive
    async def adds():
        return 1 + count(1)

    for function in drops, returns:
        where = r"count\(\) was called at .*test_recursion\.py:\d+ and never awaited"
        with pytest.raises(RuntimeError, match=where):
            function().run()
    with pytest.raises(TypeError, match=r"count\(\) that lacks await or \.run\(\)"):
        adds().run()


@pytest.mark.parametrize(
    "use", [bool, str, list, lambda c: c == 2, lambda c: c * 2, lambda c: c.real]
)
def test_a_forgotten_run(use):
    call = count(1)
    with pytest.raises((TypeError, AttributeError), match=r"lacks await or \.run"):
        use(call)
    with pytest.warns(RuntimeWarning, match=r"count\(\) was never awaited or run"):
        del call


def test_other_misuse():
    @rt.recursive
    async def sleeps():
        await asyncio.sleep(0)

    @rt.recursive
    async def twice():
        call = count(1)
        return await call + await call

    async def main():
        await count(1)

    with pytest.raises(TypeError, match="there is no event loop"):
        sleeps().run()
    with pytest.raises(RuntimeError, match=r"count\(\) has been made already"):
        twice().run()
    with pytest.raises(RuntimeError, match=r"elsewhere, use \.run\(\)"):
        asyncio.run(main())
    with pytest.raises(TypeError, match="takes an async def without yield, not chain"):
        rt.recursive(chain)


@DEPTHS
def test_an_async_mutator_at_any_depth(m, depth):
    class Number(rt.Mutator):
        level = 0

        @rt.enter(m.Add)
        async def add(self, node):
            self.level += 1
            b = await self.descend(node.b, expect=m.Expr)
            self.level -= 1
            return node.replace(b=b)

        @rt.leave(m.Var, cursor=True)
        async def var(self, node, cursor):
            assert cursor.parent.b is node and cursor.path == ".".join("b" * depth)
            return m.Const(self.level + await count(0))

    new = Number().visit(chain(m, depth))
    assert [c.value for c in rt.structural_walk(new, m.Const)] == [1, depth + 1]


@DEPTHS
def test_an_error_through_await_says_where(m, depth):
    class Fail(rt.Visitor):
        left = 0

        @rt.enter(m.Add)
        async def add(self, node):
            try:
                await self.descend_children(node)
            finally:
                self.left += 1

        @rt.enter(m.Var)
        def var(self, node):
            raise ValueError("no")

    visitor = Fail()
    with pytest.raises(ValueError, match=rf"^no \(at b\..*<{depth - 200} more steps>"):
        visitor.visit(chain(m, depth))
    assert visitor.left == depth


def test_a_new_pass_for_each_level(m):
    class Depth(rt.Mutator):
        def __init__(self, level):
            self.level = level

        @rt.enter(m.Add)
        async def add(self, node):
            return await Depth(self.level + 1).descend(node.b)

        @rt.enter(m.Var)
        def var(self, node):
            return m.Const(self.level)

    assert Depth(0).descend(chain(m, 3_000)).run().value == 3_000


def test_every_way_to_be_async(m):
    def logged(method):
        return functools.wraps(method)(lambda *args: method(*args))

    class Base(rt.Mutator):
        @rt.enter(m.Add)
        @logged
        async def add(self, node):
            return await self.descend(node.b)

        @rt.enter(m.Call)
        def call(self, node):
            return self.descend(node.args[0])

        @rt.enter(m.Shared)
        @rt.recursive
        async def shared(self, node):
            return await self.descend(node.value)

        @rt.enter(m.Var)
        async def var(self, node):
            return None

    class Child(Base):
        def add(self, node):
            return super().add(node)

    x = m.Var("x")
    root = m.Add(x, m.Call([m.Shared(x)]))
    assert Base().visit(root) is Child().visit(root) is x


def test_mistakes_in_handlers(m):
    def run(handler):
        cls = type("Pass", (rt.Mutator,), {"add": rt.enter(m.Add)(handler)})
        return cls().visit(m.Call([chain(m, 1)]))

    async def forgets(self, node):
        self.descend(node.a)

    def is_plain(self, node):
        self.descend(node.a)

    async def passes_on(self, node):
        return m.Add(self.descend(node.a), node.b)

    async def loops(self, node):
        return await self.descend(node)

    async def expects(self, node):
        return await self.descend(node.b, expect=m.Const | m.Add)

    with pytest.raises(RuntimeError, match=r"never awaited.* \(at args\[0\]\)$"):
        run(forgets)
    with pytest.raises(
        RuntimeError, match=r"descend\(\) was called at .* never awaited"
    ):
        run(is_plain)
    with pytest.raises(TypeError, match=r"got a call of descend\(\) that lacks await"):
        run(passes_on)
    with pytest.raises(RecursionError, match="use descend_children"):
        run(loops)
    message = r"^the result: expected m.Const \| m.Add, got m.Var \(at args\[0\]\.b\)$"
    with pytest.raises(TypeError, match=message):
        run(expects)


@pytest.fixture
def no_recursion_limit():
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(10_000_000)
    yield
    sys.setrecursionlimit(usual)


@pytest.mark.parametrize("anew", [False, True], ids=["one pass", "a pass a level"])
@pytest.mark.parametrize("depth", [400, pytest.param(50_000, marks=pytest.mark.slow)])
def test_plain_visits_nest_as_deep_as_the_recursion_limit(
    m, no_recursion_limit, depth, anew
):
    class Swap(rt.Mutator):
        @rt.enter(m.Add)
        def add(self, node):
            inner = Swap() if anew else self
            return m.Add(inner.visit(node.b), self.visit(node.a))

        @rt.leave(m.Const)
        async def constant(self, node):
            return m.Const(await count(node.value))

    root = chain(m, depth)
    expected = next(rt.structural_walk(root, m.Var))
    for _ in range(depth):
        expected = m.Add(expected, m.Const(2))
    assert rt.structural_equal(Swap().visit(root), expected)


@pytest.mark.parametrize("error", [ValueError, StopIteration, KeyboardInterrupt])
def test_an_error_leaves_deeply_nested_visits(m, no_recursion_limit, error):
    paths, unwound = [], []

    class Fail(rt.Visitor):
        @rt.enter(m.Add)
        def add(self, node):
            try:
                self.visit(node.b)
            finally:
                unwound.append(node)

        @rt.enter(m.Var, cursor=True)
        def variable(self, node, cursor):
            paths.append(cursor.path)
            raise error

    with pytest.raises(error):
        Fail().visit(chain(m, 400))
    assert (paths, len(unwound)) == ([".".join("b" * 400)], 400)


def test_expect_gives_the_container_that_it_names(m):
    x = m.Var("x")
    assert rt.Mutator().visit((x,), expect=list[m.Var]) == [x]
    assert rt.Mutator().visit([x], expect=tuple[m.Atom, ...]) == (x,)
    with pytest.raises(TypeError, match="expected None, got m.Var"):
        rt.Mutator().visit(x, expect=None)


def test_a_pass_may_use_the_new_names_for_its_own_ends(m):
    class Mixin:
        def descend_children(self, node):
            return "mixin"

    class Own(rt.Mutator, Mixin):
        source = target = expect = "text"

        def __init__(self):
            self.cursor, self.descend, self.visits = 0, False, 0

        def visit(self, root):
            self.visits += 1
            return super().visit(root)

        @rt.enter(m.Add)
        def add(self, node):
            return m.Add(self.visit(node.b), m.Const(self.descend_children(node)))

    own = Own()
    assert own.visit(chain(m, 1)).b.value == "mixin" and own.visits == 2


def test_a_coroutine_that_is_only_a_value_is_not_run(m):
    async def fetch(number):
        await asyncio.sleep(0)
        return number

    class Defer(rt.Mutator):
        @rt.leave(int)
        def number(self, value):
            return fetch(value)

    assert asyncio.run(Defer().visit(m.Const(7)).value) == 7


@pytest.mark.parametrize("every", [False, True])
def test_a_cursor_says_where(m, every):
    cursors = []

    class Mark(rt.Mutator):
        every_occurrence = every

        @rt.leave(m.Expr, cursor=True)
        def any(self, node, cursor):
            cursors.append(cursor)
            return m.Const(0) if isinstance(node, m.Var) else node

    x = m.Var("x")
    table = m.Table({"k": x})
    root = m.Call([table, x])
    Mark().visit(root)
    assert [(c.original, c.parent, c.path) for c in cursors] == [
        (x, table, 'args[0].entries["k"]'),
        (table, root, "args[0]"),
        *[(x, root, "args[1]")] * every,
        (root, None, ""),
    ]


def test_a_cursor_follows_a_handler_that_descends(m):
    found = {}

    class Skipping(rt.Visitor):
        @rt.enter(m.Call)
        async def call(self, node):
            await self.descend([node.args[0], m.Add(m.Var("made"), node.args[0])])
            await self.descend(m.Var("loose"))
            await self.descend(node.args[1].value)
            await self.descend(innermost.b)
            return rt.SKIP

        @rt.enter(m.Var, cursor=True)
        def var(self, node, cursor):
            found[node.name] = type(cursor.parent).__name__, cursor.path

    deep = chain(m, 6)
    innermost = next(rt.structural_walk(deep, m.Add))
    Skipping().visit(m.Shared(m.Call([m.Var("a"), m.Shared(m.Var("b")), deep])))
    assert found == {
        "a": ("Call", "value.args[0]"),
        "made": ("Add", "value"),
        "loose": ("Call", "value"),
        "b": ("Shared", "value.args[1].value"),
        "x": ("Add", "value.args[2].b.b.b.b.b.b"),
    }


@pytest.mark.parametrize("kind", [staticmethod, classmethod])
def test_a_static_or_class_method_is_marked_outermost(kind):
    async def last(*arguments):
        return arguments[-1]

    class Owner:
        method = kind(rt.recursive(last))

    assert Owner().method(1).run() == 1
    with pytest.raises(TypeError, match=f"write @{kind.__name__} above @recursive"):
        rt.recursive(kind(last))
