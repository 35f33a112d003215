from __future__ import annotations

import functools
import re
from collections.abc import Callable

from awkward import values


class Symbol:
    pass


Regex = re.Pattern[str]
Words = frozenset[str]
Callback = Callable[[str], int]


def show_box(box: values.Box) -> str:
    return f"box {box.tag}"


def show_int_box(box: values.IntBox) -> str:
    return f"box {box.tag:#x}"


def format_box(box: values.Box, spec: str) -> str:
    return format(str(box), spec)


def make_text(number: int) -> str:
    return str(number)


def make_const(value: int) -> values.Const:
    return values.Const.new(value)


def parse_whole(text: str) -> values.Const:
    return values.Const.new(int(text))


def make_sum(terms: tuple[values.Expr, ...]) -> values.Expr:
    return functools.reduce(add, terms)


def add(a: values.Expr, b: values.Expr | int) -> values.Expr:
    return values.Add.new(a, b)


def size(node: values.Expr) -> int:
    return 1 + size(node.a) + size(node.b) if isinstance(node, values.Binary) else 1
