"""The review's questions over many seeds, its sheets, and the placement test."""

import math
import re
import subprocess
import sys
from collections import Counter

import pytest

from authoring.answers import review_answers
from authoring.contents import read_contents
from authoring.source import Source
from never5.exercises import exercise
from never5.exercises.checking.questions import Calculate
from never5.exercises.problems.question import SHARE
from never5.exercises.review import KINDS, LAB_KINDS, LESSON_OF, ReviewQuestion, draw, review

each_kind = pytest.mark.parametrize("kind", LESSON_OF)
SOLVERS = {
    kind: solve
    for entry in read_contents().notebooks
    if entry in read_contents().lessons or entry.name in LAB_KINDS
    for kind, solve in review_answers(Source(entry.source)).items()
}


def answer_to(question):
    assert question.kind in SOLVERS, "add it to REVIEW, in the lesson's cell tagged answers"
    return SOLVERS[question.kind](question.text)


def as_written(value, question):
    """Exactly, and for a share also rounded and cut off to two places."""
    if question.tolerance != SHARE:
        return [value]
    return [value, round(value, 2), math.floor(value * 100 + 1e-9) / 100]


def solved(question):
    defined = {}
    exec(question.solution_code(), {}, defined)
    return defined["answer"]


def test_every_lesson_has_questions_and_no_two_kinds_share_a_name():
    assert list(KINDS) == [int(lesson.number) for lesson in read_contents().lessons[1:]]
    assert sum(map(len, [*KINDS.values(), *LAB_KINDS.values()])) == len(LESSON_OF)


@pytest.mark.parametrize("name", LAB_KINDS)
def test_a_labs_questions_come_after_it_and_send_the_learner_to_it(name):
    (lab,) = [each for each in read_contents().labs if each.name == name]
    before, after = (
        [review(up_to=int(lab.after) + more, seed=seed) for seed in range(30)] for more in (0, 1)
    )
    assert not any(each.lab for quiz in before for each in quiz.questions)
    quiz = next(quiz for quiz in after if any(each.lab for each in quiz.questions))
    (number,) = [n for n, each in enumerate(quiz.questions, 1) if each.kind in LAB_KINDS[name]]
    quiz.ask(number)
    assert quiz.check(number, -7).message.endswith(f"See the lab “{lab.title}”.")
    assert f"Go back to the lab “{lab.title}”." in quiz.summary()


@each_kind
def test_the_answer_is_what_scikit_learn_or_scipy_gets_from_the_text(kind):
    for seed in range(30):
        question = ReviewQuestion(kind, seed)
        right = answer_to(question)
        assert solved(question) == pytest.approx(right), question.text
        assert question.check(right).status == "correct"


@each_kind
def test_a_rounded_answer_passes_and_each_mistake_gets_its_own_message(kind, monkeypatch):
    # Now and then a missing bracket gives a mistake's very number, and either name would do.
    monkeypatch.setattr(Calculate, "_miswritten", lambda self: [])
    for seed in range(30):
        data, question = draw(kind, seed), ReviewQuestion(kind, seed)
        lesson = f"{question.source}." if question.lab else f"lesson {LESSON_OF[kind]:02d}."
        for answer in as_written(data.answer, data):
            verdict = question.check(answer)
            assert (verdict.status, verdict.message.endswith(lesson)) == ("correct", True)
        assert data.mistakes
        for value, message in data.mistakes:
            for answer in as_written(value, data):
                verdict = question.check(answer)
                assert (verdict.status, verdict.message) == ("wrong", f"{message} See {lesson}")


@each_kind
def test_the_search_for_a_missing_bracket_copes_with_the_numbers_drawn(kind):
    for seed in range(8):
        assert ReviewQuestion(kind, seed).check(-7).status == "wrong"


@each_kind
def test_seeds_give_fresh_questions_and_no_answer_is_a_safe_guess(kind):
    questions = [draw(kind, seed) for seed in range(40)]
    assert len({each.text for each in questions}) >= 30
    assert max(Counter(each.answer for each in questions).values()) <= 20
    assert questions[:3] == [draw(kind, seed) for seed in range(3)]


@each_kind
def test_nonsense_is_wrong_and_a_blank_is_unattempted(kind):
    question = exercise(f"review_{kind}_7")
    for answer in (object(), "?", -7, 10**400, [[1], [2, 3]], {"z": 1}, len, 1j, math.nan):
        assert question.check(answer).status == "wrong"
    assert question.check(...).status == "unattempted"


