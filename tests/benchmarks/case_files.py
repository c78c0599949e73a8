"""Time a process that opens a case and judges it, against one that only imports NumPy.

Run with `uv run python -m tests.benchmarks.case_files`.
"""

import compileall
import os
import tempfile
from pathlib import Path

import never5
from tests.benchmarks.starting import compare, in_a_process
from tests.practice.playing import seeds_with

PLAY = """
from never5.practice import case_file
file = case_file({})
file._repr_html_()
file.hand_in(saving=file.claim, advice="use", flaw="none")._repr_html_()
"""


def main():
    compileall.compile_dir(Path(never5.__file__).parent, quiet=1)
    (slowest,) = seeds_with("best of many", 1, hard=True)
    print("                 seconds      NumPy s  ratio")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NEVER5_CACHE"] = cache
        for name, arguments in {"case 7": "7", "next": "", "hard": f"{slowest}, hard=True"}.items():
            compare(name, in_a_process, PLAY.format(arguments), "import numpy", 21)


if __name__ == "__main__":
    main()
