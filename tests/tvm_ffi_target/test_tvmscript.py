"""New nodes through the TVMScript printer and parser of apache-tvm-tirx."""

import math
import runpy
import textwrap

import numpy as np
import pytest
import stubgen_runtime as rt
import tvm_ffi
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tvm_tirx import IRModule, ir
from tvm_tirx.script import from_source
from tvm_tirx.script import tirx as T
from tvm_tirx.tirx import Function

x, i, j = (ir.Var(name, "int32") for name in "xij")
use = ir.Evaluate


def block(*statements):
    return ir.SeqStmt(statements)


@pytest.fixture(scope="module")
def d(generated, tirx):
    return generated("dialect", "tvm_tirx")


def parses_back(*statements, params=(x,)):
    """The lines of the function's body, once its module has survived the trip."""
    module = IRModule({"main": Function(params, block(*statements))})
    text = module.script()
    parsed = from_source(text, {"T": T})
    assert tvm_ffi.structural_equal(parsed, module, map_free_vars=True), text
    assert parsed.script() == text
    return textwrap.dedent(
        text.partition("def main")[2].partition("\n")[2]
    ).splitlines()


ONE = ir.IntImm("int32", 1)
VALUES = [
    {"flag": True, "count": -(2**63), "ratio": 1e-300, "dtype": "void"},
    {"ratio": math.inf, "text": "é \"'\\\n\0\U0001fae8", "data": b'\xff"\0'},
    {"ratio": math.nan, "mode": "None", "kind": "Parallel", "scope": "shared.dyn"},
    {"pair": (2, "b"), "table": {2: [1, 0.5, True, "text", (ONE, ONE)]}},
    {"either": ONE, "attrs": {"k": [1, ONE, "a"]}, "span": ir.Range(0, 4)},
    {"either": ir.StringImm("a"), "anything": [rt.DType("int8"), "int8", 2**5000]},
    {"either": ir.Tuple([ONE]), "anything": {"k": ir.SourceName("a.py"), 1: ONE}},
    {"either": ir.IntImm("int64", 1), "anything": ir.Op.get("prim.exp")},
    {"either": [1], "anything": tvm_ffi.from_dlpack(np.arange(3))},
    {"anything": [ir.DictAttrs({"k": ONE}), {"k": ONE}, tvm_ffi.device("cpu")]},
]


@pytest.mark.parametrize("fields", VALUES)
def test_every_field_type(d, fields):
    parses_back(
        use(d.FullExpr.new(ty="int32", **fields) + 1),
        d.FullStmt.new(**fields),
        params=[ir.Var("p", d.FullType.new(**fields))],
    )


def test_a_function_or_a_module_in_a_field(d):
    held = d.FullStmt.new(anything=[Function([i], block(use(i))), IRModule({})])
    module = IRModule({"main": Function([], block(held))})
    assert tvm_ffi.structural_equal(from_source(module.script(), {"T": T}), module)


def test_a_tuple_as_a_key(d):
    """TVM compares such keys by identity, so the test reads the field."""
    text = Function([], block(d.FullStmt.new(anything={(1, (2,)): 3}))).script()
    parsed = from_source(text, {"T": T}, check_well_formed=False)
    assert parsed.body.seq[0].anything == {(1, (2,)): 3}


def test_a_type_prints_by_a_name_that_its_module_has(d):
    assert d.QuantType.new("int8", 4).script() == "dialect.Quant(T.int8, bits=4)"
    assert d.Quant is d.QuantType
    assert d.GuardType.new().script() == "dialect.GuardType()"
    quant = d.QuantType.new(d.GuardType.new())
    p, q, free = (ir.Var(name, quant) for name in ("p", "q", "free"))
    parses_back(ir.Bind(q, p), use(q), use(free), params=[p])


def test_a_type_in_a_lone_function_or_the_attributes_of_a_module(d):
    quant = d.QuantType.new("int8")
    function = Function([ir.Var("p", quant)], block(use(1)))
    for program in (function, IRModule({}, attrs={"k": quant})):
        assert tvm_ffi.structural_equal(
            from_source(program.script(), {"T": T}), program
        )


