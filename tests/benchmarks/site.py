"""Time the website's first verdict against bare Pyodide with NumPy, later verdicts, and explorers.

Run with `uv run --group site python -m tests.benchmarks.site`, or give a folder that has the site
in `some/course`. Each start is in a new browser profile, with nothing cached.
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np

from never5.exercises import exercise
from tests.benchmarks.explorers import EXPLORERS, milliseconds
from tests.browser import site
from tests.browser.lab import launch

REPEATS = 5
LESSONS = {"threshold": "05", "four counts": "03", "matrix": "08", "costs": "10", "groups": "15"}

BARE = """async ([python, wheel]) => {
  const code = `const [{ loadPyodide }, { default: createPyodideModule }] =
      await Promise.all([import("${python}pyodide.js"), import("${python}pyodide.asm.js")]);
    const options = { indexURL: "${python}", createPyodideModule, packages: ["${python}${wheel}"] };
    (await loadPyodide(options)).runPython("import numpy");
    postMessage(0);`;
  const start = performance.now();
  const blob = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  await new Promise((done) => { new Worker(blob, { type: "module" }).onmessage = done; });
  return performance.now() - start;
}"""

# The exercises are far down the page, so nothing has been loaded for them before the first click.
VERDICTS = """async () => {
  const times = [];
  for (const box of document.querySelectorAll(".n5-exercise")) {
    const start = performance.now();
    box.querySelector(".n5-go").click();
    while (!box.querySelector("[data-status=correct]")) {
      await new Promise((go) => setTimeout(go, 5));
    }
    times.push(performance.now() - start);
  }
  return times;
}"""


def measure(root):
    folder = root / site.SUB_PATH
    wheel = next(folder.glob("_static/python/*.whl")).name
    course = json.loads((folder / "_static/course.json").read_bytes())
    pages = {each["page"][:2]: each for each in course}
    solved = {
        n: {"code": exercise(n).solution_code(), "at": 0} for n, _ in pages["07"]["exercises"]
    }
    saved = {"format": "never5-progress", "version": 1, "exercises": solved}
    saved |= {"guesses": {}, "lessons": {}, "review": {}}
    bare, first, later = [], [], []
    with site.serve(root, site.UsualServer) as address, launch() as browser:
        for _ in range(REPEATS):
            with browser.new_context() as context:
                page = site.Visitor(context, address).open(pages["07"]["page"])
                bare.append(page.evaluate(BARE, [f"{address}_static/python/", wheel]))
            with browser.new_context() as context:
                context.add_init_script(f"localStorage['never5-progress'] = {json.dumps(saved)!r}")
                times = site.Visitor(context, address).open(pages["07"]["page"]).evaluate(VERDICTS)
                first, later = [*first, times[0]], [*later, *times[1:]]
        bare, first = statistics.median(bare), statistics.median(first)
        print(f"Bare {bare:.0f} ms, first verdict {first:.0f} ms: {first / bare:.2f} times")
        print(f"Later verdicts: median {statistics.median(later):.0f} ms, most {max(later):.0f}")

        for name, number in LESSONS.items():
            with browser.new_context() as context:
                visitor = site.Visitor(context, address)
                page = visitor.open(pages[number]["page"])
                files = [each.partition("?")[0] for each in visitor.asked if ".png" not in each]
                size = sum((folder / each).stat().st_size for each in files) / 1e6
                page.locator(".n5-explorer").first.scroll_into_view_if_needed()
                page.wait_for_timeout(8000)  # until any Python nearby has started
                steps = milliseconds(page.locator(".n5").first, EXPLORERS[name][1], 80)
                median, high = np.percentile(steps, [50, 95])
                print(f"{name:12} page {size:.2f} MB, step {median:.1f} ms, 95th {high:.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        if len(sys.argv) == 1:
            site.build(Path(temporary))
        measure(Path(*sys.argv[1:] or [temporary]))
