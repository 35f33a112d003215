"""What a release wrote, against today's product.

Each folder here holds schemas, generated packages, programs and stored data as one
release made them. Never edit or regenerate one; a release with a new format adds its own.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

RELEASES = sorted(Path(__file__).parent.glob("v*"))


def run(folder, *arguments):
    subprocess.run(
        [sys.executable, "-B", "-W", "error::DeprecationWarning", *arguments],
        cwd=folder,
        check=True,
    )


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


def test_old_packages_and_data_work_on_this_runtime(release):
    run(release, "program.py")


@pytest.mark.parametrize("release", RELEASES[:1], indirect=True, ids=["v1"])
def test_old_packages_for_tvm_work_on_this_runtime(release):
    run(release, "native_program.py")


def test_old_schemas_still_generate_what_old_programs_need(release, cli):
    shutil.rmtree(release / "toy")
    for schema, name in (("schema", "toy"), ("my_ext/my_ext.yaml", "my_ext")):
        if (path := release / schema).exists():
            result = cli("generate", path, "--out", release, "--package", name)
            assert result.exit_code == 0, result.output
    run(release, "program.py")


EXTENSIONS = {
    "v1": (
        "types: {Tail: {base: Call, fields: {n: Whole}}}",
        """from more import Tail; from toy import core
tail = Tail.new(core.Op.new('f'), '3') + 1
assert (tail.a.n.value, tail.a.space) == (3, core.Space.Far)""",
    ),
    "v2": (
        "extends: toy.target\nremove: [Equal]",
        """import more, stubgen_runtime as rt
text = 'program {\\n  def f(x) [Pure] = call f(x) + 0\\n} 1'
(f,) = (program := rt.from_text(text, more.Program)).items
assert str(program) == text and isinstance(f.body, more.PlusZero)
assert f.body.unit == 'cycles' and f.body.a.args[0].var is f.params[0]""",
    ),
}


@pytest.mark.parametrize("name", [folder.name for folder in RELEASES])
def test_an_old_snapshot_can_be_extended(name, cli, tmp_path):
    release = shutil.copytree(Path(__file__).parent / name, tmp_path / "release")
    definitions, program = EXTENSIONS[name]
    schema = release / "more.yaml"
    schema.write_text(f"uses: [toy]\n{definitions}")
    result = cli("generate", schema, "--out", release)
    assert result.exit_code == 0, result.output
    run(release, "-c", program)
