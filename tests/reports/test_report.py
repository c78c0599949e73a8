"""A report's numbers against scikit-learn's, its warnings, and the command."""

import contextlib
import json
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats
from sklearn import metrics

from never5 import report, uncertainty
from never5.cli import main
from never5.core.ranking import Ranking
from never5.teaching import course
from never5.uncertainty.sample import Sample
from never5.uncertainty.shares import Tally
from tests.reports import simulations

RNG = np.random.default_rng(0)
TRUTH = RNG.random(600) < 0.3
GOOD = special.expit(RNG.normal(3 * TRUTH - 2)).round(2)
WEAK = RNG.normal(TRUTH - 0.5)

scored_cases = st.lists(st.tuples(st.booleans(), st.integers(0, 8)), max_size=40).map(
    lambda cases: (
        np.array([True, False, *(truth for truth, _ in cases)]),
        np.array([3, 5, *(score for _, score in cases)]) / 8,
    )
)


def only_model(*arguments, **options):
    (model,) = report(*arguments, **options).to_dict()["models"]
    return model


def warnings_of(*arguments, **options):
    return " ".join(report(*arguments, **options).to_dict()["warnings"])


@given(scored_cases, st.sampled_from([0, 0.375, 0.5, 0.625]))
def test_the_measures_are_scikit_learns(cases, threshold):
    y, scores = cases
    model, alarms = only_model(y, scores, threshold=threshold), scores >= threshold
    tn, fp, fn, tp = metrics.confusion_matrix(y, alarms).ravel()
    expected = {
        "tn": tn,
        "fp": fp,
        "fn": fn,
        "tp": tp,
        "accuracy": metrics.accuracy_score(y, alarms),
        "precision": metrics.precision_score(y, alarms),
        "recall": metrics.recall_score(y, alarms),
        "f1": metrics.f1_score(y, alarms),
        "specificity": metrics.recall_score(y, alarms, pos_label=False),
        "npv": tn / (tn + fn) if tn + fn else None,
        "auc": metrics.roc_auc_score(y, scores),
        "average_precision": metrics.average_precision_score(y, scores),
    }
    assert {name: model[name] for name in expected} == pytest.approx(expected)
    assert model["calibration"]["brier"] == pytest.approx(metrics.brier_score_loss(y, scores))
    for name, part, whole in [
        ("accuracy", tn + tp, len(y)),
        ("precision", tp, tp + fp),
        ("recall", tp, tp + fn),
        ("specificity", tn, tn + fp),
    ]:
        wilson = stats.binomtest(part, whole).proportion_ci(method="wilson")
        assert model["intervals"][name] == pytest.approx(list(wilson))


@given(scored_cases, st.sampled_from([0.1, 1, 7]))
def test_the_cheapest_threshold_is_the_cheapest_and_can_be_typed_in_again(cases, miss_cost):
    y, scores = cases

    def cost(threshold):
        return miss_cost * (y & (scores < threshold)).sum() + 2 * (~y & (scores >= threshold)).sum()

    best = only_model(y, scores, miss_cost=miss_cost, alarm_cost=2)["cheapest"]
    assert best["cost"] == pytest.approx(min(map(cost, [*scores, np.inf])))
    assert best["cost"] == cost(np.inf if best["threshold"] is None else best["threshold"])


