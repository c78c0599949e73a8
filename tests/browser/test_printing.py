"""What is meant for paper, printed by a real browser."""

import io

import pytest
from pypdf import PdfReader

from authoring.kit import TEACHING
from never5.teaching import exams

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("printing")]

each_paper = pytest.mark.parametrize("paper", ["A4", "Letter"])


@pytest.fixture(scope="module")
def printed(browser):
    with browser.new_page(offline=True) as page:
        requests = []
        page.on("request", requests.append)

        def printed(html, paper):
            page.set_content(html)
            assert requests == []
            return PdfReader(io.BytesIO(page.pdf(format=paper))).pages

        yield printed


@pytest.fixture(scope="module")
def pages():
    return exams.pages(1, 20)


def letters(side):
    return "".join(side.extract_text().split())


@each_paper
def test_each_variant_is_one_leaf_and_each_key_one_side(printed, pages, paper):
    sheets, keys = (printed(pages[name], paper) for name in ("sheets.html", "keys.html"))
    assert (len(sheets), len(keys)) == (40, 20)
    for number in (1, 2, 20):  # a variant that ran over would have moved the last
        for side in (sheets[2 * number - 2], keys[number - 1]):
            assert f"Variant{number}·" in letters(side)


@each_paper
@pytest.mark.parametrize(("name", "length"), [("cheat-sheet", 1), ("glossary", 2)])
def test_a_handout_keeps_to_its_sides_and_its_pdf_is_current(printed, name, length, paper):
    found = printed((TEACHING / f"{name}.html").read_text(encoding="utf-8"), paper)
    assert len(found) == length
    committed = PdfReader(TEACHING / f"{name}.pdf").pages
    assert list(map(letters, found)) == list(map(letters, committed))
