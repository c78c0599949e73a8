"""A case as the learner holds it."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np

from never5.practice import keeping
from never5.practice.answer import NO_FLAW, Answer, checked, is_blank
from never5.practice.brief import brief
from never5.practice.case import LAST_LESSON, Case, Key, key_of
from never5.practice.outcome import Outcome
from never5.practice.page import Block, Page, signed


class CaseFile(Page):
    """A colleague's memo and test set. Get one from `case_file`. A notebook shows it as the brief.

    Parameters
    ----------
    key : Key
        The seed and the options.
    counts : bool
        Whether handing it in adds to your record.

    Attributes
    ----------
    table : dict of arrays
        The test set, by column.
    claim : (low, high)
        The colleague's 95% interval, for the saving on 1,000 cases.
    budget : int
        How many more true outcomes `label` will find.
    seed : int
        The case's number.

    Examples
    --------
    >>> from never5.practice import case_file
    >>> list(case_file(7).table)[-4:]
    ['score', 'alarm', 'today', 'label']
    """

    def __init__(self, key: Key, counts: bool) -> None:
        self._case, self._counts = Case(key), counts
        self._labelled: set[int] = set()
        self._outcome: Outcome | None = None
        self.seed, self.claim = key.seed, self._case.claim
        self.table = {name: column.copy() for name, column in self._case.table.items()}

    @property
    def budget(self) -> int:
        return max(self._case.budget - len(self._labelled), 0)

    def label(self, rows: Any) -> Any:
        """Find some true outcomes, if the brief offers them.

        Parameters
        ----------
        rows : int, or array of int or bool
            Places in the table, counted from 0, or a mask with a value for each row. A row is paid
            for once. After you hand in, all are free.

        Returns
        -------
        array of int
            1 for each positive, and 0 for each negative.

        Examples
        --------
        >>> from never5.practice import case_file
        >>> file = case_file(2)
        >>> file.label([0, 1, 2]).shape, file.budget
        ((3,), 397)
        """
        outcomes = self._case.outcomes
        if not self._case.budget and not self._outcome:
            raise ValueError("This brief offers no true outcomes. The table is all that you have.")
        places = _places(rows, len(outcomes))
        new = set(places.ravel().tolist()) - self._labelled
        if len(new) > self.budget and not self._outcome:
            raise ValueError(
                f"That asks for {len(new):,} new outcomes, and your budget has {self.budget} left. "
                "Nothing has been spent."
            )
        self._labelled |= new
        return outcomes[places]

    def hand_in(self, *, saving: Any, advice: Any, flaw: Any) -> Outcome | None:
        """Give your answer, and see the truth. Only the first hand-in counts.

        Parameters
        ----------
        saving : (low, high)
            Your 95% interval for what switching to the model saves, for each 1,000 cases.
        advice : {"use", "drop", "cannot tell"}
            What the evidence supports.
        flaw : str or list of str
            A name from the brief's list, or "none". A hard case takes two.

        Returns
        -------
        Outcome or None
            None while the answer still has a `...`. An answer of the wrong form raises an error.
            Neither reveals anything, or counts.

        Examples
        --------
        >>> from never5.practice import case_file
        >>> file = case_file(7, counts=False)
        >>> outcome = file.hand_in(saving=file.claim, advice="use", flaw="none")
        >>> outcome.points <= 100
        True
        """
        if is_blank(saving, advice, flaw):
            print("Not handed in yet. Put your answers in place of each `...`.")
            return None
        return self._take(checked(self._case.key, saving, advice, flaw))

    def _take(self, answer: Answer) -> Outcome | None:
        if self._outcome:
            again = copy.copy(self._outcome)
            again.note = "Only the first hand-in counts. This is how yours went."
            return again
        self._outcome = Outcome(self._case, answer)
        if self._counts:
            self._outcome.note = _keep(entry_of(self._outcome))
        return self._outcome

    def _blocks(self) -> Iterator[Block]:
        return brief(self._case)


def _places(rows: Any, size: int) -> Any:
    places = np.asarray(rows)
    if places.dtype == bool and places.shape == (size,):
        return np.flatnonzero(places)
    if places.size and not (places.dtype.kind in "iu" and 0 <= places.min() <= places.max() < size):
        raise ValueError(
            f"`rows` must be places in the table, from 0 to {size - 1:,}, and not values of `id`. "
            "A mask needs a True or False for each row."
        )
    return places.astype(int)


def entry_of(outcome: Outcome) -> keeping.Entry:
    case, answer = outcome._case, outcome._answer
    return keeping.Entry(
        **vars(case.key),
        saving=list(answer.saving),
        advice=answer.advice,
        named=list(answer.flaws) or [NO_FLAW],
        flaws=[flaw.name for flaw in case.flaws] or [NO_FLAW],
        held=outcome.held,
        points=outcome.points,
    )


def _keep(entry: keeping.Entry) -> str:
    """Add it to the record, or return why not."""
    if first := keeping.record().entries.get(entry.key):
        return (
            "This does not count, since you have seen this case's answer. Your record keeps your "
            f"first hand-in, and its {signed(first.points)} points."
        )
    try:
        keeping.add(entry)
    except OSError as error:
        return f"This could not be added to your record, {keeping.record_path()}: {error.strerror}."
    return ""


def case_file(
    seed: int | None = None, *, up_to: int = LAST_LESSON, hard: bool = False, counts: bool = True
) -> CaseFile:
    """Open a case: a colleague's claim about a model, and the test set behind it.

    Parameters
    ----------
    seed : int, optional
        Any whole number. With the same options, it gives the same case on every computer. Without
        one, you get a case that you have not handed in, leaning towards the flaws that you miss.
    up_to : int
        The last lesson that you have done, from 14 up. Later lessons' flaws are left out.
    hard : bool
        Whether a case that is not sound has two flaws at once.
    counts : bool
        Whether handing it in adds to your record. Turn it off for a demonstration.

    Returns
    -------
    CaseFile
        A notebook shows its brief.

    Examples
    --------
    >>> from never5.practice import case_file
    >>> file = case_file(7, up_to=14)
    >>> low, high = file.claim
    >>> low < high
    True
    """
    key = key_of(0 if seed is None else seed, up_to, hard)
    return CaseFile(keeping.record().next_after(key) if seed is None else key, counts)
