"""Time a first verdict against importing NumPy, and each first cell against its libraries.

Run with `uv run python -m tests.benchmarks.starting`. Numbers such as `05 07` choose lessons.
Each pair takes turns, in a new process or kernel each time, and the median ratio is printed.
"""

import ast
import compileall
import statistics
import subprocess
import sys
import time
from pathlib import Path

import nbformat

import never5
from authoring import lessons
from tests.benchmarks.notebooks import cell_seconds, chosen_lessons

VERDICT = """
from never5.exercises import exercise
assert exercise("precision").check(lambda tn, fp, fn, tp: {}).status == {!r}
"""


def in_a_process(code):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", code], check=True)
    return time.perf_counter() - start


def in_a_kernel(code):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    lessons.run(notebook, {}, timed=True)
    return cell_seconds(notebook.cells[0])


def libraries(code):
    imports = (s for s in ast.parse(code).body if isinstance(s, ast.Import | ast.ImportFrom))
    return [line for line in map(ast.unparse, imports) if "never5" not in line]


def compare(name, run, ours, plain, repeats):
    pairs = [(run(ours), run(plain)) for _ in range(repeats)]
    seconds, alone = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    print(f"{name:16}{seconds:8.2f}{alone:13.2f}{ratio:7.2f}", flush=True)


def main():
    # The libraries have their bytecode from installation; a checkout may have none.
    compileall.compile_dir(Path(never5.__file__).parent, quiet=1)
    print("                 seconds  libraries s  ratio")
    for status, formula in [("correct", "tp / (tp + fp)"), ("wrong", "tp / (tp + fn + 1)")]:
        compare(status, in_a_process, VERDICT.format(formula, status), "import numpy", 21)
    for path in chosen_lessons():
        first = next(cell.source for cell in lessons.read(path).cells if cell.cell_type == "code")
        plain = "\n".join(libraries(first)) or "import numpy"
        compare(f"lesson {path.name[:2]}", in_a_kernel, first, plain, 3)


if __name__ == "__main__":
    main()
