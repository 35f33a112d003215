import random

import pytest
import yaml
from stubgen.common.errors import BadInput, Problems, Source
from stubgen.importers.schema_writer import to_yaml, write_new
from stubgen.schema.load import load
from stubgen.schema.tree import plain_data

_PIECES = [
    *" \n\t\r:#-?,[]{}&*!|>'\"%@`\\~=\0\x1b\x85\xa0\u2028\ufeff\U0001f600é",
    *(
        "no",
        "null",
        "1",
        "1e3",
        "<<",
        "---",
        "2001-01-01",
        "a",
        "a ",
        "some words " * 9,
    ),
]


def test_any_text_stays_text():
    for seed in range(500):
        chooser = random.Random(seed)
        text = "".join(chooser.choices(_PIECES, k=chooser.randint(0, 5)))
        data = {
            "doc": text,
            "types": {text: {"doc": text, "fields": {"a": {"default": text}}}},
            "enums": {"E": [text, text], "F": {text: text}},
        }
        written, problems = to_yaml(data, comment=text), Problems()
        assert yaml.safe_load(written) == data
        assert plain_data(load(Source("", written), problems)) == data
        assert not problems.found


def test_other_scalars_keep_their_type():
    values = [None, True, -3, 1e30, float("inf"), [], {}]
    assert yaml.safe_load(to_yaml({"x-values": values})) == {"x-values": values}


def test_one_clash_stops_every_file(tmp_path):
    (tmp_path / "b").write_text("mine")
    with pytest.raises(BadInput, match="exists and differs"):
        write_new({tmp_path / "a": "new", tmp_path / "b": "new"})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_file_that_differs_only_in_line_ends_is_left_alone(tmp_path):
    (tmp_path / "a").write_bytes(b"same\r\n")
    assert write_new({tmp_path / "a": "same\n", tmp_path / "b": ""}) == [tmp_path / "b"]
    assert (tmp_path / "a").read_bytes() == b"same\r\n"
