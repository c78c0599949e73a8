"""Each check on a running lesson can fail, in the build and under nbval."""

import os
import re
import socket
import subprocess
import sys
from xml.etree import ElementTree

import nbformat
import pytest

from authoring import lessons
from authoring.building import run_probed
from authoring.contents import Contents, Entry, Part
from authoring.notebook import code_cells, unexecuted

pytestmark = pytest.mark.kernel

TINY = Entry("tiny", "Tiny", 1, "")
CHANGING = """
    # %% [markdown]
    # It will be 3<!--later = x -->, but is not yet 2<!--= x -->.

    # %%
    x = 2

    # %% [markdown]
    # It is 2<!--= (y := np.abs(x)) -->, and not yet 3<!--= x -->.

    # %%
    x = 3
    print({"y", "np", "sys", "runpy"} & set(globals()))
"""
CHANGING_FAULTS = [
    "2: `x` raised NameError: name 'x' is not defined",
    "8: the prose says 3, but `x` is 2",
]
TRAINS = """
    # %%
    from sklearn.linear_model import SGDClassifier
    from never5 import fit_then_predict
    import IPython.utils.capture, numpy as np
    with IPython.utils.capture.capture_output():
        X = np.arange(20.0).reshape(-1, 1)
        fit_then_predict(SGDClassifier(random_state=0), X, X[:, 0] > 9, X)
"""
CONNECTS = """
    # %%
    import contextlib, socket
    with contextlib.suppress(RuntimeError):
        socket.create_connection({})
"""


def notebook_of(source):
    return unexecuted(source, TINY, Contents([Part("", "", [TINY])]))


def test_the_build_evaluates_each_claim_where_it_stands_and_leaves_no_trace(write_source, tmp_path):
    source = write_source(CHANGING)
    notebook = notebook_of(source)
    faults = run_probed(notebook, source, tmp_path).faults()
    assert [str(fault).partition("tiny.py:")[2] for fault in faults] == CHANGING_FAULTS
    first, second = code_cells(notebook)
    assert (first.outputs, second.outputs[0].text, second.execution_count) == ([], "set()\n", 2)


def test_one_run_under_nbval_checks_outputs_claims_training_and_the_network(write_source, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        texts = {
            "sound": "# %%\nx = 2\n\n# %%\nx += 1\n\n# %% [markdown]\n# 3<!--= x -->\n",
            "stale": CHANGING,  # saved without what it prints
            "trains": TRAINS,
            "connects": CONNECTS.format(server.getsockname()),
        }
        (tmp_path / "notebooks").mkdir()
        for name, text in texts.items():
            notebook = notebook_of(write_source(text, name))
            for count, cell in enumerate(code_cells(notebook), 1):
                cell.execution_count = count
            nbformat.write(notebook, tmp_path / "notebooks" / f"{name}.ipynb")
        (tmp_path / "pytest.ini").write_text("[pytest]\nmarkers = kernel\n")
        options = "--nbval --nbval-current-env -p authoring.nbval_plugin -m kernel"
        options += " -n 2 --dist loadgroup --junitxml results.xml"
        subprocess.run(
            [sys.executable, "-m", "pytest", *options.split()],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(lessons.ROOT)},
        )
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()

    cases = list(ElementTree.parse(tmp_path / "results.xml").iter("testcase"))
    failed = {
        (case.get("classname").split(".")[1], case.get("name").partition("@")[0]): each.text
        for case in cases
        for each in case
    }
    assert len(cases) == 10
    assert "Cell outputs differ" in failed.pop(("stale", "Cell 1"))
    assert re.findall(r"stale\.py:(.*)", failed.pop(("stale", "claims"))) == CHANGING_FAULTS
    assert "had to train SGDClassifier" in failed.pop(("trains", "claims"))
    assert failed == {("connects", "claims"): "This lesson uses the network."}
