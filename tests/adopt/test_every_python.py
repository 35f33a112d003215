"""What is written and accepted does not follow the Python that runs the generator."""

import hashlib
import json
import sys
from pathlib import Path

import pytest
from stubgen.common import unicode

NEWER = "\U0001fae8\U00011f04\U00011f51\U0002ebf0\U0001fae9"


def test_newer_characters_are_escaped_everywhere(cli, project, contents):
    field = {"type": "str", "default": f"{NEWER}é😀", "doc": NEWER}
    schema = {"module": "m", "types": {"A": {"doc": NEWER, "fields": {"x": field}}}}
    project({f"s/{NEWER}.yaml": json.dumps(schema, ensure_ascii=False)})
    project({f"{NEWER}.asdl": f"-- {NEWER}\ne = A | B(e x)"})
    inputs = contents()
    for command in ("generate s", "docs s", f"import asdl {NEWER}.asdl"):
        assert cli(*command.split(), "--out", "out").exit_code == 0
    written = {name: data for name, data in contents().items() if name not in inputs}
    assert "é😀".encode() in written["out/m/m.py"]
    # A double-quoted YAML string holds any character as it is, on every Python.
    assert "out/ir.yaml" in written
    del written["out/ir.yaml"]
    assert not set(NEWER) & set(b"".join(written.values()).decode())


@pytest.mark.parametrize("name", ["A\U00011f04", "A\u30fb", "A\u200d", "\U0002ebf0"])
@pytest.mark.parametrize("schema", ["types: {%s: {}}", "types: {A: {key: %s}}"])
def test_a_name_needs_characters_that_every_python_has(cli, project, name, schema):
    project({"m.yaml": schema % name})
    assert cli("generate", "m.yaml").exit_code == 2


@pytest.mark.parametrize("name", ["compression", "annotationlib", "imp", "chunk"])
def test_no_new_package_hides_a_module_of_any_python(cli, project, name):
    project({"m.yaml": "types: {A: {}}"})
    assert "would hide" in cli("generate", "m.yaml", "--package", name).stderr
    cli("generate", "m.yaml")
    Path("m").rename(name)
    assert cli("generate", "m.yaml", "--package", name).exit_code == 0


@pytest.mark.slow
def test_every_character_is_classed_as_on_python_3_11():
    digest = hashlib.sha256()
    for c in map(chr, range(sys.maxunicode + 1)):
        facts = [unicode.escaped(repr(c)), unicode.is_identifier(f"a{c}")]
        if unicode.is_printable(c):
            facts += [unicode.width(c), unicode.capitalised(c), c.lower(), c.isalnum()]
            facts += [unicode.is_identifier(c), unicode.is_upper(f"A{c}")]
        digest.update(ascii(facts).encode())
        if sys.version_info[:2] == (3, 11):
            assert facts[:2] == [repr(c), f"a{c}".isidentifier()]
    assert digest.hexdigest()[:16] == "8ebc7a56d9683388"
