from pathlib import Path

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "never5"
c.CourseDirectory.root = str(Path(__file__).parent)
# Each answer cell already has a `...` to replace.
c.ClearSolutions.code_stub = {"python": ""}
c.ClearSolutions.text_stub = ""
# Mark the answer even if the cell that marks it was deleted.
c.OverwriteCells.add_missing_cells = True
# On a busy computer, nbgrader's 30 seconds a cell would stop a right answer that trains a model.
c.Execute.timeout = 120
# Mark a notebook even if a cell in it was copied and pasted.
c.Autograde.sanitize_preprocessors.prepend(["never5.grading.pasted.PastedCells"])
