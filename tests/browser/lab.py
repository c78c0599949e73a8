"""A real JupyterLab of our own on the loopback address, in a real browser."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelClient
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
_FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    # No other host can be reached. Playwright's routes would do that too, but they turn the cache
    # off, and every page would compile JupyterLab anew.
    *("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"),
    # Chromium would emulate a graphics card, and render an address bar that nobody sees.
    *("--disable-gpu", "--disable-software-rasterizer"),
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI",
]
# Seconds. Only a failing test waits this long, however busy the machine is.
PATIENCE = 120

MNIST = """
import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from never5 import cross_val_predict, load_mnist
from never5.explorers import *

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

    def __init__(self, page, server):
        self.page, self.server, self.errors = page, server, []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("request", self._watch)

    def _watch(self, request):
        if not request.url.startswith((self.server.address, "blob:", "data:")):
            self.errors.append(f"A request left the server: {request.url}")

    def visit(self, path):
        self.page.goto(f"{self.server.address}{path}token={self.server.token}")

    def open(self, notebook):
        self.visit(f"lab/tree/{notebook}?reset&")
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'",
            polling=100,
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
        deadline = time.monotonic() + PATIENCE
        while self.python(f"print(bool({condition}))") != "True":
            assert time.monotonic() < deadline, f"still false: {condition}"


@dataclass
class Server:
    folder: Path
    address: str
    token: str

    def ask(self, method, path, body=None):
        request = urllib.request.Request(
            f"{self.address}api/{path}",
            data=body and json.dumps(body).encode(),
            headers={"Authorization": f"token {self.token}"},
            method=method,
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE) as reply:
            return json.loads(reply.read() or "null")

    def run_and_save(self, name, cell_ids):
        """Run these cells and save, with no page. The notebook's kernel stays, widgets and all."""
        wanted = {"path": name, "name": name, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = self.ask("POST", "sessions", wanted)["kernel"]["id"]
        notebook = nbformat.read(self.folder / name, as_version=4)
        connection_file = self.folder / "JUPYTER_RUNTIME_DIR" / f"kernel-{kernel}.json"
        run_sync(_run_cells)(notebook, cell_ids, connection_file)
        nbformat.write(notebook, self.folder / name)
        self.ask("POST", f"contents/{name}/trust")

    def shut_down(self, name):
        for session in self.ask("GET", "sessions"):
            if session["path"] == name:
                self.ask("DELETE", f"sessions/{session['id']}")


async def _run_cells(notebook, cell_ids, connection_file):
    kernel = AsyncKernelClient()
    kernel.load_connection_file(str(connection_file))
    # On a busy machine a late heartbeat would pass for a dead kernel.
    kernel.start_channels(hb=False)
    try:
        await kernel.kernel_info(reply=True, timeout=PATIENCE)
        await kernel.wait_for_ready(PATIENCE)
        client = NotebookClient(notebook, timeout=PATIENCE, record_timing=False)
        client.kc = kernel
        for index, cell in enumerate(notebook.cells):
            if cell.id in cell_ids:
                await client.async_execute_cell(cell, index)
    finally:
        kernel.stop_channels()


def _free_port():
    """Two servers that start together would both find the default port free."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _listening(folder):
    """The server's address, once it accepts connections. It writes its files a moment before."""
    if list(folder.glob("JUPYTER_RUNTIME_DIR/jpserver-*-open.html")):
        (path,) = folder.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json")
        info = json.loads(path.read_text())
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", info["port"])):
            return info["url"]
    return None


@contextlib.contextmanager
def serve(folder):
    token = secrets.token_hex()
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "NEVER5_CACHE"]
    environment = {**os.environ, **{name: str(folder / name) for name in names}}
    # Idle BLAS threads spin on the cores that the browser needs.
    environment["OPENBLAS_NUM_THREADS"] = "1"
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--IdentityProvider.token={token}", "--expose-app-in-browser", "--log-level=ERROR"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        *("--LabApp.news_url=", "--LabApp.extension_manager=readonly", f"--port={_free_port()}"),
    ]
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (address := _listening(folder)):
                assert server.poll() is None and time.monotonic() < deadline, "no JupyterLab"
                time.sleep(0.2)
            yield Server(folder, address, token)
        finally:
            server.terminate()


@contextlib.contextmanager
def launch():
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


@contextlib.contextmanager
def open_notebook(server, context):
    """A notebook whose kernel has run `MNIST`."""
    cells = [nbformat.v4.new_code_cell(), nbformat.v4.new_code_cell()]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
    nbformat.write(notebook, server.folder / "try.ipynb")
    with context.new_page() as page:
        page.set_viewport_size({"width": 1280, "height": 1100})
        lab = Lab(page, server)
        lab.open("try.ipynb")
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        lab.python(MNIST)
        yield lab
    server.shut_down("try.ipynb")


@contextlib.contextmanager
def open_lab(folder):
    """`open_notebook`, with a server and a browser of its own."""
    with (
        serve(folder) as server,
        launch() as browser,
        open_notebook(server, browser.new_context()) as lab,
    ):
        yield lab
