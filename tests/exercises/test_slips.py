"""Slips of the language are named in any exercise, and only where they were made."""

import warnings

import numpy as np
import pytest

from never5.exercises import exercise
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate
from never5.exercises.checking.source import compile_with_source
from tests.exercises.test_exercises import names_of


def notebook():
    """Variables like those that a lesson leaves behind, at their real size."""
    generator = np.random.default_rng(0)
    y_train = generator.integers(10, size=60_000)
    y_scores = generator.normal(size=60_000)
    return {
        "np": np,
        "y_train": y_train,
        "y_train_5": y_train == 5,
        "y_train_pred": y_scores > 1,
        "y_scores": y_scores,
        "cm": np.array([[53892, 687], [1891, 3530]]),
        "n": 60_000,
        "cut": 0.0,
        "HALF": 0.5,
        "share": lambda y: y.mean(),
    }


def check(name, body, **variables):
    """Check a function with the solution's first line and this body, typed into a notebook."""
    question, names = exercise(name), notebook() | variables
    heading = f"def answer({', '.join(question._parameters)}):"
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        code = "\n    ".join([heading, *body.split("\n")])
        exec(compile_with_source(code, "<cell>"), names)
    before = dict(names)
    verdict = question.check(names["answer"])
    assert all(names[key] is value for key, value in before.items())
    return verdict


PAIRS = """wins = 0
for a in {0}[{1} == 1]:
    for b in {0}[{1} == 0]:
        wins += (a > b) + {2} * (a == b)
{3}return wins / ({1}.sum() * ({1} == 0).sum())"""
COUNTS = "t, p = y_true, y_pred\nreturn (~t & ~p).sum(), (~t & p).sum(), {}, (t & p).sum()"
COUNTED = "seen = 0\nfor g in held_groups:\n    if g in train_groups:\n        seen += 1\n"

