"""Exercises of the lab "Judge a language model". Each check works from the file's own rows."""

import numbers
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone

from never5.data.tables import data_path
from never5.exercises.checking.questions import Calculate
from never5.exercises.checking.values import agree, as_numbers, brief
from never5.exercises.labs.refits import resembles
from never5.exercises.labs.step import Mistake, Step, blaming, ends

Numbers = NDArray[np.float64]

_Z = 1.96
_BUDGET = 100
_THREE_PLACES = 0.00051


@cache
def _reviews() -> pd.DataFrame:
    return pd.read_csv(data_path("reviews.csv"))


def _labels(labels_a: Any, labels_b: Any) -> None:
    for prompt, given in {"a": labels_a, "b": labels_b}.items():
        name, replies = f"labels_{prompt}", _reviews()[f"judge_{prompt}"]
        right = replies.str.lower().map({"yes": 1, "no": 0}).to_numpy(dtype=float)
        labels = _as_labels(name, given)
        if len(labels) != len(right):
            raise Mistake(
                f"`{name}` has {len(labels):,} labels, for {len(right):,} reviews. Keep every "
                "review, even where the judge refused."
            )
        wrong = np.flatnonzero(~np.isclose(labels, right, equal_nan=True))
        if not wrong.size:
            continue
        reply, label = replies.iloc[wrong[0]], labels[wrong[0]]
        found = f'In `{name}`, row {wrong[0]} has `{brief(label)}` for the reply "{reply}".'
        if np.isnan(right[wrong]).all():
            raise Mistake(f"{found} That is a refusal. Keep it as `NaN`, so that it can be seen.")
        if not replies.iloc[wrong].str.islower().any():
            raise Mistake(f"{found} Mind the capital: `.value_counts()` shows every spelling.")
        raise Mistake(f"{found} Read `judge_{prompt}` in its order, with 1 for yes and 0 for no.")


def _as_labels(name: str, given: Any) -> Numbers:
    with blaming(f"`{name}` should be a column of 1, 0 and `NaN`"):
        labels: Numbers = pd.Series(given).astype("Float64").to_numpy(float, na_value=np.nan)
    return labels


def _is_right(rows: pd.DataFrame, prompt: str) -> Numbers:
    """Under the lab's rule, that only a yes counts."""
    right: Numbers = ((rows[f"judge_{prompt}"] == "yes") == rows["five_stars"]).to_numpy(float)
    return right


def _standard_error(differences: Numbers) -> float:
    padded = np.append(differences, [1, -1])
    return float(padded.std() / np.sqrt(len(padded)))


def _check_gap(
    name: str, interval: Any, first: Numbers, second: Numbers, slips: Mapping[str, float]
) -> None:
    """Accept a paired 95% interval by any method. `slips` are the gaps that mistakes give."""
    low, high = ends(name, interval)
    centre, reach = (low + high) / 2, (high - low) / 2
    gap, error = float(np.mean(first - second)), _standard_error(first - second)
    # The leeway is for the luck of a bootstrap with a thousand resamples.
    if abs(centre - gap) > error / 4:
        named = {
            **slips,
            "That is the gap the other way round. Take the rival's result from A's.": -gap,
            "That is in percentage points. Give shares, from −1 to 1.": 100 * gap,
            "That is an interval on A's accuracy. Put it on the difference.": first.mean(),
        }
        nearest = min(named, key=lambda message: abs(named[message] - centre))
        if abs(named[nearest] - centre) < max(error, reach / _Z) / 4:
            raise Mistake(nearest)
        raise Mistake(
            f"`{name}` is not centred on the gap in accuracy. Mark each answer right or wrong "
            "against `five_stars`, and hand in the two ends of the interval on the difference."
        )
    ratio = reach / (_Z * error)
    unpaired = np.sqrt((first.var() + second.var()) / len(first)) / error
    if abs(ratio - 1) <= 0.12 and not (unpaired > 1.08 and abs(ratio - unpaired) < 0.01):
        return
    if abs(ratio - unpaired) < 0.08:
        raise Mistake(
            "That is as wide as if the two had met different reviews. Take the difference on "
            "each review first, so that the luck which they share cancels."
        )
    raise Mistake(
        f"The centre is right, but the interval is too {'wide' if ratio > 1 else 'narrow'}. It "
        "should reach 1.96 standard errors each way, unrounded."
    )


