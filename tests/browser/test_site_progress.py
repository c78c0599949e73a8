"""A visitor's work is never lost. tests/authoring/saved.test.mjs has the unit tests."""

import datetime
import json

from playwright.sync_api import expect

from authoring import lessons
from never5 import exercises
from tests.browser.site import MARKS, MARKUP, RIGHT, START, Visitor

pytestmark = MARKS

FIRST_FORMAT = lessons.ROOT / "tests/promises/release_2/progress.json"


def test_progress_survives_a_reload_an_export_a_bad_import_and_full_storage(visit, tmp_path):
    visitor = visit()
    page = visitor.open(START)
    answer = page.locator(".n5-answer").first
    expect(answer).to_be_hidden()
    page.get_by_label("Your guess").fill(MARKUP)
    page.keyboard.press("Enter")
    visitor.check("warm_up", RIGHT)
    visitor.do_without_python()

    def expect_it_all():
        visitor.open(START)
        expect(answer).to_be_visible()
        expect(answer.locator(".n5-guessed")).to_have_text(f"You guessed: {MARKUP}")
        expect(visitor.exercise("warm_up")).to_contain_text("right / (right + wrong)")
        expect(visitor.exercise("warm_up").locator("[data-status=correct]")).to_be_visible()
        expect(page.locator(".current-page .n5-badge")).to_have_text("✓ 1/1")

    def import_text(text):
        (tmp_path / "given.json").write_text(text)
        page.locator("[type=file]").set_input_files(tmp_path / "given.json")
        return page.locator("#n5-progress [role=status]")

    expect_it_all()
    visitor.open("progress")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    exported = download.value.path().read_text()
    saved = json.loads(exported)
    for bad, cause in [
        (exported[:-9], "cut short"),
        ("[]", "not Never5's"),
        (json.dumps(saved | {"version": 3}), "another version"),
        (json.dumps(saved | {"exercises": {"warm_up": {"code": 3, "at": 9e12}}}), "damaged"),
    ]:
        expect(import_text(bad)).to_contain_text(cause)
    expect_it_all()

    visitor.open("progress")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(".n5-badge:not(:empty)")).to_have_count(0)
    expect(import_text(exported)).to_contain_text("new to this browser: 2.")
    expect_it_all()

    page.evaluate(
        """() => {
          for (let size = 2 ** 23; size >= 1; size /= 2) {
            try { localStorage.setItem(size, "x".repeat(size)); } catch {}
          }
        }"""
    )
    visitor.write("warm_up", f"# {'more ' * 30}")
    with page.expect_download() as download:
        page.get_by_role("alert").get_by_role("button", name="Export").click()
    assert "more more" in download.value.path().read_text()
    expect_it_all()


def test_the_first_format_of_progress_still_opens(visit):
    visitor = visit()
    page = visitor.open("progress")
    page.locator("[type=file]").set_input_files(FIRST_FORMAT)
    expect(page.get_by_role("row", name="00 Start here")).to_contain_text("1 of 1")


def test_questions_come_back_after_a_day_a_week_and_a_month_missed_ones_first(visit):
    visitor = visit()
    page, start = visitor.page, datetime.datetime(2030, 3, 1, 20)

    def due_on(day):
        page.clock.set_fixed_time(start + datetime.timedelta(days=day))
        visitor.open("progress")
        return page.locator('.sidebar-tree [href="review.html"] .n5-badge').text_content()

    def answer(is_right):
        form = page.locator(".n5-question")
        name = form.get_attribute("data-question")
        typed = exercises.exercise(name).solution_code().removeprefix("answer = ").strip("\"'")
        form.get_by_role("textbox").fill(typed if is_right else "-7")
        page.keyboard.press("Enter")
        expect(form.locator("[data-status]")).to_contain_text("✓" if is_right else "✗")
        form.get_by_role("button", name="Next").click()
        return name.rpartition("_")[0]

    assert due_on(0) == ""
    visitor.open("15_whom_does_it_fail").get_by_role("button", name="Skip").first.click()
    assert [due_on(0), due_on(1)] == ["", "2 due"]
    visitor.open("review")
    known, missed = answer(True), answer(False)
    assert [due_on(1), due_on(2), due_on(7), due_on(8)] == ["", "1 due", "1 due", "2 due"]
    visitor.open("review")
    assert [answer(True), answer(True)] == [missed, known]
    assert [due_on(14), due_on(15), due_on(37), due_on(38)] == ["", "1 due", "1 due", "2 due"]


def test_tabs_follow_each_other_and_starting_again_can_be_undone(visit):
    one = visit()
    two = Visitor(one.page.context, one.address)
    two.do_without_python()
    one.open(START)
    two.open(START)
    box = two.exercise("warm_up")
    box.scroll_into_view_if_needed()
    editor = box.get_by_role("textbox")
    expect(editor).to_contain_text("...")

    one.page.get_by_role("button", name="Skip").click()
    one.check("warm_up", RIGHT)
    expect(two.page.locator(".n5-answer").first).to_be_visible()
    expect(box.locator("[data-status=correct]")).to_be_visible()
    editor.press("Control+End")
    editor.press_sequentially(" # mine")
    mine = "right / (right + wrong) # mine"
    expect(one.exercise("warm_up").get_by_role("textbox")).to_contain_text(mine)

    box.get_by_role("button", name="Start again").click()
    expect(editor).to_contain_text("...")
    expect(box.locator("[data-status]")).to_have_count(0)
    two.open(START)
    box.get_by_role("button", name="Earlier answer").click()
    expect(editor).to_contain_text(mine)
    box.get_by_role("button", name="Earlier answer").click()
    expect(box.locator(".n5-reply:not(.n5-stale) [data-status=correct]")).to_be_visible()
    assert two.faults == []


def test_an_import_never_loses_a_solved_answer_and_nor_does_a_check_without_python(visit):
    visitor = visit()
    visitor.page.add_init_script(
        "window.Worker = class { constructor() { setTimeout(() => this.onerror()); } };"
    )
    page, box = visitor.open(START), visitor.exercise("warm_up")
    box.scroll_into_view_if_needed()
    box.get_by_role("textbox").press_sequentially("x")
    page.keyboard.press("Backspace")
    visitor.open("progress").locator("[type=file]").set_input_files(FIRST_FORMAT)
    expect(page.locator("#n5-progress [role=status]")).to_contain_text("1 from the file, and 0")

    visitor.open(START)
    box.get_by_role("button", name="Check").click()
    expect(box).to_contain_text("Python could not be loaded")
    visitor.open(START)
    expect(box.locator(".n5-reply:not(.n5-stale) [data-status=correct]")).to_be_visible()
    expect(box.get_by_role("button", name="Earlier answer")).to_be_hidden()

    for name in ("review", "case-files"):
        visitor.open(name)
        if (ask := page.get_by_role("button", name="Ask me one")).count():
            ask.click()
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("article")).to_contain_text("Python could not be loaded")
