"""A cell's role in an nbgrader assignment."""

from typing import Any

from nbformat import NotebookNode


def graded(cell: NotebookNode, name: str, **role: Any) -> NotebookNode:
    plain = {"grade": False, "solution": False, "task": False, "locked": True}
    cell.id = name
    cell.metadata.nbgrader = {"schema_version": 3, "grade_id": name, **plain, **role}
    return cell