SLIPS = [
    ("prevalence", "return y_train_5.mean()", "`y_true` in place of `y_train_5`, and it is right"),
    ("prevalence", "return y_true.sum() / len(y_train)", "`y_true` in place of `y_train`"),
    ("prevalence", "return y_true.sum() / n", "takes `n` from the notebook"),
    ("prevalence", "return y_train_5.sum()", "Did you mean the argument `y_true`"),
    ("prevalence", "return y_test.mean()", "`y_true` in place of `y_test`"),
    ("prevalence", "return y_test.sum()", "Nothing is named `y_test`"),
    ("make_target", "return y_train == 5", "never uses `labels` or `digit`"),
    ("make_target", "return [each == digit for each in y_train]", "`labels` in place of `y_train`"),
    (
        "share_correct",
        "return (y_train_pred == y_train_5).mean()",
        "`y_pred` in place of `y_train_pred` and `y_true` in place of `y_train_5`",
    ),
    ("predict_at", "return scores >= cut", "`threshold` in place of `cut`"),
    ("macro_recall", "return (cm.diagonal() / cm.sum(axis=1)).mean()", "`matrix` in place of `cm`"),
    ("auc", PAIRS.format("y_scores", "y_train_5", "HALF", ""), "`y_train_5` from the notebook"),
    ("auc", PAIRS.format("y_scores", "y_train_5", 1, ""), "never uses `y_true` or `scores`"),
    ("brier", "return np.mean((chances - y_true)^2)", "`^` is not a power"),
    ("brier", "return sum((p - y)^2 for p, y in zip(chances, y_true))", "`^` is not a power"),
    ("f1", "return 2(precision * recall) / (precision + recall)", "To multiply, write `*`"),
    ("bayes_precision", "return recall / fpr(1 - prevalence)", "To multiply, write `*`"),
    ("auc", "return scores(y_true).mean()", "use square brackets"),
    ("prevalence", "return y_true.sum() / y_true.size()", "`.size` takes no `()`"),
    ("prevalence", "return y_true.sum / len(y_true)", "You named `sum` but did not call it"),
    ("four_counts", COUNTS.format("(t & ~p).sum"), "You named `sum` but did not call it"),
    ("baseline_accuracy", "return max(share, 1 - share)", "You named `share` but did not call"),
    ("four_counts", COUNTS.format("t & ~p"), "A `.sum()` is missing"),
    ("share_correct", "return (y_true == y_pred) / len(y_true)", "A `.sum()` is missing"),
    ("brier", "return (chances - y_true) ** 2", "A `.mean()` is missing"),
    (
        "total_cost",
        "return miss_cost * (y_true > y_pred) + alarm_cost * (y_true < y_pred)",
        "A `.sum()` is missing",
    ),
    ("baseline_cost", "return min(miss_cost * y_true, y_true == 0)", "`.mean()` is missing"),
    ("auc", PAIRS.format("scores", "y_true", 0.5, " " * 4), "`return` is inside the loop"),
    ("auc", PAIRS.format("scores", "y_true", 0.5, " " * 8), "`return` is inside the loop"),
    ("share_leaked", COUNTED + "    return seen / len(held_groups)", "inside the loop"),
    ("share_leaked", COUNTED + "        return seen / len(held_groups)", "inside the loop"),
    (
        "threshold_for_precision",
        "for t in np.sort(scores):\n    if y_true[scores >= t].mean() >= target:\n"
        "        return t\n    return scores.max()",
        "stops on its first turn",
    ),
    ("warm_up", "return right / wrong + right", "brackets round the denominator"),
    ("precision", "return tp / fp + tp", "brackets round the denominator"),
    ("recall", "return tp / fn + tp", "brackets round the denominator"),
    ("false_positive_rate", "return fp / tn + fp", "brackets round the denominator"),
    ("accuracy", "return (tp + tn) / fn + tp + tn + fp", "brackets round the denominator"),
    ("accuracy", "return tp + tn / (tp + tn + fp + fn)", "brackets round"),
    ("accuracy", "return tp + tn / fp + fn + tp + tn", "both the numerator and the denominator"),
    ("f1", "return 2 * precision * recall / recall + precision", "brackets round the denominator"),
    ("f1_from_counts", "return 2 * tp / 2 * tp + fp + fn", "brackets round the denominator"),
    (
        "bayes_precision",
        "return prevalence * recall / prevalence * recall + (1 - prevalence) * fpr",
        "brackets round the denominator",
    ),
    (
        "auc",
        PAIRS.format("scores", "y_true", 0.5, "").replace("/ (", "/ ")[:-1],
        "left to right. Put brackets round the denominator",
    ),
    (
        "percentile_interval",
        "tail = 1 - level / 2\nreturn np.quantile(values, [tail, 1 - tail])",
        "brackets round the numerator",
    ),
    ("brier", "return np.mean(chances - y_true ** 2)", "Raise the whole sum or difference"),
    ("brier", "return np.mean(chances - y_true)", "Raise the whole sum or difference"),
    (
        "bayes_precision",
        "hits = recall * prevalence\nreturn hits / (hits + fpr * 1 - prevalence)",
        "brackets round the sum or difference",
    ),
    ("share_correct", "return y_pred == y_true.mean()", "brackets round the whole comparison"),
    ("four_counts", COUNTS.format("(t == 1 & p == 0).sum()"), "Python works out `&`"),
    ("four_counts", COUNTS.format("(t & p == 0).sum()"), "Python works out `&`"),
    ("auc", "return (y_true & scores > 0).mean()", "Python works out `&`"),
]


@pytest.mark.parametrize(("name", "body", "words"), SLIPS)
def test_a_slip_is_named(name, body, words):
    verdict = check(name, body)
    assert verdict.status == "wrong"
    assert words in verdict.message


