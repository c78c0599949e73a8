"""A few sentences and a small table to act on."""

from collections.abc import Iterator

from never5.core.text import printable, quoted
from never5.reports.blocks import Estimate, Table
from never5.reports.judging import slicing
from never5.reports.judging.comparing import Basis, Pair
from never5.reports.judging.costs import Costed
from never5.reports.judging.findings import Findings
from never5.reports.judging.requirements import Check
from never5.reports.judging.results import Result
from never5.reports.words.numbers import amount, counted, estimate, exact, percent

MOST_WORDS = 100
_MOST_ROWS = 5
# If there is no room for every sentence, those that are needed least are left to the sections.
_VITAL, _WANTED, _SPARE = range(3)

BASES: dict[Basis, str] = {
    "requirements": "by the requirements",
    "cost": "by cost",
    "recall": "by recall",
    "specificity": "by false alarms",
    "errors": "by both kinds of error",
    "classes": "by accuracy and macro recall",
    "auc": "by AUC",
    "matched": "by recall at the same rate of false alarms",
    "guessing": "as the other is not clearly better than guessing",
}
NAMES = {"auc": "AUC", "f1": "F1", "npv": "NPV", "macro_recall": "macro recall"}
_STANDINGS = {
    "above": "That clearly beats guessing.",
    "unclear": "That is not clearly better than guessing.",
    "not above": "That is no better than guessing.",
}
PLANS = {"always yes": "raising every alarm", "always no": "raising no alarm"}

Sentences = Iterator[tuple[int, str]]


def paragraphs(found: Findings, warnings: int) -> list[str]:
    model = found.ranked[0]
    last = [(_VITAL, f"Read the {counted(warnings, 'warning')} below.")] if warnings else []
    parts = [[*_of_rivals(found)], [*_of_model(model, found)], [*_of_slices(model, found), *last]]
    said = [sentence for part in parts for sentence in part]
    while sum(len(text.split()) for _, text in said) > MOST_WORDS:
        said.remove(max(reversed(said), key=lambda each: each[0]))
    kept = (" ".join(each[1] for each in part if each in said) for part in parts)
    return list(filter(None, kept))


def _of_rivals(found: Findings) -> Sentences:
    if not (pair := found.closest):
        return
    first, second = quoted(pair.a), quoted(pair.b)
    if found.best:
        others = second if len(found.models) == 2 else "the others"
        yield _VITAL, f"{first} is ahead of {others}, {BASES[pair.basis]}."
    elif price := _break_even(pair, found):
        yield _VITAL, f"No model is ahead until you give costs. {price}"
    else:
        yield _VITAL, f"These cases cannot put {first} ahead of {second}, {BASES[pair.basis]}."
    if found.loses_to:
        yield _VITAL, f"Yet it loses to {quoted(found.loses_to)} in every slice."


def _break_even(pair: Pair, found: Findings) -> str:
    if pair.basis != "errors":
        return ""
    more_found = pair.gaps["recall"].difference * found.sizes[1]
    more_false = -pair.gaps["specificity"].difference * found.sizes[0]
    if more_found * more_false <= 0:
        return ""
    eager, careful = map(quoted, (pair.a, pair.b) if more_found > 0 else (pair.b, pair.a))
    ratio = counted(more_false / more_found, "false alarm")
    return f"Here {eager} is cheaper than {careful} if a miss costs over {ratio}."


