"""No flawed route is praised, and sound ones are. routes.py runs them all, with more seeds."""

import itertools

import pytest

from tests.exercises.labs.routes import KINDS, MODELS, PREPARATIONS, Route


@pytest.mark.slow
@pytest.mark.parametrize(("step", "mistake"), KINDS)
def test_a_route_is_correct_only_if_it_has_no_mistake(step, mistake):
    # Each model meets one preparation, and another in the next kind of route.
    first = KINDS.index((step, mistake))
    preparations = itertools.islice(itertools.cycle(PREPARATIONS), first, None)
    routes = [Route(step, mistake, model, next(preparations), first) for model in MODELS]
    statuses = {str(route): verdict.status for route in routes if (verdict := route.verdict())}
    assert statuses
    assert statuses == dict.fromkeys(statuses, "wrong" if mistake else "correct")
