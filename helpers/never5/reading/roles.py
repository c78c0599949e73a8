"""Give each column its role: as told, by its name, or as the only one that could have it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from never5.core import checking
from never5.core.column import MOST_CLASSES
from never5.core.text import flag, listed, quoted
from never5.reading import names, per_class
from never5.reading.answers import holds_labels
from never5.reading.cells import Cells
from never5.reading.per_class import PerClass
from never5.reading.tables import FileTable
from never5.reading.told import Question, Told, is_name, several

Source = Cells | PerClass
# Those that a column gets only when the user says so.
TOLD_ROLES = ("confidence", "group", "by", "weight", "count")


@dataclass(frozen=True)
class Roles:
    """`sources` are the predictions. `others` go by their role, and `unused` have none."""

    truth: Cells
    sources: list[Source]
    others: dict[str, Cells]
    unused: list[Cells]

    def columns(self) -> dict[str, list[str]]:
        used = {"truth": [self.truth], "score": columns_of(self.sources)}
        used |= {role: [column] for role, column in self.others.items()}
        return {role: [each.name for each in columns] for role, columns in used.items()}


def columns_of(sources: Sequence[Source]) -> list[Cells]:
    return [c for each in sources for c in (each.used if isinstance(each, PerClass) else [each])]


def assign(table: FileTable, told: Told, truths: Sequence[str] = ()) -> Roles:
    """`truths` are the names of the columns that came from the truth's file."""
    given = {role: name for role in TOLD_ROLES if is_name(name := getattr(told, role))}
    others = {role: table.column(name, role) for role, name in given.items()}
    chosen = list(dict.fromkeys(table.column(name, "score") for name in several(told.score)))
    ignored = [table.column(name, "ignore") for name in [*several(told.ignore), *several(told.on)]]
    taken = [*others.values(), *chosen, *ignored]
    free = [each for each in table.columns if each not in taken and not each.is_index]
    if told.truth is None:
        truth = _find_truth([c for c in free if not truths or c.name in truths], table.columns)
    else:
        twin = f"{told.truth} (truth file)"
        truth = table.column(twin if table.find(twin) else told.truth, "truth")
    if truth in taken or set(others.values()) & set(chosen):
        twice = truth if truth in taken else next(c for c in chosen if c in others.values())
        raise ValueError(f"{quoted(twice.name)} cannot have two roles.")
    free = [each for each in free if each is not truth]
    check_truth(truth.text, chosen or free)
    if chosen:
        sources = _gathered(chosen, truth.text)
    else:
        sources = _find_predictions([c for c in free if c.name not in truths], truth.text, told)
    used = [truth, *others.values(), *columns_of(sources)]
    unused = [each for each in table.columns if each not in used and not each.is_index]
    return Roles(truth.text, sources, others, unused)


def check_truth(truth: Cells, answers: Sequence[Cells]) -> None:
    """Fractions are classes, such as 2.1, only if some answers are the same fractions."""
    coded = (each for each in answers if truth.has_fractions and each.has_fractions)
    if any(holds_labels(each, truth) for each in coded):
        truth.complete_labels()
    else:
        checking.true_labels(truth)


def _find_truth(free: Sequence[Cells], columns: Sequence[Cells]) -> Cells:
    def could_be(column: Cells) -> bool:
        distinct = len(set(column.sample))
        is_serial = distinct == len(column.sample) > 2
        return distinct > 1 and not (is_serial or column.has_fractions)

    # One that was given another role by mistake must not make way for a feature.
    named = [c for c in columns if names.is_truth(c.name.removesuffix(" (truth file)"))]
    named = [each for each in named if each in free] or named
    if len(named) > 1:
        named = list(filter(could_be, named)) or named
    possible = named or [c for c in free if could_be(c) and not names.is_prediction(c.name)]
    if len(possible) != 1 or possible[0] not in free:
        raise which_truth(possible or free or columns)
    return possible[0]


def which_truth(columns: Sequence[Cells]) -> Question:
    return Question(
        f"Which column holds the true labels? Choose with {flag('truth')}.", truth=columns[0].name
    )


def which_predictions(columns: Sequence[Cells], doubt: str = "", **answer: Any) -> Question:
    return Question(
        f"Which column holds the predictions? {doubt}Choose with {flag('score')}.",
        **{"score": columns[0].name} | answer,
    )


def _gathered(columns: Sequence[Cells], truth: Cells) -> list[Source]:
    """The models that these columns make."""
    family_of: dict[Cells, PerClass] = {}
    for family in per_class.by_name(columns, truth):
        are_logits = all("logit" in each.name.casefold() for each in family.used)
        if len(family.used) > 2 or are_logits or per_class.add_up_to_one(family.used):
            family_of |= dict.fromkeys(family.used, family)
    fractions = [each for each in columns if each not in family_of and each.has_fractions]
    if ordered := per_class.by_order(fractions, truth):
        family_of |= dict.fromkeys(fractions, ordered)
    found = (family_of.get(each) or per_class.from_lists(each, truth) or each for each in columns)
    return list(dict.fromkeys(found))


def _find_predictions(free: Sequence[Cells], truth: Cells, told: Told) -> list[Source]:
    if not free:
        raise ValueError("No column is left for the predictions.")
    families = [
        each for each in per_class.by_name(free, truth) if per_class.add_up_to_one(each.used)
    ]
    named = [c for c in free if names.is_prediction(c.name) or c in columns_of(families)]
    if told.confidence is not None:
        named = [each for each in named if holds_labels(each, truth)]
    if not named:
        named = [each for each in free if _could_predict(each, truth, told)]
        if len(named) != 1 and not per_class.by_order(named, truth):
            raise which_predictions(named or free)
    sources = _gathered(named, truth)
    labels = [each for each in sources if isinstance(each, Cells) and holds_labels(each, truth)]
    if len(truth.labels.keys) > 2 and told.positive is None and labels:
        return [each for each in sources if each in labels or isinstance(each, PerClass)]
    for each in sources:
        if isinstance(each, PerClass) and each.is_by_order and each.may_be_in_another_order(truth):
            doubt = f"The scores may not be in the order {listed(truth.labels.names)}. If they are, name them. "
            raise which_predictions(each.used, doubt, score=[column.name for column in each.used])
    return sources


def _could_predict(column: Cells, truth: Cells, told: Told) -> bool:
    """Whether it holds the classes, probabilities, or margins on both sides of 0."""
    if not column.has_fractions:
        return len(set(column.sample)) <= MOST_CLASSES and holds_labels(column, truth)
    return told.confidence is None and (column.scores.min() < 0 or column.scores.max() <= 1)
