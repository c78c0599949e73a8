"""Questions with fresh numbers: a mixed review, and a placement test."""

import itertools
import numbers
import re
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from never5.exercises.checking.base import Exercise, Help, Note, Verdict
from never5.exercises.checking.questions import Calculate, Choose
from never5.exercises.checking.values import brief
from never5.exercises.lessons import REVIEW
from never5.exercises.problems import judges
from never5.exercises.problems.numbers import seeded_rng
from never5.exercises.problems.question import Question

__all__ = ["Review", "review"]

KINDS = {lesson: [make.__name__ for make in makers] for lesson, makers in REVIEW.items()}
LAB_KINDS = {"judge": [make.__name__ for make in judges.REVIEW]}
# A lab's questions are filed under the lesson that it follows.
LESSON_OF = {kind: lesson for lesson, kinds in KINDS.items() for kind in kinds}
LESSON_OF |= dict.fromkeys(LAB_KINDS["judge"], 17)
_LAB_TITLES = dict.fromkeys(LAB_KINDS["judge"], "Judge a language model")
_MAKERS = {make.__name__: make for makers in REVIEW.values() for make in makers}
_MAKERS |= {make.__name__: make for make in judges.REVIEW}

LENGTH = 8
LAST = max(KINDS)
# Parts I and II. Learners' notebooks answer a placement test of just these lessons.
CORE = 14
_SEEDS = 1_000_000


def draw(kind: str, seed: int) -> Question:
    # A stream named after the kind, so that adding a kind changes no other's questions.
    rng = seeded_rng(seed, zlib.crc32(kind.encode()))
    while True:
        question = _MAKERS[kind](rng)
        if question.has_distinct_answers:
            return question


