"""`to_dot`: draw the distinct parts of a program as a Graphviz digraph."""

from __future__ import annotations

from .._core.comparison import built
from .._core.graph import post_order
from .._core.node import Node
from .._core.repr import brief_repr, node_repr, outline
from .script_writer import SHOWN

_MAX_ROW = 60


def to_dot(root: object) -> str:
    """`root` as Graphviz source: a box for each node, an arrow for each field."""
    root = built(root)
    lines = ['digraph {\n  ordering=out\n  node [shape=box, fontname="monospace"]\n']
    boxes: dict[int, int | None] = {}  # None for what is written in its holders.
    for value, parts in post_order(root, SHOWN, boxes):
        is_flat = all(boxes.get(id(part)) is None for part in parts)
        if is_flat and value is not root and _is_plain(value, len(parts)):
            boxes[id(value)] = None
            continue
        box = boxes[id(value)] = len(boxes)
        is_node = isinstance(value, Node)
        rows = [value._info_.key if is_node else type(value).__name__]
        arrows = []
        for name, part in _slots(value):
            if (target := boxes.get(id(part))) is None:
                rows.append(f"{name} = {brief_repr(part)}")
            else:
                arrows.append(f'  n{box} -> n{target} [label="{_escape(name)}"]\n')
        label = "".join(f"{_escape(row)}\\l" for row in rows)
        style = "" if is_node else ", style=dashed"
        if is_node and value._info_.kind == "var":
            style = ", style=rounded"
        lines += [f'  n{box} [label="{label}"{style}]\n', *arrows]
    if not boxes:
        lines.append(f'  n0 [label="{_escape(brief_repr(root))}"]\n')
    return f"{''.join(lines)}}}\n"


def _is_plain(value: object, size: int) -> bool:
    """Whether a value with no boxes below it reads better as text: a type, say."""
    if isinstance(value, Node) and value._info_.eq != "structural":
        return False
    return size < _MAX_ROW and len(node_repr(value)) <= _MAX_ROW


def _slots(value: object) -> list[tuple[str, object]]:
    shape = outline(value)
    items = list(shape.items if shape else ())
    if isinstance(value, Node):
        return [(label.removesuffix("="), part) for label, part in items]
    if isinstance(value, (tuple, list)):
        return [(str(index), part) for index, (_, part) in enumerate(items)]
    slots: list[tuple[str, object]] = []
    for index, ((_, key), (_, part)) in enumerate(zip(items[::2], items[1::2])):
        if outline(key):
            slots += [(f"key {index}", key), (f"value {index}", part)]
        else:
            slots.append((brief_repr(key), part))
    return slots


def _escape(text: str) -> str:
    # Graphviz reads HTML entities even in a plain label.
    text = text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return text.replace("\n", "\\l")
