"""`never5 report` against pandas and scikit-learn on the same file, as whole processes."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

RUNS = 3
FILES = [
    (10**5, *",.", False),
    (10**6, *",.", False),
    (10**6, *";,", False),
    (10**6, *",.", True),
    (10**7, *",.", False),
]
PLAIN = """
import sys
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score
table = pd.read_csv(sys.argv[1], sep=sys.argv[2], decimal=sys.argv[3])
target = table["truth"].isin([1, "yes"])
print(roc_auc_score(target, table["score"]), average_precision_score(target, table["score"]))
"""
WRITE = "import sys; from tests.benchmarks.report import write; write(*sys.argv[1:])"
WRITE_CLASSES = WRITE.replace("write", "write_classes")
NEVER5 = [sys.executable, "-c", "from never5.cli import main; raise SystemExit(main())", "report"]


def write(path, rows, separator, point, is_grouped):
    generator = np.random.default_rng(0)
    target = generator.random(int(rows)) < 0.1
    scores = expit(generator.normal(2 * target - 2))
    truth = target.astype(int) if separator == "," else np.where(target, "yes", "no")
    table = pd.DataFrame({"truth": truth, "score": scores})
    if is_grouped == "True":
        table["patient"] = np.char.add("P", (np.arange(len(table)) // 10).astype(str))
        table["site"] = np.char.add("site ", generator.integers(20, size=len(table)).astype(str))
        table["weight"] = np.where(target, 1, 10)
    table.to_csv(path, sep=separator, decimal=point, index=False)


def write_classes(path, rows):
    generator = np.random.default_rng(0)
    truth, guesses = generator.integers(1000, size=(2, int(rows)))
    answers = np.where(generator.random(len(truth)) < 0.7, truth, guesses)
    table = pd.DataFrame({"truth": truth, "pred": answers, "patient": np.arange(len(truth)) // 10})
    table.to_csv(path, index=False)


def measure(command):
    """Seconds and peak MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def main():
    with tempfile.TemporaryDirectory() as folder:
        path, page = Path(folder, "predictions.csv"), Path(folder, "report.html")
        for rows, *style, is_grouped in FILES:
            # In another process, because a child's peak memory starts from its parent's.
            write = [sys.executable, "-c", WRITE, path, str(rows), *style, str(is_grouped)]
            subprocess.run(write, check=True)
            commands = {"plain": [sys.executable, "-c", PLAIN, path, *style]}
            if is_grouped:
                weighted = [*NEVER5, path, "--weight=weight", "--miss-cost=20", "--group=patient"]
                commands |= {
                    "weights, costs, groups": weighted,
                    "and --by": [*weighted, "--by=site"],
                }
            else:
                commands |= {"report": [*NEVER5, path], "--html": [*NEVER5, path, "--html", page]}
            runs = [[measure(command) for command in commands.values()] for _ in range(RUNS)]
            plain = statistics.median(run[0][0] for run in runs)
            more_columns = ", with patient, site and weight" if is_grouped else ""
            print(f"{rows:,} rows, separated by {style[0]}{more_columns}")
            for name, results in zip(commands, zip(*runs, strict=True), strict=True):
                seconds, megabytes = map(statistics.median, zip(*results, strict=True))
                print(f"  {name:22} {seconds:6.2f} s  {seconds / plain:5.2f}x  {megabytes:6.0f} MB")
            print(f"  page    {page.stat().st_size / 1e6:6.2f} MB", flush=True)
        for rows in (10**6, 5 * 10**6):
            subprocess.run([sys.executable, "-c", WRITE_CLASSES, path, str(rows)], check=True)
            for flag in ("--ignore=patient", "--group=patient"):
                seconds, megabytes = measure([*NEVER5, path, flag])
                print(
                    f"{rows:,} rows of 1,000 classes, {flag}: {seconds:.1f} s, {megabytes:.0f} MB"
                )


if __name__ == "__main__":
    main()
