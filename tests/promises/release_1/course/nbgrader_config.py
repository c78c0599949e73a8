from pathlib import Path

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "never5"
c.CourseDirectory.root = str(Path(__file__).parent)
# Each answer cell already has a `...` to replace.
c.ClearSolutions.code_stub = {"python": ""}
# Mark the answer even if the cell that marks it was deleted.
c.OverwriteCells.add_missing_cells = True