@pytest.mark.parametrize("name", names_of(WriteFunction))
def test_a_variable_in_place_of_any_argument_is_named(name):
    question = exercise(name)
    body = question.solution_code().split("\n", 1)[1]
    for argument, value in zip(question._parameters, question._cases[-1], strict=True):
        renamed = [each if each != argument else "given" for each in question._parameters]
        names = {"np": np, argument: value}
        exec(compile_with_source(f"def answer({', '.join(renamed)}):\n{body}", "<cell>"), names)
        if argument in names["answer"].__code__.co_names:
            message = question.check(names["answer"]).message
            assert f"takes `{argument}` from the notebook" in message
            assert f"`given` in place of `{argument}`" in message


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("baseline_accuracy", "return max(share(y_true), 1 - share(y_true))"),
        ("auc", PAIRS.format("scores", "y_true", "HALF", "")),
        ("prevalence", "print(len(y_train))\nreturn y_true.mean()"),
        ("precision", "print(len(y_train))\nreturn (lambda: tp / (tp + fp))()"),
        ("prevalence", "y_train = y_true\nreturn y_train.mean()"),
        ("share_correct", "return (y_true ^ y_pred ^ 1).mean()"),
        ("share_correct", "return ((y_true & y_pred) == (y_true | y_pred)).mean()"),
        ("prevalence", "for _ in y_true:\n    return y_true.mean()"),
    ],
)
def test_a_right_answer_that_looks_like_a_slip_is_correct(name, body):
    assert check(name, body).status == "correct"


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("baseline_accuracy", "return np.sqrt(share(y_true))"),
        ("share_correct", "return (y_true ^ y_pred ^ 1).mean() / 3"),
        ("share_leaked", COUNTED + "return seen / 7"),
        ("share_leaked", "return any(g in train_groups for g in held_groups)"),
        ("prevalence", "for y in y_true:\n    if not y:\n        continue\n    break\nreturn 7"),
        ("four_counts", COUNTS.format("((t == 1) | (p == 0)).sum()")),
    ],
)
def test_another_fault_is_not_blamed_on_a_slip(name, body):
    assert check(name, body).message.startswith("With `")


def test_without_its_source_a_function_is_judged_and_no_slip_is_guessed():
    names = notebook()
    exec("def right(y): return y.mean()\ndef wrong(y): return y_train_5.mean() ^ 2", names)
    assert exercise("prevalence").check(names["right"]).status == "correct"
    assert exercise("prevalence").check(names["wrong"]).message.startswith("With `")


def test_a_constant_does_not_hide_a_known_mistake():
    assert "That is recall" in check("precision", "return tp / (tp + fn + e)", e=1e-12).message


def test_a_stub_that_mentions_the_lessons_data_is_unattempted():
    assert check("prevalence", "print(y_train)\nreturn ...").status == "unattempted"


def test_an_overwritten_builtin_is_named():
    assert "`del sum`" in check("prevalence", "return sum(y_true) / len(y_true)", sum=3).message


@pytest.mark.parametrize("typed", ["45,000", "45,000.0", "45_000"])
def test_a_comma_may_mark_the_thousands(typed):
    assert exercise("cases_needed").check(eval(typed)).status == "correct"


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("cases_needed", "45,500", "read as `45500`"),
        ("cases_needed", "5,000 * 9", "read as `5000`"),
        ("cases_needed", "45,000,000", "too high"),
        ("cases_needed", "45, 1", "a comma separates two values"),
        ("fraud_baseline", "50,000 * 0.005 - 100", "a comma separates two values"),
        ("recall_for_f1", "0,64", "decimals with a point"),
        ("cases_needed", "5000 * 3^2", "`^` is not a power"),
        ("cases_needed", "3^2 * 5000", "`^` is not a power"),
        ("threshold_from_costs", "5 / 5 + 195", "brackets round the denominator"),
        ("rare_precision", "90 / 90 + 495", "brackets round the denominator"),
        ("fair_test", "y_train", "in quotes"),
        ("raise_threshold", "[n, cut]", "in quotes"),
    ],
)
def test_a_slip_in_a_value_is_named(name, typed, words):
    verdict = exercise(name).check(eval(typed, notebook()))
    assert verdict.status == "wrong"
    assert words in verdict.message


def test_a_calculation_needs_no_known_mistakes():
    question = Calculate(
        "half", solution="1 / 2", tolerance=0, mistakes=[], hints=[], explanation=""
    )
    assert "too high" in question.check(3).message


def test_a_missing_bracket_that_would_divide_by_zero_is_passed_over():
    question = Calculate(
        "half", solution="1 / (0 + 2)", tolerance=0, mistakes=[], hints=[], explanation=""
    )
    assert "too high" in question.check(3).message
