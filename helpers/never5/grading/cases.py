"""Case files in an assignment, where handing in reveals nothing until it is marked."""

import hashlib
import unicodedata
from pathlib import Path
from typing import Any

from never5.core.text import quoted, tidy
from never5.grading.marking import NoMark
from never5.practice import CaseFile, Outcome
from never5.practice.answer import Answer
from never5.practice.case import key_of


class SetCase(CaseFile):
    def __init__(self, student: str, paper: str, number: int, up_to: int, hard: bool) -> None:
        digest = hashlib.sha256(f"{paper}\n{student}\n{number}".encode()).digest()
        super().__init__(key_of(int.from_bytes(digest[:6]), up_to, hard), counts=False)
        # With the real seed in sight, `case_file` would give the answer away.
        self.seed, self._case.name = number, f"Case {number}"
        self._student = student
        self._answer: Answer | None = None

    def _take(self, answer: Answer) -> None:
        self._answer = answer
        print("Noted. An assignment is marked after you hand it in.")

    def require_answer(self) -> None:
        self._given()
        print("Answer found.")

    def mark(self) -> Outcome:
        """nbgrader runs a notebook in autograded/NAME/ASSIGNMENT, which says whose it is."""
        listed = Path.cwd().parent.name
        if _plain(listed) != self._student:
            raise NoMark(
                f"These are the cases of {quoted(self._student)}, but the notebook was handed in "
                f"by {quoted(listed)}."
            )
        return Outcome(self._case, self._given())

    def _given(self) -> Answer:
        if self._answer is None:
            raise NoMark(
                "Your answer's cell did not hand in an answer. Fill in `hand_in` above, mend any "
                "error that it shows, and run both cells."
            )
        return self._answer


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", tidy(name)).casefold()


def set_cases(
    student: Any, *, count: int, paper: str, up_to: int, hard: bool = False
) -> list[SetCase]:
    """A learner's own cases. Another `paper` gives everyone new ones."""
    if not isinstance(student, str) or not student.strip():
        raise NoMark('Put your name or number in the cell above, in quotes: student = "…"')
    return [SetCase(_plain(student), paper, n, up_to, hard) for n in range(1, count + 1)]
