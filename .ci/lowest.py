"""Print each requirement of pyproject.toml, pinned to the lowest version it allows."""

import re
import sys
import tomllib
from pathlib import Path

settings = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))
project = settings["project"]
for group in (
    settings["build-system"]["requires"],
    project["dependencies"],
    *project["optional-dependencies"].values(),
):
    for requirement in group:
        bound = re.fullmatch(r"([\w.-]+)>=([\w.]+)[^;]*(;.*)?", requirement)
        if not bound:
            sys.exit(f"pyproject.toml: write {requirement!r} as NAME>=LOWEST")
        print(f"{bound[1]}=={bound[2]}{bound[3] or ''}")
