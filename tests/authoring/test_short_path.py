"""The short path names real sections, and takes as long as the README says."""

import re

import pytest

from authoring import lessons
from authoring.contents import PATHS_PAGE, README, read_contents

CONTENTS = read_contents()
BY_NUMBER = {lesson.number: lesson for lesson in CONTENTS.lessons}


@pytest.mark.parametrize("stop", CONTENTS.stops, ids=lambda stop: stop.lesson)
def test_a_stop_names_sections_of_its_lesson_in_order(stop):
    lesson = BY_NUMBER[stop.lesson]
    headings = re.findall(r"(?m)^## (.*)", lessons.prose_of(lessons.read(lesson.notebook)))
    assert [each for each in headings if each in stop.sections] == stop.sections
    assert 0 < stop.minutes < lesson.minutes


def test_the_pages_tables_are_what_the_contents_give():
    page = PATHS_PAGE.read_text(encoding="utf-8")
    assert page == CONTENTS.in_paths_page(page), "run: python -m authoring --text"


def test_the_minutes_add_up_wherever_they_are_given():
    page = PATHS_PAGE.read_text(encoding="utf-8")
    section = page.partition("## The short path")[2].partition("\n## ")[0]
    total = sum(int(each) for each in re.findall(r"(?m)\| (\d+) \|$", section))
    assert f"about {total} minutes" in section
    assert f"{total}-minute path" in README.read_text(encoding="utf-8")