def test_a_block_fills_the_body(d):
    guard = d.Guard.new(x < 4, [use(x), d.Guard.new(x == 1, [])])
    assert parses_back(guard) == [
        "with dialect.Guard(x < 4):",
        "    T.evaluate(x)",
        "    with dialect.Guard(x == 1):",
        "        pass",
    ]


def test_as_names_what_a_statement_defines(d):
    n = ir.Var("n", "int64")
    nest = d.Repeat.new(i, x, d.Grid.new([use(i + j), use(n)], [j, n]))
    assert parses_back(nest) == [
        "with dialect.Repeat(T.int32, x) as i:",
        "    with dialect.Grid(vars=[T.int32, T.int64]) as (j, n):",
        "        T.evaluate(i + j)",
        "        T.evaluate(n)",
    ]


def test_other_binders_are_declared_where_they_stand(d):
    k = ir.Var("k", "int32")
    assert parses_back(
        d.Declare.new(k), d.Repeat.new(i, i + k, use(d.Sum.new(j, i * j, "int32")))
    ) == [
        'k = T.dynamic("k", dtype="int32")',
        "dialect.Declare(k)",
        'i = T.dynamic("i", dtype="int32")',
        "with dialect.Repeat(i, i + k):",
        '    j = T.dynamic("j", dtype="int32")',
        "    T.evaluate(dialect.Sum(j, i * j, T.int32))",
    ]


def test_a_variable_that_is_bound_twice_stays_one(d):
    loop = d.Repeat.new(i, x, use(i))
    parses_back(loop, loop)


def test_each_statement_returns_to_its_field(d, loops):
    one, two = block(use(x)), block(use(x), ir.AssertStmt(x < 1, ir.StringImm("E"), []))
    parses_back(
        *(
            d.Repeat.new(ir.Var("i", "int32"), x, b)
            for b in (use(x), one, two, block())
        ),
        d.Try.new(one),
        d.Try.new(two, one),
        d.Fork.new([use(x), two], [one, use(1)]),
        d.Fork.new([], [use(x)]),
        loops.Race.new([use(1), use(0)], two),
        d.Switch.new(x, [d.Case.new(1, one), d.Case.new(2, two)]),
        use(d.Do.new([ir.Bind(j, x)], j, "int32")),
    )


def test_the_hosts_own_blocks_nest_with_ours(d):
    @T.function
    def host(a: T.Tensor((4,), "int32")):
        with T.launch_thread("threadIdx.x", 4) as t:
            for k in range(4):
                if k < t:
                    a[k] = t

    region = host.body.seq[0]
    parses_back(d.Fork.new([region, use(1)], []), params=host.params)
    parses_back(d.Guard.new(True, [region]), use(1), params=host.params)


def test_nodes_with_an_identity_keep_it(d):
    a, b = d.Symbol.new("a"), d.Symbol.new("a")
    params = [ir.Var("p", ty) for ty in (a, b, a)]
    parses_back(use(ir.Var("free", b)), params=params)
    lone = Function(params, block(use(ir.Var("f", b)), use(ir.Var("g", a))))
    parsed = from_source(lone.script(), {"T": T}, check_well_formed=False)
    assert tvm_ffi.structural_equal(parsed, lone, map_free_vars=True)
    assert a.script() == 'dialect.Symbol("a")'


def test_a_node_that_new_would_change(d):
    even = d.Even.new(3, "int32")
    assert parses_back(use(even)) == ["T.evaluate(dialect.Even(2, T.int32))"]
    parses_back(use(even.replace(value=3)))


def test_a_variable_does_not_hide_the_module(d):
    first, second = ir.Var("dialect", "int32"), ir.Var("dialect", "int32")
    parses_back(
        d.Repeat.new(second, first, d.Guard.new(second < 1, [])), params=[first]
    )
    parses_back(d.Repeat.new(second, 4, d.Guard.new(second < 1, [])))


