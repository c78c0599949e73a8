"""Keep a lesson's variables as they were, whatever the cell of an exercise does to them.

An answer and its lesson share one namespace, and a learner cannot know which names are taken.
"""

import builtins
import contextlib
import copy
import inspect
import re
import sys
from collections.abc import Container
from typing import Any

import numpy as np

_CHECK = re.compile(r"""exercise\(["'](\w+)["']\)\s*\.check\(""")
_MISSING = object()


def install(exercises: Container[str]) -> None:
    """Watch the cells that check these exercises, if this is a notebook."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None:
        sandbox = Sandbox(shell.user_ns, exercises)
        shell.events.register("pre_run_cell", lambda cell: sandbox.enter(cell.raw_cell))
        shell.events.register("post_run_cell", lambda _: sandbox.leave())


class Sandbox:
    """An answer works on copies. Afterwards it keeps only the names that it brought in."""

    def __init__(self, variables: dict[str, Any], exercises: Container[str]) -> None:
        self._variables = variables
        self._exercises = exercises
        self._learners: dict[str, Any] = {}
        self._lessons: dict[str, Any] = {}  # empty, except while an answer runs
        self._lent: dict[str, Any] = {}

    def enter(self, code: str) -> None:
        if not any(name in self._exercises for name in _CHECK.findall(code)):
            return
        self._lessons = {
            name: value
            for name, value in self._public().items()
            if self._learners.get(name, _MISSING) is not value
        }
        # Sorting an array or drawing from a generator changes it, with no `=` in sight.
        words = set(re.findall(r"\w+", code))
        for name, value in self._lessons.items():
            is_data = not (inspect.ismodule(value) or callable(value))
            if (name in words and is_data) or isinstance(value, np.random.Generator):
                with contextlib.suppress(Exception):  # a widget or an open file has no copy
                    self._variables[name] = copy.deepcopy(value)
        self._lent = self._public()

    def leave(self) -> None:
        if not self._lessons:
            return
        after = self._public()
        taken = [n for n in self._lessons if after.get(n, _MISSING) is not self._lent[n]]
        self._learners = {n: value for n, value in after.items() if n not in self._lessons}
        for name in self._learners.keys() & vars(builtins):  # such as `sum` or `max`
            del self._variables[name]
            taken.append(name)
        self._variables.update(self._lessons)
        self._lessons, self._lent = {}, {}
        if taken:
            names = ", ".join(sorted(taken))
            print(f"The lesson has its own use for {names}, so yours held in this cell alone.")

    def _public(self) -> dict[str, Any]:
        """IPython keeps its history under the other names."""
        return {
            name: value
            for name, value in self._variables.items()
            if not name.startswith("_") and name not in ("In", "Out")
        }
