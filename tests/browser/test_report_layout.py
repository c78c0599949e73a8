"""The report on paper and on a phone, with the widest tables and longest names that it allows."""

import io
import re
from collections import Counter

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from pypdf import PdfReader

from never5 import report
from never5.reports import page as pages
from never5.reports.blocks import Bullets, Curves, Estimate, Heading, Section, Table
from never5.reports.figures import Drawing

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("report layout")]

JOINTED = "prob_gradient_boosting_with_monotone_constraints_tuned_twice"
SOLID = "Pneumonoultramicroscopicsilicovolcanoconiosis" + 15 * "W"
MARKUP = '"><img/src=x>&amp;</style>'
COMMAND = f"never5 report /{JOINTED}/{SOLID}.csv --miss-cost 20 --threshold 1.2345e-05"


def matrix(names, start):
    counts = np.arange(start, start + len(names) ** 2).reshape(len(names), -1)
    rows = [[name, *map("{:,}".format, row)] for name, row in zip(names, counts, strict=True)]
    return Table(["really \\ called", *names], rows, "matrix")


RARE = Estimate("0.00312", "0.00251 to 0.00388")
COSTS = Table(
    ["", "threshold", "misses", "false alarms", "verdict", "cost"],
    [
        [f"{JOINTED}, by the costs", "0.047619047619047616", "71", "8,765", "met", "9,876,543"],
        [SOLID, "1.2345678901234567e-05", "72", "8,766", "cannot tell", RARE],
        [MARKUP, "", "73", "8,767", "not met", "9,876,545"],
    ],
)
CELLS = Table(
    ["", f"called {SOLID}", f"called {MARKUP}"],
    [[f"really {SOLID}", "TN 1,234,567", "FP 4,321"], ["really ill", "FN 4,322", "TP 4,323"]],
    "four cells",
)
ERRORS = Table(["misses, by row", "score"], [[SOLID, "-1.234e-05"]])
AREAS = Table(["", "ROC AUC (95%)", "average precision (95%)"], [[SOLID, RARE, RARE]])
SITES = Table(
    ["site", "cases", "prevalence", "recall", "precision", "AUC"],
    [[f"ward_{n}", f"77,{n:03}", *[RARE] * 4] for n in range(45)],
)
SMALL_MATRIX = matrix(["setosa_petals", "versicolor_petals", "virginica_petals", "unknown"], 20)
DIGITS = matrix([f"{SOLID}{n}" for n in range(10)], 120_000)
BIG_MATRIX = matrix([f"kind{n}" if n % 9 else f"{JOINTED[:58]}{n:02}" for n in range(30)], 10_000)
TABLES = [COSTS, CELLS, ERRORS, AREAS, SITES, SMALL_MATRIX, DIGITS, BIG_MATRIX]
SECTIONS = [
    Section("Conclusion", [], ["It is cheaper.", COSTS], "conclusion"),
    Section("Tables", ["10"], [Bullets([COMMAND]), *TABLES, Curves([])]),
]

# The numbers that are out of sight, cut off by what they are in, or on two lines.
SPOILT = r"""(selector) => {
  const spoilt = [];
  for (const cell of document.querySelectorAll(selector)) {
    if (!cell.checkVisibility()) continue;
    const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const found of texts.currentNode.data.matchAll(/-?\d[\d.,e-]*|--[a-z-]+/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, found.index);
        range.setEnd(texts.currentNode, found.index + found[0].length);
        const [box, ...more] = range.getClientRects();
        let edge = innerWidth;
        for (let each = cell; each; each = each.parentElement) {
          edge = Math.min(edge, each.getBoundingClientRect().right);
        }
        if (more.length || box.right > edge + 1) spoilt.push(found[0]);
      }
    }
  }
  return spoilt;
}"""


@pytest.fixture(scope="module")
def document():
    rng = np.random.default_rng(0)
    y = rng.random(200) < 0.3
    scores = {name: (rng.random(200) + y) / 2 for name in (JOINTED, SOLID)}
    return report(np.where(y, SOLID, "well"), scores, positive=SOLID)._document._replace(
        sections=SECTIONS
    )


@pytest.fixture(scope="module")
def html(document, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pages, "draw", lambda *_: Drawing({"Tall": Figure((3.6, 12))}, []))
        page = pages.as_page(document, tmp_path_factory.mktemp("page"))
        fragment = pages.as_fragment(document)
    # JupyterLab's text size, its cells' padding, and the room that it keeps for prompts.
    around = "<style>td, th { padding: 0.5em } body { font: 14px sans-serif; margin-left: 70px }"
    around = f"<!DOCTYPE html>{around}</style>"
    untrusted = re.sub("<style>.*</style>", "", fragment, flags=re.DOTALL)
    return {"page": page, "notebook": around + fragment, "untrusted": around + untrusted}


@pytest.fixture(scope="module")
def show(browser):
    with browser.new_page(offline=True) as page:

        def show(html, width=1200):
            page.emulate_media(media="null", color_scheme="light")
            page.set_viewport_size({"width": width, "height": 900})
            page.goto("about:blank")
            page.set_content(html)
            if 'id="explorer"' in html:
                page.locator(".n5").wait_for()
            return page

        yield show


def printed(page, paper="A4", **options):
    return PdfReader(io.BytesIO(page.pdf(format=paper, **options))).pages


def drawn_on(side):
    return [each.get_object() for each in side["/Resources"].get("/XObject", {}).values()]


def numbers(text):
    return Counter(re.findall(r"\d[\d.,]*\d(?:e-\d+)?", text))


