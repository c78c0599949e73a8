"""Every checker, with its own solution, other right answers, and wrong ones."""

import math
import re
import sys

import numpy as np
import pytest
from sklearn import metrics

from authoring.answers import by_sklearn, right_answers
from authoring.contents import read_contents
from authoring.source import Source
from never5.exercises import exercise
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate, Choose
from never5.exercises.lessons import EXERCISES

NAMES = sorted(EXERCISES)


def names_of(kind):
    return [name for name in NAMES if isinstance(exercise(name), kind)]


RIGHT = {
    name: answers
    for entry in read_contents().notebooks
    if entry in read_contents().lessons or entry.name == "primer"
    for name, answers in right_answers(Source(entry.source)).items()
}

WRONG = [
    (
        "precision",
        by_sklearn(metrics.recall_score, zero_division=0),
        "That is recall: you divided by the real fives",
    ),
    ("recall", by_sklearn(metrics.precision_score, zero_division=0), "That is precision"),
    ("accuracy", lambda tn, fp, fn, tp: (tp + tn) / (fp + fn), "Divide by all four cells"),
    ("f1", lambda p, r: np.mean([p, r]), "arithmetic mean"),
    ("f1", lambda p, r: math.sqrt(p * r), "geometric mean"),
    ("auc", lambda y, s: np.mean([a > b for a in s[y] for b in s[~y]]), "A tie counts as half"),
    ("macro_recall", lambda m: (m.max(axis=1) / m.sum(axis=1)).mean(), "row's largest count"),
    ("predict_at", lambda s, t: s.round(6) >= t, "should return"),
    ("f1_from_counts", lambda tn, fp, fn, tp: 2 * tp / (2 * (tp + fp + fn)), "FP and FN are not"),
    ("which_average", "Micro recall", "each photo one vote"),
    ("which_average", "b. macro recall", "is not one of"),
    ("survives_rarity", ["recall", "average precision"], "`f`: It is a mean of precisions"),
    ("survives_rarity", ["recall", "accuracy", "AUC"], "a list of letters"),
    ("name_the_cell", 1891, "Put your choice in quotes"),
    ("auc", lambda y, s: 1 - metrics.roc_auc_score(y, s), "1 − AUC"),
    ("precision", lambda tn, fp, fn, tp: 100 * tp / (tp + fp), "percentage"),
    ("precision", lambda tn, fp, fn, tp: round(tp / (tp + fp), 2), "you rounded"),
    ("precision", lambda tp, fp, fn, tn: tp / (tp + fp), "arrive in the order `tn, fp, fn, tp`"),
    ("precision", lambda tn, fp, fn, tp: print(tp / (tp + fp)), "returns nothing"),
    ("precision", lambda tn, fp, fn, tp: 0.837, "With `tn=4, fp=2, fn=3, tp=1`"),
    ("precision", lambda tn, fp, fn, tp: math.nan, "returned `nan`"),
    ("precision", lambda tn, fp, fn, tp: "high", "returned `'high'`"),
    ("precision", lambda tn, fp, fn, tp: {}["tp"], "raised `KeyError"),
    ("precision", lambda tn, fp, fn, tp: sys.exit(), "raised `SystemExit"),
    ("precision", lambda tp, fp: tp / (tp + fp), "raised `TypeError"),
    ("precision", 0.837, "needs your function itself"),
    ("spam_matrix", [[154, 6], [10, 31]], "3 of 4 right. Look again at your `31`"),
    ("spam_matrix", [[154, ...], [10, 30]], "still a `...` to fill in"),
    ("predict_at", lambda s, t: 1 if s >= t else 0, "you gave one a whole array"),
    ("prevalence", lambda y: y.mean, "You named `mean` but did not call it"),
    ("recall", lambda tn, fp, fn, tp: TP / (tp + fn), "write `tp`"),  # noqa: F821
    ("spam_matrix", [154, 6, 10, 30], "two rows of two numbers"),
    ("rare_precision", 15.4, "percentage"),
    ("false_alarms", 500, "too high"),
    ("raise_threshold", ["b"], "1 more to find"),
    ("raise_threshold", ["b", "c", "d"], "`c`: If the case you lose"),
    ("find_the_errors", list("bcdefhikl"), "`d`: This one is sound"),
    ("find_the_errors", list("bcefhkl"), "carries a number to new data"),
    (
        "choose_measure",
        dict.fromkeys(["cracks", "takedowns", "coins", "shortlist"], "a"),
        "1 of 4 right",
    ),
    (
        "choose_measure",
        {"cracks": "b", "takedowns": ..., "coins": "a", "shortlist": "d"},
        "Still to answer",
    ),
]


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_as_shown_is_correct(name):
    defined = {}
    exec(exercise(name).solution().split("```")[1].removeprefix("python"), {"np": np}, defined)
    (answer,) = defined.values()
    assert exercise(name).check(answer).status == "correct"


@pytest.mark.parametrize("name", NAMES)
def test_other_right_answers_are_correct(name):
    assert RIGHT.get(name), "add one to the lesson's cell tagged answers"
    for answer in RIGHT[name]:
        verdict = exercise(name).check(answer)
        assert verdict.status == "correct", verdict.message


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        *(
            ("which_average", words)
            for words in ("macro recall", "Macro-recall.", "a. Macro recall", "the macro average")
        ),
        ("survives_rarity", ["Recall", "balanced_accuracy", "e"]),
        ("after_rescaling", "The Brier score, recall and the reliability diagram"),
        (
            "mark_the_draft",
            {"method": "c", "result": "No interval", "comparison": "no baseline", "limits": "d"},
        ),
    ],
)
def test_an_option_may_be_spelled_out(name, answer):
    assert exercise(name).check(answer).status == "correct"


