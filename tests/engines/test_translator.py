"""`Translator`, between unrelated languages and between one and its extension."""

import pytest
import stubgen_runtime as rt

COMMON = """
enums:
  Op: [Plus, Times]
types:
  Span: {fields: {line: int}}
  Expr:
    abstract: true
    fields:
      loc: {type: Span | None, default: null, kw_only: true, location: true}
  Var: {base: Expr, kind: var, fields: {name: {type: str, structural: ignore}}}
  Bool: {base: Expr, fields: {value: bool}}
  If: {base: Expr, fields: {test: Expr, then: Expr, other: Expr}}
  Seq: {base: Expr, fields: {items: "list[Expr]", held: {type: Any, default: null}}}
  Prim: {base: Expr, fields: {op: Op, costs: "dict[Op, int]"}}
"""
SURFACE = """
  And: {base: Expr, fields: {a: Expr, b: Expr}}
  Let:
    base: Expr
    fields:
      var: {type: Var, structural: def, scope: [body]}
      body: Expr
      note: {type: str, default: "", structural: ignore}
  Match: {base: Expr, fields: {value: Expr, pattern: Pattern}}
  Pattern: {fields: {value: bool}}
  Loop: {base: Expr, fields: {body: Expr}}
  Cast: {base: Expr, fields: {value: Expr, to: str}}
"""
CORE = """
  Let:
    base: Expr
    fields:
      var: {type: Var, structural: def, scope: [body]}
      body: Expr
      inline: {type: bool, default: true}
  Loop: {base: Expr, fields: {body: Expr, count: int}}
  Cast: {base: Expr, fields: {value: Expr}}
"""


@pytest.fixture(scope="module")
def languages(build):
    package = build(surface=COMMON + SURFACE, core=COMMON + CORE)
    return package.surface, package.core


@pytest.fixture(scope="module")
def s(languages):
    return languages[0]


@pytest.fixture(scope="module")
def c(languages):
    return languages[1]


@pytest.fixture(scope="module")
def Desugar(s, c):
    class Desugar(rt.Translator, source=s, target=c):
        @rt.enter(s.And)
        async def conjunction(self, node):
            a = await self.descend(node.a, expect=c.Expr)
            b = await self.descend(node.b, expect=c.Expr)
            return c.If(a, b, c.Bool(False))

        @rt.enter(s.Match)
        def match(self, node):
            value = self.visit(node.value)
            return c.If(value, c.Bool(node.pattern.value), c.Bool(False))

        @rt.enter(s.Loop | s.Cast)
        def other(self, node):
            return rt.Splice([]) if isinstance(node, s.Loop) else None

    return Desugar


def test_twins_are_built_from_the_fields_of_the_same_names(s, c, Desugar):
    x = s.Var("x", loc=s.Span(3))
    shared = s.And(x, s.Bool(True))
    prim = s.Prim(s.Op.Plus, {s.Op.Times: 2})
    root = s.Let(x, s.Seq([shared, s.Loop(x), shared, prim], held={"k": x}), "note")
    new = Desugar().visit(root, expect=c.Let)
    first, second, prim = new.body.items
    assert new.inline and first is second
    assert new.var is first.test is new.body.held["k"]
    assert (type(new.var), new.var.name, type(new.var.loc)) == (c.Var, "x", c.Span)
    assert prim.op is c.Op.Plus and prim.costs == {c.Op.Times: 2}
    assert not issubclass(Desugar, rt.Mutator)


@pytest.mark.parametrize("every", [False, True])
def test_leave_takes_the_twin_and_a_variable_has_one(s, c, Desugar, every):
    class Child(Desugar):
        every_occurrence = every

        @rt.enter(s.Let)
        async def let(self, node):
            twin = await self.descend_children(node, expect=c.Let)
            return twin.replace(inline=False)

        @rt.leave(c.Bool, cursor=True)
        def flip(self, node, cursor):
            assert (type(node), type(cursor.original)) == (c.Bool, s.Bool)
            return c.Bool(not node.value)

    x = s.Var("x")
    new = Child().visit(s.Let(x, s.If(x, x, s.Bool(True, loc=s.Span(2)))))
    assert new.var is new.body.test is new.body.then and not new.inline
    assert (new.body.other.value, new.body.other.loc.line) == (False, 2)


def test_what_a_handler_builds_takes_the_translated_location(s, c, Desugar):
    inner = s.And(s.Bool(True), s.Var("x"))
    new = Desugar().visit(s.Seq([s.And(inner, inner, loc=s.Span(7)), inner]))
    outer, translated = new.items
    assert outer.loc is outer.other.loc and type(outer.loc) is c.Span
    assert outer.test is outer.then is translated
    assert translated.loc is translated.test.loc is translated.other.loc is None


