"""What each way in loads, in a new process. import-linter holds the layers."""

import subprocess
import sys

import pytest

HEAVY = {"numpy", "pandas", "scipy", "sklearn", "matplotlib", "jinja2", "nbformat", "anywidget"}
COMMAND = "from never5.cli import main; assert main({!r}) == 0"
CASE = """from never5.practice import case_file
case_file().hand_in(saving=(0, 1), advice="use", flaw="none")._repr_html_()"""


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("import never5", set()),
        ("from never5 import load_mnist", {"numpy"}),
        ("from never5.exercises import exercise; exercise('auc').check(lambda y, s: 0)", {"numpy"}),
        ("from never5.uncertainty import auc_interval; auc_interval([0, 1], [1, 2])", {"numpy"}),
        (CASE, {"numpy"}),
        ("from never5 import plots", {"numpy", "matplotlib"}),
        (COMMAND.format(["start", "out", "--no-launch"]), set()),
        (COMMAND.format(["exam", "out", "--seed", "1"]), {"numpy", "jinja2"}),
        (COMMAND.format(["assignments", "out", "03"]), {"numpy", "nbformat"}),
        (COMMAND.format(["report", "p.csv"]), {"numpy", "pandas"}),
    ],
    ids=[
        "bare",
        "mnist",
        "check",
        "interval",
        "case",
        "plots",
        "start",
        "exam",
        "assignments",
        "report",
    ],
)
def test_it_loads_only_what_it_uses(code, needed, tmp_path):
    (tmp_path / "p.csv").write_text("truth,score\n0,0.2\n1,0.7\n")
    command = [sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules)"]
    loaded = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()[-1].split()
    assert HEAVY.intersection(loaded) == needed
