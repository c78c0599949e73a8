"""environment.yml, which serves conda and Binder."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
import yaml

from authoring.lessons import ROOT

ENVIRONMENT = yaml.safe_load((ROOT / "environment.yml").read_text())
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def test_it_lists_what_pyproject_does():
    python, *packages, pip, from_pip = ENVIRONMENT["dependencies"]
    # conda-forge's -base builds leave out Qt and statsmodels, which the course does not use.
    assert [package.replace("-base", "") for package in packages] == PROJECT["dependencies"]
    assert (pip, from_pip) == ("pip", {"pip": ["-e ."]})
    assert ENVIRONMENT["channels"] == ["conda-forge", "nodefaults"]
    assert int(python.removeprefix("python=3.")) >= int(PROJECT["requires-python"].split(".")[1])


def test_repo2docker_accepts_it():
    options = ["--no-build", "--user-id", "1000", "--user-name", "jovyan", "."]
    command = [sys.executable, "-m", "repo2docker", *options]
    dockerfile = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout
    assert '--file "environment.yml"' in dockerfile
    assert re.search(r"py-2d3-2e12.*/environment\.lock", dockerfile)  # its base for Python 3.12
    # On Windows, repo2docker joins this path with a backslash.
    assert re.search(r'R2D_ENTRYPOINT="\$\{REPO_DIR\}[/\\]start"', dockerfile)


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("micromamba") or os.getenv("CI")), reason="needs micromamba")
def test_it_builds_and_gives_the_committed_outputs(tmp_path):
    # A sample, to save time: MNIST, an explorer, seaborn, SciPy, the report and the tables.
    names = ["00_*", "05_*", "08_*", "11_*", "14_*", "16_*", "19_*", "labs/solutions/final_*"]
    notebooks = [next(ROOT.glob(f"notebooks/{name}.ipynb")) for name in names]
    prefix = tmp_path / "environment"
    python = prefix / "bin" / "python"
    for command in (
        ["micromamba", "create", "-q", "-y", "-p", prefix, "-f", "environment.yml"],
        [python, "-m", "pip", "install", "-q", "nbval", "hypothesis", "jupytext", "pytest-xdist"],
        [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *notebooks],
    ):
        subprocess.run(command, cwd=ROOT, check=True)
