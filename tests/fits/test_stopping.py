"""The Stop button, and the progress bar's clock, in a real kernel."""

import os

import psutil
import pytest
from jupyter_client.manager import run_kernel

# A billion passes: it ends only if it is stopped.
ENDLESS = """
import numpy as np
from sklearn.linear_model import SGDClassifier
from never5 import cross_val_predict, fit_then_predict

X, y = np.random.default_rng(0).random((3000, 400)), np.arange(3000) % 2
sgd = SGDClassifier(max_iter=10**9, tol=None, random_state=0)
"""


@pytest.mark.kernel
@pytest.mark.skipif(os.name == "nt", reason="A kernel is interrupted in another way there")
def test_the_clock_runs_and_stop_leaves_nothing_training(cache):
    with run_kernel() as client:
        kernel = psutil.Process(client.parent.provisioner.pid)

        def workers():
            return [each for each in kernel.children() if "popen_loky" in " ".join(each.cmdline())]

        client.execute_interactive(ENDLESS, timeout=120)
        for call in ("cross_val_predict(sgd, X, y, cv=3)", "fit_then_predict(sgd, X, y, X)"):
            client.execute(call)
            while True:
                shown = client.get_iopub_msg(timeout=120)["content"]
                assert "data" not in shown, "a widget would be an error on reopening"
                if "0%" in shown.get("text", "") and "[00:00" not in shown["text"]:
                    break
            training = workers()
            client.parent.interrupt_kernel()
            reply = client.get_shell_msg(timeout=120)["content"]
            assert reply["ename"] == "KeyboardInterrupt"
            assert reply["traceback"] == [
                "Training stopped, and nothing was kept: run the cell again to start afresh."
            ]
            assert training
            assert psutil.wait_procs(training, timeout=60)[1] == []
            client.execute_interactive("", timeout=120)
    assert not cache.exists()
