"""A module for each lesson, found by its name, so that a new one needs no listing.

Each has `EXERCISES`. From lesson 01 on, it also has `REVIEW`: functions that each draw a question
of one kind. The first kind goes into the placement test, so its answer must be a number.
"""

import pkgutil
from collections.abc import Callable
from importlib import import_module

from numpy.random import RandomState

from never5.exercises.checking.base import Exercise
from never5.exercises.problems.question import Question

EXERCISES: dict[str, Exercise] = {}
REVIEW: dict[int, list[Callable[[RandomState], Question]]] = {}

for _found in pkgutil.iter_modules(__path__):
    _module = import_module(f"{__name__}.{_found.name}")
    EXERCISES.update({each.name: each for each in _module.EXERCISES})
    if hasattr(_module, "REVIEW"):
        REVIEW[int(_found.name.removeprefix("lesson"))] = _module.REVIEW