def _prompts(over_b: Any) -> None:
    rows = _reviews()
    a, b = _is_right(rows, "a"), _is_right(rows, "b")
    answered = rows["judge_b"].isin(["yes", "no"]).to_numpy()
    says_yes = (rows[["judge_a", "judge_b"]] == "yes").mean()
    slips = {
        "That drops the refusals, or takes them as yes. Under our rule, a refusal is a 0.": (
            np.mean(a[answered] - b[answered])
        ),
        "That takes the refusals as yes, or drops them. Under our rule, a refusal is a 0.": (
            np.mean(a - np.where(answered, b, rows["five_stars"]))
        ),
        "That marks every refusal wrong, as `NaN` equals nothing. Make each one a 0 first.": (
            np.mean(a - b * answered)
        ),
        "That compares how often they say yes. Compare how often they are right.": (
            says_yes["judge_a"] - says_yes["judge_b"]
        ),
    }
    _check_gap("over_b", over_b, a, b, slips)


def _own_rows(name: str, table: Any) -> pd.DataFrame:
    """The file's rows, in the table's order. No two reviews have the same text."""
    if not isinstance(table, pd.DataFrame) or not {"review", "five_stars"} <= set(table.columns):
        raise Mistake(
            f"`{name}` should be a table with the columns of `reviews`. Given one table, "
            "`train_test_split` returns two."
        )
    places = pd.Index(_reviews()["review"]).get_indexer(pd.Index(table["review"]))
    rows: pd.DataFrame = _reviews().iloc[places]
    if (places < 0).any() or not agree(table["five_stars"], rows["five_stars"]):
        raise Mistake(
            f"Some rows of `{name}` are not as the file has them. Leave the stars alone, and do "
            "any cleaning of the text inside the pipeline."
        )
    return rows


