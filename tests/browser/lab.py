"""A real JupyterLab of our own on the loopback address, in a real browser."""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

MNIST = """
import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from never5 import cross_val_predict, load_mnist
from never5.explorers import CostExplorer, FourCounts, MatrixExplorer, ThresholdExplorer

X, y = (array[:60000] for array in load_mnist())
fives = y == 5
sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
forest = RandomForestClassifier(random_state=42)
scores = {
    "SGD": cross_val_predict(sgd, X, fives, cv=3, method="decision_function"),
    "forest": cross_val_predict(forest, X, fives, cv=3, method="predict_proba")[:, 1],
}
y_pred = cross_val_predict(forest, X, y, cv=3)
"""

_RUN_IN_KERNEL = """async (code) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const request = kernel.requestExecute({ code });
  let printed = "";
  request.onIOPub = ({ content }) => { printed += content.text ?? ""; };
  const { content } = await request.done;
  if (content.status !== "ok") throw new Error(content.evalue);
  return printed;
}"""


class Lab:
    """One notebook in one page. `errors` gathers what the browser's console complains of."""

    def __init__(self, page, address):
        self.page, self.address, self.errors = page, address, []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.route(lambda url: not url.startswith(address), self._refuse)

    def _refuse(self, route):
        self.errors.append(f"A request left the server: {route.request.url}")
        route.abort()

    def open(self, notebook, token):
        self.page.goto(f"{self.address}lab/tree/{notebook}?reset&token={token}")
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'",
            timeout=120_000,
        )

    def command(self, name, **arguments):
        script = "async ([name, given]) => { await jupyterapp.commands.execute(name, given); }"
        self.page.evaluate(script, [name, arguments])

    def python(self, code):
        return self.page.evaluate(_RUN_IN_KERNEL, code).strip()

    def show(self, code):
        """Run `code` as the notebook's first cell, and return that cell's output."""
        self.page.evaluate(
            """(code) => {
              const notebook = jupyterapp.shell.currentWidget.content;
              notebook.activeCellIndex = 0;
              notebook.activeCell.model.sharedModel.setSource(code);
            }""",
            code,
        )
        self.command("notebook:run-cell")
        return self.page.locator(".jp-OutputArea").first

    def explorer(self, code):
        """Show the explorer that `code` makes, which the kernel then knows as `it`."""
        self.command("notebook:clear-all-cell-outputs")
        root = self.show(f"it = {code}\nit").locator(".n5")
        root.wait_for()
        return root

    def wait_until(self, condition):
        """Wait for a Python expression to hold, since a change takes a moment to get there."""
        deadline = time.monotonic() + 20
        while self.python(f"print(bool({condition}))") != "True":
            assert time.monotonic() < deadline, f"still false: {condition}"


@contextlib.contextmanager
def serve(folder):
    token = secrets.token_hex()
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "NEVER5_CACHE"]
    environment = {**os.environ, **{name: str(folder / name) for name in names}}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--IdentityProvider.token={token}", "--expose-app-in-browser", "--log-level=ERROR"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        *("--LabApp.news_url=", "--LabApp.extension_manager=readonly"),
    ]
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        try:
            deadline = time.monotonic() + 90
            while not list(folder.glob("JUPYTER_RUNTIME_DIR/jpserver-*-open.html")):
                assert server.poll() is None and time.monotonic() < deadline, "no JupyterLab"
                time.sleep(0.2)
            (info,) = folder.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json")
            yield json.loads(info.read_text())["url"], token
        finally:
            server.terminate()


@contextlib.contextmanager
def open_lab(folder):
    """A notebook whose kernel has run `MNIST`."""
    cells = [nbformat.v4.new_code_cell(), nbformat.v4.new_code_cell()]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "try.ipynb")
    with serve(folder) as (address, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        lab = Lab(browser.new_page(viewport={"width": 1280, "height": 1100}), address)
        lab.open("try.ipynb", token)
        lab.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        lab.python(MNIST)
        yield lab
        browser.close()
