"""Stop and ask, where going on could give wrong figures. Each check raises a `Question`."""

import re

import pandas as pd

from never5.core.labels import key_of, pair_of
from never5.core.text import flag, listed, quoted
from never5.reading import names, per_class
from never5.reading.answers import holds_labels, is_code_for_none
from never5.reading.cells import Cells
from never5.reading.roles import Roles, which_predictions, which_truth
from never5.reading.told import Question, Told, several

SPLITS = names.split("test holdout val valid validation dev train training")
MARKS_ROWS = names.split(
    "split is_train is_test is_valid model model_name classifier config run seed epoch"
)
WEIGHTS = names.split("weight weights wt sample_weight case_weight sampling_weight survey_weight")
COUNTS = names.split("count counts n freq frequency cases")
CASES = names.split("patient subject participant user customer case row_index")
NO_LABEL = names.split("na unknown unlabelled unlabeled missing pending")
_MOSTLY_DISTINCT = 0.9  # a few repeats hardly move an interval


def about_roles(roles: Roles, told: Told) -> None:
    """Of the roles that nobody stated."""
    truth, columns = roles.truth, [each for each in roles.sources if isinstance(each, Cells)]
    scores = [each for each in columns if not holds_labels(each, truth)]
    spare = [each for each in _open(roles, told) if holds_labels(each, truth)]
    labels = [each for each in columns if each not in scores] + spare
    if told.truth is None and spare and scores and _follows(truth, scores[0]):
        raise which_truth([*spare, truth])
    if told.score is not None:
        return
    if labels and scores and (len(truth.labels.keys) > 2 or _is_never_low(scores[0])):
        doubt = f"If {quoted(scores[0].name)} is how sure the model is of its label, give it to "
        raise which_predictions(labels, f"{doubt}{flag('confidence')}. ", confidence=scores[0].name)
    if spare and not scores and any(names.starts_with(c.name, names.SCORES) for c in columns):
        raise which_predictions(spare, f"{quoted(columns[0].name)} holds classes, not scores. ")
    if len(scores) > 1 and per_class.add_up_to_one(scores):
        raise which_predictions(scores[::-1], "They add up to 1, so take the positive class's. ")
    # With true_toxic for the truth, prob_insult is no rival to prob_toxic.
    subject = set(names.words_of(truth.name)) - {"is", *"_".join(names.TRUTH).split("_")}
    ours = [each for each in columns if subject & set(names.words_of(each.name))]
    if 0 < len(ours) < len(columns):
        raise which_predictions(ours, "Some may be for another truth. ")


def _is_never_low(column: Cells) -> bool:
    """As the confidence in the likelier of two classes is."""
    low, high = column.scores.min(), column.scores.max()
    return bool((low >= 0.5 and high <= 1) or (low >= 50 and high <= 100))


def _follows(label: Cells, score: Cells) -> bool:
    """Some tools call their predictions "label"."""
    if len(label.labels.keys) != 2 or _is_never_low(score):
        return names.plain(label.name) in ("label", "labels")
    first, second = (score.scores[label.labels.codes == code] for code in (0, 1))
    return bool(first.min() >= second.max() or second.min() >= first.max())


