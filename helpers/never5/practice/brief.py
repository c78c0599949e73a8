"""The colleague's memo, and what the learner is asked for."""

from collections.abc import Iterator

from never5.practice.answer import NO_FLAW
from never5.practice.case import Case
from never5.practice.page import Block, between, bullets, folded, paragraph, pounds, quote


def brief(case: Case) -> Iterator[Block]:
    world, setting = case.world, case.world.setting
    before, after = case.costs
    practice = "an old rule raises the alarms" if world.has_a_rule else "we raise no alarms at all"
    yield paragraph(f"**{case.name}: {setting.title}.** A colleague writes:")
    yield quote(
        paragraph(
            f"I have a model for our {setting.cases}. A case is positive if {setting.positive}, "
            f"and an alarm means that {setting.action}. A miss costs us "
            f"**{pounds(world.miss_cost)}**, and a false alarm **{pounds(world.alarm_cost)}**. "
            f"Today, {practice}. The model raises one if its score is at least "
            f"{case.threshold_words}. Some things that you may want to know:"
        ),
        bullets(case.details),
        paragraph(
            f"On all the rows of my table, errors cost {pounds(before)} for each 1,000 "
            f"{setting.cases} without the model, and {pounds(after)} with it. So I put "
            f"the saving at **{between(*case.claim)}**, with 95% confidence. What do you advise?"
        ),
    )
    yield paragraph(
        f"`file.table` is a dictionary of columns, with {len(case.outcomes):,} rows. `alarm` is "
        "the model's decision, `today` is that of today's practice, and `label` is 1 for a row "
        "that is recorded as positive."
        + (
            f" `file.label(rows)` finds the true outcomes of up to {case.budget} rows."
            if case.budget
            else ""
        )
    )
    flaws = "the two flaws" if case.key.hard else "one flaw"
    yield paragraph(
        "Hand in your own 95% interval for what switching would save on each 1,000, with a "
        f'loss as a negative number. Advise `"use"`, `"drop"` or `"cannot tell"`, and name '
        f'{flaws}, or `"{NO_FLAW}"`.'
    )
    named = sorted(f'`"{flaw.name}"`: {flaw.meaning}' for flaw in case.key.flaws)
    yield folded("The flaws to choose from", bullets(named))