def test_the_class_lists_what_it_cannot_translate(s, c):
    with pytest.raises(TypeError) as raised:

        class Lazy(rt.Translator, source=s, target=c):
            @rt.leave(s.And)
            def late(self, node): ...

            @rt.enter(c.If)
            def early(self, node): ...

    held = ", and surface.If.test can hold it"
    assert [line.strip() for line in str(raised.value).splitlines()] == [
        f"Lazy cannot translate {s.__name__}:",
        "enter takes nodes of the source, not core.If",
        "leave takes nodes of the target, not surface.And",
        f"surface.And needs a handler: core has no type And{held}",
        f"surface.Match needs a handler: core has no type Match{held}",
        f"surface.Loop needs a handler: core.Loop needs the field count{held}",
        f"surface.Cast needs a handler: core.Cast lacks the field to{held}",
    ]


def test_other_types_raise_only_if_they_are_met(s, Desugar):
    x, pattern = s.Var("x"), s.Pattern(True)
    assert Desugar().visit(s.Match(x, pattern)).then.value is True
    with pytest.raises(TypeError, match=r"^surface.Pattern has no twin .*\(at held\)"):
        Desugar().visit(s.Seq([], held=pattern))
    with pytest.raises(
        TypeError, match=r"lacks the field to \(at items\[0\]\)"
    ) as raised:
        Desugar().visit(s.Seq([s.Cast(x, "int")], loc=s.Span(4)))
    [note] = raised.value.__notes__
    assert note == f"location: {s.Span(4)}"


def test_a_twin_refuses_a_node_of_the_source(s, Desugar):
    class Keep(Desugar):
        @rt.enter(s.Bool)
        def keep(self, node):
            return rt.SKIP

    message = r"expected core.Expr, got surface.Bool \(at items\[1\]\)$"
    with pytest.raises(TypeError, match=message):
        Keep().visit(s.Seq([s.Var("x"), s.Bool(True)]))


def test_the_languages_must_be_given(s):
    class Base(rt.Translator):
        pass

    with pytest.raises(TypeError, match="Base has no languages"):
        Base().visit(1)
    with pytest.raises(TypeError, match="generated module as its target, got None"):

        class Half(Base, source=s):
            pass


@pytest.mark.parametrize(
    "depth",
    [
        3_000,
        pytest.param(100_000, marks=pytest.mark.slow),
        pytest.param(1_000_000, marks=[pytest.mark.slow, pytest.mark.huge]),
    ],
)
def test_any_depth(s, c, Desugar, depth):
    x, span = s.Var("x"), s.Span(1)
    root = x
    for _ in range(depth // 2):
        root = s.Let(x, s.And(x, root, loc=span))
    new = Desugar().visit(root)
    assert sum(n.loc.line for n in rt.structural_walk(new, c.If)) == depth // 2


def test_sixty_doublings(s, c, Desugar):
    root = s.Var("x")
    for _ in range(60):
        root = s.And(root, s.Seq([root, root]), loc=s.Span(1))
    assert len(list(rt.structural_walk(Desugar().visit(root), c.If))) == 60


def test_a_language_that_extends_another(build):
    package = build(
        surface=COMMON + SURFACE,
        core="""
        extends: surface
        remove: [And, Let.note]
        types:
          If: {fields: {test: Atom}}
        variants:
          Atom: Var | Bool
        """,
    )
    s, c = package.surface, package.core

    class Name(rt.Translator, source=s, target=c):
        @rt.enter(s.And)
        async def conjunction(self, node):
            a = await self.descend(node.a, expect=c.Atom)
            return c.If(a, await self.descend(node.b), c.Bool(False))

    x, prim = s.Var("x"), s.Prim(s.Op.Plus, {s.Op.Times: 1})
    new = Name().visit(s.Let(x, s.And(x, prim, loc=s.Span(5)), "note"), expect=c.Let)
    assert new.body.test is new.var and new.body.then.op is s.Op.Plus
    assert (type(new.body.loc), new.body.loc.line) == (c.Span, 5)
    with pytest.raises(TypeError, match=r"^core\.If\.test: .* \(at body\.test\)$"):
        Name().visit(s.Let(x, s.If(prim, x, x)))


@pytest.mark.parametrize(("phase", "side"), [("enter", "source"), ("leave", "target")])
def test_a_handler_for_a_third_language_is_refused(build, phase, side):
    base = "types: {E: {}, Num: {base: E}, Neg: {base: E, fields: {a: E}}}"
    quoting = "extends: a\ntypes: {Quote: {fields: {code: third.E}}}"
    p = build(a=base, b="extends: a", third="extends: a", q=quoting)
    mark = getattr(rt, phase)(p.third.Num)
    with pytest.raises(TypeError, match=f"nodes of the {side}, not third.Num"):

        class Stray(rt.Translator, source=p.a, target=p.b):
            num = mark(lambda self, node: node)

    class Shared(rt.Translator):
        num = mark(lambda self, node: node)

    class Inherits(Shared, source=p.a, target=p.b):
        pass

    class Quotes(rt.Translator, source=p.q, target=p.q):
        num = mark(lambda self, node: p.third.E())

    assert type(Inherits().visit(p.a.Num())) is p.b.Num
    assert type(Quotes().visit(p.q.Quote(p.third.Num())).code) is p.third.E
