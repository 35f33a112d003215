import copy
import io
import math
import multiprocessing
import pickle
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from types import SimpleNamespace

import my_ext
import pytest
import stubgen_runtime as rt
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from stubgen_ir import ir, relax, tirx
from stubgen_runtime.testing import nodes

seeded = settings(
    max_examples=20, derandomize=True, deadline=None, suppress_health_check=HealthCheck
)


@seeded
@given(st.data())
def test_every_kind_of_field_comes_back(m, round_trip, data):
    root = data.draw(nodes(m.Expr, free=[m.Var.new("x"), m.Var.new("x")]))
    again = round_trip(root)
    assert rt.to_json(again) == rt.to_json(root)
    assert repr(again) == repr(root)


@seeded
@given(nodes(ir.Stmt | ir.IRModule | tirx.Function | relax.Function, my_ext))
def test_bundled_programs_come_back_equal(round_trip, root):
    again = round_trip(root, my_ext)
    assert again is not root
    rt.assert_structural_equal(again, root)
    assert rt.structural_hash(again) == rt.structural_hash(root)
    assert repr(again) == repr(root)


@pytest.mark.parametrize(
    "value",
    [
        *(None, ..., True, 1, 1.0, 0.0, -0.0, 0.1, 1e-320, math.inf, -math.inf),
        *(math.nan, 2**63, -(2**63) - 1, 1j, complex(-0.0, math.nan), b"", b"\0'\xff"),
        *("", "int32", "é😀\ud800", "'\"\\\r\n\u2028# )", rt.DType("void")),
        *((), (None,), ((), (1, True, 1.0)), rt.FrozenMap({(1, 2): None, 3: ()})),
    ],
    ids=ascii,
)
def test_constants_keep_their_type_and_value(m, round_trip, value):
    for again in round_trip(m.Const.new(value)).value, round_trip(value):
        assert type(again) is type(value)
        assert repr(again) == repr(value)


def test_an_int_may_have_any_number_of_digits(m, round_trip):
    assert round_trip(m.Const.new(-(7**9000))).value == -(7**9000)


def test_an_extension_keeps_its_ignored_field_inside_a_variable(round_trip):
    pair = my_ext.PairType.new("int32", "float32", note="kept")
    statement = ir.Evaluate.new(ir.Var.new("p", pair))
    again = round_trip(statement, my_ext).value.ty
    assert again is not pair
    assert (again, again.note) == (pair, "kept")


def test_types_that_differ_in_an_ignored_field_stay_two(m, round_trip):
    types = m.Type.new(note="a"), m.Type.new(note="b")
    assert [ty.note for ty in round_trip(m.Const.new(types)).value] == ["a", "b"]


def test_a_singleton_comes_back_as_itself(round_trip):
    call = ir.Call.new(ir.Op.new("prim.exp"), [1.0])
    again = round_trip(call, ir)
    assert again.op is round_trip(call.op, ir) is call.op
    assert rt.structural_equal(again, call)


def test_roots_share_their_variables(m, round_trip):
    x, other = m.Var.new("x"), m.Var.new("x")
    first, table, by_variable = round_trip(
        [m.Add.new(x, other), m.Table.new({x: other}), {x: 1}]
    )
    assert len({x, other, first.a, first.b}) == 4
    assert table.entries == {first.a: first.b}
    assert by_variable == {first.a: 1}


def test_a_doubling_graph_stays_shared(m, round_trip):
    root, items = m.Var.new("x"), ()
    for _ in range(60):
        root, items = m.Add.new(root, root), (items, items)
    root, holder = round_trip((root, m.Const.new(items)))
    items = holder.value
    for _ in range(60):
        assert root.a is root.b
        assert items[0] is items[1]
        root, items = root.a, items[0]
    assert (root.name, items) == ("x", ())


def test_an_extern_may_hold_plain_data(m, round_trip):
    held = {"a": [1, (2.0, b"3")], 4: [], None: {}}
    again = round_trip(m.Foreign.new(held)).held
    assert again is not held
    assert repr(again) == repr(held)