@pytest.mark.parametrize(
    ("where", "paper", "backgrounds"),
    [
        ("page", "A4", False),
        ("page", "Letter", True),
        ("notebook", "A4", True),
        ("untrusted", "Letter", False),
    ],
)
def test_every_number_is_printed_and_heads_are_repeated(show, html, where, paper, backgrounds):
    sides = printed(show(html[where]), paper, print_background=backgrounds)
    texts = [side.extract_text() for side in sides]
    cells = (str(cell) for table in TABLES for row in table.rows for cell in row[1:])
    wanted = numbers(" ".join(cells))
    lost = wanted - numbers(" ".join(texts))
    assert not lost
    with_sites = [text for text in texts if "77,0" in text]
    assert len(with_sites) > 1
    assert all("prevalence" in text for text in with_sites)
    if where != "untrusted":  # only a style sheet can shrink a tall picture for paper alone
        kinds = [each["/Subtype"] for side in sides for each in drawn_on(side)]
        assert kinds.count("/Image") == 1, "the picture is cut in two"


def test_a_heading_is_printed_with_its_table(show, document, tmp_path):
    sections = [
        Section(f"Topic {n}a", [], [Heading(f"Model {n}b"), Table(["", "value"], rows)])
        for n in range(10, 40)
        for rows in [[[f"Row {n}c", "1"]] * (1 + 5 * n % 14)]
    ]
    for side in printed(show(pages.as_page(document._replace(sections=sections), tmp_path))):
        text = side.extract_text()
        topics, models, rows = (set(re.findall(rf"(\d\d){part}", text)) for part in "abc")
        assert topics == models <= rows


def test_colours_that_carry_meaning_are_printed_without_backgrounds(show, document, tmp_path):
    sections = [Section("Tables", [], [CELLS, SMALL_MATRIX])]
    page = show(pages.as_page(document._replace(sections=sections), tmp_path))

    def colours(backgrounds):
        sides = printed(page, print_background=backgrounds)
        drawn = b"".join(side.get_contents().get_data() for side in sides)
        return Counter(re.findall(rb"([\d.]+ [\d.]+ [\d.]+) rg", drawn))

    with_them, without = colours(True), colours(False)
    assert set(with_them) == set(without)
    page.emulate_media(media="print")
    for part in ("[aria-pressed=true]", ".n5-handle"):
        adjust = page.locator(part).first.evaluate("(it) => getComputedStyle(it).printColorAdjust")
        assert adjust == "exact"


@pytest.mark.parametrize("where", ["page", "notebook"])
def test_no_number_is_hidden_or_broken_at_any_width(show, html, where):
    page = show(html[where])
    ordinary = "table:not(.n5-is-matrix *) td, .n5-part > ul li"
    for width in (1200, 820, 700, 600, 500, 390):
        page.set_viewport_size({"width": width, "height": 900})
        assert page.evaluate(SPOILT, ordinary) == [], width
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("img").count() == 1, "a name was taken for markup"
    # The head is gone from a table this narrow, so each value must say what it is.
    cost = page.get_by_text("9,876,543").first
    assert cost.evaluate("(it) => getComputedStyle(it, '::before').content") == '"cost"'


def test_without_its_style_sheet_the_report_still_fits_a_desktop(show, html):
    assert show(html["untrusted"], 900).evaluate(SPOILT, "td") == []


def picture_of(part):
    return Image.open(io.BytesIO(part.screenshot())).convert("L")


def test_a_matrix_that_scrolls_has_a_shadow_and_keeps_its_names_in_view(show, html):
    def has_shadow(frame):
        shot = picture_of(frame)
        return shot.getpixel((shot.width - 3, 2)) < 200

    page = show(html["page"], 900)
    frame = page.locator(".n5-is-matrix").first
    assert not has_shadow(frame)
    page.set_viewport_size({"width": 390, "height": 900})
    frame = page.locator(".n5-is-matrix").nth(1)
    assert has_shadow(frame)
    frame.evaluate("(it) => { it.scrollLeft = 9999; }")
    assert not has_shadow(frame)
    name, last = (frame.locator(part).last.bounding_box() for part in ("th", "td"))
    assert 0 <= name["x"] < name["x"] + name["width"] <= last["x"] < 390 - last["width"]


def test_in_a_notebook_the_plots_follow_jupyterlabs_theme(show, html):
    page = show(html["notebook"])
    page.emulate_media(color_scheme="dark")
    assert picture_of(page.locator("img")).getpixel((9, 9)) > 250
    page.evaluate("document.body.dataset.jpThemeLight = 'false'")
    assert picture_of(page.locator("img")).getpixel((9, 9)) < 25


def test_the_notes_are_folded_and_print_only_once_unfolded(show, document, tmp_path):
    sections = [Section("Costs", ["10"], ["Dear."])]
    page = show(pages.as_page(document._replace(sections=sections), tmp_path))
    point = page.locator("li").first
    assert not point.is_visible()

    def is_printed():
        text = "".join(side.extract_text() for side in printed(page))
        return "".join(point.text_content().split()[:3]) in "".join(text.split())

    assert not is_printed()
    page.locator("summary").first.click()
    assert point.is_visible() and is_printed()


@pytest.mark.parametrize("where", ["page", "untrusted"])
def test_the_conclusion_stands_out(show, html, where):
    shot = picture_of(show(html[where]).locator(".n5-part").first)
    assert shot.getpixel((shot.width - 5, 5)) < 255
