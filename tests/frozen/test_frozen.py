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


@pytest.mark.parametrize("program", ["program.py", "native_program.py"])
def test_old_packages_and_data_work_on_this_runtime(release, program):
    run(release, program)


def test_old_schemas_still_generate_what_old_programs_need(release, cli):
    shutil.rmtree(release / "toy")
    for schema, name in (("schema", "toy"), ("my_ext/my_ext.yaml", "my_ext")):
        result = cli("generate", release / schema, "--out", release, "--package", name)
        assert result.exit_code == 0, result.output
    run(release, "program.py")


def test_an_old_snapshot_can_be_extended(release, cli):
    schema = release / "more.yaml"
    schema.write_text("uses: [toy]\ntypes: {Tail: {base: Call, fields: {n: Whole}}}")
    result = cli("generate", schema, "--out", release)
    assert result.exit_code == 0, result.output
    program = (
        "from more import Tail; from toy import core\n"
        "tail = Tail.new(core.Op.new('f'), '3') + 1\n"
        "assert (tail.a.n.value, tail.a.space) == (3, core.Space.Far)"
    )
    run(release, "-c", program)
