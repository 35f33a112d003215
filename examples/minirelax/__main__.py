"""`python -m minirelax print|run PROGRAM`.

Exit status: 0 fine; 1 the program failed while it ran; 2 bad input.
"""

from __future__ import annotations

import argparse
import codecs
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from stubgen_ir import ir, relax

from . import vm
from .lowering import heap_slots, lower
from .script import ScriptError, parse, to_text


def main(argv: Sequence[str] | None = None) -> int:
    options = _command_line().parse_args(argv)
    try:
        module = parse(_read(options.program), str(options.program))
        if options.command == "print":
            print(to_text(lower(module) if options.lowered else module))
            return 0
        return _run(lower(module), options.inputs)
    except ScriptError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"{options.program}: {error.strerror}", file=sys.stderr)
    except (TypeError, ValueError, RecursionError) as error:
        print(f"{options.program}: {error}", file=sys.stderr)
    return 2


def _command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m minirelax")
    commands = parser.add_subparsers(dest="command", required=True)
    show = commands.add_parser("print", help="print the program's canonical text")
    show.add_argument("--lowered", action="store_true", help="lower it first")
    run = commands.add_parser("run", help="lower the program, and call its main")
    run.add_argument(
        "--inputs",
        type=_inputs,
        default=[],
        help='a JSON list, as in [{"tensor": [3], "dtype": "float32"}, {"int": 2}]',
    )
    for command in (show, run):
        command.add_argument("program", type=Path, metavar="PROGRAM")
    return parser


def _inputs(text: str) -> list[vm.Value]:
    try:
        items = json.loads(text)
        if isinstance(items, list):
            return [vm.from_json(item) for item in items]
    except (ValueError, MemoryError, RecursionError) as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    raise argparse.ArgumentTypeError("expected a list of values")


def _read(path: Path) -> str:
    data = path.read_bytes()
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_utf16 else "utf-8")


def _run(module: ir.IRModule, inputs: Sequence[vm.Value]) -> int:
    function = module.lookup("main") if "main" in module.global_var_map else None
    if not isinstance(function, relax.Function):
        raise TypeError("the module has no @R.function named main")
    try:
        result = vm.to_json(vm.run(module, inputs))
    except Exception as error:  # noqa: BLE001 - How it failed is the program's answer.
        print(json.dumps({"error": type(error).__name__, "message": str(error)}))
        return 1
    print(json.dumps({"result": result, "heap_slots": heap_slots(function)}))
    return 0


if __name__ == "__main__":
    sys.exit(main())
