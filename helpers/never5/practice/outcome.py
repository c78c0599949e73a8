"""An answer set against the truth, and the reveal."""

from collections.abc import Iterator

from never5.practice import scoring
from never5.practice.analysis import Z
from never5.practice.answer import NO_FLAW, Answer
from never5.practice.case import Case, Interval
from never5.practice.number_line import number_line
from never5.practice.page import Block, Page, bullets, code, paragraph, pointer, pounds, signed


class Outcome(Page):
    """What `CaseFile.hand_in` returns. A notebook shows it as the reveal.

    Parameters
    ----------
    case : Case
        The hidden world and its test set.
    answer : Answer
        What was handed in.

    Attributes
    ----------
    truth : float
        What switching to the model saves, for each 1,000 cases.
    held : bool
        Whether your interval holds the truth.
    flaw : str or list of str
        What was amiss, as you would hand it in.
    points : int
        At most 100. An interval that misses by far makes them negative.
    analysis : str
        The code of a sound analysis.

    Examples
    --------
    >>> from never5.practice import case_file
    >>> file = case_file(7, counts=False)
    >>> outcome = file.hand_in(saving=(0, 0), advice="drop", flaw="none")
    >>> outcome.held
    False
    """

    def __init__(self, case: Case, answer: Answer) -> None:
        self._case, self._answer = case, answer
        self.note = ""  # why it is not on the record
        self.truth, self.analysis = case.truth, case.analysis
        self.held = answer.saving[0] <= case.truth <= answer.saving[1]
        names = sorted(flaw.name for flaw in case.flaws)
        self.flaw = names if len(names) > 1 else "".join(names) or NO_FLAW

        estimate, error = case.analysed()
        self._sound = estimate - Z * error, estimate + Z * error
        self._supported = scoring.supported_advice(estimate, error)
        self._unit = float(f"{case.world.standard_error:.1g}")
        is_well_advised = answer.advice in self._supported and not answer.contradicts_itself
        self._parts = [
            self._points_for(answer.saving),
            scoring.FOR_THE_ADVICE * is_well_advised,
            round(scoring.flaw_points(answer.flaws, names)),
        ]
        self.points = sum(self._parts)

    def _points_for(self, saving: Interval) -> int:
        return round(scoring.interval_points(saving, self.truth, self._unit))

    def _blocks(self) -> Iterator[Block]:
        case = self._case
        if self.note:
            yield paragraph(f"**{self.note}**")
        yield paragraph(
            f"**{case.name}, put to work.** Switching to the model "
            f"{'saves' if self.truth > 0 else 'loses'} **{pounds(abs(self.truth))}** for each "
            f"1,000 {case.world.setting.cases}. "
            f"Your interval {'held' if self.held else 'missed'} the truth."
        )
        claims = {"Your colleague": case.claim, "You": self._answer.saving}
        yield number_line({**claims, "Sound analysis": self._sound}, self.truth)
        yield paragraph(f"**Your advice.** {self._consequence()} {self._grounds()}")
        yield from self._flaws()
        yield paragraph(f"**A sound analysis** of this table.{self._bad_luck()}")
        yield code(self.analysis)
        interval, advice, flaw = (signed(part) for part in self._parts)
        yield paragraph(f"**Points: {signed(self.points)}.**")
        yield bullets(
            [
                f"{interval} for the interval, where the sound analysis gets "
                f"{signed(self._points_for(self._sound))}. An interval starts with "
                f"{scoring.FOR_THE_INTERVAL}, and loses 1 for each {pounds(self._unit)} of width "
                f"and {scoring.MISSING} for each {pounds(self._unit)} by which it misses, so an "
                "honest 95% does best in the long run.",
                f"{advice} of {scoring.FOR_THE_ADVICE} for advice that the evidence supports.",
                f"{flaw} of {scoring.FOR_THE_FLAW} for naming what was amiss, or that nothing was.",
            ]
        )

    def _consequence(self) -> str:
        advice, amount = self._answer.advice, f"{pounds(abs(self.truth))} on each 1,000"
        if advice == "use":
            return f"They switched, and {'gained' if self.truth > 0 else 'lost'} {amount}."
        result = "went without a saving of" if self.truth > 0 else "were spared a loss of"
        return f'On your "{advice}", they kept today\'s practice, and {result} {amount}.'

    def _grounds(self) -> str:
        if self._answer.contradicts_itself:
            return "But your own interval said the opposite."
        if self._answer.advice in self._supported:
            return "The evidence supported your advice."
        supported = " or ".join(f'"{advice}"' for advice in self._supported)
        return f"The evidence supported {supported}."

    def _flaws(self) -> Iterator[Block]:
        named = self._answer.flaws
        said = "You said " + " and ".join(f'"{name}"' for name in named or [NO_FLAW]) + "."
        if not self._case.flaws:
            yield paragraph(
                f"**Nothing was amiss.** {said if named else 'You said so.'} Every detail in the "
                "memo was harmless."
            )
        for flaw in self._case.flaws:
            yield paragraph(
                f'**The flaw: "{flaw.name}".** {"You named it." if flaw.name in named else said} '
                f"{flaw.clue(self._case.table)}"
            )
            yield pointer(flaw.lesson, flaw.section)
        for topic in self._case.harmless:
            if topic.name in named:
                yield paragraph(f'**Why not "{topic.name}"?** {topic.all_clear}')

    def _bad_luck(self) -> str:
        if self._sound[0] <= self.truth <= self._sound[1]:
            return ""
        return " Even this missed the truth, as one 95% interval in twenty does."
