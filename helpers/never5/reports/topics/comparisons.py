"""Which of two models is better, and whether that could be luck."""

import functools
import itertools
from collections.abc import Callable, Iterator

from never5.core.text import quoted
from never5.reports import pairs
from never5.reports.blocks import Block, Bullets, alike, amount, counted, p_text, rough, share, span
from never5.reports.pairs import Gap, Pair
from never5.reports.topics.costs import at_its_cheaper, costs_of
from never5.reports.trial import FEW_CASES, Judged, Topic, Trial

_MOST_MODELS_IN_ALL_PAIRS = 4
_REAL = "by more than luck explains"


def _stated(measure: str, gap: Gap, write: Callable[[float], str] | None = None) -> str:
    write = write or alike(gap.difference, gap.interval)
    evidence = "no interval"
    if gap.interval:
        evidence = f"95% interval {span(gap.interval, write)}, {p_text(gap.p_value)}"
    return f"{measure}: {write(gap.difference)} ({evidence})."


def against_cost(ranker: Judged) -> str:
    return (
        f"AUC points the other way, to {quoted(ranker.name)}, but it weighs every threshold and "
        "knows nothing of your costs."
    )


def _in_order(a: Judged, b: Judged, is_a_first: bool) -> tuple[Judged, Judged]:
    return (a, b) if is_a_first else (b, a)


