"""The check at the head of the primer sends a learner to the sections that they need."""

import re

import pytest

from authoring.answers import right_answers
from authoring.contents import SOURCES
from authoring.source import Source
from never5.exercises import exercise

SOURCE = Source(SOURCES / "labs" / "primer.py")
(RIGHT,) = right_answers(SOURCE)["primer_check"]
CHECK = exercise("primer_check")


def test_it_has_a_line_for_each_section():
    text = "\n".join(cell.node.source for cell in SOURCE.cells)
    assert re.findall(r"^## (.+)", text, re.MULTILINE)[1:-1] == list(RIGHT)
    assert CHECK.check(RIGHT).status == "correct"


@pytest.mark.parametrize("section", RIGHT)
def test_a_miss_names_its_section_alone(section):
    replies = {..., -99} | set(misreadings := CHECK._lines[section][1])
    for given in replies:
        lead, advice = CHECK.check(RIGHT | {section: given}).message.split("\n")
        assert lead.startswith("8 of 9 right")
        assert advice.startswith(f"Read “{section}”. {misreadings.get(given, '')}")
