"""The website in Chromium, as a visitor meets it."""

import io
import json
import re
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from authoring import lessons
from authoring.contents import read_contents
from authoring.site import HERE
from never5 import exercises
from never5.exercises.checking.questions import Choose, Match, SelectAll
from never5.exercises.checking.source import compile_with_source
from never5.exercises.lessons import EXERCISES
from tests.browser import reading, site
from tests.browser.site import AXE, F1, IN_THE_WORKER, MARKS, MARKUP, PHONE, START, TRADEOFF

pytestmark = MARKS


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


# Either side of each width at which the theme changes its layout, and the commonest screens.
WIDTHS = [320, 390, 740, 1010, 1075, 1280, 1315, 1366, 1400, 1440, 1555, 1920]
STICKING_OUT = """() => {
  const parts = [...document.querySelectorAll(".content, .toc-drawer:not(.no-toc)")];
  const inLine = parts.filter((part) => getComputedStyle(part).position !== "fixed");
  const { scrollWidth, clientWidth } = document.documentElement;
  const right = Math.max(scrollWidth, ...inLine.map((part) => part.getBoundingClientRect().right));
  return right > clientWidth + 0.5;
}"""


def test_every_page_loads_cleanly_lightly_and_fits_any_screen(pages, visit, root):
    visitor, wide = visit(**PHONE), []
    for name in (each for each in pages if not each.startswith("files/")):
        visitor.asked.clear()
        visitor.page.set_viewport_size(PHONE["viewport"])
        page = visitor.open(name)
        if name[0].isdigit():
            needed = [each.partition("?")[0] for each in visitor.asked if not each.endswith(".png")]
            assert not [each for each in needed if re.search(r"python/|data/|worker", each)], name
            assert sum((root / site.SUB_PATH / each).stat().st_size for each in needed) < 1e6, name
        page.add_style_tag(content="* { transition: none !important }")
        for width in WIDTHS:
            page.set_viewport_size({"width": width, "height": 200})
            if page.evaluate(STICKING_OUT):
                wide.append((name, width))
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
            requests.append(["check", question.name, variable, code, [], box["data-lacks"].split()])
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
        ("import pandas", "but not pandas"),
        ("x = 1", "looks for f1"),
    ]:
        expect(visitor.check("f1", code)).to_contain_text(words)
        expect(box.locator("img")).to_have_count(0)

    visitor.write("f1", "while True: print(1)")
    box.get_by_role("button", name="Check").click()
    page.clock.fast_forward(8000)
    expect(box.locator(".n5-reply [data-status]")).to_contain_text("a loop that never stops")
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


def test_without_scripts_and_on_paper_the_answers_are_there(visit):
    plain = visit(java_script_enabled=False)
    plain.page.goto(f"{plain.address}{TRADEOFF}.html")
    for part in (".n5-answer", ".n5-explorer img", ".n5-starter", ".n5-hint"):
        expect(plain.page.locator(part).first).to_be_visible()
    printed = PdfReader(io.BytesIO(visit().open(START).pdf()))
    letters = "".join("".join(p.extract_text().split()) for p in printed.pages)
    assert "Tenoutoftwelve" in letters and "Skiptocontent" not in letters


def test_a_missing_library_is_never_the_learners_mistake_and_quotes_are_explained(pages, visit):
    visitor, name = visit(), "threshold_for_precision"
    visitor.open(TRADEOFF)
    right = exercises.exercise(name).solution_code()
    first_line = right.partition("\n")[0]
    expect(visitor.check(name, right)).to_contain_text("✓ Correct")
    for code in [
        f"from sklearn.metrics import precision_recall_curve\n{right}",
        f"{first_line}\n    from sklearn import metrics",
        f"{first_line}\n    return precision_recall_curve(y_true, scores)",
        f"{first_line}\n    return plt.plot(scores)",
    ]:
        expect(visitor.check(name, code)).to_contain_text("Not checked. This page has NumPy")
    expect(visitor.exercise(name).locator(".n5-reply")).to_contain_text("✓ Correct")

    review = "review_precision_1"
    share = eval(exercises.exercise(review).solution_code().removeprefix("answer = "))
    asked = {
        ("check", "name_the_cell", "answer", "answer = FN", ()): "quotes round",
        ("check", "name_the_cell", "answer", "answer = false negative", ()): "quotes round",
        ("answer", review, f"{100 * share:.1f}%"): "This is from",
        ("answer", review, " "): "Type your answer in the box",
        ("answer", review, "about a half"): "Give just a letter, a number",
    }
    replies = visitor.page.evaluate(IN_THE_WORKER, [visitor.address, list(asked)])
    for words, reply in zip(asked.values(), replies, strict=True):
        assert words in reply["message"]


def test_no_task_or_hint_leads_to_what_the_page_lacks(pages):
    for box in (box for page in pages.values() for box in page.select(".n5-exercise")):
        task = box.find_previous("p")
        if box["data-exercise"] == "primer_check":  # its task has code to read, and none to run
            continue
        named = {
            word
            for part in [task, *box.select(".n5-hint")]
            for code in part.select("code")
            if not str(code.previous_sibling).endswith("without ")
            for word in re.findall(r"(?<![.\w])\w+", code.text)
        }
        earlier = " ".join(each.text for each in box.find_all_previous(class_="n5-starter"))
        own = set(re.findall(r"\w+", f"{box.pre.text} {earlier}"))
        assert not named & set(box["data-lacks"].split()) - own, box["data-exercise"]
