"""The website in Chromium, as a visitor meets it."""

import datetime
import io
import json
import re
from urllib.parse import urldefrag

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from pypdf import PdfReader

from authoring import lessons
from authoring.contents import read_contents
from authoring.site import HERE
from never5 import exercises
from never5.exercises.checking.questions import Choose, Match, SelectAll
from never5.exercises.checking.source import compile_with_source
from never5.exercises.lessons import EXERCISES
from never5.practice import case_file
from never5.practice.flaws import FLAWS
from never5.practice.page import between
from tests.browser import reading, site
from tests.browser.site import Visitor
from tests.practice.playing import NAMES, seeds_with

pytestmark = [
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


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def pages(root):
    folder = site.build(root)
    paths = (path for path in sorted(folder.rglob("*.html")) if "_static" not in path.parts)
    return {
        path.relative_to(folder).with_suffix("").as_posix(): BeautifulSoup(
            path.read_bytes(), "html.parser"
        )
        for path in paths
    }


@pytest.fixture(scope="module")
def address(root, pages):
    with site.serve(root) as address:
        yield address


@pytest.fixture
def visit(browser, address):
    """Each visitor has a browser profile of their own."""
    visitors = []

    def visit(**options):
        visitors.append(Visitor(browser.new_context(**options), address))
        return visitors[-1]

    yield visit
    for each in visitors:
        each.page.context.close()
    assert [fault for each in visitors for fault in each.faults] == []


def test_every_notebook_has_its_page_with_every_figure(pages):
    for entry in read_contents().notebooks:
        page = pages[entry.address().removesuffix(".ipynb")]
        outputs = [
            o for cell in lessons.read(entry.notebook).cells for o in cell.get("outputs", [])
        ]
        figures = [o.metadata["image/png"].alt for o in outputs if "image/png" in o.get("data", {})]
        assert [image["alt"] for image in page.select(".n5-figure img")] == figures
        assert "$" not in "".join(each.text for each in page.select("section > p"))


def test_no_link_is_dead_and_none_needs_the_repository(pages, root):
    folder, dead = root / site.SUB_PATH, []
    ids = {
        folder / f"{name}.html": {e["id"] for e in p.select("[id]")} for name, p in pages.items()
    }
    for name, page in pages.items():
        here = folder / f"{name}.html"
        for link in {each.get("href", each.get("src")) for each in page.select("[href], [src]")}:
            file, anchor = urldefrag(link)
            target = (here.parent / file.partition("?")[0]).resolve() if file else here
            if link.startswith("https:"):
                assert "mybinder.org/v2" not in link and "/blob/HEAD/" not in link
            elif not target.is_file() or (anchor and anchor not in ids[target]):
                dead.append(f"{name}: {link}")
    assert dead == []


def test_every_page_loads_cleanly_lightly_and_fits_a_phone(pages, visit, root):
    visitor, wide = visit(**PHONE), []
    for name in (each for each in pages if not each.startswith("files/")):
        visitor.asked.clear()
        if visitor.open(name).evaluate("document.documentElement.scrollWidth") > 390:
            wide.append(name)
        if name[0].isdigit():
            needed = [each.partition("?")[0] for each in visitor.asked if not each.endswith(".png")]
            assert not [each for each in needed if re.search(r"python/|data/|worker", each)], name
            assert sum((root / site.SUB_PATH / each).stat().st_size for each in needed) < 1e6, name
    assert wide == []


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({}, ["index", "03_confusion_matrix", "progress", "teaching/plans", "labs/first_table"]),
        (PHONE, ["14_your_own_classifier", "15_whom_does_it_fail", "review", "glossary"]),
    ],
    ids=["desktop", "phone in the dark"],
)
def test_axe_finds_nothing_serious_on_any_kind_of_page(visit, options, names):
    visitor, found = visit(**options), []
    visitor.do_without_python()
    for name in names:
        page = visitor.open(name)
        page.evaluate(
            """() => {
              for (const skip of [...document.querySelectorAll(".n5-guess button")].slice(0, -1)) {
                if (skip.textContent === "Skip") skip.click();
              }
            }"""
        )
        for part, live in [(".n5-explorer", ".n5"), (".n5-exercise", ".cm-editor")]:
            for each in page.locator(part).all()[:1]:
                each.scroll_into_view_if_needed()
                each.locator(live).wait_for()
        page.add_script_tag(path=HERE / "node_modules/axe-core/axe.min.js")
        found += [f"{name}: {fault}" for fault in page.evaluate(AXE)]
    assert found == []


def test_every_explorer_is_live_on_all_the_data_and_the_digits_are_one_file(pages, visit, root):
    visitor = visit()
    visitor.do_without_python()
    names = [name for name, page in pages.items() if page.select(".n5-explorer")]
    in_notebooks = [p for p in lessons.lesson_paths() if b"never5.explorers" in p.read_bytes()]
    assert sorted(names) == [*(path.stem for path in in_notebooks), "index"]
    for name in names:
        for explorer in visitor.open(name).locator(".n5-explorer").all():
            explorer.scroll_into_view_if_needed()
            expect(explorer.locator(".n5")).to_be_visible()
    assert reading.counts(explorer) == [53892, 687, 1891, 3530]
    explorer.get_by_role("slider").press("Home")
    assert reading.counts(explorer) == [0, 54579, 0, 5421]
    states = [json.loads(p.read_bytes()) for p in root.glob("**/_static/data/*.json")]
    images = [each["state"]["_data"].get("images") for each in states]
    assert len({each["file"] for each in images if each}) == 1 < sum(map(bool, images))