@pytest.mark.parametrize("cells", [(0.8, 0.05, 0.05, 0.1), (0.3, 0.2, 0.1, 0.4)])
def test_the_f1_interval_covers_the_truth_95_times_in_100(cells):
    f1 = 2 * cells[3] / (2 * cells[3] + cells[1] + cells[2])
    samples = np.random.default_rng(1).multinomial(200, cells, 1500)
    kinds = (np.repeat(range(4), each) for each in samples)
    intervals = [Tally(Sample(each // 2), each % 2).f1() for each in kinds]
    assert 0.935 < np.mean([low <= f1 <= high for _, low, high in intervals]) < 0.965


def test_several_scores_are_compared_in_pairs():
    found = report(TRUTH, {"good": GOOD, "weak": WEAK, "labels": WEAK > 0}).to_dict()
    aucs, _, matched = found["comparisons"]
    assert (matched["measure"], matched["difference"]) == ("matched", pytest.approx(0, abs=0.01))
    (accuracies,) = report(TRUTH, {"good": GOOD >= 0.5, "labels": WEAK > 0}).to_dict()[
        "comparisons"
    ]
    assert [aucs["difference"], *aucs["interval"], aucs["p_value"]] == list(
        uncertainty.compare_aucs(TRUTH, GOOD, WEAK)
    )
    for key, method in [("auc", "cautious"), ("auc_delong", "delong")]:
        _, *ends = uncertainty.auc_interval(TRUTH, GOOD, method=method)
        assert found["models"][0]["intervals"][key] == ends
    a, b = (GOOD >= 0.5) == TRUTH, (WEAK > 0) == TRUTH
    assert accuracies["difference"] == pytest.approx(a.mean() - b.mean())
    assert accuracies["p_value"] == pytest.approx(
        2 * stats.binom.cdf((~a & b).sum(), (a != b).sum(), 0.5)
    )
    assert [model["threshold"] for model in found["models"]] == [0.5, None, None]
    assert [model["calibration"] is None for model in found["models"]] == [False, True, True]


def test_with_costs_labels_are_compared_by_cost():
    eager, careful = GOOD >= 0.1, GOOD >= 0.5
    result = report(TRUTH, {"eager": eager, "careful": careful}, miss_cost=20)
    costs = [20 * (TRUTH & ~each) + (~TRUTH & each) for each in (eager, careful, TRUTH | True)]
    found = result.to_dict()
    pair, saving = found["comparisons"][0], found["models"][0]["saving"]
    assert pair["difference"] == (costs[0] - costs[1]).sum()
    assert saving["amount"] == (costs[2] - costs[0]).sum()
    low, high = 600 * np.array(stats.ttest_rel(*costs[:2]).confidence_interval())
    assert pair["interval"] == pytest.approx([low, high], abs=(high - low) / 10)  # near the t's
    assert found["models"][0]["accuracy"] < found["models"][1]["accuracy"]
    assert '"eager" is ahead' in " ".join(str(result).split())


def test_many_classes_give_scikit_learns_measures_and_no_curve():
    y = RNG.choice(list("abcd"), 300)
    said = np.where(RNG.random(300) < 0.6, y, RNG.choice(list("abc"), 300))
    model = only_model(y, said)
    assert model["matrix"] == metrics.confusion_matrix(y, said).tolist()
    columns = ["precision", "recall", "f1", "cases"]
    assert pd.DataFrame(model["per_class"])[columns].T.to_numpy() == pytest.approx(
        np.array(metrics.precision_recall_fscore_support(y, said))
    )
    assert model["macro_f1"] == pytest.approx(metrics.f1_score(y, said, average="macro"))
    assert (model["auc"], model["threshold"], model["tp"]) == (None, None, None)
    assert "<img" not in report(y, said)._repr_html_()
    assert only_model(y, said, positive="b")["tp"] == ((y == "b") & (said == "b")).sum()


def test_arrays_a_frame_and_predict_proba_agree():
    frame = pd.DataFrame({"sick": TRUTH, "a": GOOD, "b": WEAK})
    for model in [
        only_model(TRUTH.tolist(), GOOD.tolist()),
        only_model(frame["sick"], frame[["a"]]),
        only_model(TRUTH, GOOD[:, None]),
        only_model(TRUTH, np.c_[1 - GOOD, GOOD]),
        only_model(np.where(TRUTH, "a", "b"), np.c_[GOOD, 1 - GOOD], positive="a"),
        only_model(frame, score="a"),
        only_model(frame.astype({"sick": "category", "a": "Float64"}), truth="sick", score="a"),
    ]:
        assert model["auc"] == pytest.approx(metrics.roc_auc_score(TRUTH, GOOD))


def test_a_float32_score_equal_to_the_threshold_is_positive():
    assert only_model([0, 1], np.float32([0.1, 0.7]), threshold=0.7)["tp"] == 1


def test_the_worst_errors_are_named_by_where_they_are(tmp_path):
    frame = pd.DataFrame({"y": [0, 1, 0, 1, 0], "p": [0.6, 0.1, 0.9, 0.5, 0.2]}, list("vwxyz"))
    (tmp_path / "p.csv").write_text("A title\n\n" + frame.to_csv())
    for data, false_alarms, misses in [
        ([frame.y, frame.p], [2, 0], [1]),
        ([frame], ["x", "v"], ["w"]),
        ([tmp_path / "p.csv"], [6, 4], [5]),
    ]:
        errors = only_model(*data)["confident_errors"].values()
        assert [[each["row"] for each in kind] for kind in errors] == [false_alarms, misses]


@pytest.mark.parametrize(
    ("y", "scores", "options", "warning"),
    [
        (TRUTH, 1 - GOOD, {}, "below 0.5.*wrong column, or the wrong positive class"),
        (TRUTH, GOOD, {"threshold": 2}, "every case the same answer"),
        (TRUTH, GOOD, {"threshold": 0}, "every case the same answer"),
        (TRUTH, GOOD < 0.5, {}, "no better than guessing. Are its classes coded"),
        (TRUTH, GOOD < 0.5, {"miss_cost": 2}, "saves nothing"),
        (TRUTH, GOOD, {"threshold": 0.9, "miss_cost": 50}, "saves nothing"),
        (TRUTH, np.arange(600) == TRUTH.argmax(), {}, "cannot be told from guessing"),
        (TRUTH, 4.3 * TRUTH + WEAK - TRUTH, {}, "all but perfect.*leaked"),
        (TRUTH, np.full(600, 0.3), {}, "cannot be told from guessing"),
        (TRUTH, TRUTH + GOOD / 2, {}, "AUC is 1.000"),
        (TRUTH[:40], GOOD[:40], {}, f"Too few rows.* .True. has {TRUTH[:40].sum()}"),
        ([0, 0, 1], [0.1, 0.6, 0.5], {}, "cannot be told from guessing"),
        (TRUTH, GOOD > 0.5, {"threshold": 0.2}, "threshold was not used"),
        (list("abc"), list("abb"), {}, 'never predicts "c", so precision is undefined'),
    ],
)
def test_it_says_what_is_suspicious(y, scores, options, warning):
    assert re.search(warning, warnings_of(y, scores, **options))


def test_a_sound_result_raises_no_warning():
    y, log_odds = simulations.calibrated(600, 0.3, 0.9, np.random.default_rng(0))
    chances = special.expit(log_odds)
    assert warnings_of(y, chances) == warnings_of(y, chances, miss_cost=5) == ""


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ([[0, 1], [0.5]], {}, "lengths differ"),
        ([[0, 1, 1], [0.5, None, 0.2]], {}, "At position 1.*missing"),
        ([["no", None, "yes"], [0.5, 0.1, 0.2]], {}, "At position 1.*missing"),
        ([[0, 1], np.ma.array([0.1, 0.2], mask=[0, 1])], {}, "At position 1.*missing"),
        ([[0, 1], [[0.5, 2], [1, 3]]], {}, "do not add up to 1"),
        ([pd.DataFrame({"y": [[0], [1], [1]], "p": [0.1, 0.2, 0.3]})], {}, "one label a case"),
        ([[], []], {}, "one value for each case"),
        ([TRUTH], {}, r"Call report\(y_true, scores\)"),
        ([TRUTH, GOOD], {"threshold": np.nan}, "finite number"),
        ([TRUTH, GOOD], {"miss_cost": -1}, "above 0"),
        ([list("abc"), list("abb")], {"miss_cost": 2}, "need a positive class"),
    ],
)
def test_bad_arguments_are_named(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        report(*arguments, **options)


@given(st.integers(4, 300), st.floats(-4, 4))
def test_a_thinned_ranking_has_exact_counts(most, keep):
    few = Ranking.of(TRUTH, WEAK).thinned(most, keep)
    assert len(few.levels) <= most + 3
    assert keep in few.levels or not WEAK.min() < keep < WEAK.max()
    below = WEAK[:, None] < [*few.levels, np.inf]
    assert few.positives_below.tolist() == below[TRUTH].sum(axis=0).tolist()
    assert few.negatives_below.tolist() == below[~TRUTH].sum(axis=0).tolist()


@given(scored_cases)
def test_tied_cases_are_ranked_in_their_own_order(cases):
    assert Ranking.of(*cases).order.tolist() == np.argsort(cases[1], kind="stable").tolist()


def test_each_lesson_after_the_first_has_key_points_to_quote(tmp_path):
    _, *lessons = course.lessons_near(tmp_path).values()
    assert all(len(each.key_points()) >= 3 and each.link is None for each in lessons)
    course.copy_lessons(tmp_path)
    assert course.lessons_near(tmp_path)["12"].link == "12_calibration.ipynb"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "p.csv"
    pd.DataFrame({"sick": TRUTH, "a": GOOD, "b": WEAK}).to_csv(path, index=False)
    return path


def test_the_summary_states_what_was_used(file, capsys):
    assert main(["report", str(file), "--score", "a", "--threshold", "0.3", "--miss-cost=4"]) == 0
    printed = capsys.readouterr().out
    assert max(map(len, printed.splitlines())) <= 88
    for part in [
        'Truth: "sick", where "True" is',
        'Left out: "b"',
        "0.3, which you gave",
        "hindsight",
    ]:
        assert part in " ".join(printed.split())


@pytest.mark.parametrize("scores", [["--score", "a", "b"], ["--score", "a", "--score", "b"]])
def test_json_is_all_that_is_printed_and_undefined_is_null(file, capsys, scores):
    page = file.with_suffix(".html")
    options = [*scores, "--threshold", "99", "--json", "--html", str(page)]
    assert main(["report", str(file), *options]) == 0
    found = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert (found["n"], found["positives"], found["positive_label"]) == (600, TRUTH.sum(), "True")
    for model, name in zip(found["models"], "ab", strict=True):
        assert (model["name"], model["recall"], model["f1"]) == (name, 0, 0)
        assert model["precision"] is model["intervals"]["precision"] is None
    assert page.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.csv"], "gone.csv: No such file"),
        (["."], "Is a directory"),
        (["p.csv"], "Choose with --score"),
        (["p.csv", "--score=a", "--html=p.csv"], "is the input"),
        (["p.csv", "--score=a", "--html=link.html"], "is the input"),
        (["p.csv", "--score=a", "--html=mine.html"], "exists and is no report"),
        (["p.csv", "--score=a", "--html=no/such.html"], "No such file"),
    ],
)
def test_a_fault_is_one_line_and_nothing_is_lost(file, capsys, monkeypatch, arguments, cause):
    monkeypatch.chdir(file.parent)
    file.with_name("link.html").symlink_to(file)
    file.with_name("mine.html").write_text("my work")
    before = {path: path.read_bytes() for path in file.parent.iterdir()}
    assert main(["report", *arguments]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert cause in printed.err and printed.err.count("\n") == 1
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == before


def test_a_page_replaces_an_earlier_report(tmp_path):
    report(list("abc"), list("abb")).save_html(tmp_path / "r.html")
    report(list("abcd"), list("abbd")).save_html(tmp_path / "r.html")
    assert "4 cases" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_a_label_cannot_command_the_terminal():
    assert "\x1b" not in str(report(["\x1b[2J", "b", "c"], {"\x1b[1m": ["b", "b", "c"]}))


@pytest.mark.parametrize(
    "flags",
    [["--threshold", "0.3", "-1e-1"], ["--threshold=0.3", "--threshold", "-0.1"]],
)
def test_thresholds_may_come_before_the_file(file, capsys, flags):
    assert main(["report", *flags, str(file), "--score", "a", "b", "--json"]) == 0
    models = json.loads(capsys.readouterr().out)["models"]
    assert [each["threshold"] for each in models] == [0.3, -0.1]


@pytest.mark.parametrize(
    "arguments",
    [["\x1b[2J.csv"], ["p.csv", "--score=a", "--html=no\x1b/r.html"], ["p.csv", "\x1b"]],
)
def test_a_files_name_cannot_command_the_terminal(file, capsys, monkeypatch, arguments):
    monkeypatch.chdir(file.parent)
    with contextlib.suppress(SystemExit):
        main(["report", *arguments])
    printed = capsys.readouterr().err
    assert "\x1b" not in printed and r"\x1b" in printed


def test_a_closed_pipe_ends_it_quietly_and_nothing_slow_is_imported(file):
    code = (
        "import sys; from never5.cli import main; status = main();"
        "sys.exit(status or sorted({'sklearn', 'matplotlib'} & set(sys.modules)) or 0)"
    )
    command = [sys.executable, "-c", code, "report", file, "--score", "a", "b", "--miss-cost=3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_line(file):
    code = "import sys; from never5.cli import main; sys.exit(main())"
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-c", code, "report", file, "--score", "a"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr) == (1, "never5: cannot finish: No space left on device\n")


def test_memory_goes_by_neither_the_limit_on_files_nor_classes_times_groups(file):
    y, groups = RNG.integers(300, size=60_000), np.arange(60_000) // 2
    report(y[:900], y[:900], group=groups[:900])  # for the imports
    tracemalloc.start()
    report(file, score="a")
    report(y, np.roll(y, 1), group=groups)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 300 * 30_000 * 8 / 3


def test_json_of_too_many_cells_is_refused_but_the_summary_is_not():
    y = np.arange(4000) % 2000
    result = report(y, {f"model {i}": np.roll(y, i % 2) for i in range(6)})
    assert "2,000 classes" in str(result)
    with pytest.raises(ValueError, match=r"24,000,000 cells.*--score"):
        result.to_dict()
