import copy
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import stubgen_runtime as rt
from engines.graphs import Graphs
from my_ext import PairType
from stubgen_ir import ir, prim, relax, tirx

BOTH_WAYS = pytest.mark.parametrize("every", [False, True])


def test_walk_orders_and_filters(m):
    x, one = m.Var("x"), m.Const(1)
    inner = m.Add(x, one)
    root = m.Call([inner, m.Add(inner, x)], note=m.Const("unseen"))
    outer = root.args[1]
    assert list(rt.structural_walk(root)) == [x, one, inner, outer, root]
    assert list(rt.structural_walk(root, order="pre")) == [root, inner, x, one, outer]
    assert list(rt.structural_walk(root, m.VarSum)) == [inner]
    assert list(rt.structural_walk(root, m.Atom)) == [x, one]
    assert list(rt.structural_walk(root, m.Var, every_occurrence=True)) == [x, x, x]
    assert list(rt.structural_walk([{x: [one]}, 3])) == [x, one]
    with pytest.raises(ValueError, match="order must be 'pre' or 'post', got 'in'"):
        rt.structural_walk(root, order="in")
    with pytest.raises(TypeError, match="yields only nodes, and int is none"):
        rt.structural_walk(root, int)


def test_map_keeps_what_did_not_change():
    one = ir.IntImm(1)
    shape = relax.ShapeType([4])
    pair = PairType(shape, "float32", note="kept")
    root = ir.Tuple([ir.Var("p", pair), ir.GenericConst(pair, pair), one])
    new = rt.structural_map(root, (int, lambda value: 8 if value == 4 else value))
    ty = new.fields[0].ty
    assert ty.first.values[0].value == 8
    assert ty.note == "kept" and ty.second is pair.second
    assert new.fields[1].value is ty and new.fields[2] is one
    assert new.ty.fields[0] is ty


def test_scalar_handlers_take_only_their_own_type(m):
    values = (1, True, 1.0, "a", rt.DType("int8"), ir.ForKind.Default, None)
    root = m.Call([m.Const(values), m.Const({"a": ir.PrimType("int8")})], note="a")
    new = rt.structural_map(root, (int, lambda value: 2), (str, str.upper))
    assert rt.structural_equal(new.args[0].value, (2, True, 1.0, "A", *values[4:]))
    assert new.args[1] is root.args[1] and new.note == "a"


def test_an_equal_scalar_is_no_change(m):
    root = m.Const((10**30, float("nan"), 0.0))
    assert rt.structural_map(root, (int | float, lambda value: value * 1)) is root
    assert rt.structural_map(root, (float, lambda value: -value)) is not root


def test_map_of_plain_containers(m):
    x, y = m.Var("x"), m.Var("y")
    rule = m.Var, lambda _: y
    assert rt.structural_map([x, 1], rule) == [y, 1]
    assert rt.structural_map({x: x}, rule) == {y: y}
    assert rt.structural_map(3, (int, str)) == "3"
    unchanged = [1, {"a": []}]
    assert rt.structural_map(unchanged, rule) is unchanged


def test_pre_order_descends_into_the_result(m):
    x, y, z = m.Var("x"), m.Var("y"), m.Var("z")
    rule = m.Var, lambda var: {x: m.Add(x, y), y: z}.get(var, var)
    assert rt.structural_equal(rt.structural_map(x, rule), m.Add(x, y))
    assert rt.structural_equal(rt.structural_map(x, rule, order="pre"), m.Add(x, z))


def test_nodes_that_differ_in_an_ignored_field_stay_two(m):
    root = m.Call([m.Key(1, "a"), m.Key(1, "b"), m.Key(1, "c")])
    new = rt.structural_map(root, (m.Key, lambda key: key.replace(value=2)))
    assert [key.note for key in new.args] == ["a", "b", "c"]


def test_a_variable_becomes_one_thing_even_as_a_key(m):
    x = m.Var("x")
    root = m.Def(x, m.Table({x: m.Add(x, x)}))
    new = rt.structural_map(root, (m.Var, lambda var: m.Var("fresh")))
    [(key, total)] = new.body.entries.items()
    assert new.target is key is total.a is total.b is not x
    with pytest.raises(TypeError, match="two keys of a map became the same m.Var"):
        rt.structural_map({x: 1, m.Var("y"): 2}, (m.Var, lambda _: x))


@BOTH_WAYS
def test_a_new_type_makes_one_new_variable(every):
    class Widen(rt.Mutator):
        every_occurrence = every

        @rt.leave(ir.PrimType)
        def widen(self, ty):
            return ir.PrimType("int64")

    x = ir.Var("x", "int32")
    new = Widen().visit(tirx.Function([x], [ir.Evaluate(x + x), ir.Return(x)]))
    [param] = new.params
    total = new.body.seq[0].value
    assert param is total.a is total.b is new.body.seq[1].value
    assert (param.name, param.ty.dtype, total.ty.dtype) == ("x", "int64", "int64")


