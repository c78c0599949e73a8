"""What in the findings deserves a warning."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from never5.reports.judging.candidates import CHOSEN
from never5.reports.judging.comparing import FEW_CASES
from never5.reports.judging.findings import Findings
from never5.reports.judging.results import Result

# Few real problems are this easy. The second counts only if the interval stays above the third.
LEAK_LIKE, NEARLY, SURELY_ABOVE = 0.999, 0.995, 0.97

Kind = Literal[
    "few cases",
    "shared groups",
    "unlike prevalence",
    "upside down",
    "leak",
    "guessing",
    "no saving",
    "no errors",
    "one answer",
    "declined",
    "never predicted",
    "unused threshold",
    "miscalibrated",
    "tuned upside down",
    "out of reach",
]


class Concern(NamedTuple):
    kind: Kind
    model: Result | None = None


def concerns(found: Findings) -> list[Concern]:
    overall: dict[Kind, object] = {
        "few cases": any(0 < each < FEW_CASES for each in found.units),
        "shared groups": found.tuning and found.tuning.shared_groups,
        "unlike prevalence": found.tuning and found.tuning.is_unlike,
    }
    listed = [Concern(kind) for kind, applies in overall.items() if applies]
    return listed + [Concern(kind, each) for each in found.models for kind in _of(each, found)]


def _of(model: Result, found: Findings) -> Iterator[Kind]:
    """A fault in the ranking comes first, since it may explain the rest."""
    auc, judged = model.measures.get("auc"), model.judged
    is_chosen = model.source in CHOSEN
    if auc and auc.estimate < 0.5:
        yield "upside down"
    elif auc and (
        auc.estimate >= LEAK_LIKE or (auc.estimate >= NEARLY and auc.low >= SURELY_ABOVE)
    ):
        yield "leak"
    elif not (auc.low > 0.5 if auc else model.standing == "above"):
        yield "guessing"
    applies: dict[Kind, object] = {
        "no saving": is_chosen and model.costs and model.costs.saving.estimate <= 0,
        "no errors": not auc and model.measures["accuracy"].estimate == 1,
        "one answer": is_chosen and judged and 0 in (judged.tp + judged.fp, judged.tn + judged.fn),
        "declined": model.declined,
        "never predicted": not found.is_binary and never_predicted(model),
        "unused threshold": model.name in found.unused_thresholds,
        "miscalibrated": model.calibration and model.calibration.faults,
        "tuned upside down": found.tuning and model.name in found.tuning.upside_down,
        "out of reach": model.tuning and model.tuning.out_of_reach,
    }
    yield from (kind for kind, does in applies.items() if does)


def never_predicted(model: Result) -> list[int]:
    said = set(model.confusion.answers.tolist()) if model.confusion else set()
    return [label for label, each in enumerate(model.per_class) if each.cases and label not in said]