def _of_model(model: Result, found: Findings) -> Sentences:
    name = quoted(model.name)
    if not found.is_binary:
        accuracy = estimate(model.measures["accuracy"], percent)
        yield _VITAL, f"{name} has an accuracy of {accuracy} on {counted(found.total, 'case')}."
    elif not (model.judged and model.judged_measures):
        yield _VITAL, f"{name} ranks the cases with an AUC of {estimate(model.measures['auc'])}."
    else:
        opening = f"{name} finds"
        if model.source == "found":
            yield _VITAL, f"For your aim, cut {name} at {exact(model.threshold or 0.0)}."
            opening = "Judged on cases that did not choose the threshold, it finds"
        elif model.threshold is not None:
            opening = f"At the {model.source} threshold of {exact(model.threshold)}, {opening}"
        elif model.ranking:
            opening = f"By its labels in {quoted(model.labels_name or '')}, {opening}"
        found_of = f"{amount(model.judged.tp)} of {counted(found.sizes[1], 'positive')}"
        yield _VITAL, f"{opening} {found_of}, with {counted(model.judged.fp, 'false alarm')}."
    if model.declined:
        yield _WANTED, f"It declined {counted(model.declined, 'case')}."
    if model.costs:
        yield _VITAL, _of_costs(model.costs, found.plans[model.costs.over] / found.total)
    else:
        yield _SPARE if model.standing == "above" else _VITAL, _STANDINGS[model.standing]
    for place, check in enumerate(model.requirements.checks if model.requirements else ()):
        together = " as well" if place and model.source == "found" else ""
        yield _VITAL, f"{asked(check).capitalize()}{together}: {check.verdict}."
    if model.source == "found":
        yield _WANTED, "This verdict is about that threshold: test your own with --threshold."
    elif model.source == "labels" and model.ranking and found.aim.is_given:
        yield _WANTED, "To find the best threshold instead, name only the scores with --score."
    elif found.is_binary and not model.judged:
        yield _SPARE, "For a verdict on its alarms, give a threshold, costs or a requirement."


def _of_costs(costs: Costed, baseline: float) -> str:
    saving, low, high = costs.saving
    verdict = "a saving that could be luck" if saving > 0 else "no saving"
    if low > 0 or high < 0:
        verdict = "a clear saving" if low > 0 else "a clear loss"
    return (
        f"A case costs {estimate(costs.cost, amount)} on average, against {amount(baseline)} for "
        f"{PLANS[costs.over]}: {verdict}."
    )


def asked(check: Check) -> str:
    if check.measure == "alarms":
        return f"at most {counted(check.limit, 'alarm')}"
    return f"{check.measure} at least {exact(check.limit)}"


def _of_slices(model: Result, found: Findings) -> Sentences:
    if not model.slices or not (worst := slicing.worst(model.slices)):
        return
    slices, (part, measure) = model.slices, worst
    value = part.measures[measure]
    figure = f"{NAMES.get(measure, measure)} {percent(value.estimate)}"
    if measure == "auc":
        figure = f"AUC {value.estimate:.2f}"
    yield _VITAL, f"The worst slice is {quoted(part.label)} ({figure})."
    failing = sum(bool(s.requirements and s.requirements.verdict == "not met") for s in slices)
    losing = sum(bool(each.costs and each.costs.saving.high < 0) for each in slices)
    for count, fault in [(failing, "A requirement fails"), (losing, "It clearly makes a loss")]:
        if count:
            yield _VITAL, f"{fault} in {count} of the {len(slices)}."
    blind = sum(each.is_blind for each in slices)
    if any(each.stands_out for each in slices):
        yield _WANTED, "The slices differ by more than luck explains."
    elif blind:
        few = "groups" if found.groups else "cases"
        yield _VITAL, f"In {blind} of the {len(slices)}, there are too few {few} to see a gap."
    else:
        yield _WANTED, "The gaps between slices could be luck."


def table(found: Findings) -> Table:
    """The leading models, by the measures that the verdict goes by."""
    rows = list(map(_row, found.ranked[:_MOST_ROWS]))
    order = ["threshold", "recall", "precision", "AUC", "accuracy", "macro recall", "cost a case"]
    head = [name for name in [*order, "requirements"] if any(name in row for row in rows)]
    if "cost a case" in head:  # or it is too wide for a terminal
        head.remove("precision")
    named = zip(found.ranked, rows, strict=False)
    cells = [[printable(model.name), *(row.get(name, "") for name in head)] for model, row in named]
    return Table(["with 95% intervals", *head], cells)


def _row(model: Result) -> dict[str, str | Estimate]:
    if not model.judged_measures:
        names = ["auc"] if model.ranking else ["accuracy", "macro_recall"]
        return {NAMES.get(name, name): estimate(model.measures[name]) for name in names}
    row = {name: estimate(each, percent) for name, each in model.judged_measures.items()}
    if model.threshold is not None:
        row["threshold"] = exact(model.threshold)
    if model.costs:
        row["cost a case"] = estimate(model.costs.cost, amount)
    return row | ({"requirements": model.requirements.verdict} if model.requirements else {})
