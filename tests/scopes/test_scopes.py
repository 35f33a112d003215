import copy

import pytest
import stubgen_runtime as rt
from scopes.agreement import same
from stubgen_ir import ir, prim, relax, tirx


def ints(names, dtype="int32"):
    return [ir.Var(name, dtype) for name in names]


def test_equality_is_lexical():
    x, y, z = ints("xyz")

    def fun(var, body):
        return ir.LambdaExpr([var], body)

    assert not same(ir.Tuple([fun(x, x), x]), ir.Tuple([fun(y, y), y]))
    assert not same(prim.Let(x, x, x), prim.Let(y, y, y))
    assert same(prim.Let(x, x, x), prim.Let(y, x, y))
    assert same(fun(x, fun(x, x)), fun(y, fun(z, z)))
    assert not same(fun(x, fun(x, x)), fun(y, fun(z, y)))
    shared = fun(x, x)
    assert same(ir.Tuple([shared, shared]), ir.Tuple([fun(y, y), fun(z, z)]))


def test_a_shared_pattern_defines_only_where_its_variable_is_not_visible(m):
    x, y = m.Var("x"), m.Var("y")
    shared = m.Add(m.Match(x, x), 0)
    a = m.Add(m.Add(shared, shared), m.Lam([x], shared))
    assert same(a, m.Add(a.a, m.Lam([y], m.Add(m.Match(y, y), 0))))
    assert not same(a, m.Add(a.a, m.Lam([y], shared)))


def test_a_definition_lasts_for_the_rest_of_its_block():
    x, y = ints("xy")
    use = ir.Evaluate(x)
    assert rt.free_vars(ir.SeqStmt([ir.Bind(x, y), use])) == [y]
    assert rt.free_vars(ir.SeqStmt([use, ir.Bind(x, y)])) == [x, y]
    assert rt.free_vars(ir.SeqStmt([ir.SeqStmt([ir.Bind(x, y)]), use])) == [y, x]
    assert rt.free_vars([ir.Bind(x, y), use]) == [y]
    assert rt.free_vars(ir.For(x, x, y, use)) == [x, y]


def relax_function():
    n, k = ints("nk", "int64")
    x = ir.Var("x", relax.TensorType([n], "float32"))
    ty = relax.TensorType([n, k], "float32")
    y = ir.Var("y", ty)
    blocks = [
        relax.BindingBlock([relax.MatchCast(y, x, ty)]),
        relax.BindingBlock([relax.VarBinding(ir.Var("z", ty), y)]),
    ]
    return n, relax.Function([x], relax.SeqExpr(blocks, relax.ShapeExpr([n * k])))


def test_patterns_and_exports():
    n, function = relax_function()
    rt.check_scopes(function)
    assert same(function, relax_function()[1])
    [x] = function.params
    assert rt.free_vars(function.body, visible=[n]) == [n, x]
    assert rt.substitute(function, {n: 4}) is function

    bound = rt.substitute(function, {n: ir.IntImm(4, "int64")}, visible=[n])
    rt.check_scopes(bound)
    assert n not in rt.structural_walk(bound)
    assert bound.body.blocks[0].bindings[0].value is bound.params[0]
    assert same(bound.params[0].ty, relax.TensorType([4], "float32"))

    body = rt.refresh_vars(function.body, visible=[n])
    assert body.body.values[0].a is n
    assert body.body.values[0].b is not function.body.body.values[0].b


def test_scope_none_counts_for_equality_alone():
    n, k = ints("nk")
    ty = tirx.TensorType([n], "float32")
    assert same(ty, tirx.TensorType([k], "float32"))
    assert rt.free_vars(ty) == [n]
    assert rt.refresh_vars(ty) is ty
    assert rt.substitute(ty, {n: k}).shape == (k,)
    assert rt.free_vars(tirx.Function([ir.Var("x", ty)], ir.Evaluate(n))) == []


def test_a_module_binds_its_functions_in_any_order():
    def module(names, callee):
        f = {name: ir.GlobalVar(name) for name in names}
        body = ir.Evaluate(ir.Call(f[callee]))
        return ir.IRModule({var: tirx.Function([], body) for var in f.values()})

    a = module("fg", "f")
    assert same(a, module("gf", "f")) and same(a, copy.deepcopy(a))
    assert not same(a, module("fg", "g"))
    fresh = rt.refresh_vars(a)
    assert same(a, fresh) and not set(a.functions) & set(fresh.functions)
    rt.check_scopes(fresh)


