"""What the cells of an nbgrader assignment call. Importing this must not import the exercises."""

from never5.grading.marking import begin, mark, require_answer

__all__ = ["begin", "mark", "require_answer"]
