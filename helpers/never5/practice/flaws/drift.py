from never5.practice.flaws.base import Flaw, rates
from never5.practice.world import Draft, Table


class Drift(Flaw):
    name = "drift"
    meaning = "The world changed during the test, and the model's results changed with it."
    all_clear = "The move to the new system made no difference to the model."
    lesson, section = 16, "Three ways for the world to move"
    touches = frozenset({"days"})

    def set_up(self, draft: Draft, amiss: bool) -> str:
        self.day = draft.first_day + int(draft.rng.randint(65, 81))
        self.keep = f't["day"] >= {self.day}'
        if amiss:
            draft.sharpen(draft.day < self.day, by=draft.rng.uniform(0.7, 1.1))
        return f"On day {self.day} we moved to the system that now supplies the model's inputs."

    def clue(self, t: Table) -> str:
        since = t["day"] >= self.day
        return (
            f"The model got worse on day {self.day}, when its inputs changed. Before, it had "
            f"{rates(t, ~since)}. Since then it has had {rates(t, since)}. Only the later days "
            "are like those to come."
        )
