"""A notebook shown by jupyterlab-rise, as an instructor would start and page through it."""

SLIDE = "section.present section.present"

# Playwright's locators search the whole deck in JavaScript, which is slow for every key press.
_PLACE = """(selector) => {
  const slide = document.querySelector(selector);
  const count = (parts) => slide.querySelectorAll(parts).length;
  return {
    number: Number(slide.id.split("-")[1]) + 1,
    hidden: count(".fragment:not(.visible)"),
  };
}"""

_FAULTS = """(selector) => {
  const slide = document.querySelector(selector);
  for (const details of slide.querySelectorAll("details")) details.open = true;
  const faults = new Set();
  for (const cell of slide.querySelectorAll(".jp-Cell:not(.reveal-skip, aside *)")) {
    if (getComputedStyle(cell).display === "none") faults.add("has a cell that never shows");
  }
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
        lab.visit(f"rise/{notebook}?")
        self.page.wait_for_function(
            """() => document.querySelector(".reveal.ready")
              && getComputedStyle(document.body).getPropertyValue("--unit")
              && !/\\$\\$/.test([...document.querySelectorAll(".jp-RenderedMarkdown")]
                .map((cell) => cell.textContent).join())""",
            polling=100,
        )
        # A slide is measured at rest, and drawing each fade would cost half as much again.
        self.page.add_style_tag(content="*, ::before, ::after { transition: none !important; }")
        self.length = self.page.locator(".slides > section > section").count()
        self.slide = self.page.locator(SLIDE)

    def _place(self):
        return self.page.evaluate(_PLACE, SLIDE)

    @property
    def number(self):
        return self._place()["number"]

    @property
    def number_on_screen(self):
        return int(self.page.evaluate("document.querySelector('.slide-number').textContent"))

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        # The deck is laid out anew by the resize event, which comes with the next frame.
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def _press(self, key, times):
        for _ in range(times):
            self.page.keyboard.press(key)

    def show_all(self):
        self._press("Space", self._place()["hidden"])

    def skim(self):
        """Press Alt+→ from the start to the end. What is still to show takes its room already."""
        for number in range(1, self.length + 1):
            assert self.number == number
            yield number
            self._press("Alt+ArrowRight", 1)

    def pages(self):
        """Press Space from the start to the end. Yield each slide's number once all of it shows."""
        for number in range(1, self.length + 1):
            assert self.number == number
            self.show_all()
            yield number
            self._press("Space", 1)

    def pages_backwards(self):
        """Press Alt+← from the end to the start. Each slide comes back with all of it showing."""
        for number in range(self.length, 0, -1):
            place = self._place()
            assert (place["number"], place["hidden"]) == (number, 0)
            yield number
            self._press("Alt+ArrowLeft", 1)

    def wait_for_the_end(self):
        """Wait until the foot of the slide's last output is on the screen."""
        self.page.wait_for_function(
            """(selector) => [...document.querySelectorAll(`${selector} .jp-OutputArea *`)]
              .every((each) => each.getBoundingClientRect().bottom <= innerHeight)""",
            arg=SLIDE,
        )

    def faults(self):
        return self.page.evaluate(_FAULTS, SLIDE)