def about_classes(roles: Roles, told: Told) -> None:
    truth, labels = roles.truth, roles.truth.labels
    columns = [c for c in roles.sources if isinstance(c, Cells) and holds_labels(c, truth)]
    answered = {key: each for c in columns for key, each in c.text.labels.spellings.items()}
    for key, spellings in labels.spellings.items():
        in_both = [each for each in spellings if each in answered.get(key, ())]
        if len(in_both) > 1 and told.spelling is None and not pair_of(labels.keys):
            raise Question(
                f"Are {listed(in_both)} different classes? Say exact if so, and loose if not, "
                f"with {flag('spelling')}.",
                spelling="exact",
            )
    is_settled = any(
        key_of(c.column) == key_of(truth.name) and c.is_equal for c in told.conditions()
    )
    scored = [key for each in roles.sources if not isinstance(each, Cells) for key in each.columns]
    is_file = truth.rows is not None  # in an array, a word was put there on purpose
    for key in sorted(set(labels.keys) - {*scored, *answered, key_of(told.positive)}):
        rest, name = [each for each in labels.keys if each != key], labels.spellings[key][0]
        is_odd = (is_file and key in NO_LABEL) or _is_out_of_line(key, rest)
        if is_odd and len(rest) > 1 and not is_settled:
            advice = "leave those cases out. If it is a class, rename it."
            if is_file:
                advice = f"leave those rows out with {flag('where')}. If it is a class, use that "
                advice += "to name each class to keep."
            raise Question(
                f"Does {quoted(name)} in {quoted(truth.name)} mean no label? If so, {advice}",
                where=f"{truth.name}!={name}",
            )


def _is_out_of_line(key: str, rest: list[str]) -> bool:
    """As -1 or 99 is among 0, 1 and 2."""
    if not is_code_for_none(key):
        return False
    numbers = [int(each) for each in rest if re.fullmatch(r"-?\d+", each)] or [0]
    return not min(numbers) <= int(key) <= 2 * max(numbers) + 2


def about_rows(roles: Roles, told: Told) -> None:
    """Of an unused column that says that a row is not one new case, judged by one model."""
    for column in _open(roles, told):
        name, seen = names.plain(column.name), set(column.sample)
        if len(seen) < 2 and name not in (*MARKS_ROWS, *WEIGHTS, *COUNTS):
            continue
        said, ignore = quoted(column.name), f"If it means nothing here, use {flag('ignore')}."
        if name in MARKS_ROWS or len(seen.intersection(SPLITS)) > 1:
            values = sorted(map(str, column.text.distinct()[0]), key=_test_rows_first)
            if name in ("is_test", "is_valid"):
                values.reverse()
            if len(values) > 1:
                raise Question(
                    f"{said} holds {listed(values, 5)}, so these rows may not belong in one test. "
                    f"Keep some with {flag('where')}. {ignore}",
                    where=f"{column.name}={values[0]}",
                )
        elif name in WEIGHTS + COUNTS and not {"weight", "count"} & set(roles.others):
            if _are_amounts(column):
                raise Question(
                    f"Does {said} say how many cases a row stands for? Use {flag('weight')} if the "
                    f"rows are a sample, or {flag('count')} if each is that many alike. {ignore}",
                    **{"weight" if name in WEIGHTS else "count": column.name},
                )
        elif _names_cases(name) and "group" not in roles.others:
            filled = pd.Series(column.values).dropna().astype(str)
            if 2 < (distinct := filled.nunique()) <= _MOSTLY_DISTINCT * len(filled):
                raise Question(
                    f"{said} has {distinct:,} values in {len(filled):,} rows. If rows that share "
                    f"one belong together, give it to {flag('group')}. If they are from several "
                    f"models, keep one's with {flag('where')}. {ignore}",
                    group=column.name,
                )


def _open(roles: Roles, told: Told) -> list[Cells]:
    """The unused columns that were not ignored."""
    ignored = set(map(key_of, several(told.ignore)))
    return [each for each in roles.unused if key_of(each.name) not in ignored]


def _test_rows_first(value: str) -> tuple[int, str]:
    return (*SPLITS, key_of(value)).index(key_of(value)), value


def _are_amounts(column: Cells) -> bool:
    """Not if they are all alike, or merely number the rows."""
    if not column.is_numeric:
        return False
    steps = pd.to_numeric(pd.Series(column.values), errors="coerce").diff()[1:]
    return len(column.distinct()[0]) > 1 and not (len(steps) > 3 and (steps == 1).all())


def _names_cases(name: str) -> bool:
    is_of_a_class = names.starts_with(name, names.TRUTH + names.ANSWERS)
    return name in CASES or (f"_{name}".endswith("_id") and not is_of_a_class)
