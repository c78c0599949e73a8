"""Finding your way on the website: the short path, jumps, search and a phone."""

import re

import pytest
from playwright.sync_api import expect

from authoring.contents import read_contents
from tests.browser.site import F1, MARKS, PHONE, START, TRADEOFF

pytestmark = MARKS


def test_the_short_path_is_one_thread_from_the_front_page(visit):
    visitor, contents = visit(), read_contents()
    visitor.do_without_python()
    page, left = visitor.open("index"), contents.short_minutes
    page.get_by_role("link", name="Start the short path").click()
    for stop in contents.stops:
        expect(page.get_by_text(f"of the {left} that are left")).to_be_visible()
        shown = page.locator("article h2").filter(visible=True).all_text_contents()
        assert [text.removesuffix("¶") for text in shown] == stop.sections
        expect(page.get_by_role("link", name=re.compile("^Next"))).to_have_count(
            0 if stop.lesson == "09" else 1
        )
        if left := left - stop.minutes:
            page.get_by_role("link", name="Next on the short path").click()
    expect(page.locator(".n5-onward")).to_contain_text("the end of the short path")
    page.get_by_text("Not on the path: Find the errors").click()
    expect(page.get_by_role("heading", name="Find the errors")).to_be_visible()
    page.get_by_role("link", name="See the whole lesson").click()
    expect(page.get_by_role("heading", name="Sources")).to_be_visible()
    expect(page.locator(".n5-stop")).to_be_hidden()


@pytest.mark.parametrize("options", [{"viewport": {"width": 1400, "height": 800}}, PHONE])
def test_a_jump_stays_on_its_section_when_the_explorer_above_loads(visit, options):
    visitor = visit(**options)
    visitor.do_without_python()
    page = visitor.open(TRADEOFF)
    page.add_style_tag(content="* { overflow-anchor: none }")  # which not every browser has
    section = page.locator("section:has(> .n5-explorer) + section")
    if options is PHONE:
        page.locator(".mobile-header .toc-overlay-icon").click()
    page.locator(f'.toc-drawer [href="#{section.get_attribute("id")}"]').click()
    expect(page.locator("#__toc")).not_to_be_checked()
    page.locator(".n5-explorer").evaluate("(it) => it.querySelector('.n5') ?? scrollBy(0, -1)")
    page.locator(".n5-explorer .n5").wait_for(state="attached")
    assert 0 <= section.locator("h2").bounding_box()["y"] < 150


def test_a_search_puts_the_definition_first_and_its_hits_have_the_word(pages, visit):
    visitor = visit()
    visitor.do_without_python()
    page = visitor.open("index")

    def search(words):
        page.get_by_placeholder("Search").fill(words)
        page.keyboard.press("Enter")
        expect(page.locator(".search-summary")).to_contain_text("found")
        return page.locator("article a")

    expect(search("sensitivity").first).to_have_text("recall")
    page.locator("article a").first.click()
    expect(page.locator("#term-recall")).to_be_in_viewport()

    links = search("p-value")
    expect(links.first).to_have_text("p-value")
    hits = [link.get_attribute("href") for link in page.locator("ul.search a").all()]
    assert len(hits) > 2
    assert all("p-value" in pages[hit.partition(".html")[0]].article.text for hit in hits)

    search("light")  # as in the titles of the theme's icons
    page.locator("ul.search a").first.click()
    page.locator("article .highlighted").first.wait_for(state="attached")


def test_a_lesson_links_each_earlier_term_once(pages):
    terms = [link["href"] for link in pages[F1].select("a.n5-term")]
    assert "glossary.html#term-recall" in terms and len(terms) == len(set(terms))
    assert "glossary.html#term-f1" not in terms and not pages[START].select("a.n5-term")


def test_on_a_phone_figures_can_be_read_and_what_scrolls_says_so(visit):
    visitor = visit(**PHONE)
    visitor.do_without_python()
    for name, part in [(TRADEOFF, "section > .n5-figure"), ("15_whom_does_it_fail", ".n5-output")]:
        page = visitor.open(name)
        cue = page.locator(f"{part}.n5-too-wide").first
        assert "Scroll sideways" in cue.evaluate("(it) => getComputedStyle(it, '::before').content")
        for image in page.locator("section > .n5-figure img").all():
            assert image.bounding_box()["width"] >= 0.7 * int(image.get_attribute("width"))