class Comparisons(Topic):
    title, lessons = "Is the difference real?", ("11", "18")

    def __init__(self, trial: Trial) -> None:
        self.trial, self.pairs = trial, list(itertools.combinations(trial.models, 2))
        if len(trial.models) > _MOST_MODELS_IN_ALL_PAIRS:
            self.pairs = self.pairs[: len(trial.models) - 1]  # the first against each of the rest
        self.costs = costs_of(trial)
        self.compared = functools.cache(self._compared)

    def _compared(self, a: Judged, b: Judged) -> dict[str, Pair]:
        """By measure. The last is the one that decides."""
        trial, found = self.trial, {}
        if a.ranking and b.ranking:
            found["auc"] = pairs.by_auc(trial, a, b)
        if trial.prices:
            found["cost"] = pairs.by_cost(trial, a, b, trial.prices)
        return found or {"accuracy": pairs.by_accuracy(trial, a, b)}

    def overall(self) -> dict[str, object]:
        found = [list(self.compared(*pair).values()) for pair in self.pairs]
        # An entry for each pair comes first, so that a program can find it by its place.
        firsts = [each[0] for each in found]
        seconds = [each[1] for each in found if len(each) > 1]
        return {"comparisons": firsts + seconds}

    def blocks(self) -> Iterator[Block]:
        if self.pairs:
            yield Bullets([" ".join(self._item(*pair)) for pair in self.pairs])
        if len(self.pairs) > 1:
            yield "Each pair is tested alone. Among many pairs, expect a few to look real by luck."

    def _item(self, a: Judged, b: Judged) -> Iterator[str]:
        found, minus = self.compared(a, b), f"of {quoted(a.name)} minus {quoted(b.name)}"
        if cost := found.get("cost"):
            yield _stated(f"Cost {minus}", cost.gap, rough)
            if cost.at_implied and cost.at_implied != cost.gap:
                yield _stated("At the implied threshold", cost.at_implied, rough)
        if auc := found.get("auc"):
            yield _stated("AUC" if cost else f"AUC {minus}", auc.gap)
        if accuracy := found.get("accuracy"):
            yield _stated(f"Accuracy {minus}", accuracy.gap)
            for measure, gap in (accuracy.by_class or {}).items():
                yield _stated(measure.replace("_", " ").capitalize(), gap)
        if len(self.trial.models) > 2:  # for two, this is in the conclusion
            yield from self.verdict(a, b)

    def verdict(self, a: Judged, b: Judged) -> Iterator[str]:
        found = self.compared(a, b)
        if "cost" in found:
            yield from self._by_cost(a, b, found["cost"], found.get("auc"))
        elif "auc" in found:
            yield self._by_auc(a, b, found["auc"].gap)
        elif not self.trial.is_unequal:
            yield self._by_accuracy(a, b, found["accuracy"].gap)
        elif self.trial.is_binary:
            yield from self._by_errors(a, b, found["accuracy"].by_class or {})
        else:
            yield self._by_classes(a, b, found["accuracy"])

    def _by_cost(self, a: Judged, b: Judged, cost: Pair, auc: Pair | None) -> Iterator[str]:
        """The implied threshold suits only calibrated models, so each gets its better one."""
        prices, deciding, opening = self.trial.prices, cost.gap, "By cost"
        best = [at_its_cheaper(each, self.costs) for each in (a, b)]
        if prices and best != [a, b]:
            deciding = pairs.cost_gap(self.trial, best[0], best[1], prices)
            opening = "By cost, with each at the cheaper of its thresholds"
            if best == [a.implied, b.implied]:
                opening = "By cost at the implied threshold"
        yield self._cheaper(opening, best[0], best[1], deciding)
        if cost.difference * deciding.difference < 0 and cost.p_value < 0.05:
            yield "At the default threshold, the order is reversed."
        has_distinct_answers = auc and (auc.p_value < 0.05 or deciding.p_value < 0.05)
        if auc and has_distinct_answers and auc.difference * deciding.difference > 0:
            yield against_cost(_in_order(a, b, auc.difference > 0)[0])

    def _cheaper(self, opening: str, a: Judged, b: Judged, gap: Gap) -> str:
        cheaper, dearer = _in_order(a, b, gap.difference <= 0)
        low, high = (amount(self.costs[each]) for each in (cheaper, dearer))
        names = quoted(cheaper.name), quoted(dearer.name)
        if gap.p_value < 0.05:
            return f"{opening}, {names[0]} is ahead {_REAL}: {low} against {high} for {names[1]}."
        return (
            f"{opening}, these cases cannot tell them apart: {low} for {names[0]}, and {high} for "
            f"{names[1]}."
        )

    def _by_auc(self, a: Judged, b: Judged, gap: Gap) -> str:
        if not gap.interval:
            return "These cases cannot show how much of the difference in AUC is luck."
        figures = f"{share(abs(gap.difference))} ({p_text(gap.p_value)})"
        if gap.p_value >= 0.05:
            return f"Their AUCs differ by {figures}, which could be luck."
        ahead = quoted(_in_order(a, b, gap.difference > 0)[0].name)
        if min(self.trial.sizes) < FEW_CASES:
            return (
                f"{ahead} looks better at ranking, by an AUC of {figures}, but with so few cases "
                "the test is too easily impressed."
            )
        return f"At ranking the cases, {ahead} is ahead {_REAL}: its AUC is higher by {figures}."

    def _by_accuracy(self, a: Judged, b: Judged, gap: Gap) -> str:
        if gap.p_value >= 0.05:
            return "The difference in their accuracies could be luck."
        ahead, _ = _in_order(a, b, gap.difference > 0)
        return f"By accuracy, on classes of like size, {quoted(ahead.name)} is ahead {_REAL}."

    def _by_errors(self, a: Judged, b: Judged, by_class: dict[str, Gap]) -> Iterator[str]:
        """Unequal classes and no costs: only fewer errors of both kinds can settle it."""
        a, b = sorted([a, b], key=lambda model: (model.cells[2], model.cells[1]))
        _, more_false, _, more_found = (x - y for x, y in zip(a.cells, b.cells, strict=True))
        first, second = quoted(a.name), quoted(b.name)
        if more_false > 0:
            ratio = more_false / more_found
            price = f"a miss costs more than {rough(ratio)} times as much as a false alarm"
            if ratio < 1:
                price = f"a false alarm costs less than {rough(1 / ratio)} times as much as a miss"
            yield (
                f"Accuracy settles nothing here: {first} finds {more_found:,} more than {second}, "
                f"at the price of {counted(more_false, 'more false alarm')}. On these cases that "
                f"pays if {price}."
            )
            return
        if not (more_false or more_found):
            yield f"{first} and {second} make as many errors of each kind."
            return
        real = [measure for measure, gap in by_class.items() if gap.p_value < 0.05 / 2]
        lead = f"It leads in {' and '.join(real)} {_REAL}." if real else "Its lead could be luck."
        yield f"{first} has no more misses than {second}, and no more false alarms. {lead}"

    def _by_classes(self, a: Judged, b: Judged, accuracy: Pair) -> str:
        recall = (accuracy.by_class or {})["macro_recall"]
        if recall.p_value >= 0.05:
            return (
                "With unequal classes accuracy settles nothing, and the difference in macro recall "
                "could be luck."
            )
        fairer, other = (quoted(each.name) for each in _in_order(a, b, recall.difference > 0))
        if recall.difference * accuracy.difference >= 0:
            return f"By macro recall {fairer} is ahead {_REAL}, and it is no less accurate."
        return (
            f"{fairer} has the better macro recall, and {other} the better accuracy. Which is "
            "better depends on how much the small classes matter."
        )