class ExerciseWithText(Exercise):
    """An exercise that carries its own question, as Markdown, and shows it."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return Note(self.text)._repr_html_()


class ReviewQuestion(ExerciseWithText):
    """One question, drawn from its kind and a seed."""

    def __init__(self, kind: str, seed: int) -> None:
        name, question = f"review_{kind}_{seed}", draw(kind, seed)
        self.kind, self.lesson, self.text = kind, LESSON_OF[kind], question.text
        self.lab = _LAB_TITLES.get(kind)
        self.source = _sources([self])
        help = Help(
            hints=[question.hint, f"Look at the key points at the end of {self.source}."],
            explanation=f"{question.why} This is from {self.source}.",
        )
        super().__init__(name, **help)
        self._judge: Exercise
        if isinstance(right := question.answer, str):
            self._judge = Choose(name, right=right, wrong=dict(question.mistakes), **help)
        else:
            self._judge = Calculate(
                name,
                solution=question.working,
                tolerance=question.tolerance,
                mistakes=question.mistakes,
                **help,
            )

    def solution_code(self) -> str:
        return self._judge.solution_code()

    def _find_mistake(self, answer: Any) -> str | None:
        verdict = self._judge.check(answer)
        if verdict.status == "correct":
            return None
        return f"{verdict.message} See {self.source}."


class Review:
    """Eight questions, as `review` draws them. It remembers the first answer to each.

    Parameters
    ----------
    questions : list of Exercise
        They are kept as the attribute `questions`. Each has its `text`, `kind` and `lesson`.
        For a lab's question, `lab` is the lab's title and `lesson` the one before it.

    Examples
    --------
    >>> from never5.exercises.review import review
    >>> sorted({question.lesson for question in review(up_to=4, seed=1).questions})
    [1, 2, 3, 4]
    """

    def __init__(self, questions: list[ReviewQuestion]) -> None:
        self.questions = questions
        self._asked: set[int] = set()
        self._at_first_try: dict[int, bool] = {}

    def ask(self, number: int) -> str:
        """Show a question.

        Parameters
        ----------
        number : int
            The question's number, from 1 to 8.

        Returns
        -------
        str
            The question, as Markdown.

        Examples
        --------
        >>> from never5.exercises.review import review
        >>> quiz = review(up_to=4, seed=1)
        >>> quiz.ask(1)
        Of 1,500 water samples, 126 are polluted. A test is 96% accurate on them...
        """
        text = self._question(number).text
        self._asked.add(number)
        return Note(text)

    def check(self, number: int, answer: Any) -> Verdict:
        """Judge an answer to a question that `ask` has shown.

        Parameters
        ----------
        number : int
            The question's number, from 1 to 8.
        answer : float or str
            A number, or the letter of an option.

        Returns
        -------
        Verdict
            It names the mistake in a wrong answer, and the lesson to go back to.

        Examples
        --------
        >>> from never5.exercises.review import review
        >>> quiz = review(up_to=4, seed=1)
        >>> question = quiz.ask(1)
        >>> quiz.check(1, 0).status
        'wrong'
        """
        question = self._question(number)
        if number not in self._asked:
            # The page may still show another seed's question.
            return Verdict("unattempted", "Run the cell above first, to see the current question.")
        if question.is_blank(answer):
            return Verdict(
                "unattempted", "Put your answer in place of `...` and run the cell again."
            )
        verdict = question.check(answer)
        self._at_first_try.setdefault(number, verdict.status == "correct")
        return verdict

    def hint(self, number: int) -> str:
        """Give a question's next hint.

        Parameters
        ----------
        number : int
            The question's number, from 1 to 8.

        Returns
        -------
        str
            The hint. Once they run out, it is the last one again.

        Examples
        --------
        >>> from never5.exercises.review import review
        >>> quiz = review(up_to=4, seed=1)
        >>> quiz.hint(1)
        Hint 1 of 2. ...
        """
        after_the_last = f"Still stuck? `quiz.solution({number})` shows the answer."
        return self._question(number).next_hint(after_the_last)

    def solution(self, number: int) -> str:
        """Show a question's answer. Seeing it before you answer counts as a miss.

        Parameters
        ----------
        number : int
            The question's number, from 1 to 8.

        Returns
        -------
        str
            The working, and the reason for it.

        Examples
        --------
        >>> from never5.exercises.review import review
        >>> quiz = review(up_to=4, seed=1)
        >>> "answer = " in quiz.solution(1)
        True
        """
        question = self._question(number)
        self._at_first_try.setdefault(number, False)
        return question.solution()

    def summary(self) -> str:
        """Count your first answers.

        Returns
        -------
        str
            How many were right, the lessons to go back to, and the questions that are left.

        Examples
        --------
        >>> from never5.exercises.review import review
        >>> quiz = review(up_to=4, seed=1)
        >>> quiz.summary()
        No question has been answered yet.
        """
        tried = self._at_first_try
        if not tried:
            return Note("No question has been answered yet.")
        text = f"Right at the first try: {sum(tried.values())} of the {len(tried)} that you tried."
        if missed := [self._question(n) for n, right in tried.items() if not right]:
            text += f" Go back to {_sources(missed)}."
        if left := [str(n) for n in range(1, len(self.questions) + 1) if n not in tried]:
            text += f" Still to answer: {', '.join(left)}."
        return Note(text)

    def __repr__(self) -> str:
        return f"<a review of {len(self.questions)} questions: call .ask(1) for the first>"

    def _question(self, number: int) -> ReviewQuestion:
        return self.questions[_whole("The question's number", number, 1, len(self.questions)) - 1]


class Placement(ExerciseWithText):
    """A question for each lesson to 14. The answer is a dictionary, by the lesson's number."""

    def __init__(self, seed: int) -> None:
        super().__init__(
            f"placement_{seed}",
            hints=[
                "Leave the `...` wherever you need a hint: that lesson has something for you.",
                "You may type the arithmetic, such as `3 / 8`, in place of its result.",
            ],
            explanation="Every one is right. Go on to the labs, and then to Part III.",
        )
        self.questions = {n: ReviewQuestion(KINDS[n][0], seed) for n in range(1, CORE + 1)}
        self.text = "\n\n".join(f"({n}) {each.text}" for n, each in self.questions.items())

    def solution_code(self) -> str:
        rows = (
            f"    {n}: {each.solution_code().removeprefix('answer = ')},\n"
            for n, each in self.questions.items()
        )
        return f"answer = {{\n{''.join(rows)}}}"

    def _find_mistake(self, answer: Any) -> str | None:
        if not isinstance(answer, Mapping) or not set(answer) <= set(self.questions):
            return f"The answer is a dictionary with the keys 1 to {CORE}."
        verdicts = {n: each.check(answer.get(n)) for n, each in self.questions.items()}
        missed = [n for n, verdict in verdicts.items() if verdict.status != "correct"]
        if not missed:
            return None
        lead = f"{CORE - len(missed)} of {CORE} right. Start at {_lessons(missed[:1])}."
        if known := [n for n in verdicts if n > missed[0] and n not in missed]:
            lead += f" You may be able to skim {_lessons(known)}."
        slips = [f"({n}) {each.message}" for n, each in verdicts.items() if each.status == "wrong"]
        return "\n".join([lead, *slips])


