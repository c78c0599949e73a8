"""Read an explorer's page as a learner would."""

from playwright.sync_api import expect

CELLS = ["TN", "FP", "FN", "TP"]

_COUNTS = """(root, cells) => cells.map((cell) => {
  const found = root.querySelectorAll(`.n5-box[data-cell=${cell}] .n5-count`);
  if (found.length !== 1) throw new Error(`${found.length} counts for ${cell}`);
  return found[0].innerText;
})"""

_STICKING_OUT = """(root) => {
  const edge = root.getBoundingClientRect().right + 1;
  const seen = (each) => !each.closest(".n5-strip, .n5-scrolls, .n5-unseen");
  const out = (each) => each.getBoundingClientRect().right > edge;
  return [...root.querySelectorAll("*")].filter(seen).filter(out).map((each) => each.outerHTML);
}"""

_CONTRAST = """(root) => {
  const luminance = (colour) => {
    const paint = new OffscreenCanvas(1, 1).getContext("2d");
    for (paint.fillStyle of [getComputedStyle(root).backgroundColor, colour]) {
      paint.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data]
      .map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (each) => {
    const colour = getComputedStyle(each).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(each.parentElement) : colour;
  };
  const texts = [...root.querySelectorAll("*")].filter((each) => each.firstChild?.data);
  return Math.min(...texts.map((each) => {
    const ratio = luminance(getComputedStyle(each).color) / luminance(behind(each));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


def counts(root):
    texts = root.evaluate(_COUNTS, CELLS)
    return [float(text.replace(",", "")) for text in texts]


def threshold(root):
    text = root.get_by_role("spinbutton", name="Threshold").input_value()
    return float(text.replace(",", "").replace("−", "-"))


def measure(root, name):
    return root.locator(f'.n5-meter[data-measure="{name}"] .n5-value')


def expect_measures(root, **values):
    for name, value in values.items():
        text = value if isinstance(value, str) else f"{value:.3f}"
        expect(measure(root, name.replace("_", " "))).to_have_text(text)


def sticking_out(root):
    """The parts that cross the explorer's right edge."""
    return root.evaluate(_STICKING_OUT)


def lowest_contrast(root):
    """Of any text against what is behind it, as WCAG defines it."""
    return root.evaluate(_CONTRAST)
