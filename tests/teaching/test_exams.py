"""Sit each exam as printed, with scikit-learn, and compare with its key as printed."""

import hashlib
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from bs4 import BeautifulSoup
from sklearn import metrics

from authoring.kit import TEACHING
from never5.cli import main
from never5.exercises.problems import stories
from never5.exercises.problems.numbers import two_places
from never5.teaching import exams

VARIANTS = 12
ROUNDING = 0.005 + 1e-9


def variants(page):
    return BeautifulSoup(page, "html.parser").select("article")


@pytest.fixture(scope="module", params=[0, 10**30])
def printed(request):
    pages = exams.pages(request.param, VARIANTS)
    pairs = list(zip(variants(pages["sheets.html"]), variants(pages["keys.html"]), strict=True))
    assert len(pairs) == VARIANTS
    return pairs


def questions(printed, number):
    return [[page.select("section")[number - 1] for page in pair] for pair in printed]


def words(element):
    return " ".join(element.get_text().split())


def numbers(*elements):
    return [float(n) for each in elements for n in re.findall(r"\d+(?:\.\d+)?", words(each))]


def scored(question):
    scores, truth = (row.select("td") for row in question.select(".cases tr"))
    return np.array([words(cell) == "+" for cell in truth]), np.array(numbers(*scores))


def test_the_matrix(printed):
    for question, key in questions(printed, 1):
        total, positives, alarms, false_alarms = map(int, numbers(question.p))
        y_true = np.arange(total) < positives
        y_pred = np.isin(np.arange(total), [*range(alarms - false_alarms)])
        y_pred[-false_alarms:] = True
        counts = metrics.confusion_matrix(y_true, y_pred).ravel()
        expected = [f"{name} {n}" for name, n in zip(["TN", "FP", "FN", "TP"], counts, strict=True)]
        assert [words(cell) for cell in key.select(".cell")] == expected
        assert numbers(*question.select(".cell")) == []
        assert words(question.select("th")[-1]) == f"really {words(question.i)}"


def test_the_measures(printed):
    for question, key in questions(printed, 2):
        counts = np.array(numbers(*question.select(".cell")), int)
        y_true, y_pred = np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts)
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(
            y_true, y_pred, average="binary"
        )
        fpr = 1 - metrics.recall_score(y_true, y_pred, pos_label=0)
        accuracies = [metrics.accuracy_score(y_true, each) for each in (y_pred, 0 * y_pred)]
        expected = [*accuracies, precision, recall, f1, fpr]
        assert numbers(*key.select("b")) == pytest.approx(expected, abs=ROUNDING)
        working = re.findall(r"(\d+) / (\d+) =", words(key))
        assert [int(part) / int(whole) for part, whole in working] == pytest.approx(expected)
        slips = numbers(*key.select("li small"))
        assert slips == pytest.approx([(precision + recall) / 2, 1 - precision], abs=ROUNDING)
        # The key accepts 0.01 either way, which must not let a slip through.
        assert np.abs(np.subtract([*slips, precision], [f1, fpr, recall])).min() > 0.02


def test_the_thresholds(printed):
    for question, key in questions(printed, 3):
        y_true, scores = scored(question)
        target, miss_cost, alarm_cost = numbers(*question.select("li"))
        precisions, recalls, thresholds = metrics.precision_recall_curve(y_true, scores)
        first = (precisions >= target).argmax()
        prices = [0, alarm_cost, miss_cost, 0]
        costs = [metrics.confusion_matrix(y_true, scores >= t).ravel() @ prices for t in thresholds]
        assert costs.count(min(costs)) == 1
        expected = [thresholds[first], recalls[first], thresholds[np.argmin(costs)], min(costs)]
        assert numbers(*key.select("b")) == pytest.approx(expected, abs=ROUNDING)
        table = np.array([thresholds, precisions[:-1], recalls[:-1], costs])[:, ::-1]
        assert numbers(*key.select("td")) == pytest.approx(table.ravel(), abs=ROUNDING)