@BOTH_WAYS
def test_a_rewrite_cannot_break_a_view_or_a_variant(m, every):
    root = m.Call([m.Const(0), m.Scale(2, m.Add(m.Var("x"), m.Const(1)))])
    with pytest.raises(TypeError, match=r"^m\.Scale\.of: .* \(at args\[1\]\.of\)$"):
        rt.structural_map(root, (m.Var, lambda _: m.Const(0)), every_occurrence=every)
    with pytest.raises(TypeError, match=r"got None \(at args\[0\]\)$"):
        rt.structural_map(m.Call([m.Var("x")]), (m.Var, lambda _: None))


@BOTH_WAYS
@pytest.mark.parametrize("order", ["pre", "post"])
@pytest.mark.parametrize("depth", [1, 150])
def test_an_error_says_where(m, every, order, depth):
    def fail(const):
        return const if const.value else {}[const.value]

    root = m.Table({"k": m.Call([m.Const(1), m.Const(0)])})
    for _ in range(depth):
        root = m.Add(m.Const(1), root)
    with pytest.raises(KeyError) as raised:
        rt.structural_map(root, (m.Const, fail), order=order, every_occurrence=every)
    assert raised.value.args == (0,)
    assert raised.value.__notes__ == [f'at {"b." * depth}entries["k"].args[1]']


def test_the_path_runs_through_nested_visits(m):
    class Backwards(rt.Visitor):
        @rt.enter(m.Call)
        def call(self, node):
            with pytest.raises(ValueError):
                self.visit(m.Add(m.Var("caught"), m.Var("y")))
            for argument in reversed(node.args):
                self.visit(argument)
            return rt.SKIP

        @rt.enter(m.Var)
        def var(self, node):
            raise ValueError(node.name)

    x, one = m.Var("x"), m.Const(1)
    root = m.Add(one, m.Call([m.Var("y"), m.Call([m.Add(one, x), one])]))
    with pytest.raises(ValueError, match=r"^x \(at b\.args\[1\]\.args\[0\]\.b\)$"):
        Backwards().visit(root)


@pytest.fixture(scope="module")
def Log(m):
    class Log(rt.Visitor):
        def __init__(self):
            self.events = []

        @rt.enter(m.Expr)
        def enter_any(self, node):
            self.events.append(f"<{type(node).__name__}")

        @rt.leave(m.Expr)
        def leave_any(self, node):
            self.events.append(">")

        def of(self, root):
            self.events.clear()
            assert self.visit(root) is None
            return "".join(self.events)

    return Log


def test_visitor_order_and_sharing(m, Log):
    x = m.Temp("x")
    log = Log()
    assert log.of(m.Add(x, x)) == log.of(m.Add(x, x)) == "<Add<Temp>>"
    log.every_occurrence = True
    assert log.of(m.Add(x, x)) == "<Add<Temp><Temp>>"


def test_a_subclass_prunes_reorders_and_overrides(m, Log):
    class Child(Log):
        @rt.enter(m.Call)
        @rt.enter(m.Shared)
        def prune(self, node):
            return rt.SKIP

        @rt.enter(m.Add)
        def right_first(self, node):
            self.visit(node.b)
            self.visit_children(node)
            return rt.SKIP

        def leave_any(self, node):
            self.events.append(")")

    root = m.Add(m.Add(m.Var("x"), m.Call([m.Op("f")])), m.Const(1))
    assert Child().of(root) == "<Const)<Var)"


def test_a_mutator_may_own_a_node(m):
    class Double(rt.Mutator):
        @rt.leave(m.Const)
        def const(self, node):
            return m.Const(node.value * 2)

        @rt.enter(m.Call)
        def call(self, node):
            if not node.note:
                return None
            return rt.SKIP if node.note == "keep" else self.visit_children(node).args[0]

    one = m.Const(1)
    calls = [m.Call([one], note) for note in (None, "keep", "unwrap")]
    plain, kept, unwrapped = Double().visit(calls)
    assert plain.args[0].value == 2 and kept is calls[1] and unwrapped is plain.args[0]


def test_mistaken_handlers_are_refused(m):
    with pytest.raises(TypeError, match="Twice.a and b both enter m.Var"):

        class Twice(rt.Visitor):
            @rt.enter(m.Var)
            def a(self, node): ...

            @rt.enter(m.Atom)
            def b(self, node): ...

    with pytest.raises(TypeError, match="m.Var has two handlers"):
        rt.structural_map(1, (m.Var, id), (m.Var, id))
    with pytest.raises(TypeError, match=r"a rule is a pair \(cls, function\)"):
        rt.structural_map(1, m.Var, id)
    with pytest.raises(TypeError, match="expected a type, view or variant, got func"):
        rt.enter(lambda self, node: None)


def naming(*classes):
    dispatcher = rt.Dispatcher("naming")
    for cls in classes:
        dispatcher.register(cls)(lambda node, end="", cls=cls: cls.__name__ + end)
    return dispatcher


