"""Time each notebook's Run All against a notebook of only its imports, and take its peak memory.

Run with `uv run python -m tests.benchmarks.notebooks`, on Linux. `--cold` retrains instead,
and names such as `05 audit` choose notebooks. `--solved` first pastes in every solution.
"""

import re
import statistics
import sys
import tempfile
import time
from datetime import datetime

import nbformat

from authoring import lessons
from never5.exercises import exercise
from tests.benchmarks.memory import sampled_megabytes

PEAK_KILOBYTES = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
REPEATS = 3


def measure(notebook, retrain=False):
    """Seconds for the whole run, for its first cell and for the slowest other, then peak MB."""
    with tempfile.TemporaryDirectory() as cache:
        environment = {"NEVER5_CACHE": cache, "NEVER5_RETRAIN": str(int(retrain))}
        start = time.perf_counter()
        peak = lessons.run_with_probe(notebook, PEAK_KILOBYTES, environment, timed=True)
        seconds = time.perf_counter() - start
    first, *others = (cell_seconds(cell) for cell in notebook.cells if cell.cell_type == "code")
    return seconds, first, max(others, default=0), int(peak) * 1024 / 1e6


def cell_seconds(cell):
    stamps = cell.metadata.execution
    busy, idle = (datetime.fromisoformat(stamps[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (idle - busy).total_seconds()


def only_imports(notebook):
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    imports = "\n".join(re.findall(r"^(?:import|from) (?:.*\([^)]*\)|.*)", code, re.MULTILINE))
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(imports)])


def solved(notebook):
    for cell in notebook.cells:
        if check := re.search(r'^exercise\("(\w+)"\)\.check[\s\S]*', cell.source, re.MULTILINE):
            cell.source = f"{exercise(check[1]).solution_code()}\n{check[0]}"
    return notebook


def name_of(path):
    return path.name[:2] if path.name[0].isdigit() else path.stem


def warm(paths):
    print(f"{'notebook':24}Run All s  imports s  ratio  first cell s  slowest other s  peak MB")
    for path in paths:
        notebook = solved(lessons.read(path)) if "--solved" in sys.argv else lessons.read(path)
        runs = [(*measure(notebook), measure(only_imports(notebook))[0]) for _ in range(REPEATS)]
        seconds, first, other, peak, imports = map(statistics.median, zip(*runs, strict=True))
        print(
            f"{name_of(path):22}{seconds:11.2f}{imports:11.2f}{seconds / imports:7.2f}"
            f"{first:14.2f}{other:17.2f}{peak:9.0f}",
            flush=True,
        )


def cold(paths):
    print("notebook                Run All s  peak MB")
    for path in paths:
        with sampled_megabytes() as readings:
            seconds, *_ = measure(lessons.read(path), retrain=True)
        print(f"{name_of(path):22}{seconds:11.1f}{max(readings):9.0f}", flush=True)


def chosen_lessons():
    paths = lessons.notebook_paths()
    return [path for path in paths if name_of(path) in sys.argv] or paths


if __name__ == "__main__":
    (cold if "--cold" in sys.argv else warm)(chosen_lessons())
