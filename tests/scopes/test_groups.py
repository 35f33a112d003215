"""Recursive groups, control-flow graphs, annotations and located uses."""

import copy

import pytest
import stubgen_runtime as rt
from scopes.agreement import same


@pytest.fixture(scope="module")
def g(build):
    return build("""
        types:
          Expr: {abstract: true}
          Var:
            base: Expr
            kind: var
            fields:
              name: {type: str, structural: ignore}
              ty: {type: Expr | None, default: null}
          Label: {base: Expr, kind: var, fields: {name: {type: str, structural: ignore}}}
          Ref:
            base: Expr
            refers: var
            fields: {var: Var, line: {type: int, default: 0, location: true}}
          Const: {base: Expr, fields: {value: int}}
          Add:
            base: Expr
            fields:
              a: Expr
              b: Expr
              ty: {type: Expr | None, default: null, structural: annotation}
          Fun:
            base: Expr
            fields: {var: {type: Var, structural: def, scope: [body]}, body: Expr}
          Dag: {base: Expr, kind: dag, fields: {value: Expr}}
          Env: {base: Expr, fields: {entries: "dict[Var, Expr]"}}
          Def: {fields: {var: {type: Var, structural: def, scope: all}, value: Expr}}
          LetRec:
            base: Expr
            fields: {defs: {type: "list[Def]", scope: [body]}, body: Expr}
          Stmt: {abstract: true}
          Rec: {base: Stmt, fields: {defs: {type: "list[Def]", scope: [rest]}}}
          Loop:
            base: Stmt
            fields: {var: {type: Var, structural: def, scope: [value, rest]}, value: Expr}
          Print: {base: Stmt, fields: {value: Expr}}
          Block:
            fields:
              label: {type: Label, structural: def, scope: all}
              insts: {type: "list[Def]", exports: true}
              targets: list[Label]
          Function: {fields: {blocks: "list[Block]"}}
        """)


def test_mutual_recursion(g):
    def program(first_calls):
        f, h = g.Var("f"), g.Var("h")
        return g.LetRec([g.Def(f, [f, h][first_calls]), g.Def(h, f)], h)

    a = program(1)
    assert rt.free_vars(a) == [] and same(a, program(1)) and not same(a, program(0))
    fresh = rt.refresh_vars(a)
    rt.check_scopes([a, fresh])
    assert fresh.defs[0].value is fresh.defs[1].var is fresh.body
    assert rt.free_vars(g.Add(a, a.body)) == [a.body]
    assert rt.free_vars(a.defs[0]) == [a.body]  # A list of one.


def test_a_later_definition_of_the_group_does_not_capture(g):
    f, h, x = g.Var("f"), g.Var("h"), g.Var("x")
    new = rt.substitute(g.LetRec([g.Def(f, g.Add(x, h)), g.Def(h, f)], f), {x: h})
    first, second = new.defs
    assert (
        first.value.a is h and first.value.b is second.var and second.var.name == "h_1"
    )


def test_a_variable_whose_type_changes_is_one_variable_before_its_definition(g):
    n, k, f = g.Var("n"), g.Var("k"), g.Var("f")
    h = g.Var("h", g.Add(n, f))
    new = rt.substitute(g.LetRec([g.Def(f, h), g.Def(h, h)], h), {n: k})
    assert new.defs[0].value is new.defs[1].var is new.body and new.body.ty.a is k
    assert rt.free_vars(new) == [k]


def test_a_group_passed_on_as_rest(g):
    f, h = g.Var("f"), g.Var("h")
    group = g.Rec([g.Def(f, h), g.Def(h, f)])
    assert rt.free_vars([group, g.Print(g.Add(f, h))]) == []
    assert rt.free_vars([g.Print(h), group]) == [h]
    assert rt.free_vars([g.Loop(f, f), g.Print(f)]) == []


def test_a_control_flow_graph(g):
    entry, loop = g.Label("entry"), g.Label("loop")
    i, j = g.Var("i"), g.Var("j")
    blocks = [
        g.Block(entry, [g.Def(i, j)], [loop]),
        g.Block(loop, [g.Def(j, g.Add(i, j))], [loop, entry]),
    ]
    function = g.Function(blocks)
    fresh = rt.refresh_vars(function)
    rt.check_scopes([function, fresh])
    assert same(function, fresh) and same(function, copy.deepcopy(function))
    assert rt.use_counts(function) == {entry: 1, loop: 2, i: 1, j: 2}
    with pytest.raises(ValueError) as raised:
        rt.check_scopes(g.Function([*blocks, g.Block(g.Label("x"), [g.Def(i, i)], [])]))
    assert str(raised.value) == (
        "variable 'i' is defined twice, at blocks[2].insts[0].var; "
        "it was first defined at blocks[0].insts[0].var"
    )


