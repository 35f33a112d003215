"""`python -m miniml PROGRAM` compiles a source file, runs it and prints its value."""

import argparse
import sys
from pathlib import Path
from typing import Any

import stubgen_runtime as rt

from . import ProgramError, compile_program, execute, parse


def main(argv: list[str] | None = None) -> str | None:
    """Gives the error to exit with, if there is one."""
    parser = argparse.ArgumentParser("python -m miniml")
    parser.add_argument("program", type=Path, metavar="PROGRAM")
    parser.add_argument("--trace", action="store_true", help="print each pass's result")
    options = parser.parse_args(argv)
    try:
        program = parse(options.program.read_text(encoding="utf-8"))
        value = execute(compile_program(program, trace if options.trace else None))
    except ProgramError as error:
        return f"{options.program}:{error.line}: {error.message}"
    except (OSError, UnicodeError, rt.TextError) as error:
        return f"{options.program}: {error}"
    print(show(value).run())
    return None


def trace(name: str, program: rt.Node) -> None:
    print(f"# {name}\n{rt.to_text(program)}\n")


@rt.recursive
async def show(value: Any) -> str:
    if callable(value) or isinstance(value, int):
        return "<fun>" if callable(value) else str(value)
    items = [await show(item) for item in value]
    return f"({', '.join(items)}{',' * (len(items) == 1)})"


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    sys.exit(main())
