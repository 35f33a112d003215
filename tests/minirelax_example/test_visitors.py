"""The order and the boundaries of `ExprVisitor` and `ExprMutator`."""

import minirelax
import pytest
import stubgen_runtime as rt
from minirelax import ExprMutator, ExprVisitor
from minirelax.builder import bindings_of
from minirelax.script.text import value_text
from minirelax_example.support import function, script
from stubgen_ir import ir, prim, relax, tirx

n, m, k = (ir.Var.new(name, "int64") for name in "nmk")


class Trace(ExprVisitor):
    def __init__(self, root):
        self.events = []
        self.visit(root)

    def visit_var(self, var):
        self.events.append(var.name)
        return super().visit_var(var)

    def visit_var_def(self, var):
        self.events.append(f"def {var.name}")


def test_a_value_comes_before_its_definition_and_a_use_before_its_type():
    main = function(
        's: R.Shape(["n"]), p: T.int64',
        """
        k = T.int64()
        a = p * 2
        t = R.match_cast(s, R.Shape([k]))
        return a
        """,
        returns='R.Shape(["n"])',
    )
    expected = ["def s", "def p", "p", "def a", "s", "n", "k", "def t", "a"]
    assert Trace(main).events == expected


def test_a_call_is_its_op_then_ty_args_then_args_then_type():
    ty_args, ty = [relax.ShapeType.new([n])], relax.ShapeType.new([k])
    call = ir.Call.new(ir.Var.new("f"), [m], {"hidden": n}, ty_args, ty)
    assert Trace(call).events == ["f", "n", "m", "k"]


def test_a_dataflow_var_goes_to_the_handler_for_var():
    assert Trace(relax.DataflowVar.new("d", "int64") + n).events == ["d", "n"]


def test_a_function_type_and_a_host_function_are_not_entered():
    callee = ir.Var.new("f", relax.FuncType.new([relax.ShapeType.new([n])]))
    host = tirx.Function.new([m], ir.Return.new(m))
    assert Trace([callee, host]).events == ["f"]


@pytest.mark.parametrize("cls", [ExprVisitor, ExprMutator])
def test_an_unlisted_expression_is_refused(cls, build):
    with pytest.raises(TypeError, match=r"cannot visit prim\.Let"):
        cls().visit(n + prim.Let.new(m, n, m))
    extension = build("{uses: [stubgen_ir], types: {MyVar: {base: ir.Var}}}")
    with pytest.raises(TypeError, match=r"cannot visit m\.MyVar"):
        cls().visit(extension.MyVar.new("v"))


def test_the_narrow_callback_sees_only_the_dimensions_of_shape_types():
    class Narrow(Trace):
        def visit_type_prim_expr(self, dim):
            self.events.append(f"[{value_text(dim)}]")

    fields = [relax.ShapeType.new([n + 1, 2]), relax.TensorType.new([k])]
    t = ir.Var.new("t", ir.TupleType.new(fields))
    assert Narrow([t, m * 2]).events == ["t", "[n + 1]", "[2]", "k", "m"]


def test_a_mutator_that_changes_nothing_returns_the_same_object():
    module = minirelax.parse(
        script(
            'x: R.Tensor(("n + 1", "n"), "float32"), c: T.bool',
            """
            k = T.int64()
            with R.dataflow():
                s = R.shape_of(x + x)
                R.output(s)
            if c:
                t = R.match_cast(s, R.Shape([k, n]))
                r = (k * 2, t)
            else:
                r = (n, R.shape([n]))
            return r[0]
            """,
        )
    )
    assert ExprMutator().visit(module) is module


def test_rewriting_a_type_makes_one_new_variable_and_spares_operands():
    class Double(ExprMutator):
        def visit_type_prim_expr(self, dim):
            return dim * 2

    old = function('p: T.int64, s: R.Shape(["p"])', "t = s\nreturn t, s, p + 1")
    new = Double().visit(old)
    assert minirelax.to_text(new).splitlines()[1:] == [
        (
            "def main(p: T.int64, s: R.Shape([p * 2]))"
            " -> R.Tuple(R.Shape([p * 2]), R.Shape([p * 2]), T.int64):"
        ),
        "    t: R.Shape([p * 2]) = s",
        "    return (t, s, p + 1)",
    ]
    assert new.params[0] is old.params[0] and new.params[1] is not old.params[1]
    rt.check_scopes(new)


def test_a_call_with_new_inputs_is_inferred_again():
    old = function(
        'x: R.Tensor((2,), "float32"), y: R.Tensor((5, 3), "float32")',
        "with R.dataflow():\n    z = x + x\n    s = R.shape_of(z)\nreturn ()",
    )
    x, y = old.params

    class Swap(ExprMutator):
        def visit_var(self, var):
            return y if var is x else super().visit_var(var)

    z, s = bindings_of(Swap().visit(old).body)
    assert type(z.var) is relax.DataflowVar and s.value.args == (z.var,)
    assert s.var.ty == relax.ShapeType.new([5, 3])