def test_an_annotation_counts_for_all_but_equality(g):
    x, n, k = g.Var("x"), g.Var("n"), g.Var("k")
    typed = g.Add(x, x, n)
    assert same(typed, g.Add(x, x))
    assert rt.free_vars(typed) == [x, n] and rt.substitute(typed, {n: k}).ty is k
    fresh = rt.refresh_vars(g.Fun(n, typed))
    assert fresh.body.ty is fresh.var is not n


def test_a_located_use(g):
    x, y, label, one = g.Var("x"), g.Var("y"), g.Label("l"), g.Const(1)
    use = g.Ref(x, 7)
    renamed = rt.substitute(use, {x: y})
    assert renamed.var is y and renamed.line == 7
    assert rt.substitute(g.Add(use, use), {x: one}).b is one
    assert rt.substitute(use, {x: label}) is label
    fresh = rt.refresh_vars(g.Fun(x, use))
    assert fresh.body.var is fresh.var and fresh.body.line == 7


def test_an_error_gets_the_nearest_location(g):
    x = g.Var("x")
    with pytest.raises(TypeError, match=r"\(at a\.var\.ty\)") as raised:
        rt.substitute(g.Add(g.Ref(g.Var("t", x), 7), x), {x: "text"})
    assert raised.value.__notes__ == ["location: 7"]


def test_use_counts(g):
    x, y, z = g.Var("x"), g.Var("y"), g.Var("z")
    twice = g.Add(x, g.Ref(x))
    counts = rt.use_counts(g.Fun(x, g.Fun(y, g.Add(twice, g.Add(twice, z)))))
    assert dict(counts) == {x: 4, y: 0, z: 1}


def test_unsharing(g):
    x, free = g.Var("x"), g.Var("free")
    closed = g.Add(free, g.Const(1))
    fun = g.Fun(x, g.Add(x, closed))
    shared = rt.refresh_vars(g.Add(fun, fun))
    apart = rt.refresh_vars(g.Add(fun, fun), unshare=True)
    assert shared.a is shared.b and apart.a.var is not apart.b.var
    assert same(apart, shared) and apart.a.body.b is apart.b.body.b is closed


def test_renaming_keeps_a_dag_node_one_node(g):
    x, y, z, w, free = (g.Var(name) for name in ["x", "y", "z", "w", "free"])
    f = g.Fun(x, g.Fun(w, g.Dag(g.Add(g.Add(x, z), free))))
    root = g.Fun(z, g.Add(f, g.Fun(y, f)))
    fresh = rt.refresh_vars(root)
    assert same(root, fresh)
    rt.check_scopes([root, fresh], allow_free=[free])
    captured = rt.substitute(root, {free: x})
    assert same(rt.substitute(captured, {x: free}), root)


def test_a_capture_does_not_merge_two_keys(g):
    x, y = g.Var("x"), g.Var("y")
    new = rt.substitute(g.Fun(x, g.Env({x: x, y: y})), {y: x})
    assert dict(new.body.entries) == {new.var: new.var, x: x}


def test_use_counts_of_a_term_shared_between_a_binder_and_none(build):
    m = build("""
        types:
          Var: {kind: var, fields: {ty: {type: Any, default: null}}}
          Fun: {fields: {var: {type: Var, structural: def, scope: [body]}, body: Any}}
          Declare: {fields: {var: {type: Var, structural: def}}}
          Use: {fields: {var: Var}}
        """)
    n = m.Var()
    x, y = m.Var(n), m.Var()
    padding = [m.Use(n) for _ in range(100)]
    use, declare = m.Use(x), m.Declare(y)
    counts = rt.use_counts([padding, m.Fun(x, [use] * 3), use])
    assert (counts[x], counts[n]) == (4, 102)
    assert rt.use_counts([padding, m.Fun(y, [declare] * 3), declare])[y] == 3