def test_the_roc_curve(printed):
    for question, key in questions(printed, 4):
        y_true, scores = scored(question)
        fprs, recalls, _ = metrics.roc_curve(y_true, scores, drop_intermediate=False)
        drawn = np.array([point.split(",") for point in key.polyline["points"].split()], float)
        assert drawn == pytest.approx(100 * np.c_[fprs, 1 - recalls], abs=ROUNDING)
        steps, auc = key.select("b")
        assert words(steps).split(", ") == np.where(np.diff(recalls), "up", "right").tolist()
        assert numbers(auc) == pytest.approx([metrics.roc_auc_score(y_true, scores)], abs=ROUNDING)
        lines = Counter(path["d"][-4] for path in question.select("path"))
        assert lines == {"v": (~y_true).sum() + 1, "h": y_true.sum() + 1}
        assert question.polyline is None


def test_each_job_has_its_own_measure_from_those_offered(printed):
    for question, key in questions(printed, 5):
        answers = [words(each) for each in key.select("b")]
        assert len(set(answers) & {words(each) for each in question.select("i")}) == 3
        assert sum("fixed" in answer for answer in answers) == 1
        for job, answer in zip(question.select("li"), answers, strict=True):
            (measure,) = [each for each in stories.MEASURES if each.name == answer]
            blanked = [story.format(share="#%", count="#") for story in measure.jobs]
            assert re.sub(r"\d+", "#", words(job)) in blanked


def test_the_marks_add_up_and_a_code_pairs_each_sheet_with_its_key(printed):
    for sheet, key in printed:
        assert f"There are {sum(numbers(*sheet.select('h2 small'))):.0f} marks" in words(sheet)
        assert words(key.header.span).startswith(words(sheet.header.span))


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_the_variants_differ(printed, number):
    assert len({tuple(numbers(each)) for each, _ in questions(printed, number)}) == VARIANTS


def test_a_seed_gives_the_sheets_that_it_always_has():
    # Instructors keep the seed in place of the key, so these numbers must never change.
    sheets = variants(exams.pages(2026, 5)["sheets.html"])
    drawn = [numbers(*sheet.select("section :is(p, td, li)")) for sheet in sheets]
    assert drawn[0][:8] == [240, 54, 95, 53, 264, 19, 59, 8]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "6c097884ff085408"


def test_more_variants_leave_the_first_as_they_were_and_another_seed_does_not():
    few, more, other = (
        variants(exams.pages(*given)["sheets.html"]) for given in [(7, 2), (7, 5), (8, 2)]
    )
    assert few == more[:2]
    assert not [sheet for sheet in other if sheet in more]


def test_the_manual_gives_the_questions_their_marks_and_the_limit():
    manual = (TEACHING / "exams.md").read_text(encoding="utf-8")
    (sheet,) = variants(exams.pages(0, 1)["sheets.html"])
    headings = [re.match(r"\d\. (\D+) (\d+) marks", words(each)) for each in sheet.select("h2")]
    assert re.findall(r"^\| ([^|]+) \| (\d+) \|", manual, re.M) == [h.groups() for h in headings]
    assert f"at most {exams.MOST_VARIANTS}." in manual


def test_a_half_rounds_up():
    assert [two_places(Fraction(n, 8)) for n in (0, 1, 5, 8)] == ["0.00", "0.13", "0.63", "1.00"]


def test_the_command_writes_both_files_and_keeps_the_seed_off_the_sheets(tmp_path):
    for _ in range(2):
        assert main(["exam", str(tmp_path / "new é"), "--seed", "918273645"]) == 0
    keys, sheets = (path.read_text("utf-8") for path in sorted((tmp_path / "new é").iterdir()))
    assert len(variants(sheets)) == 4
    assert "918273645" in keys and "918273645" not in sheets


def test_it_never_pairs_new_keys_with_old_sheets(tmp_path, capsys):
    main(["exam", str(tmp_path), "--seed", "1"])
    (tmp_path / "keys.html").unlink()
    before = (tmp_path / "sheets.html").read_bytes()
    assert main(["exam", str(tmp_path), "--seed", "2"]) == 1
    assert "sheets.html is already there" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--seed", "-1"], "the seed must be 0 or more, not -1"),
        (["--seed", "1", "--variants", "0"], "must be 1 to 500, not 0"),
        (["--seed", "1", "--variants", "501"], "must be 1 to 500, not 501"),
    ],
)
def test_bad_options_are_one_clear_line(options, cause, tmp_path, capsys):
    assert main(["exam", str(tmp_path / "exam"), *options]) == 1
    assert capsys.readouterr().err.endswith(f"{cause}\n")
    assert not (tmp_path / "exam").exists()