@pytest.mark.parametrize("name", NAMES)
def test_no_explanation_says_what_the_learner_did(name):
    """It follows every right answer, however that was found."""
    assert not re.search(
        r"\b[Yy]ou(r function| (\w+ed|found|wrote|did))\b", exercise(name).solution()
    )


def test_leaving_the_work_to_scikit_learn_is_correct_and_is_noted():
    def imports_it(y_true, scores):
        from sklearn.metrics import roc_auc_score

        return roc_auc_score(y_true, scores)

    for answer in (metrics.roc_auc_score, lambda y, s: metrics.roc_auc_score(y, s), imports_it):
        verdict = exercise("auc").check(answer)
        assert verdict.status == "correct"
        assert "scikit-learn did the work" in verdict.message


@pytest.mark.parametrize(("name", "answer", "words"), WRONG)
def test_a_wrong_answer_is_explained(name, answer, words):
    verdict = exercise(name).check(answer)
    assert verdict.status == "wrong"
    assert words in verdict.message


@pytest.mark.parametrize("name", names_of(WriteFunction | Calculate))
def test_each_known_mistake_gets_its_own_message(name):
    for answer, message in exercise(name)._mistakes:
        verdict = exercise(name).check(answer)
        assert (verdict.status, verdict.message.split("\n")[0]) == ("wrong", message)


@pytest.mark.parametrize("name", names_of(Choose))
def test_each_wrong_option_gets_its_own_message(name):
    for option, message in exercise(name)._wrong.items():
        verdict = exercise(name).check(option)
        assert (verdict.status, verdict.message) == ("wrong", message)


@pytest.mark.parametrize("name", NAMES)
def test_nonsense_is_wrong_and_never_an_exception(name):
    for answer in (object(), "?", -7, 10**400, [[1], [2, 3]], {"z": 1}, np.ones((3, 3)), len, 1j):
        assert exercise(name).check(answer).status == "wrong"


@pytest.mark.parametrize("name", names_of(WriteFunction))
def test_every_kind_of_stub_is_unattempted(name):
    def only_pass(*arguments):
        pass

    def not_implemented(*arguments):
        raise NotImplementedError

    for stub in (..., lambda *arguments: ..., only_pass, not_implemented):
        assert exercise(name).check(stub).status == "unattempted"


def test_each_exercise_has_several_hints():
    assert [name for name in NAMES if len(exercise(name).hints) < 2] == []


def test_hints_come_in_turn_and_stay_on_the_last():
    question = Choose("mine", right="a", wrong={}, hints=["One.", "Two."], explanation="")
    first, second, third = (question.hint() for _ in range(3))
    assert first == "Hint 1 of 2. One."
    assert second == third
    assert second.startswith("Hint 2 of 2. Two.")
    assert '`exercise("mine").solution()`' in second


def test_no_two_exercises_share_a_name():
    modules = [each for name, each in sys.modules.items() if ".exercises.lessons." in name]
    assert sum(len(module.EXERCISES) for module in modules) == len(NAMES)


def test_an_unknown_mistake_is_shown_on_the_smallest_input():
    verdict = exercise("auc").check(
        lambda y, s: 0.9 if s[0] == s[1] else metrics.roc_auc_score(y, s)
    )
    assert verdict.message == (
        "With `y_true=[False, True], scores=[0.5, 0.5]` your function returned `0.9`. "
        "It should return `0.5`."
    )


def test_a_function_that_changes_its_input_cannot_spoil_later_checks():
    assert exercise("auc").check(lambda y, s: s.fill(0) or 0.5).status == "wrong"
    assert exercise("auc").check(metrics.roc_auc_score).status == "correct"


def test_a_learners_text_stays_text():
    page = exercise("fair_test").check("<img src=x>")._repr_html_()
    assert "<img" not in page
    assert "&lt;img src=x&gt;" in page


def test_a_mistyped_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Try one of: precision"):
        exercise("presicion")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("false_alarms", f"{99 / 0.3 - 99:.0f} honest customers"),
        ("recall_for_f1", f"only {0.75 - 9 / 14:.2f} below"),
        ("f1_without_looking", f"gets {metrics.f1_score([1, 1, 1, 0, 0], [1] * 5):.2f}"),
        ("fpr_from_precision", f"{180 / 0.6 - 180:.0f} false alarms are {120 / 300:.0%} of"),
        ("fpr_from_precision", f"{120 / 800:.0%} of the good"),
        ("chance_after_no", f"by {0.8 / 0.1:.0f}, and still leaves a chance of {6 / 38:.0%}"),
        ("auc_below_half", f"give {1 - 0.03:.2f}"),
        (
            "rare_precision",
            f"90 of the {90 + 0.05 * 9900:.0f} positive results are true, about {90 / 585:.0%}",
        ),
        ("find_the_errors", f"SGD makes {687 + 1891:,} errors and Never5 makes {1891 + 3530:,}"),
        ("find_the_errors", f"about {3530 / 5421 / (3530 / 5421 + 99 * 687 / 54579):.0%}"),
    ],
)
def test_numbers_in_explanations_follow_from_the_task(name, words):
    assert words in exercise(name).solution()