def review(*, up_to: int = CORE, seed: int) -> Review:
    """Draw eight mixed questions on the lessons that you have done.

    Parameters
    ----------
    up_to : int, default 14
        The last lesson to ask about. One question is always on that lesson. The lab after
        lesson 17 is asked about from 18 on.
    seed : int
        Any whole number from 0 up. The same seed gives the same questions.

    Returns
    -------
    Review
        It offers `ask`, `check`, `hint`, `solution` and `summary`.

    Examples
    --------
    >>> from never5.exercises.review import review
    >>> review(up_to=9, seed=1)
    <a review of 8 questions: call .ask(1) for the first>
    """
    up_to = _whole("up_to, the last lesson that you have done,", up_to, 1, LAST)
    rng = seeded_rng(_whole("The seed", seed, 0), up_to)
    lessons = [up_to, *(rng.permutation(up_to - 1) + 1).tolist()]
    # No lesson comes twice before all have come once, and likewise each lesson's kinds.
    kinds = {n: itertools.cycle(rng.permutation(_kinds_due(n, up_to)).tolist()) for n in lessons}
    chosen = [next(kinds[n]) for n in itertools.islice(itertools.cycle(lessons), LENGTH)]
    questions: dict[str, ReviewQuestion] = {}
    for kind in rng.permutation(chosen).tolist():
        question = ReviewQuestion(kind, int(rng.randint(_SEEDS)))
        while question.text in questions:
            question = ReviewQuestion(kind, int(rng.randint(_SEEDS)))
        questions[question.text] = question
    return Review(list(questions.values()))


def _kinds_due(lesson: int, up_to: int) -> list[str]:
    """A learner who has only just done a lesson may not have done the lab after it."""
    if lesson == up_to:
        return KINDS[lesson]
    return [kind for kind, number in LESSON_OF.items() if number == lesson]


@cache  # so that its hints move on
def named(name: str) -> ExerciseWithText | None:
    """The exercise `review_KIND_SEED` or `placement_SEED`, if the name is one of those."""
    parts = re.fullmatch(r"(?:placement|review_(\w+))_([0-9]+)", name)
    if parts is None:
        return None
    kind, seed = parts[1], int(parts[2])
    if kind is None:
        return Placement(seed)
    if kind not in LESSON_OF:
        raise ValueError(f"The review has no kind {kind!r}. Try one of: {', '.join(LESSON_OF)}.")
    return ReviewQuestion(kind, seed)


def _whole(what: str, value: Any, lowest: int, highest: int | None = None) -> int:
    # Lessons are numbered "04", and Python refuses 04.
    number = int(value) if isinstance(value, str) and value.isdecimal() else value
    is_whole = isinstance(number, numbers.Integral) and not isinstance(number, bool)
    if not is_whole or number < lowest or (highest is not None and number > highest):
        span = f"from {lowest} " + ("up" if highest is None else f"to {highest}")
        raise ValueError(f"{what} must be a whole number {span}, not {brief(value)}.")
    return int(number)


def _sources(questions: Sequence[ReviewQuestion]) -> str:
    """The lessons and labs that teach them."""
    lessons = sorted({each.lesson for each in questions if not each.lab})
    labs = sorted({f"the lab “{each.lab}”" for each in questions if each.lab})
    return ", and ".join([_lessons(lessons), *labs] if lessons else labs)


def _lessons(lessons: list[int]) -> str:
    *others, last = (f"{each:02d}" for each in lessons)
    return f"lessons {', '.join(others)} and {last}" if others else f"lesson {last}"