def test_a_function_does_not_hide_the_module(d):
    names = "dialect", "dialect_1", "main"
    module = IRModule({n: Function([], block(d.Guard.new(True, []))) for n in names})
    assert tvm_ffi.structural_equal(from_source(module.script(), {"T": T}), module)


@pytest.mark.parametrize("name", ["float", "shared_nodes"])
def test_a_variable_does_not_hide_another_name_that_the_script_needs(d, name):
    full = d.FullStmt.new(ratio=-math.inf, anything=d.Symbol.new("a"))
    parses_back(d.Repeat.new(ir.Var(name, "int32"), 4, full))


def test_the_script_of_a_module_runs_as_a_file(d, tmp_path):
    def function():
        free = ir.Var("free", d.QuantType.new("int8"))
        return Function([], block(d.Guard.new(True, [use(free)])))

    module = IRModule({"a": function(), "b": function()})
    text = module.script(extra_config={"ir.comment_imports": False})
    assert text.count("import dialect") == 1
    (tmp_path / "printed.py").write_text(text)
    loaded = runpy.run_path(str(tmp_path / "printed.py"))["Module"]
    assert tvm_ffi.structural_equal(loaded, module, map_free_vars=True)


def test_a_written_function(d):
    @T.function(check_well_formed=False)
    def written(n: T.int32):
        with d.Repeat(T.int32, n) as row, d.Guard(row == 0):
            T.evaluate(row)

    repeat = written.body.seq[0]
    assert repeat.var.name == "row" and repeat.body.body.seq[0].value.same_as(
        repeat.var
    )
    assert repeat.loc.source_name.name == __file__
    with pytest.raises(TypeError, match="missing 1 required positional argument"):
        d.Guard(x < 1)


def test_a_block_that_cannot_be_divided(d):
    text = "@T.function\ndef f():\n  with d.Try(otherwise=...):\n    T.evaluate(1)"
    with pytest.raises(TypeError, match="cannot share 1 statements among body, other"):
        from_source(text, {"T": T, "d": d})


def test_tvms_verifier_refuses_what_it_does_not_know(d, tirx):
    function = Function([x], block(d.Guard.new(x < 1, [])))
    with pytest.raises(ValueError, match="does not support statement dialect.Guard"):
        from_source(function.script(), {"T": T})
    parsed = from_source(function.script(), {"T": T}, check_well_formed=False)
    assert tvm_ffi.structural_equal(parsed, function)


@settings(
    max_examples=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(data=st.data())
def test_random_nests_of_blocks_and_binders(d, data):
    def statements(visible, depth):
        made = []
        for _ in range(data.draw(st.integers(0, 3))):
            made.append(statement(visible, depth))
            if isinstance(made[-1], (ir.Bind, d.Declare)):
                visible = [*visible, made[-1].var]
        return made

    def statement(visible, depth):
        old, new = data.draw(st.sampled_from(visible)), ir.Var("v", "int32")

        def body(*more):
            return block(*statements([*visible, *more], depth - 1))

        leaves = [
            lambda: use(d.Sum.new(new, new + old, "int32")),
            lambda: ir.Bind(new, old + 1),
            lambda: d.Declare.new(new),
        ]
        nests = [
            lambda: d.Repeat.new(new, old, body(new)),
            lambda: d.Grid.new(body(new), [new]),
            lambda: d.Try.new(body(), body()),
            lambda: d.Fork.new([body(), use(old)], [body()]),
            lambda: d.Switch.new(old, [d.Case.new(0, body())]),
            lambda: use(d.Do.new(body(), old, "int32")),
            lambda: ir.If(old < 1, body(), block(use(old), body())),
            lambda: ir.While(d.Sum.new(new, new, "bool"), body()),
        ]
        return data.draw(st.sampled_from(nests + leaves if depth else leaves))()

    parses_back(*statements([x], 2))
