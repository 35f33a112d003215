"""Real TVM loads what `stubgen_ir` saves, and the other way round."""

import math

import pytest
import stubgen_ir
import stubgen_runtime as rt
import tvm_ffi
import tvm_tirx
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from stubgen_ir import ir, prim, relax, tirx
from stubgen_runtime.testing import nodes


def classes(*modules):
    members = (getattr(module, name) for module in modules for name in module.__all__)
    return [cls for cls in members if "_declared_" in getattr(cls, "__dict__", ())]


CONCRETE = [cls for cls in classes(ir, prim, tirx) if not rt.type_info(cls).abstract]
# This TVM has no Relax, and loads only the operators and functions that it knows.
OVERRIDES = {
    **dict.fromkeys(classes(relax), st.nothing()),
    ir.Op: st.sampled_from(["prim.exp", "prim.likely"]).map(ir.Op.new),
    ir.EnvFunc: st.just(ir.EnvFunc.new("ffi.DeepCopy")),
}


def through_tvm(root):
    """What TVM makes of `root`, and what we then make of TVM's own text."""
    theirs = tvm_tirx.ir.load_json(rt.to_json(root))
    return theirs, rt.from_json(tvm_tirx.ir.save_json(theirs), stubgen_ir)


def is_no_op(statement):
    value = statement.value if isinstance(statement, ir.Evaluate) else None
    return isinstance(value, ir.IntImm) and value.value == 0


def flatten(block):
    parts = (s.seq if isinstance(s, ir.SeqStmt) else [s] for s in block.seq)
    return block.replace(seq=[s for part in parts for s in part if not is_no_op(s)])


def as_tvm_keeps_it(root):
    """TVM tidies blocks, and merges equal PrimTypes whatever their places."""
    return rt.structural_map(
        root, (ir.SeqStmt, flatten), (ir.PrimType, lambda ty: ir.PrimType.new(ty.dtype))
    )


@pytest.mark.parametrize("examples", [3, pytest.param(15, marks=pytest.mark.slow)])
@pytest.mark.parametrize("cls", CONCRETE, ids=lambda cls: rt.type_info(cls).key)
def test_every_type_goes_there_and_back(cls, examples):
    # A class with descendants is tested on its own.
    below = {c: st.nothing() for c in CONCRETE if c is not cls and issubclass(c, cls)}

    @settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=HealthCheck,
    )
    @given(nodes(cls, max_size=16, overrides=OVERRIDES | below))
    def exchange(root):
        assert type(root) is cls
        theirs, ours = through_tvm(root)
        assert repr(as_tvm_keeps_it(ours)) == repr(as_tvm_keeps_it(root))
        again = tvm_tirx.ir.load_json(rt.to_json(ours))
        assert tvm_ffi.structural_equal(again, theirs, map_free_vars=True)

    exchange()


def test_a_program_built_on_each_side_is_the_same():
    def program(ir, prim):
        int32 = ir.PrimType("int32")
        i = ir.Var("i", int32)
        return prim.Let(i, ir.IntImm(int32, 3), prim.Add(i, i))

    i = ir.Var.new("i", "int32")
    ours = prim.Let.new(i, 3, i + i)
    theirs = program(tvm_tirx.ir, tvm_tirx.prim)
    assert tvm_ffi.structural_equal(through_tvm(ours)[0], theirs)
    assert not tvm_ffi.structural_equal(through_tvm(ours.replace(value=4))[0], theirs)
    rt.assert_structural_equal(rt.from_json(tvm_tirx.ir.save_json(theirs), ir), ours)


def test_plain_data_goes_there_and_back():
    values = [None, True, 1, 1.0, -0.0, math.nan, -math.inf, 2**63, "é😀\0", b"\xff"]
    attrs = ir.DictAttrs.new({"values": values, "dtype": rt.DType("void")})
    assert repr(through_tvm(attrs)[1]) == repr(attrs)
    assert rt.from_json(tvm_tirx.ir.save_json(tvm_ffi.Shape([2, 3]))) == (2, 3)
