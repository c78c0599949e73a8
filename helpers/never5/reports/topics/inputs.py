"""What was read, and how."""

from collections.abc import Iterator

from never5.core.ranking import are_probabilities
from never5.core.text import listed, quoted
from never5.reports.blocks import Block, Bullets, counted, exact
from never5.reports.trial import FEW_CASES, Judged, Topic, Trial


class Inputs(Topic):
    title = "What was read"

    def __init__(self, trial: Trial) -> None:
        self.trial, self.data = trial, trial.data

    def overall(self) -> dict[str, object]:
        trial = self.trial
        return {
            "n": trial.n,
            "positives": trial.sizes[1] if trial.is_binary else None,
            "positive_label": self.data.positive,
            "prevalence": trial.prevalence if trial.is_binary else None,
            "truth_column": self.data.truth_name,
            "classes": self.data.classes,
        }

    def of(self, model: Judged) -> dict[str, object]:
        return {"name": model.name, "threshold": model.threshold}

    def warnings(self) -> Iterator[str]:
        sizes = self.trial.sizes
        if self.trial.is_binary:
            for name, size in zip(["negative", "positive"], sizes, strict=True):
                if size < FEW_CASES:
                    yield (
                        f"Too few {name}s to tell much: only {size}. The intervals are wide, and "
                        "any on an AUC or a cost may still be too narrow."
                    )
        elif small := [
            c for c, n in zip(self.data.classes, sizes, strict=True) if 0 < n < FEW_CASES
        ]:
            yield f"Too few cases to tell much (under {FEW_CASES}) in {listed(small, most=5)}."
        if self.trial.threshold is not None and not self.trial.rankings:
            yield "The threshold was not used, because the predictions are labels already."

    def blocks(self) -> Iterator[Block]:
        data = self.data
        positive = f"There are {len(data.classes):,} classes, and none is singled out as positive."
        if data.positive is not None:
            positive = f"The positive class is {quoted(data.positive)}."
        cases = f"{counted(self.trial.n, 'case')}, with the truth in {quoted(data.truth_name)}."
        yield Bullets([f"{cases} {positive}", *map(self._rule, self.trial.models), *data.notes])

    def _rule(self, model: Judged) -> str:
        name, cut = quoted(model.name), model.threshold
        if cut is None:
            return f"{name} gives labels, so it has no threshold and no curves."
        why = "the default threshold for scores of both signs"
        if self.trial.threshold is not None:
            why = "the threshold that you gave"
        elif are_probabilities(model.answers):
            why = "the default threshold for probabilities"
        elif cut != 0:
            why = "just the median score: choose a threshold of your own"
        return f"A case is called positive if {name} >= {exact(cut)} ({why})."
