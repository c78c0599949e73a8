"""The lower bounds in pyproject.toml can be installed together, and the package works on them."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from uv import find_uv_bin

ROOT = Path(__file__).parents[1]
FOLDERS = """core data exercises practice teaching uncertainty fits reading plots explorers reports
promises"""
# These repeat our own arithmetic over many seeds, which says no more about a library's version.
SIMULATIONS = [
    "exercises/test_review.py",
    "exercises/test_mutants.py",
    "practice/test_fairness.py",
    "practice/test_the_report.py",
    "reports/test_coverage.py",
    "reports/test_invariance.py",
]
# These mostly wait for scikit-learn, which has one version. test_first_table.py tries the same
# handling of tables, and test_every_lab.py each lab's solutions.
REFITS = ["exercises/labs/test_audit.py", "exercises/labs/test_choosing_a_model.py"]


@pytest.mark.slow
def test_the_unit_tests_pass_at_the_lowest_versions(tmp_path):
    def uv(*arguments):
        return subprocess.check_output([find_uv_bin(), *arguments], cwd=ROOT, text=True)

    venv, pins = tmp_path / "venv", tmp_path / "lowest.txt"
    python = venv / ("Scripts" if os.name == "nt" else "bin") / "python"
    uv("venv", "-q", "--python", sys.executable, venv)
    install = ["pip", "install", "-q", "--no-compile-bytecode", "--python", venv]
    uv(*install, "--resolution", "lowest-direct", "-r", "pyproject.toml")
    pins.write_text(uv("pip", "freeze", "-q", "--python", venv))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    tools = project["dependency-groups"]["dev"]
    uv(*install, "--constraint", pins, "-e", ".", *tools)

    listed = json.loads(uv("pip", "list", "--python", venv, "--format", "json"))
    installed = {canonicalize_name(each["name"]): Version(each["version"]) for each in listed}
    declared = {
        requirement.name: Version(bound.version)
        for requirement in map(Requirement, project["project"]["dependencies"])
        for bound in requirement.specifier
        if bound.operator == ">="
    }
    assert len(declared) == len(project["project"]["dependencies"])
    assert {name: installed[name] for name in declared} == declared

    folders = [f"tests/{name}" for name in FOLDERS.split()]
    markers = project["tool"]["pytest"]["ini_options"]["markers"]
    # Each marker names something that a unit test does without.
    unmarked = " and ".join("not " + re.match(r"\w+", marker)[0] for marker in markers)
    options = ["-q", "-p", "no:cacheprovider", "-m", unmarked]
    options += [f"--ignore=tests/{name}" for name in SIMULATIONS + REFITS]
    options += ["-k", "not test_nonsense_in_any_place"]  # more refits
    subprocess.run([python, "-m", "pytest", *options, *folders], cwd=ROOT, check=True)
