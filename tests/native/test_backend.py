import os
import subprocess
import sys

import pytest
import stubgen_runtime as rt
from backends import run_on, same_on_both


def backend():
    return rt.BACKEND


def abort():
    os._exit(3)


def printed(code, **settings):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(
        command, env=os.environ | settings, text=True
    ).split()


def test_the_native_core_is_built():
    assert run_on("native", backend) == "native"


@pytest.mark.parametrize(
    ("setting", "expected"), [("1", "python"), ("0", "native"), ("", "native")]
)
def test_a_variable_turns_it_off(setting, expected):
    code = "import stubgen_runtime as rt; print(rt.BACKEND)"
    assert printed(code, STUBGEN_RUNTIME_PURE=setting) == [expected]


def test_a_second_import_of_the_runtime_stays_in_python():
    code = """if True:
        import sys
        for _ in range(2):
            import stubgen_runtime as rt
            from stubgen_ir import prim
            print(rt.BACKEND, prim.Add.new(1, 2).b.value)
            for name in [n for n in sys.modules if n.startswith("stubgen")]:
                del sys.modules[name]
    """
    assert printed(code, STUBGEN_RUNTIME_PURE="") == ["native", "2", "python", "2"]


def test_the_comparison_notices_a_difference_and_a_crash():
    with pytest.raises(AssertionError, match="native 'native'"):
        same_on_both(backend)
    with pytest.raises(AssertionError, match="died with status 3"):
        run_on("native", abort)
