"""A lab as an assignment, through real nbgrader."""

import re

import nbformat
import pytest

from authoring import lessons
from never5.cli import main
from never5.exercises import exercise
from never5.exercises.labs import LAB_OF
from tests.grading.test_grading import marks, nbgrader

LABS = sorted(set(LAB_OF.values()))


@pytest.mark.parametrize("lab", LABS)
def test_the_assignment_has_every_step_and_no_way_to_an_answer(lab, tmp_path):
    assert main(["assignments", str(tmp_path), lab]) == 0
    cells = lessons.read(tmp_path / "source" / lab / f"{lab}.ipynb").cells
    graded = [cell.id for cell in cells if cell.metadata.get("nbgrader", {}).get("grade")]
    assert [name for name in graded if name != "essay"] == [n for n in LAB_OF if LAB_OF[n] == lab]
    text = "\n".join(cell.source for cell in cells)
    assert not re.search(r"\.ipynb\S*\)|never5\.exercises|<details>|```python", text)


def test_the_colleagues_model_does_not_pass_for_an_answer_that_crashed(tmp_path, monkeypatch):
    main(["assignments", str(tmp_path), "audit"])
    cells = {cell.id: cell for cell in lessons.read(tmp_path / "source/audit/audit.ipynb").cells}
    monkeypatch.setattr("builtins.model", None, raising=False)
    notebook = {"model": "the colleague's"}
    exec(cells["audit_model-answer-aside"].source, notebook)
    assert eval("model", notebook) == "the colleague's"
    with pytest.raises(AssertionError, match="did not define `model`"):
        exec(cells["audit_model"].source, notebook)
    with pytest.raises(AssertionError, match="`X_train`, which an earlier cell did not define"):
        exec(cells["audit_model"].source, notebook | {"model": "mine"})


@pytest.mark.kernel
@pytest.mark.extra("nbgrader")
@pytest.mark.parametrize(
    ("lab", "change", "due", "most"),
    [
        ("first_table", (', labels=["good", "bad"]', ""), 7, 8),
        ("final_project", None, None, 11),
        pytest.param(
            "choosing_a_model", ("y_pred, beta=2", "y_pred, beta=1"), 7, 10, marks=pytest.mark.slow
        ),
        pytest.param(
            "audit",
            ("(ours, theirs)\nprint", "(theirs, ours)\nprint"),
            5,
            12,
            marks=pytest.mark.slow,
        ),
    ],
)
def test_steps_that_build_on_each_other_are_marked(lab, change, due, most, tmp_path, cache):
    course = tmp_path / "course"
    main(["assignments", str(course), lab])
    nbgrader(course, "generate_assignment", lab)
    changes, scores = {"right": ("", "")}, {"right": list(LAB_OF.values()).count(lab)}
    if change:
        changes["slips"], scores["slips"] = change, due
    for student, (old, new) in changes.items():
        notebook = lessons.read(course / "release" / lab / f"{lab}.ipynb")
        for cell in notebook.cells:
            if cell.id.endswith("-answer"):
                assert "..." in cell.source and "import" not in cell.source
                solution = exercise(cell.id.removesuffix("-answer")).solution_code()
                cell.source = solution.replace(old, new)
        folder = course / "submitted" / student / lab
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / f"{lab}.ipynb")
    nbgrader(course, "autograde", lab)
    exported = marks(course)
    assert exported.score.to_dict() == scores
    assert set(exported.max_score) == {most}
    assert not cache.exists()
