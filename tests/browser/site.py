"""The website, built once and served from the loopback address under a sub-path."""

import contextlib
import functools
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from authoring.lessons import ROOT
from tests.browser.lab import PATIENCE

SUB_PATH = "some/course"
# One worker runs all the site's tests, so that it is built once.
MARKS = [
    pytest.mark.browser,
    pytest.mark.extra("sphinx"),
    pytest.mark.xdist_group("site"),
]

START, TRADEOFF, F1 = "00_start_here", "05_precision_recall_tradeoff", "06_f1_score"
RIGHT = "def share_right(right, wrong):\n    return right / (right + wrong)"
MARKUP = "<img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 390, "height": 800}, "color_scheme": "dark"}

AXE = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}"""
# Straight to the page's worker, since typing a hundred answers would take minutes.
IN_THE_WORKER = """async ([address, requests]) => {
  const worker = new Worker(`${address}_static/app/worker.js`, { type: "module" });
  const reply = () => new Promise((resolve) => { worker.onmessage = ({ data }) => resolve(data); });
  const replies = [];
  await reply();
  for (const request of requests) {
    worker.postMessage(JSON.stringify(request));
    replies.push(JSON.parse(await reply()));
  }
  return replies;
}"""


class UsualServer(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class PlainestServer(UsualServer):
    def guess_type(self, path):
        """It knows neither .mjs nor .wasm."""
        is_known = path.endswith((".html", ".css", ".js", ".png", ".svg"))
        return super().guess_type(path) if is_known else "application/octet-stream"


def build(root, *options):
    command = [sys.executable, "-m", "authoring", "--site", root / SUB_PATH, *options]
    subprocess.run(command, cwd=ROOT, check=True)
    return root / SUB_PATH


@contextlib.contextmanager
def serve(root, handler=PlainestServer):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(handler, directory=root)
    ) as server:
        server.handle_error = lambda *_: None  # a page may be left while it is still loading
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        server.shutdown()


class Visitor:
    """One tab. `faults` gathers console errors, failed loads and requests that leave the site."""

    def __init__(self, context, address):
        self.page, self.address, self.faults, self.asked = context.new_page(), address, [], []
        self.page.set_default_timeout(1000 * PATIENCE)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self.page.on("request", self._watch)

    def _watch(self, request):
        self.asked.append(request.url.removeprefix(self.address))
        if not request.url.startswith((self.address, "blob:", "data:")):
            self.faults.append(f"A request left the site: {request.url}")

    def open(self, name):
        self.page.goto(f"{self.address}{name}.html")
        self.page.locator(".n5-badge").first.wait_for(state="attached")  # the last thing to be set
        return self.page

    def do_without_python(self):
        """From the next page on. Each page that shows an exercise would take seconds to load it."""
        self.page.add_init_script("window.Worker = class {};")

    def exercise(self, name):
        return self.page.locator(f'[data-exercise="{name}"]')

    def write(self, name, code):
        self.exercise(name).scroll_into_view_if_needed()
        self.exercise(name).get_by_role("textbox").fill(code)

    def check(self, name, code):
        """Return the verdict."""
        self.write(name, code)
        box = self.exercise(name)
        stale = box.locator("[data-status]")
        stale.evaluate_all("(verdicts) => verdicts.forEach((it) => (it.dataset.old = true))")
        box.get_by_role("button", name="Check").click()
        expect(verdict := box.locator("[data-status]:not([data-old])")).to_be_visible()
        return verdict
