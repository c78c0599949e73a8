"""What `nbgrader export` runs. By itself, it gives 0 for a notebook that could not be marked."""

import csv
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.plugins import CsvExportPlugin

NOT_GRADED = "Not graded: run nbgrader autograde and read its errors."


class Grades(CsvExportPlugin):  # type: ignore[misc]
    """Work that was handed in and not marked gets a note in place of a score."""

    def export(self, gradebook: Gradebook) -> None:
        super().export(gradebook)
        path = Path(self.to or "grades.csv")
        with path.open(newline="") as file:
            columns, *rows = csv.reader(file, quoting=csv.QUOTE_NONE)  # nbgrader quotes nothing
        lines = [[*columns, "note"]]
        for row in rows:
            student, assignment = (row[columns.index(key)] for key in ("student_id", "assignment"))
            note = NOT_GRADED if self._is_unmarked(student, assignment) else ""
            if note:
                self.log.warning("%s is not graded for %s.", assignment, student)
                for key in ("raw_score", "score"):
                    # From the right, since a comma in a learner's name adds a field.
                    row[columns.index(key) - len(columns)] = ""
            lines.append([*row, note])
        path.write_text("".join(",".join(line) + "\n" for line in lines))

    def _is_unmarked(self, student: str, assignment: str) -> bool:
        """A failure removes the marked copy, while the gradebook keeps any earlier try's marks."""
        course = self.parent.coursedir
        handed_in, marked = (
            Path(course.format_path(step, student, assignment))
            for step in (course.submitted_directory, course.autograded_directory)
        )
        return any(handed_in.glob("*")) and not any(marked.glob("*.ipynb"))
