"""Damage and respell JSON graphs, as editors, other writers and broken disks do."""

import json
import re

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[-+.\w]+|.', re.DOTALL)
_ODD_TOKENS = [
    *("0", "1", "-1", "-0", "00", "01", "1.0", "1.", ".5", "1e0", "1E+2", "1e"),
    *("1e999", "-", "+1", "9" * 18, "9" * 19, "9" * 40, "true", "false", "null"),
    *("nul", "NaN", "-Infinity", '""', '"', '"\\u0061"', '"\\x"', '"\t"', '"\x7f"'),
    *('"é"', '"Up"', "\0", "[]", "{}", '["1"]', "[0]", "[0,0]", "[0,0,0,0]"),
    *("[", "]", "{", "}", ",", ":", "\f", '"type"', '"data"', '"nodes"'),
    *('"metadata":', '"ffi.Map"', '"ffi.Array"', '"int"'),
]


def respellings(text):
    """Other texts of the same graph."""
    graph = json.loads(text)
    turned = [dict(reversed(entry.items())) for entry in graph["nodes"]]
    return [
        json.dumps(graph),
        json.dumps(graph, indent="\t").replace("\n", "\r\n"),
        json.dumps(graph, indent=1, separators=(" , ", " : ")),
        json.dumps(graph, sort_keys=True),
        json.dumps(graph, ensure_ascii=False),
        json.dumps(graph | {"nodes": turned}),
        json.dumps(graph | {"nodes": [*graph["nodes"], {"type": "unused"}]}),
        json.dumps(graph | {"extra": []}),
    ]


def mutate(text, rng):
    tokens = _TOKEN.findall(text)
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        at = rng.randrange(len(tokens))
        like = [t for t in tokens if t[:1].isdigit() == tokens[at][:1].isdigit()]
        match rng.randrange(8):
            case 0 | 1:
                tokens[at] = rng.choice(_ODD_TOKENS)
            case 2:
                tokens[at] += rng.choice([" ", "\n", *_ODD_TOKENS])
            case 3:
                tokens[at] = tokens[at][: rng.randrange(len(tokens[at]) + 1)]
            case 4:
                tokens[at:at] = tokens[at : at + rng.randrange(12)]
            case 5:
                tokens[at] = rng.choice(like)
            case _:
                # Most values are indices, and another index is often valid too.
                at = rng.choice(
                    [i for i, t in enumerate(tokens) if t.isdigit()] or [at]
                )
                tokens[at] = rng.choice([str(rng.randrange(30)), *_ODD_TOKENS[:8]])
    mutant = "".join(tokens)
    return mutant[: rng.randrange(len(mutant) + 1)] if rng.random() < 0.03 else mutant
