"""The generated pages of docs/teaching: current, and true."""

import math
import re
import tomllib

import numpy as np
import pytest
from bs4 import BeautifulSoup
from sklearn import metrics

from authoring import lessons, prose
from authoring.contents import SOURCES
from authoring.kit import CONTENT, TEACHING, build, claims, plans, votes
from authoring.outline import role, slides_of
from authoring.source import Source

each_lesson = pytest.mark.parametrize("path", lessons.lesson_paths(), ids=lambda p: p.name[:2])


def page(name):
    return BeautifulSoup((TEACHING / name).read_text(encoding="utf-8"), "html.parser")


def test_the_committed_pages_are_what_the_lessons_give():
    stale = [n for n, text in build.pages().items() if (TEACHING / n).read_text("utf-8") != text]
    assert stale == [], "run: python -m authoring --text"


def test_each_lesson_has_a_true_vote_with_three_telling_wrong_options():
    found, slides = votes.votes(), slides_of(lessons.read(TEACHING / "votes.ipynb"))
    for path in lessons.lesson_paths():
        vote = found[path.name[:2]]
        assert len({option.reveals for option in vote.options} - {vote.right.reveals}) == 3, path
        assert claims.vote_faults(Source(SOURCES / f"{path.stem}.py")) == []
        question, answer = slides[vote.slide - 1 : vote.slide + 1]
        assert question.section == f"Vote {path.name[:2]}"
        assert prose.as_read(vote.why) in answer.text


def test_the_numbers_in_the_plans():
    assert claims.plan_faults(CONTENT / "plans.toml") == []


def test_a_false_number_in_a_vote_or_a_plan_is_found_and_fixed(write_source, tmp_path):
    source = write_source("""
        # %% [raw] tags=["vote"]
        # why = "It is 20%<!--= recall(5, 5, 1, 3) -->."
    """)
    plan = tmp_path / "plans.toml"
    plan.write_text('step = [\n{ minutes = 4, say = "Is 80%<!--= never5_accuracy --> of 7?" }]')
    (left,) = prose.fix(claims.vote_faults(source) + claims.plan_faults(plan))
    assert str(left).endswith("plans.toml:2: nothing holds 7")
    assert "It is 75%<" in source.path.read_text()
    assert "Is 91%<" in plan.read_text()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"minutes": 9}, "take 9 minutes"),
        ({"only": ["Gone"]}, "No slide is in a section called 'Gone'"),
        ({"ask": ["Will the missed fives"]}, "No slide shown from lesson 03 has"),
        ({"exercises": ["spam_matrix"]}, "No slide shown from lesson 03 has"),
    ],
)
def test_a_plan_that_has_drifted_from_its_lesson_is_refused(change, cause):
    slides = {"03": slides_of(lessons.read(lessons.NOTEBOOKS / "03_confusion_matrix.ipynb"))}
    step = {"minutes": 5, "lesson": "03", "only": ["Never5 unmasked"]}
    with pytest.raises(ValueError, match=cause):
        plans.steps({"title": "", "minutes": 5, "step": [step | change]}, slides)


def test_no_plan_shows_a_title_or_the_puzzle_and_the_shortest_has_no_exercise():
    slides = {path.name[:2]: slides_of(lessons.read(path)) for path in lessons.lesson_paths()}
    every = tomllib.loads((CONTENT / "plans.toml").read_text(encoding="utf-8"))["plan"]
    for plan in every:
        for step in (step for step in plan["step"] if "lesson" in step):
            shown, _ = plans._selection(step, slides[step["lesson"]])
            assert {slide.section for slide in shown}.isdisjoint({"", "The puzzle"})
            assert not re.search("title slide|91%", step.get("say", ""))
            if plan is every[0]:
                assert not [slide for slide in shown if "exercise(" in slide.text]


def test_the_cheat_sheets_formulas_give_its_numbers():
    sheet = page("cheat-sheet.html")
    cells = [cell.b.text.replace(",", "").split() for cell in sheet.select(".matrix td[class]")]
    sgd = {name: np.float64(count) for name, count in cells}
    assert sgd == {"TN": 53892, "FP": 687, "FN": 1891, "TP": 3530}
    never5 = sgd | {"TN": np.float64(54579), "FN": np.float64(5421), "FP": 0.0, "TP": np.float64(0)}
    rows = sheet.select(".measures tr")[1:]
    assert len(rows) == 7
    for row in rows:
        for counts, cell in zip([sgd, never5], row.select("td")[-2:], strict=True):
            with np.errstate(invalid="ignore"):
                value = worked_out(row, counts)
            assert cell.text == ("undefined" if math.isnan(value) else f"{value:.3f}")


def worked_out(element, values):
    parts = (part.text for part in element.select(".fraction > span"))
    code = "({}) / ({})".format(*parts).replace("×", "*").replace("−", "-").replace(" of ", "_")
    return eval(code, dict(values))


def test_the_cheat_sheets_rules_for_deciding():
    bayes, costs = page("cheat-sheet.html").select(".formula")
    rates = {"recall": 9 / 10, "FPR": 99 / 990, "prevalence": 10 / 1000}
    assert worked_out(bayes, rates) == pytest.approx(claims.NAMES["precision"](891, 99, 1, 9))
    chance = worked_out(costs, {"cost_FP": 3, "cost_FN": 17})
    assert 17 * chance == pytest.approx(3 * (1 - chance))


def test_the_cheat_sheets_curves_have_the_areas_beside_them():
    for curve in page("cheat-sheet.html").select(".curve"):
        x, y = np.array([point.split(",") for point in curve.polyline["points"].split()], float).T
        stated = float(re.search(r"(\S+) for SGD", curve.p.text)[1])
        assert metrics.auc(x / 100, 1 - y / 100) == pytest.approx(stated, abs=0.01)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("recall", "sensitivity"),
        ("precision", "positive predictive value"),
        ("false positive", "type I error"),
        ("false negative", "type II error"),
        ("specificity", "true negative rate"),
    ],
)
def test_both_handouts_give_the_names_of_other_fields(ours, theirs):
    for name, entries in [("glossary.html", "dl div"), ("cheat-sheet.html", "td, .measures tr")]:
        texts = [each.text for each in page(name).select(entries)]
        assert [text for text in texts if ours in text and theirs in text]


@each_lesson
def test_a_lesson_is_set_up_as_slides(path):
    notebook = lessons.read(path)
    assert notebook.metadata == lessons.METADATA
    assert role(notebook.cells[0]) == "slide"


@each_lesson
def test_nothing_follows_a_prediction_until_the_next_press(path):
    shown = [cell for cell in lessons.read(path).cells if role(cell) not in ("notes", "skip")]
    asks = [re.search(r"\*\*Predict\.\*\*.*(\n>.*)*\s*\Z", cell.source) for cell in shown]
    assert any(asks) or path.name.startswith("00")
    assert [
        ask[0] for ask, then in zip(asks, shown[1:], strict=False) if ask and not role(then)
    ] == []
