"""The runtime imports each layer when it is first used."""

import ast
import inspect
import subprocess
import sys

import pytest
import stubgen_runtime as rt

PROGRAM = """
import copy, sys
import stubgen_runtime as rt
from stubgen_ir import ir, prim

def layers():
    names = {name.split(".")[1] for name in sys.modules if "stubgen_runtime." in name}
    print(*sorted(names & {"_engines", "_passes", "_storage", "_text", "testing", "tvm"}))

x = ir.Var.new("x", "int32")
total = prim.Add.new(x, 1).replace(b=x).shallow_copy()
assert isinstance(total, ir.PrimExpr) and rt.downcast(total, prim.Add) and repr(total)
layers()
rt.structural_hash(total)
layers()
copy.deepcopy(total)
layers()
"""


def run(program):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_nodes_need_no_engine_and_no_format():
    assert run(PROGRAM).splitlines() == ["", "_engines", "_engines _storage"]


def test_a_map_is_pickled_under_a_lasting_name_before_any_layer_is_loaded():
    program = (
        "import pickle, stubgen_runtime as rt; print(pickle.dumps(rt.FrozenMap()))"
    )
    assert "load_map" in run(program)


def test_every_public_name_is_listed_and_imported():
    names = {}
    exec("from stubgen_runtime import *", names)  # noqa: S102
    assert names.keys() - {"__builtins__"} == set(rt.__all__) <= set(dir(rt))
    with pytest.raises(AttributeError, match="has no attribute 'to_yaml'"):
        _ = rt.to_yaml


def test_the_checkers_see_the_names_that_are_imported_later():
    tree = ast.parse(inspect.getsource(rt))
    block = next(node for node in tree.body if isinstance(node, ast.If))
    seen = {(f".{s.module}", name.name) for s in block.body for name in s.names}
    assert seen == {(m, name) for m, names in rt._LAYERS.items() for name in names}
    assert {name for _, name in seen} <= set(rt.__all__)
