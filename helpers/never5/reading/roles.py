"""Give each column its role: as told, by its name, or as the only one that could have it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from never5.core import checking
from never5.core.text import flag, listed, quoted
from never5.reading import names, per_class
from never5.reading.answers import holds_labels
from never5.reading.cells import Cells
from never5.reading.per_class import PerClass
from never5.reading.tables import OF_TRUTH_FILE, FileTable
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
        twin = f"{told.truth}{OF_TRUTH_FILE}"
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
    possible = [c for c in free if _is_varied(c) and not (c.has_fractions or _is_serial(c))]
    for known in (names.SURELY_TRUTH, names.TRUTH):
        named = [c for c in columns if names.plain(c.name.removesuffix(OF_TRUTH_FILE)) in known]
        # One that was given another role by mistake must not make way for a feature.
        if named := [c for c in named if c in possible] or [c for c in named if c in free] or named:
            break
    else:
        named = [each for each in possible if not names.is_prediction(each.name)]
        answers = [c for c in columns if names.is_prediction(c.name) and not c.is_numeric]
        answered = [c for c in named if any(set(a.sample) & set(c.sample) for a in answers)]
        named = sorted(answered or named, key=lambda each: len(set(each.sample)))
    if len(named) != 1 or named[0] not in free:
        raise which_truth(named or free or columns)
    return named[0]


def _is_varied(column: Cells) -> bool:
    return len(set(column.sample)) > 1


def _is_serial(column: Cells) -> bool:
    """As an id is."""
    return not column.has_fractions and len(set(column.sample)) == len(column.sample) > 2


def which_truth(columns: Sequence[Cells]) -> Question:
    return Question(
        f"Which column holds the true labels? {_offered(columns)}Choose with {flag('truth')}.",
        truth=columns[0].name,
    )


def which_predictions(columns: Sequence[Cells], doubt: str = "", **answer: Any) -> Question:
    return Question(
        f"Which column holds the predictions? {doubt or _offered(columns)}Choose with "
        f"{flag('score')}.",
        **{"score": columns[0].name} | answer,
    )


def _offered(columns: Sequence[Cells]) -> str:
    return f"It could be {listed((each.name for each in columns), 5, 'or')}. "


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
        named = _unnamed_predictions(free, truth, told)
    sources = _gathered(named, truth)
    labels = [each for each in sources if isinstance(each, Cells) and holds_labels(each, truth)]
    if len(truth.labels.keys) > 2 and told.positive is None and labels:
        return [each for each in sources if each in labels or isinstance(each, PerClass)]
    for each in sources:
        if isinstance(each, PerClass) and each.is_by_order and each.may_be_in_another_order(truth):
            order = listed(truth.labels.names)
            doubt = f"The scores may not be in the order {order}. If they are, name them. "
            raise which_predictions(each.used, doubt, score=[column.name for column in each.used])
    return sources


def _unnamed_predictions(free: Sequence[Cells], truth: Cells, told: Told) -> list[Cells]:
    """The only column that could be, if it holds classes, probabilities or signed margins."""
    fractions = [each for each in free if each.has_fractions and told.confidence is None]
    scores = [each for each in fractions if each.scores.min() < 0 or each.scores.max() <= 1]
    others = [c for c in free if c not in fractions and _is_varied(c) and not _is_serial(c)]
    labels = [each for each in others if holds_labels(each, truth)]
    if scores == fractions and (len(scores) == 1 or per_class.by_order(scores, truth)):
        return scores
    if len(labels) == 1 and labels == others and not fractions:
        return labels
    if scores:
        raise which_predictions(fractions, score=[each.name for each in scores[:5]])
    doubt = f"If the truth is in another file, use {flag('truth_file')}. "
    rivals = list(dict.fromkeys([*fractions, *labels, *others]))
    raise which_predictions(rivals or free, "" if rivals else doubt)