def _split(train: Any, test: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    train, test = _own_rows("train", train), _own_rows("test", test)
    if shared := len(test.index.intersection(train.index)):
        raise Mistake(f"{shared:,} reviews are in both `train` and `test`. Split the table once.")
    if sorted([*train.index, *test.index]) != list(_reviews().index):
        raise Mistake("Put each review in `train` or in `test`, once, even if B refused it.")
    if min(len(train), len(test)) < len(_reviews()) / 6:
        raise Mistake("One of the two tables is too small. Give each about half of the reviews.")
    if abs(train["five_stars"].mean() - test["five_stars"].mean()) > 0.12:
        raise Mistake("The two tables have very different shares of five stars. Split at random.")
    return train, test


def _texts(model: Any, rows: pd.DataFrame) -> Any:
    """A column of text, or a table of that column for a model that was fitted on a table."""
    return rows[["review"]] if hasattr(model, "feature_names_in_") else rows["review"]


def _scores(model: Any, rows: pd.DataFrame) -> Numbers:
    methods = ("decision_function", "predict_proba", "predict")
    method = next(name for name in methods if hasattr(model, name))
    return np.asarray(getattr(model, method)(_texts(model, rows)), dtype=float)


def _parts(thing: Any) -> Iterator[Any]:
    """Every estimator in a model, however it is wrapped."""
    if isinstance(thing, BaseEstimator):
        yield thing
        thing = list(vars(thing).values())
    if isinstance(thing, list | tuple):
        for each in thing:
            yield from _parts(each)


def _words(model: Any) -> set[str]:
    return {word for part in _parts(model) for word in getattr(part, "vocabulary_", ())}


def _baseline(baseline: Any, train: Any, test: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    train, test = _split(train, test)
    if not isinstance(baseline, BaseEstimator) or not hasattr(baseline, "predict"):
        raise Mistake(f"`baseline` should be a fitted pipeline. It is `{brief(baseline)}`.")
    with blaming(
        "`baseline` cannot predict from the text of `review` alone. Put the vectoriser inside the "
        "pipeline, and fit that"
    ):
        predictions, scores = baseline.predict(_texts(baseline, test)), _scores(baseline, test)
    if not set(predictions) <= {0, 1}:
        raise Mistake("`baseline` should be a classifier that predicts `five_stars`, 1 or 0.")
    if any(type(part).__name__ == "FrozenEstimator" for part in _parts(baseline)):
        raise Mistake("A frozen step cannot be fitted again, so nothing shows which rows it saw.")

    def fresh() -> Any:
        return clone(baseline).fit(_texts(baseline, train), train["five_stars"])

    if _words(baseline) != _words(fresh()):
        raise Mistake(
            "Its list of words is not the one that `train` gives. It was fitted on other reviews, "
            'or before you split again. Fit the whole pipeline on `train["review"]`.'
        )
    if not resembles(scores, baseline, lambda _: _scores(fresh(), test)):
        raise Mistake(
            "Fitting it again on `train` gives another model, so it learned from other rows or "
            'other labels. Fit the whole pipeline on `train`, against its "five_stars".'
        )
    return train, test


def _against_baseline(over_baseline: Any, baseline: Any, train: Any, test: Any) -> None:
    train, test = _baseline(baseline, train, test)

    def its_marks(rows: pd.DataFrame) -> Numbers:
        return np.asarray(baseline.predict(_texts(baseline, rows)) == rows["five_stars"], float)

    def gap(rows: pd.DataFrame, prompt: str = "a") -> float:
        return float(np.mean(_is_right(rows, prompt) - its_marks(rows)))

    slips = {
        "That uses all the reviews, and the baseline has learned some. Use `test`.": gap(
            _reviews()
        ),
        "That uses the reviews that the baseline learned from. Use `test`.": gap(train),
        "That is for prompt B. Use prompt A.": gap(test, "b"),
    }
    _check_gap("over_baseline", over_baseline, _is_right(test, "a"), its_marks(test), slips)


def _corrected(truth: Any, said: Any, rest: Any) -> Numbers:
    differences, rest = np.asarray(truth, float) - np.asarray(said, float), np.asarray(rest, float)
    margin = _Z * np.hypot(_standard_error(differences), rest.std() / np.sqrt(len(rest)))
    claim: Numbers = np.clip(rest.mean() + differences.mean() + margin * np.array([0, -1, 1]), 0, 1)
    return claim


def _claim(claim: Any, seed: Any) -> None:
    given = as_numbers(claim)
    if given is None or given.shape != (3,):
        raise Mistake(f"`claim` should be `(estimate, low, high)`. It is `{brief(claim)}`.")
    if not isinstance(seed, numbers.Integral) or not 0 <= int(seed) < 2**32:
        raise Mistake(f"`seed` should be the number that `buy_labels` got. It is `{brief(seed)}`.")
    rows = _reviews()
    stars = rows["five_stars"]
    few, practice = rows.sample(_BUDGET, random_state=int(seed)), rows.sample(150, random_state=42)

    def corrected(said: Any, labelled: pd.DataFrame = few) -> Numbers:
        return _corrected(labelled["five_stars"], said[labelled.index], said.drop(labelled.index))

    replies = [rows["judge_a"], rows["judge_b"]]
    if any(agree(given, corrected(each == "yes"), _THREE_PLACES) for each in replies):
        return
    slips: list[tuple[Numbers, str]] = []
    for reply in replies:
        said = reply == "yes"
        right, rest = corrected(said), said.drop(few.index)
        slips += [
            (right.round(2), "Keep three decimals or more, so that the check can retrace it."),
            (right[[1, 0, 2]], "Give the estimate first, and then the two ends."),
            (corrected(reply != "no"), 'Under our rule only a yes counts. Test for `== "yes"`.'),
            (corrected(said, practice), "Those are the 150 labels of the practice. Buy your 100."),
            (
                _corrected(said[few.index], few["five_stars"], rest),
                "The correction is the wrong way round. Give the truth first, and then the judge.",
            ),
            (
                _corrected(few["five_stars"], said[few.index], said),
                "Take the judge's share from `others` alone, so that the two samples are separate.",
            ),
            (
                _corrected(stars, said, rest),
                "That uses the stars of every review, and your budget is 100.",
            ),
        ]
    for value, message in slips:
        if agree(given, value, _THREE_PLACES):
            raise Mistake(message)
    estimates = [
        *(
            (corrected(each == "yes")[0], "The estimate is right. Take its ends from the function.")
            for each in replies
        ),
        (few["five_stars"].mean(), "That uses the true labels alone. Bring in the judge."),
        *(
            (said.mean(), "That is the judge's own share, with its bias. Correct it.")
            for each in replies
            for said in (each == "yes", each.drop(few.index) == "yes")
        ),
    ]
    for estimate, message in estimates:
        if agree(given[0], estimate, _THREE_PLACES):
            raise Mistake(message)
    raise Mistake(
        f"That is not what the labels from `buy_labels(100, {seed})` give, with either prompt. "
        "Buy them with this seed, and work the claim out from them."
    )


EXERCISES = [
    Step(
        "judge_labels",
        judge=_labels,
        solution="""
            labels_a = reviews["judge_a"].str.lower().map({"yes": 1, "no": 0})
            labels_b = reviews["judge_b"].str.lower().map({"yes": 1, "no": 0})
        """,
        hints=[
            'Run `reviews["judge_a"].value_counts()`, and the same for B. What did the judge say?',
            "Put the replies in small letters, and then map `yes` to 1 and `no` to 0.",
        ],
        explanation="Every reply has its label, and B's 209 refusals are still in sight. A never "
        "refused, though three of its replies have a capital.",
    ),
    Step(
        "judge_prompts",
        judge=_prompts,
        solution="""
            a_is_right = labels_a.fillna(0) == reviews["five_stars"]
            b_is_right = labels_b.fillna(0) == reviews["five_stars"]
            gap, standard_error = paired_gap(a_is_right, b_is_right)
            over_b = (gap - 1.96 * standard_error, gap + 1.96 * standard_error)
            print(np.round(over_b, 3))
        """,
        hints=[
            "`.fillna(0)` applies our rule. Then compare each prompt's labels with `five_stars`.",
            "Give `paired_gap` those two columns of right and wrong, with A's first.",
        ],
        explanation="That agrees with the paired interval on these reviews. It is all above 0, so "
        "under our rule A is the more accurate prompt.",
    ),
    Step(
        "judge_baseline",
        judge=_baseline,
        solution="""
            train, test = train_test_split(
                reviews, test_size=0.5, stratify=reviews["five_stars"], random_state=42
            )
            baseline = make_pipeline(TfidfVectorizer(), LogisticRegression(class_weight="balanced"))
            baseline.fit(train["review"], train["five_stars"])
        """,
        hints=[
            "`train_test_split(reviews, test_size=0.5)` returns two tables.",
            'Make a pipeline like `tiny`, and fit it on `train["review"]` and its stars.',
        ],
        explanation="Each review is on one side only. The model takes raw text, and matches a "
        "fresh fit on `train`.",
    ),
    Step(
        "judge_against_baseline",
        judge=_against_baseline,
        solution="""
            judge_is_right = (test["judge_a"] == "yes") == test["five_stars"]
            baseline_is_right = baseline.predict(test["review"]) == test["five_stars"]
            gap, standard_error = paired_gap(judge_is_right, baseline_is_right)
            over_baseline = (gap - 1.96 * standard_error, gap + 1.96 * standard_error)
            print(np.round(over_baseline, 3))
        """,
        hints=[
            "The judge was not trained by you, but the baseline was. Which reviews are new to it?",
            "Mark prompt A and the baseline on the rows of `test`, and use `paired_gap` again.",
        ],
        explanation="That agrees with the paired interval on your test reviews. Is 0 inside it? "
        "Remember that the baseline had only some hundreds of reviews to learn from.",
    ),
    Calculate(
        "correct_prompt_b",
        solution="736 / 1183 + (109 - 99) / 150",
        tolerance=0.0015,
        mistakes=[
            (736 / 1183, "That is the judge's share of `others`. Correct it with `labelled`."),
            (835 / 1333, "That is the judge's share of all the reviews, with no correction."),
            (109 / 150, "That uses the true labels alone. Bring in the judge's answers."),
            (10 / 150, "That is the correction. Add it to the judge's share of `others`."),
            (736 / 1183 - 10 / 150, "The correction is the truth minus the judge. Turn it round."),
            (
                835 / 1333 + 10 / 150,
                "Nearly. Take the judge's share from `others` alone, so that the two samples "
                "are separate.",
            ),
            (
                920 / 1183 + (109 - 124) / 150,
                'That counts a refusal as a yes. Test for `== "yes"`, and not for `!= "no"`.',
            ),
            (
                736 / 999 + (90 - 99) / 125,
                "That drops the refusals, so it is about the other reviews only. Keep every row.",
            ),
            (935 / 1333, "That is the true share, from labels that you were not meant to have."),
        ],
        hints=[
            '`(others["judge_b"] == "yes").mean()` is the judge\'s share. Is it too high or low?',
            "In `labelled`, take the judge's share of yes from the mean of `five_stars`. Add that "
            "to its share of `others`.",
        ],
        explanation="Of the 150, 109 have five stars and the judge says yes to 99, so it runs low. "
        "That lifts its 736 of 1,183 from 0.622 to 0.689. The whole table's true share is 0.701.",
    ),
    Step(
        "judge_claim",
        judge=_claim,
        solution="""
            seed = 1
            labelled, others = buy_labels(100, seed)
            claim = corrected_share(
                labelled["five_stars"], labelled["judge_a"] == "yes", others["judge_a"] == "yes"
            )
            print(claim.round(3))
        """,
        hints=[
            "`labelled, others = buy_labels(100, seed)` replaces the tables of the practice.",
            "`corrected_share` needs the stars of `labelled`, the judge's yeses for `labelled`, "
            "and its yeses for `others`.",
        ],
        explanation="That is what your seed's 100 random labels give. The share in the whole table "
        "is 0.701. A 95% interval misses it now and then, so a miss is no mistake of yours.",
    ),
]
