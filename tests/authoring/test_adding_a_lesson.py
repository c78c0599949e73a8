"""The steps in docs/writing-lessons.md, followed in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
import textwrap

import pytest

from authoring.lessons import ROOT


@pytest.mark.slow
def test_a_source_a_module_and_an_entry_make_a_lesson(tmp_path):
    copy = tmp_path / "copy"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "_site"))
    page = (ROOT / "docs" / "writing-lessons.md").read_text(encoding="utf-8")

    for original, folder in re.findall(r"cp (\S+) (\S+)", page):
        shutil.copy(copy / original, copy / folder)
    entry = textwrap.dedent(re.search(r"```toml\n(.*?) *```", page, re.DOTALL)[1])
    contents = copy / "authoring" / "contents.toml"
    listed = contents.read_text(encoding="utf-8")
    contents.write_text(listed.replace("[[lab]]", f"{entry}\n[[lab]]", 1), encoding="utf-8")

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(copy / "helpers")}
        subprocess.run([sys.executable, "-m", *arguments], cwd=copy, env=environment, check=True)

    run("authoring", "22")
    tests = ["notebooks/22_specificity.ipynb", "tests/authoring/test_lessons.py", "tests/exercises"]
    run("pytest", "-q", "-n0", *tests, "-k", "specificity or test_lessons.py")
    assert "22_specificity" in (copy / "README.md").read_text(encoding="utf-8")
