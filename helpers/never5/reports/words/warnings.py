"""Each concern in words."""

import math

from never5.core.text import flag, listed, quoted
from never5.reports.judging.calibrating import Calibrated, Fault
from never5.reports.judging.comparing import FEW_CASES
from never5.reports.judging.concerns import Concern, Kind, never_predicted
from never5.reports.judging.findings import Findings
from never5.reports.judging.results import Result
from never5.reports.judging.thresholds import CONFIDENCE, Tuned
from never5.reports.words.numbers import counted, exact, percent, share

_PLAIN: dict[Kind, str] = {
    "no saving": "It is no better than the baseline: it saves nothing over having no model.",
    "no errors": "Not one error. Check that the predictions are not a copy of the truth.",
    "one answer": "It gives every case the same answer.",
    "unused threshold": "The threshold was not used, because the predictions are labels already.",
    "tuned upside down": "On the tuning cases its AUC is below 0.5. Are their scores for the other "
    "class?",
}


def warning(concern: Concern, found: Findings) -> str:
    kind, model = concern
    if model is None:
        return _of_cases(kind, found)
    whose = f"{quoted(model.name)}: " if len(found.models) > 1 else ""
    return whose + (_PLAIN.get(kind) or _of_model(kind, model, found))


def _of_cases(kind: Kind, found: Findings) -> str:
    if kind == "few cases":
        what = "groups" if found.groups else "rows"
        sizes = zip(found.classes, found.units, strict=True)
        few = [
            f"class {quoted(name)} has {count}" for name, count in sizes if 0 < count < FEW_CASES
        ]
        more = f", and {len(few) - 5} more classes" if len(few) > 5 else ""
        return f"Too few {what} to tell much: {', '.join(few[:5])}{more}."
    assert found.tuning
    if kind == "shared groups":
        return (
            f"{counted(found.tuning.shared_groups, 'value')} of {listed(found.columns['group'])} "
            "can be found among the tuning cases too. If they are the same groups, the test is not "
            "independent of the tuning."
        )
    theirs, ours = (percent(each[1] / sum(each)) for each in (found.tuning.sizes, found.sizes))
    return (
        f"The prevalence is {theirs} in the tuning cases and {ours} here. Costs, precision and the "
        "number of alarms all change with it, so the threshold may not suit these cases."
    )


def _of_model(kind: Kind, model: Result, found: Findings) -> str:
    auc = model.measures.get("auc")
    match kind:
        case "upside down" if auc:
            return (
                f"The AUC is {share(auc.estimate)}, below 0.5: positives tend to score lower than "
                "negatives. Is it the wrong column, or the wrong positive class? See "
                f"{flag('score')} and {flag('positive')}."
            ) + ("" if auc.high < 0.5 else " Or it is guessing, and was unlucky.")
        case "leak" if auc:
            return (
                f"The AUC is {share(auc.estimate)}, which is all but perfect. Check that the "
                "answer has not leaked into the model, and that these cases were not trained on."
            )
        case "guessing" if not auc and model.standing == "not above":
            return "It is no better than guessing. Are its classes coded as the truth's are?"
        case "guessing":
            what = f"An AUC of {share(auc.estimate)}" if auc else "It"
            return f"{what} cannot be told from guessing on these cases."
        case "declined":
            counts = "raise no alarm" if found.is_binary else "count as errors"
            return (
                f"It declined {counted(model.declined, 'case')}, by answering "
                f"{listed(model.strays, 5)}. Answers that are no class {counts}."
            )
        case "never predicted":
            names = [found.classes[label] for label in never_predicted(model)]
            return f"It never predicts {listed(names, 5)}, so precision is undefined there."
        case "miscalibrated" if calibration := model.calibration:
            faults = ", and ".join(_fault(each, calibration, found) for each in calibration.faults)
            return f"Its probabilities are not calibrated: {faults}. Do not read them as chances."
    assert model.tuning
    return _out_of_reach(model.tuning, found)


def _fault(fault: Fault, calibration: Calibrated, found: Findings) -> str:
    said, happened = percent(fault.said), percent(fault.happened)
    what = f"are {quoted(found.classes[1])}" if found.is_binary else "are right"
    slope = f"(calibration slope {calibration.slope:.2f}, where 1 is right)"
    return {
        "overconfident": f"they are overconfident, too near 0 and 1 {slope}",
        "timid": f"they are too timid {slope}",
        "level": f"they average {said}, where {happened} of the cases {what}",
        "bent": f"of the cases that get about {said}, {happened} {what}",
        "class": f"those of {quoted(found.classes[fault.label or 0])} average {said}, where it is "
        f"{happened} of the cases",
    }[fault.kind]


def _out_of_reach(tuned: Tuned, found: Findings) -> str:
    said = []
    if "recall" in tuned.out_of_reach and (recall := found.aim.limits["recall"]) == 1:
        said.append("No sample can promise a recall of 1. The threshold finds all its positives.")
    elif "recall" in tuned.out_of_reach:
        least = math.ceil(math.log(1 - CONFIDENCE) / math.log(recall))
        said.append(
            f"The positives are too few to promise a recall of {exact(recall)}. The threshold "
            f"finds every one, which gives only {percent(tuned.recall_confidence or 0)} "
            f"confidence. {CONFIDENCE:.0%} takes at least {least:,} independent positives."
        )
    if missed := [measure for measure in tuned.out_of_reach if measure != "recall"]:
        rest = " while keeping to the rest" if len(found.aim.limits) > 1 else ""
        said.append(
            f"No threshold meets the limit on {' and '.join(missed)} with a margin{rest}. The "
            "nearest was taken."
        )
    return " ".join(said)
