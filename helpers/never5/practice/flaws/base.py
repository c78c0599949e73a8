"""What every flaw provides, and the pieces of analysis that several share."""

from abc import ABC, abstractmethod
from typing import ClassVar

from never5.practice.world import Column, Draft, Table

BUDGET = 400  # true outcomes, where a memo offers them
INDEPENDENT_ROWS = """\
estimate, error = gain.mean(), gain.std(ddof=1) / np.sqrt(len(gain))"""


class Flaw(ABC):
    """One way for a test set to mislead. A case makes a new one, which may keep what it drew.

    A memo raises several of these topics, in the same words whether or not they are amiss. Only its
    numbers and the table can differ.
    """

    name: ClassVar[str]  # what the learner hands in
    meaning: ClassVar[str]
    all_clear: ClassVar[str]  # for a learner who suspected it wrongly
    lesson: ClassVar[int]
    section: ClassVar[str]
    touches: ClassVar[frozenset[str]]  # a hard case has two flaws with nothing here in common

    # The sound analysis is put together from these. `t` is the table.
    keep = ""  # a condition on the rows
    alarm = "alarm"  # the column with the model's decisions
    audits = False  # whether it spends the budget on true outcomes
    estimate = INDEPENDENT_ROWS  # from `gain`, each row's saving, to `estimate` and `error`

    @abstractmethod
    def set_up(self, draft: Draft, amiss: bool) -> str:
        """Spoil the draft, if `amiss`. Return what the memo says on the topic."""

    @abstractmethod
    def clue(self, t: Table) -> str:
        """What was amiss, and how the finished table shows it."""


def rates(t: Table, rows: Column) -> str:
    alarm, label = t["alarm"][rows], t["label"][rows]
    recall, fpr = alarm[label == 1].mean(), alarm[label == 0].mean()
    return f"a recall of {recall:.2f} and a false positive rate of {fpr:.2f}"
