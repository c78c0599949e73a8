"""Time the Stop button on MNIST, and see what goes on computing afterwards.

Run with `uv run python -m tests.benchmarks.stopping`, on Linux.
"""

import os
import tempfile
import time

import psutil
from jupyter_client.manager import run_kernel

SET_UP = """
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from sklearn.svm import SVC
from never5 import cross_val_predict, load_mnist

X, y = (array[:60000] for array in load_mnist())
"""
SECONDS_BEFORE_STOP = 8


def cores_in_use():
    def seconds():
        family = psutil.Process().children(recursive=True)
        return sum(each.cpu_times().user for each in family)

    before = seconds()
    time.sleep(1)
    return seconds() - before


def main():
    print(f"{'':24}seconds to stop  cores in use before  and after")
    with (
        tempfile.TemporaryDirectory() as cache,
        run_kernel(env=os.environ | {"NEVER5_CACHE": cache}) as client,
    ):
        client.execute_interactive(SET_UP)
        for model in ("SGDClassifier", "RandomForestClassifier", "SVC"):
            client.execute(f"cross_val_predict({model}(random_state=1), X, y, cv=3)")
            time.sleep(SECONDS_BEFORE_STOP)
            before, start = cores_in_use(), time.perf_counter()
            client.parent.interrupt_kernel()
            assert client.get_shell_msg()["content"]["ename"] == "KeyboardInterrupt"
            seconds = time.perf_counter() - start
            print(f"{model:24}{seconds:15.1f}{before:21.1f}{cores_in_use():11.1f}")


if __name__ == "__main__":
    main()