def a_mistake(question):
    """An expression for a wrong answer, and the words with which the checker names it."""
    if isinstance(question, Match):
        item, (_, wrong) = next(iter(question._items.items()))
        letter, words = next(iter(wrong.items()))
        return repr({k: right for k, (right, _) in question._items.items()} | {item: letter}), words
    if isinstance(question, Choose | SelectAll):
        letter, words = next(iter(question._wrong.items()))
        return repr(letter if isinstance(question, Choose) else [*question._right, letter]), words
    if hasattr(question, "_mistakes"):
        return f"exercise({question.name!r})._mistakes[0][0]", question._mistakes[0][1]
    return "-7", ""


def test_every_exercise_in_a_page_gives_jupyterlabs_verdicts(pages, visit):
    boxes = [box for page in pages.values() for box in page.select(".n5-exercise")]
    elsewhere = [
        page
        for name, page in pages.items()
        if name[0].isdigit()
        for _ in page.select("[data-kind=exercise]")
    ]
    assert len(boxes) + len(elsewhere) == len(EXERCISES)
    requests, expected = [], []
    for box in boxes:
        question, variable = exercises.exercise(box["data-exercise"]), box["data-variable"]
        wrong, words = a_mistake(question)
        mistaken = f"from never5.exercises import exercise\n{variable} = {wrong}"
        for code in (question.solution_code(), mistaken):
            names = {}
            exec(f"import numpy as np\n{code}", names)
            verdict = question.check(names[variable])
            requests.append(["check", question.name, variable, code, []])
            expected.append((question.name, verdict.status, verdict.message))
        assert words in verdict.message
    assert [status for _, status, _ in expected] == ["correct", "wrong"] * len(boxes)
    # The page has a later Python, in which slips must be named just as they are here.
    for body in (
        "return any(g in train for g in held)",
        "for g in held:\n        return g in train",
    ):
        code, names = f"def answer(train, held):\n    {body}", {}
        exec(compile_with_source(code, "<cell>"), names)
        verdict = exercises.exercise("share_leaked").check(names["answer"])
        assert ("inside the loop" in verdict.message) == body.startswith("for")
        requests.append(["check", "share_leaked", "answer", code, []])
        expected.append(("share_leaked", verdict.status, verdict.message))
    visitor = visit()
    replies = visitor.open("progress").evaluate(IN_THE_WORKER, [visitor.address, requests])
    found = [(r[1], it["status"], it["message"]) for r, it in zip(requests, replies, strict=True)]
    assert found == expected


def test_an_exercise_explains_whatever_goes_wrong_and_lives_on_to_be_built_on(pages, visit):
    visitor = visit()
    visitor.page.clock.install()
    page, box = visitor.open(F1), visitor.exercise("f1")
    printing = f"def f1(precision, recall):\n    return recall\nprint({MARKUP!r})"
    expect(visitor.check("f1", printing)).to_have_attribute("data-status", "wrong")
    expect(box.locator(".n5-printed")).to_have_text(MARKUP)
    for code, words in [
        ("def f1(precision, recall):\n    return (", "SyntaxError on line 2"),
        (f"x = 1\nraise ValueError({MARKUP!r})", f"ValueError on line 2: {MARKUP}"),
        ("import pandas", "what this page lacks"),
        ("x = 1", "looks for f1"),
    ]:
        expect(visitor.check("f1", code)).to_contain_text(words)
        expect(box.locator("img")).to_have_count(0)

    visitor.write("f1", "while True: print(1)")
    box.get_by_role("button", name="Check").click()
    page.clock.fast_forward(8000)
    expect(box.locator("[data-status]")).to_contain_text("a loop that never stops")
    right = exercises.exercise("f1").solution_code()
    expect(visitor.check("f1", right)).to_contain_text("✓ Correct")

    box.get_by_role("textbox").press("Tab")
    expect(box.get_by_role("button", name="Check")).to_be_focused()
    for part, name in [(".n5-hint", "Hint"), (".n5-solution pre", "Solution")]:
        expect(box.locator(part).first).to_be_hidden()
        page.keyboard.press("Tab")
        expect(box.get_by_role("button", name=name)).to_be_focused()
        page.keyboard.press("Enter")
        expect(box.locator(part).first).to_be_visible()

    last = pages[F1].select('[data-variable="answer"]')[0]["data-exercise"]
    code = "assert f1(0.5, 0.5) == 0.5\n" + exercises.exercise(last).solution_code()
    expect(visitor.check(last, code)).to_have_attribute("data-status", "correct")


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
    expect(import_text(exported)).to_have_text("Imported.")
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
    page.locator("[type=file]").set_input_files(
        lessons.ROOT / "tests/promises/release_2/progress.json"
    )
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


def test_without_scripts_and_on_paper_the_answers_are_there(visit):
    plain = visit(java_script_enabled=False)
    plain.page.goto(f"{plain.address}{TRADEOFF}.html")
    for part in (".n5-answer", ".n5-explorer img", ".n5-starter", ".n5-hint"):
        expect(plain.page.locator(part).first).to_be_visible()
    printed = PdfReader(io.BytesIO(visit().open(START).pdf()))
    letters = "".join("".join(p.extract_text().split()) for p in printed.pages)
    assert "Tenoutoftwelve" in letters and "Skiptocontent" not in letters


def test_search_finds_a_lesson(visit):
    page = visit().open("index")
    page.get_by_placeholder("Search").fill("kappa")
    page.keyboard.press("Enter")
    expect(page.locator("#search-results")).to_contain_text("Can you trust the labels?")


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