@pytest.mark.parametrize("step", [1, -1])
def test_dispatch_goes_to_the_nearest_whatever_the_order(m, step):
    name = naming(*[m.Expr, m.Var, m.Add, m.VarSum, m.TwoVarSum][::step])
    x, one = m.Temp("x"), m.Const(1)
    nodes = [x, one, m.Add(one, x), m.Add(x, one), m.Add(x, x)]
    assert list(map(name, nodes)) == ["Var", "Expr", "Add", "VarSum", "TwoVarSum"]
    assert name(x, "!") == name(x, end="!") == "Var!"
    exact = [name.can_dispatch(node, exact=True) for node in nodes]
    assert exact == [False, False, True, True, True]


def test_a_class_comes_before_a_view_of_its_ancestor():
    name = naming(ir.PrimExpr, ir.PrimVar, prim.Add, ir.Expr)
    x = ir.Var("x", "int32")
    nodes = [x, x + 1, x * 2, relax.DataflowVar("d", "int32"), ir.Var("any")]
    assert list(map(name, nodes)) == ["PrimVar", "Add", "PrimExpr", "PrimExpr", "Expr"]


def test_dispatch_errors(m):
    name = naming(m.VarSum, m.PlusConst)
    x = m.Var("x")
    assert not name.can_dispatch(x)
    with pytest.raises(TypeError, match="^naming has no handler for m.Var$"):
        name(x)
    with pytest.raises(TypeError, match="passes m.PlusConst and m.VarSum$"):
        name(m.Add(x, m.Const(1)))
    name.register(m.Atom)(lambda node: "late")
    assert name(x) == "late"


def test_a_copy_of_a_dispatcher_has_handlers_of_its_own(m):
    first = naming(m.Add)
    second = copy.copy(first)
    second.register(m.Const)(lambda node: "second")
    first.register(m.Var)(lambda node: "first")
    assert (first(m.Var("x")), second(m.Const(1))) == ("first", "second")
    assert not first.can_dispatch(m.Const(1))


def test_a_rule_for_a_scalar_changes_nothing_else(m):
    graphs = Graphs(m)
    swap = m.Add, lambda node: m.Add(node.b, node.a)
    for seed in range(200):
        graph = graphs.make(seed)
        # With a handler for a scalar, the loop reads every field.
        results = [
            rt.structural_map(graph, swap, *more) for more in ([], [(complex, abs)])
        ]
        assert rt.structural_equal(*results), seed
        assert len({len(list(rt.structural_walk(side))) for side in results}) == 1, seed


def test_a_stop_iteration_from_a_handler_stays_one(m):
    class Exhaust(rt.Visitor):
        @rt.leave(m.Const)
        def const(self, node):
            next(iter(()))

    root = m.Call([m.Const(1)])
    with pytest.raises(StopIteration):
        rt.structural_map(root, (m.Const, Exhaust().const))
    with pytest.raises(StopIteration):
        Exhaust().visit(root)


def test_children_go_through_lists_and_maps(m):
    x, one = m.Var("x"), m.Const(1)
    inner = m.Add(x, one)
    assert rt.children(m.Call([inner, x, x], note=one)) == [inner, x, x]
    assert rt.children(m.Table({x: inner, "k": one})) == [x, inner, one]
    assert rt.children(m.Const([1, (x, {2: [one]})])) == [x, one]
    assert rt.children(one) == []


def test_one_pass_in_several_threads(m):
    meeting = threading.Barrier(4, timeout=60)

    class Bump(rt.Mutator):
        @rt.leave(m.Const)
        def const(self, node):
            meeting.wait()
            return m.Const(threading.get_ident())

    def work(_):
        new = bump.visit(root)
        mine = m.Add(m.Const(threading.get_ident()), m.Const(threading.get_ident()))
        return rt.structural_equal(new, mine), rt.structural_hash(root)

    bump, root = Bump(), m.Add(m.Const(1), m.Const(2))
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(4))) == {(True, rt.structural_hash(root))}


@pytest.mark.parametrize("kind", [staticmethod, classmethod])
def test_a_mark_counts_above_or_below_a_static_or_class_method(m, kind):
    class Both(rt.Mutator):
        below = kind(rt.leave(m.Const)(lambda *_: m.Const(1)))
        above = rt.leave(m.Var)(kind(lambda *_: m.Const(2)))

    result = Both().visit(m.Add(m.Const(0), m.Var("x")))
    assert (result.a.value, result.b.value) == (1, 2)


def test_a_mark_with_no_class():
    with pytest.raises(TypeError, match=r"function add; write @enter\(cls\) above"):

        @rt.enter
        def add(self, node): ...


def test_a_visitor_warns_of_a_handler_that_yields(m):
    with pytest.warns(RuntimeWarning, match="Names.var has a yield") as caught:

        class Names(rt.Visitor):
            @rt.enter(m.Var)
            def var(self, node):
                yield node.name

    assert caught[0].filename == __file__
