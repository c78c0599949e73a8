"""The assignment of case files, through real nbgrader."""

import nbformat
import pytest

from authoring import lessons
from never5.cli import main
from never5.grading.cases import set_cases
from never5.practice import record
from tests.grading.test_grading import marks, nbgrader
from tests.practice.playing import advice_for, run_shown_analysis


def cases_of(student, paper="first"):
    return set_cases(student, count=4, paper=paper, up_to=14)


def test_each_learner_and_each_paper_has_other_cases():
    def claims(*arguments):
        return {file.claim for file in cases_of(*arguments)}

    assert len(claims("zoë") | claims("ben") | claims("zoë", "second")) == 12
    assert claims("zoë") == claims(" ZOE\u0308 ")
    with pytest.raises(AssertionError, match="in quotes"):
        cases_of(...)


def test_handing_in_shows_neither_the_truth_nor_the_seed():
    file = cases_of("ana")[1]
    assert file.hand_in(saving=(0, 1), advice="use", flaw="none") is None
    assert repr(file).startswith("Case 2:") and file.seed == 2 and record().cases == 0


@pytest.mark.kernel
@pytest.mark.extra("nbgrader")
def test_a_learner_is_marked_on_their_own_cases_and_a_copy_earns_nothing(tmp_path, monkeypatch):
    course = tmp_path / "course"
    main(["assignments", str(course), "case_files"])
    nbgrader(course, "generate_assignment", "case_files")
    notebook = lessons.read(course / "release/case_files/case_files.ipynb")
    cells = {cell.id: cell for cell in notebook.cells}
    assert "teacher" not in cells["student"].source
    cells["student"].source = 'student = "Ana"'

    files = cases_of("ana")
    for place, file in enumerate(files[:3]):  # two are sound, one is far out, and one is blank
        saving = tuple(map(float, run_shown_analysis(file)["saving"])) if place < 2 else (1e7, 1e7)
        answer = {"saving": saving, "advice": advice_for(*saving), "flaw": "none"}
        cells[f"case_{place + 1}-answer"].source = f"files[{place}].hand_in(**{answer})"
        file.hand_in(**answer)
    for student in ("ana", "ben"):
        folder = course / "submitted" / student / "case_files"
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / "case_files.ipynb")
    nbgrader(course, "autograde", "case_files")

    monkeypatch.chdir(course / "submitted/ana/case_files")
    due = sum(file.mark().points for file in files[:2]) / 10
    assert due > 10
    assert marks(course).score.to_dict() == {"ana": pytest.approx(due), "ben": 0}
    marked = {
        student: (course / "autograded" / student / "case_files/case_files.ipynb").read_text(
            "utf-8"
        )
        for student in ("ana", "ben")
    }
    assert marked["ana"].count("Case 1, put to work") and "did not hand in an" in marked["ana"]
    assert "put to work" not in marked["ben"] and "handed in by" in marked["ben"]