def test_a_definition_with_no_scope_lasts_from_there_on(build):
    m = build("""
        types:
          Var: {kind: var, fields: {name: {type: str, structural: ignore}}}
          Def: {fields: {vars: {type: "list[Var]", structural: def}}}
          Use: {fields: {var: Var}}
        """)
    x, y = m.Var("x"), m.Var("y")
    define, use = m.Def([x]), m.Use(x)
    assert rt.free_vars([[define], use]) == []
    before, _, after = rt.substitute([use, define, use], {x: y})
    assert before.var is y and after is use
    new, used = rt.refresh_vars([define, use])
    assert new.vars[0] is used.var is not x
    new, used, landed = rt.substitute([define, use, y], {y: x})
    assert new.vars[0] is used.var and used.var.name == "x_1" and landed is x
    with pytest.raises(ValueError, match=r"defined twice, at \[1\]\.vars\[0\]"):
        rt.check_scopes([define, m.Def(define.vars)])


def test_substitution_renames_only_a_binder_that_would_capture():
    x, y, y_1 = ints(["x", "y", "y_1"])
    new = rt.substitute(ir.LambdaExpr([y], x + y + y_1), {x: y})
    [renamed] = new.vars
    assert renamed.name == "y_2"
    assert same(new.body, y + renamed + y_1)
    harmless = prim.Let(y, 1, y)
    assert rt.substitute(harmless + x, {x: y}).a is harmless
    assert rt.substitute(prim.Let(y, x, y), {x: y}).var is y


def test_substitution_is_simultaneous_and_reaches_types():
    x, y = ints("xy", "int64")
    assert same(rt.substitute(x - y, {x: y, y: x}), y - x)
    t = ir.Var("t", relax.ShapeType([x]))
    first, second = rt.substitute(ir.Tuple([t, prim.Let(y, x, y), t]), {x: y}).fields[
        ::2
    ]
    assert first is second and rt.free_vars(first) == [y, first]


def test_a_value_is_coerced_by_its_field():
    x, y = ints("xy")
    assert same(rt.substitute(x + y, {x: 2}), 2 + y)
    assert rt.substitute([x, y], {x: 2}) == [2, y]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (ir.StringImm("s"), "prim.Add.b: expected ir.PrimExpr, got ir.StringImm"),
        ("text", "prim.Add.b: expected ir.PrimExpr, got str"),
        (0.5, "two types"),
    ],
)
def test_a_value_that_does_not_fit(value, message):
    x, y = ints("xy")
    root = ir.While(y, [ir.Break(), ir.Evaluate(y + x)])
    with pytest.raises(TypeError, match=message) as raised:
        rt.substitute(root, {x: value})
    assert str(raised.value).endswith("(at body.seq[1].value.b)")


def test_a_failed_check_is_a_type_error_whatever_the_hook_raises(build):
    m = build(
        """
        hooks: HOOKS
        types:
          Var: {kind: var}
          Inverse: {check: nonzero(of), fields: {of: Var | int}}
        """,
        hooks="""
        def nonzero(value):
            if value == 0:
                raise ValueError("zero has no inverse")
        """,
    )
    x = m.Var()
    with pytest.raises(TypeError, match=r"zero has no inverse \(at \[0\]\.of\)"):
        rt.substitute([m.Inverse(x)], {x: 0})


def test_only_variables_are_keys():
    with pytest.raises(TypeError, match="must be variables, got str 'x'"):
        rt.substitute(1, {"x": 1})
    with pytest.raises(TypeError, match="must be variables, got ir.IntImm"):
        rt.check_scopes(1, [ir.IntImm(1)])


def test_refresh_keeps_a_dag_node_shared_between_scopes():
    c, p, q = (ir.Var(name) for name in "cpq")
    local = relax.Function([p], relax.SeqExpr([], ir.Tuple([p, c])))
    root = ir.LambdaExpr([c], ir.Tuple([local, ir.LambdaExpr([q], local)]))
    assert same(root, rt.refresh_vars(root))


def test_check_scopes_reports_every_fault_with_its_paths():
    x, y, z = ints("xyz")
    root = ir.Tuple([prim.Let(x, 1, x), x + y + z, prim.Let(x, 2, x)])
    with pytest.raises(ValueError) as raised:
        rt.check_scopes(root, allow_free=[z])
    assert str(raised.value).splitlines() == [
        "variable 'x' is used outside its scope at fields[1].a.a; "
        + "it is defined at fields[0].var",
        "variable 'y' is used outside its scope at fields[1].a.b",
        "variable 'x' is defined twice, at fields[2].var; "
        + "it was first defined at fields[0].var",
    ]
    with pytest.raises(ValueError, match="\nand 5 more$"):
        rt.check_scopes(ints("a" * 25))


def test_what_counts_as_two_definitions():
    [x], (_, function) = ints("x"), relax_function()
    bind, let = ir.Bind(x, 1), prim.Let(x, 1, x)
    rt.check_scopes(let + let)
    rt.check_scopes([function.ty, function])
    for root in (
        [bind, bind],
        ir.LambdaExpr([x, x], x),
        [function, copy.copy(function)],
    ):
        with pytest.raises(ValueError, match="'x' is defined twice"):
            rt.check_scopes(root)
        rt.check_scopes(rt.refresh_vars(root))