@pytest.mark.parametrize("write", [rt.to_json, rt.to_script])
def test_text_refuses_other_objects_by_field(m, write):
    root = m.Add.new(m.Const.new(1), m.Const.new({"k": [Fraction(1, 3)]}))
    with pytest.raises(TypeError) as error:
        write(root)
    assert str(error.value) == (
        "m.Const.value: cannot store Fraction Fraction(1, 3) as text; "
        "convert it, or use pickle"
    )
    loop = []
    loop.append(m.Foreign.new(loop))
    with pytest.raises(ValueError, match="holds itself"):
        write(loop)


@pytest.mark.parametrize("write", [rt.to_json, rt.to_script])
def test_a_cycle_is_found_at_whatever_depth_it_begins(build, write):
    m = build("""
        externs: {Obj: object}
        types:
          Box: {fields: {held: Obj}}
          Row: {fields: {items: "list[dtype | Box]"}}
    """)
    held = []
    held.append(root := m.Row([m.Box(held)]))
    for _ in range(4):
        root = m.Box(root)
        with pytest.raises(ValueError, match="holds itself"):
            write(root)


@pytest.mark.parametrize(
    "clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_an_extern_may_refer_back_to_its_holder(m, clone):
    symbol = SimpleNamespace()
    symbol.home = root = m.Add.new(m.Foreign.new(symbol), m.Var.new("x"))
    again = clone(root)
    assert again.a.held is not symbol
    assert again.a.held.home is again


def chain(m, length, start=None):
    links = [start or m.Var.new("x")]
    for _ in range(length):
        links.append(m.Add.new(links[-1], links[0]))
    return links


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("dumps", [pickle.dumps, pickle._dumps])
def test_every_pickler_takes_a_deep_graph(m, dumps, protocol):
    root = m.Const.new([chain(m, 1100)[-1], {"k": rt.DType("int8")}])
    assert rt.to_json(pickle.loads(dumps(root, protocol))) == rt.to_json(root)


def test_a_pickle_names_one_module_of_the_runtime(m):
    data = pickle.dumps(m.Const.new({"k": [rt.DType("int8"), m.Mode.Down]}), 2)
    assert set(re.findall(rb"stubgen_runtime\.(\w+)", data)) == {b"_pickles"}


def test_a_pickle_of_many_roots_grows_linearly(m):
    small, large = (len(pickle.dumps(chain(m, n))) for n in (500, 2000))
    assert large < 4.5 * small


def test_picklers_may_take_turns(m):
    first = chain(m, 2000)[-1]
    second = chain(m, 2000, first)[-1]
    third = m.Add.new(second, first)
    files = io.BytesIO(), io.BytesIO()
    one, two = map(pickle.Pickler, files)
    for pickler, root in (one, first), (two, second), (one, third), (two, third):
        pickler.dump(root)
    for file, attribute in zip(files, "ba"):
        file.seek(0)
        unpickler = pickle.Unpickler(file)
        earlier = unpickler.load()
        assert getattr(unpickler.load(), attribute) is earlier


def test_a_failed_pickle_does_not_spoil_the_next(m):
    deep = chain(m, 2000)[-1]
    pickler = pickle.Pickler(io.BytesIO())
    with pytest.raises(TypeError, match="generator"):
        pickler.dump(m.Add.new(m.Foreign.new(x for x in ()), deep))
    assert rt.to_json(pickle.loads(pickle.dumps(deep))) == rt.to_json(deep)


def test_nodes_cross_a_process_pool():
    x = root = ir.Var.new("x", "int32")
    for _ in range(2000):
        root = ir.Call.new(ir.Op.new("prim.exp"), [root], ty="int32")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        variable, again = pool.submit(tuple, [x, root]).result()
    assert again.op is root.op
    assert rt.structural_equal((variable, again), (x, root), map_free_vars=True)


def test_threads_work_on_one_graph(m, round_trip):
    root = chain(m, 1100)[-1]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(round_trip, [root] * 4))
    assert set(map(rt.to_json, results)) == {rt.to_json(root)}
    assert len({result.b for result in results}) == 4
