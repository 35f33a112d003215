"""A snapshot holds all that the schema said."""

from pathlib import Path

import pytest
from stubgen.common.errors import Problems, Source
from stubgen.driver import pipeline
from stubgen.driver.catalog import Catalog
from stubgen.driver.jobs import Job
from stubgen.targets.python.render import render

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    "schema", [HERE / "corpus/awkward", HERE.parents[1] / "schema"]
)
def test_the_package_can_be_rendered_again_from_its_snapshot(schema):
    jobs = [Job((schema,), package="p")]
    (folder,) = pipeline.render_jobs(jobs, pipeline.resolve_jobs(jobs))
    files = folder.files
    problems = Problems()
    package = Catalog(problems).from_snapshot("p", Source("s", files["_schema.py"]))
    problems.raise_if_any()
    for name, text in render(package).items():
        assert text.partition("\n")[2] == files[name].partition("\n")[2]
