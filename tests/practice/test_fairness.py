"""By simulation. The figures are those of docs/case-files.md."""

import itertools
import re
from collections import Counter, defaultdict

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB

from authoring.lessons import ROOT
from never5.practice import Outcome
from never5.practice.answer import checked
from never5.practice.case import LAST_LESSON, Key, plan
from never5.practice.scoring import interval_points
from never5.practice.world import Draft, draw_world
from tests.practice.playing import (
    NAMES,
    advice_for,
    diagnose,
    flaws_of,
    memo_of,
    opened,
    run_shown_analysis,
    seeds_with,
)

MANUAL = " ".join((ROOT / "docs" / "case-files.md").read_text(encoding="utf-8").split())


def results(file):
    """Whether the shown analysis holds, whether it decides, and whether the claim holds."""
    (low, high), truth = run_shown_analysis(file)["saving"], file._case.truth
    return low <= truth <= high, not low <= 0 <= high, file.claim[0] <= truth <= file.claim[1]


@pytest.mark.parametrize("name", NAMES)
def test_the_shown_analysis_holds_and_decides_where_the_claim_fails(name):
    holds, decides, claim = np.mean([results(opened(s)) for s in seeds_with(name, 500)], axis=0)
    assert holds >= 0.9
    assert decides < 0.2 if name == "too few" else decides > 0.8
    if name == "none":
        assert claim >= 0.93
    elif name != "too few":  # which neither biases the claim nor narrows it
        assert claim < 0.6
    assert f"| `{name}` | {holds:.0%} | {decides:.0%} | {claim:.0%} |" in MANUAL


def test_any_two_flaws_can_be_mended_at_once():
    by_flaw = defaultdict(list)
    for seed in range(600):
        if len(names := flaws_of(seed, hard=True)) == 2:
            file = opened(seed, hard=True)
            found = results(file)
            assert all("nan" not in f.clue(file.table).split() for f in file._case.flaws)
            for name in ["all", *names]:
                by_flaw[name].append(found)
    holds, decides, claim = np.mean(by_flaw["all"], axis=0)
    assert holds >= 0.92 and decides > 0.8 and claim < 0.2
    assert all(np.mean(each, axis=0)[0] >= 0.85 for each in by_flaw.values())
    assert f"| Two, in a hard case | {holds:.0%} | {decides:.0%} | {claim:.0%} |" in MANUAL


def test_the_truth_is_what_a_vast_fair_sample_shows():
    rng = np.random.RandomState(0)
    for _ in range(6):
        world = draw_world(rng)
        draft = Draft(world, rng, 200_000)
        gain = 1000 * (
            world.cost(draft.today, draft.label) - world.cost(draft.alarm(), draft.label)
        )
        assert gain.mean() == pytest.approx(draft.truth(), abs=3 * gain.std() / 200_000**0.5)
        assert gain.std() / world.size**0.5 == pytest.approx(world.standard_error, rel=0.02)


def test_a_checklist_finds_the_flaw_from_the_brief_and_the_table():
    found = sum([diagnose(opened(seed))] == flaws_of(seed) for seed in range(500))
    assert found >= 490
    assert f"names the right flaw, or none, in {found} of 500" in MANUAL


def test_a_quarter_are_sound_and_neither_advice_goes_with_a_flaw():
    counts = Counter(flaws_of(seed)[0] for seed in range(2000))
    assert counts.keys() == set(NAMES)
    assert counts["none"] == pytest.approx(500, abs=50)
    for name in NAMES:
        assert {opened(seed)._case.truth > 0 for seed in seeds_with(name, 25)} == {True, False}


def test_words_and_columns_do_no_better_than_always_saying_none():
    files = map(opened, range(1500))
    texts = [re.sub(r"\d", "", f"{memo_of(file)} {' '.join(file.table)}") for file in files]
    words = CountVectorizer(ngram_range=(1, 2), binary=True).fit_transform(texts)
    flaws = np.array([flaws_of(seed)[0] for seed in range(1500)])
    right = BernoulliNB().fit(words[:1000], flaws[:1000]).score(words[1000:], flaws[1000:])
    assert right <= np.mean(flaws[1000:] == "none")
    assert f"columns' names gets {right:.0%}" in MANUAL


def test_each_topic_is_told_in_the_same_words_whether_or_not_it_is_amiss():
    for flaw in Key(0, LAST_LESSON, False).flaws:
        told = []
        for amiss in (True, False):
            rng = np.random.RandomState(1)
            draft = Draft(draw_world(rng), rng, 5000)
            words = re.sub(r"[\d,]+", "#", flaw().set_up(draft, amiss))
            told.append((words, list(draft.table()), draft.budget, draft.threshold_words))
        assert told[0] == told[1]


def test_a_topic_that_is_raised_is_usually_harmless():
    plans = [plan(Key(seed, LAST_LESSON, False)) for seed in range(2000)]
    raised, amiss = (Counter(itertools.chain(*lists)) for lists in zip(*plans, strict=True))
    assert all(0.1 < amiss[flaw] / raised[flaw] < 0.2 for flaw in raised)


def strategies(file):
    sound = run_shown_analysis(file)["saving"]
    reach = max(map(abs, file.claim))
    (flaw,) = flaws_of(file.seed)
    return {
        "The shown analysis": (sound, advice_for(*sound), flaw),
        "Trusting the colleague": (file.claim, advice_for(*file.claim), "none"),
        "Always refusing": ((-2 * reach, 0), "drop", "leak"),
        'Always "cannot tell"': ((-2 * reach, 2 * reach), "cannot tell", "none"),
        "The shown analysis, with a huge interval": (
            (-10 * reach, 10 * reach),
            advice_for(*sound),
            flaw,
        ),
    }


def test_no_habit_comes_near_the_sound_analysis():
    points = defaultdict(list)
    for file in map(opened, range(300)):
        for name, answer in strategies(file).items():
            points[name].append(Outcome(file._case, checked(file._case.key, *answer)).points)
    means = {name: round(np.mean(each)) for name, each in points.items()}
    best, *others = means.values()
    assert best > 80 and max(others) < best - 50
    for name, mean in means.items():
        assert f"| {name} | {mean} |".replace("-", "−") in MANUAL


@pytest.mark.parametrize("shape", ["standard_normal", "standard_exponential"])
def test_the_interval_that_you_believe_scores_best(shape):
    truths = getattr(np.random.RandomState(0), shape)(4000)

    def mean_points(tails):
        interval = tuple(np.quantile(truths, tails))
        return np.mean([interval_points(interval, truth, 1) for truth in truths])

    others = [(0.5, 0.5), (0.05, 0.95), (0.01, 0.99), (0, 1), (0.04, 0.99), (0.01, 0.96)]
    assert mean_points((0.025, 0.975)) > max(map(mean_points, others))
