"""A notebook shown by jupyterlab-rise, as an instructor would start and page through it."""

SLIDE = "section.present section.present"

_FAULTS = """(slide) => {
  for (const details of slide.querySelectorAll("details")) details.open = true;
  const faults = new Set();
  for (const each of slide.querySelectorAll("*")) {
    const box = each.getBoundingClientRect();
    if (box.width < 2 || each.closest("svg, mjx-assistive-mml, .cm-layer, .n5-unseen")) continue;
    const past = Math.max(-box.top, -box.left, box.right - innerWidth, box.bottom - innerHeight);
    const hidden = Math.max(
      each.scrollWidth - each.clientWidth,
      each.scrollHeight - each.clientHeight,
    );
    if (past > 1) faults.add("runs off the screen");
    if (hidden > 3 && getComputedStyle(each).overflow !== "visible") faults.add("is cut short");
    const shrunk = box.height / (box.width * each.naturalHeight / each.naturalWidth);
    if (shrunk < 0.9 && box.height < 0.3 * innerHeight) faults.add("has a tiny figure");
  }
  return [...faults];
}"""


class Deck:
    def __init__(self, lab, notebook):
        self.page = lab.page
        self.page.goto(f"{lab.address}rise/{notebook}")
        self.page.wait_for_function(
            """() => document.querySelector(".reveal.ready")
              && getComputedStyle(document.body).getPropertyValue("--unit")
              && !/\\$\\$/.test([...document.querySelectorAll(".jp-RenderedMarkdown")]
                .map((cell) => cell.textContent).join())""",
            timeout=120_000,
        )
        self.length = self.page.locator(".slides > section > section").count()
        self.slide = self.page.locator(SLIDE)

    @property
    def number(self):
        return int(self.slide.get_attribute("id").split("-")[1]) + 1

    def pages(self):
        """Press Space to the end. Yield each slide's number once all of it is showing."""
        while self.number > 1:
            self.page.keyboard.press("ArrowLeft")
        for number in range(1, self.length + 1):
            assert self.number == number
            for _ in range(self.slide.locator(".fragment:not(.visible)").count()):
                self.page.keyboard.press("Space")
            yield number
            self.page.keyboard.press("Space")

    def faults(self):
        return self.slide.evaluate(_FAULTS)
