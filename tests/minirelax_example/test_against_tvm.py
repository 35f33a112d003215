"""Random programs, run by minirelax and by the real apache-tvm. See `make test-tvm`."""

import minirelax
import numpy as np
import pytest
from minirelax_example.random_programs import program
from minirelax_example.support import outcome

pytestmark = pytest.mark.tvm

LOWERING = ["ToNonDataflow", "RemovePurityChecking", "ComputePrimValue", "VMShapeLower"]
# To run tensor operators, TVM must also compile them and allocate their results.
# That takes slots of its own, so slots are counted after `LOWERING` alone.
EXECUTABLE = [
    "LegalizeOps",
    *LOWERING[:2],
    "CallTIRRewrite",
    "LowerAllocTensor",
    "LowerRuntimeBuiltin",
    *LOWERING[2:],
    "AttachGlobalSymbol",
]


class Oracle:
    def __init__(self, text):
        # Imported here: other environments collect this file, and have another `tvm`.
        import tvm
        import tvm.relax
        import tvm_ffi

        assert tvm.__version__ == "0.27.0.post1"
        self.tvm, self.ffi = tvm, tvm_ffi
        self.module = tvm.script.from_source(text)
        built = tvm.compile(self.module, "llvm", relax_pipeline=self.passes(EXECUTABLE))
        self.main = tvm.relax.VirtualMachine(built, tvm.cpu())["main"]

    def passes(self, names):
        passes = [getattr(self.tvm.relax.transform, name)() for name in names]
        return self.tvm.transform.Sequential(passes)

    def heap_slots(self):
        main = self.passes(LOWERING)(self.module)["main"]
        allocation = main.body.blocks[0].bindings[0].value
        return int(allocation.args[1].fields[0]) if allocation.args else 0

    def outcome(self, inputs):
        try:
            return {"result": self.spell(self.main(*map(self.build, inputs)))}
        except (TypeError, ValueError, RuntimeError) as error:
            return {"error": type(error).__name__}

    def build(self, value):
        match value:
            case {"tensor": dims, "dtype": dtype}:
                return self.tvm.runtime.tensor(np.zeros(dims, dtype))
            case {"shape": dims}:
                return self.ffi.Shape(dims)
            case {"tuple": items}:
                return tuple(map(self.build, items))
        (number,) = value.values()
        return number

    def spell(self, value):
        if isinstance(value, bool | int | float):
            return {type(value).__name__: value}
        if isinstance(value, self.ffi.Shape):
            return {"shape": list(value)}
        if isinstance(value, self.ffi.Tensor):
            return {"tensor": list(value.shape), "dtype": str(value.dtype)}
        return {"tuple": list(map(self.spell, value))}


@pytest.mark.parametrize("seed", range(200))
def test_results_errors_and_slot_counts_agree(seed):
    text, runs = program(seed)
    print(text)
    oracle = Oracle(text)
    lowered = minirelax.lower(minirelax.parse(text))
    assert minirelax.heap_slots(lowered.lookup("main")) == oracle.heap_slots()
    for inputs in runs:
        assert outcome(lowered, inputs) == oracle.outcome(inputs), inputs
