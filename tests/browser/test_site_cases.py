"""The case files on the website."""

import json
import re

from playwright.sync_api import expect

from authoring import lessons
from authoring.site import HERE
from never5.practice import case_file
from never5.practice.flaws import FLAWS
from never5.practice.page import between
from tests.browser.site import AXE, IN_THE_WORKER, MARKS, MARKUP, PHONE
from tests.practice.playing import NAMES, seeds_with

pytestmark = MARKS


def run_in_the_case(page, code):
    runs = page.get_by_role("log").locator("> div")
    before = runs.count()
    page.get_by_role("textbox", name="Your code").fill(code)
    page.keyboard.press("Shift+Enter")
    expect(runs).to_have_count(before + 1)
    return runs.first


def test_a_case_runs_whole_on_a_phone_and_its_first_hand_in_is_kept(visit, tmp_path):
    visitor, file = visit(**PHONE), case_file(7, counts=False)
    page = visitor.page
    page.goto(f"{visitor.address}case-files.html?case=7")
    expect(page.locator("#n5-cases")).to_contain_text(between(*file.claim))
    expect(page.get_by_role("region", name="Its columns")).to_contain_text("threshold")

    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("log")).to_have_text(re.compile(r"{}\., +{}\.".format(*file.claim)))
    expect(run_in_the_case(page, "len(gain)")).to_have_text(str(len(file.table["id"])))
    expect(run_in_the_case(page, f"print({MARKUP!r})\nt['x']")).to_contain_text(
        "KeyError on line 2"
    )
    expect(page.get_by_role("log")).to_contain_text(MARKUP)

    def hand_in(low, high):
        page.get_by_label("From £").fill(str(low))
        page.get_by_label("To £").fill(str(high))
        page.get_by_label("Advice").select_option("use")
        page.get_by_role("combobox", name="Flaw").select_option("drift")
        page.get_by_role("button", name="Hand in").click()

    hand_in(8000, -50)
    expect(page.locator(".n5-question")).to_contain_text("8000 is above -50")
    expect(page.locator(".n5-reveal")).to_be_empty()
    hand_in(-50, 8000)
    outcome = file.hand_in(saving=(-50, 8000), advice="use", flaw="drift")
    expect(page.locator(".n5-reveal")).to_contain_text(f"Points: {outcome.points}.")
    expect(page.locator(".n5-record")).to_contain_text("held in 1 of 1")
    expect(page.locator(".n5-reveal a")).to_have_attribute("href", re.compile("16_.*#three-ways"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.add_script_tag(path=HERE / "node_modules/axe-core/axe.min.js")
    assert page.evaluate(AXE) == []

    # Another day, with a later and better hand-in of the same case from another browser.
    visitor.open("progress")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    saved = json.loads(download.value.path().read_text())
    (entry,) = saved["cases"].values()
    entry.update(at=entry["at"] + 1, saving=[7000, 7100], points=100)
    (tmp_path / "later.json").write_text(json.dumps(saved))
    page.locator("[type=file]").set_input_files(tmp_path / "later.json")
    expect(page.locator("#n5-progress")).to_contain_text("Imported")
    visitor.open("case-files")
    expect(page.locator(".n5-reveal")).to_contain_text(f"Points: {outcome.points}.")
    expect(page.get_by_label("To £")).to_be_disabled()
    expect(page.get_by_role("textbox", name="Your code")).to_contain_text("t['x']")
    page.get_by_role("button", name="Next case").click()
    expect(page.get_by_label("To £")).to_be_enabled()
    assert "case=7&" not in page.url


def test_a_seed_gives_the_same_case_in_the_browser_and_each_pointer_has_its_anchor(pages, visit):
    keys = [[seeds_with(name, 1)[0], 21, False] for name in NAMES] + [
        [4, 21, True],
        [-3, 14, False],
    ]
    requests = [["case_open", key, []] for key in keys]
    requests += [["case_hand_in", key, [0, 1], "use", "none"] for key in keys]
    visitor = visit()
    replies = visitor.open("progress").evaluate(IN_THE_WORKER, [visitor.address, requests])
    files = [case_file(seed, up_to=up_to, hard=hard, counts=False) for seed, up_to, hard in keys]
    outcomes = [file.hand_in(saving=(0, 1), advice="use", flaw="none") for file in files]
    assert [reply["html"] for reply in replies] == [x._repr_html_() for x in files + outcomes]
    for flaw in FLAWS:
        page = pages[lessons.lesson_paths()[flaw.lesson].stem]
        assert page.find(id=re.sub("[^a-z0-9]+", "-", flaw.section.lower()))
