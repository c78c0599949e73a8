"""The labs' exercises. They need pandas and scikit-learn, so each lab loads when first used."""

from importlib import import_module

from never5.exercises.base import Exercise

_NAMES: dict[str, list[str]] = {}
LAB_OF = {name: lab for lab, names in _NAMES.items() for name in names}


def step(name: str) -> Exercise:
    exercises: list[Exercise] = import_module(f"{__name__}.{LAB_OF[name]}").EXERCISES
    return next(each for each in exercises if each.name == name)