@pytest.mark.parametrize("up_to", [1, 3, 8, max(KINDS)])
def test_a_review_mixes_the_lessons_done_and_no_others(up_to):
    due, seen = {kind for kind, lesson in LESSON_OF.items() if lesson <= up_to}, set()
    for seed in range(200):
        questions = review(up_to=up_to, seed=seed).questions
        lessons = [each.lesson for each in questions]
        assert len({each.text for each in questions}) == 8
        assert (max(lessons), len(set(lessons))) == (up_to, min(up_to, 8))
        seen |= {each.kind for each in questions}
        if seed >= 25 and seen >= due:
            break
    assert seen == due


def test_a_review_is_fixed_by_its_seed_and_each_question_by_its_name():
    first, again, other = (review(up_to=up_to, seed=s) for up_to, s in [(9, 3), ("09", 3), (9, 4)])
    texts = [first.ask(number) for number in range(1, 9)]
    first.check(1, -1)
    assert texts == [first.ask(n) for n in range(1, 9)] == [again.ask(n) for n in range(1, 9)]
    assert texts == [exercise(each.name).text for each in first.questions]
    assert not set(texts) & {other.ask(n) for n in range(1, 9)}


def test_the_summary_counts_first_answers_and_names_their_lessons():
    quiz = review(seed=0)
    one, two, three, *_ = quiz.questions
    assert quiz.summary() == "No question has been answered yet."
    for number in (1, 2, 3, 4):
        quiz.ask(number)
    assert quiz.check(1, ...).status == "unattempted"
    assert quiz.check(1, solved(one)).status == "correct"
    quiz.solution(1)
    assert quiz.check(2, -1).status == "wrong"
    assert quiz.check(2, solved(two)).status == "correct"
    assert quiz.hint(3).startswith("Hint 1")
    quiz.solution(3)
    quiz.check(3, solved(three))
    low, high = sorted([two.lesson, three.lesson])
    assert quiz.summary() == (
        "Right at the first try: 1 of the 3 that you tried. "
        f"Go back to lessons {low:02d} and {high:02d}. Still to answer: 4, 5, 6, 7, 8."
    )


def test_the_last_hint_points_to_the_quizs_solution():
    quiz = review(seed=5)
    assert "solution" not in quiz.hint(2)
    assert quiz.hint(2).endswith("`quiz.solution(2)` shows the answer.")
    assert exercise("review_auc_7").hint() != exercise("review_auc_7").hint()


def test_an_answer_to_a_question_not_yet_shown_is_not_judged():
    quiz = review(seed=5)
    assert "Run the cell above" in quiz.check(1, -1).message
    assert quiz.summary() == "No question has been answered yet."


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: review(up_to=0, seed=1), f"from 1 to {max(KINDS)}, not 0"),
        (lambda: review(up_to=max(KINDS) + 1, seed=1), f"not {max(KINDS) + 1}"),
        (lambda: review(up_to="four", seed=1), "not 'four'"),
        (lambda: review(seed=-1), "seed must be a whole number from 0 up, not -1"),
        (lambda: review(seed=1.5), "not 1.5"),
        (lambda: review(seed=None), "not None"),
        (lambda: review(seed=1).ask(0), "from 1 to 8, not 0"),
        (lambda: exercise("review_presicion_1"), "no kind 'presicion'"),
        (lambda: exercise("placement_-1"), "no exercise named"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        call()


def test_the_placement_test_names_the_first_lesson_missed():
    test = exercise("placement_0")
    right = {lesson: answer_to(each) for lesson, each in test.questions.items()}
    assert not any(isinstance(each, str) for each in right.values())  # nothing to guess from
    assert test.check(right).status == test.check(solved(test)).status == "correct"
    assert test.check(dict.fromkeys(right, ...)).status == "unattempted"
    for lesson in range(2, 15):
        known = {n: answer if n < lesson else ... for n, answer in right.items()}
        assert (
            test.check(known).message == f"{lesson - 1} of 14 right. Start at lesson {lesson:02d}."
        )


def test_the_placement_test_names_a_mistake_and_what_can_be_skimmed():
    test = exercise("placement_1")
    recall, message = draw("precision", 1).mistakes[0]
    answer = {n: solved(test)[n] for n in (1, 2, 3, 6, 7)} | {4: recall}
    assert test.check(answer).message == (
        "5 of 14 right. Start at lesson 04. You may be able to skim lessons 06 and 07.\n"
        f"(4) {message} See lesson 04."
    )
    assert "dictionary" in test.check({15: 1}).message


def test_it_needs_numpy_alone_and_can_be_marked_with_the_solutions_put_away():
    code = f"""
import sys
from never5 import grading
grading.begin()
grading.mark("review_auc_3", {draw("auc", 3).answer})
assert not {{"pandas", "scipy", "sklearn", "never5.exercises.review"}} & set(sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], encoding="utf-8")
    assert output.startswith("✓ Correct")
