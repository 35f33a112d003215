"""Shorthands for the tests of minirelax."""

import textwrap

import minirelax
import stubgen_runtime as rt
from minirelax import vm


def script(params, body, returns=""):
    """The text of a lone function. Its body starts on line 3, column 5."""
    lines = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    return f"@R.function\ndef main({params}){returns and ' -> '}{returns}:\n{lines}\n"


def function(params, body, returns=""):
    return minirelax.parse(script(params, body, returns)).lookup("main")


def outcome(lowered, inputs):
    """The result or the class of error, spelled as in cases.json, like the inputs."""
    args = [vm.from_json(value) for value in inputs]
    try:
        return {"result": vm.to_json(minirelax.run(lowered, args))}
    except (TypeError, ValueError, RuntimeError) as error:
        return {"error": type(error).__name__}


def assert_round_trip(module):
    """The module is well scoped, and its text is canonical and parses back to it."""
    rt.check_scopes(module)
    text = minirelax.to_text(module)
    parsed = minirelax.parse(text)
    rt.assert_structural_equal(parsed, module)
    assert minirelax.to_text(parsed) == text


def compile_(text):
    """Lowers a program, and checks on the way that both forms survive printing."""
    module = minirelax.parse(text)
    lowered = minirelax.lower(module)
    assert_round_trip(module)
    assert_round_trip(lowered)
    return lowered
