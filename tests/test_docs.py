import re

import pytest

import never5
from authoring import lessons
from authoring.contents import read_contents
from never5 import explorers, grading, plots, uncertainty
from never5.reading import doubts, names
from never5.reports.judging.calibrating import CLEAR, LARGEST_SHIFT, SLOPES
from never5.reports.judging.comparing import FEW_CASES
from never5.reports.judging.concerns import LEAK_LIKE, NEARLY, SURELY_ABOVE
from never5.reports.judging.slicing import BLIND, MOST_SLICES
from never5.reports.judging.thresholds import CONFIDENCE, FOLDS
from never5.reports.page import MOST_THRESHOLDS
from never5.reports.result import MOST_CELLS
from never5.reports.words.conclusion import MOST_WORDS

README = lessons.ROOT / "README.md"
PAGES = [README, *sorted((lessons.ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readmes_table_is_what_the_contents_give():
    text = README.read_text(encoding="utf-8")
    assert text == read_contents().in_readme(text), "run: python -m authoring --text"


def test_the_readmes_opening_figure_is_never5s_accuracy():
    _, y = never5.load_mnist()
    assert f"{(y[:60000] != 5).mean():.0%} accurate" in README.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name", [*never5.__all__, *grading.__all__, *plots.__all__, *uncertainty.__all__]
)
def test_the_reference_covers_each_public_name(name):
    assert f"`{name}" in (lessons.ROOT / "docs" / "reference.md").read_text(encoding="utf-8")


def test_the_reports_manual_gives_its_keys_and_limits():
    manual = " ".join((lessons.ROOT / "docs" / "report.md").read_text(encoding="utf-8").split())
    found = never5.report([0, 1, 1], {"a": [0.1, 0.4, 0.9], "b": [1, 1, 0]}).to_dict()
    keys = [*found, *found["models"][0], *found["comparisons"][0]]
    assert [key for key in keys if f"`{key}`" not in manual] == []
    for limit in [
        f"{MOST_THRESHOLDS:,} thresholds",
        f"under {FEW_CASES} cases",
        f"{MOST_SLICES} values",
        f"{MOST_CELLS / 1e6:g} million cells",
        f"{FOLDS} folds",
        f"{MOST_WORDS} words",
        f"wider than {BLIND}",
        f"{CONFIDENCE:.0%} confidence",
        f"{LEAK_LIKE} or more",
        f"{NEARLY} with an interval above {SURELY_ABOVE}",
        f"beyond ±{LARGEST_SHIFT}",
        f"outside {SLOPES[0]} to {SLOPES[1]}",
        f"p < {CLEAR}",
    ]:
        assert limit in manual


def test_the_manual_of_files_gives_every_name_that_has_a_meaning():
    manual = (lessons.ROOT / "docs" / "files.md").read_text(encoding="utf-8")
    known = names.TRUTH + names.SCORES + names.ANSWERS + doubts.SPLITS + doubts.MARKS_ROWS
    known += doubts.WEIGHTS + doubts.COUNTS + doubts.CASES + doubts.NO_LABEL
    assert [name for name in known if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("name", explorers.__all__)
def test_the_manual_covers_each_explorer(name):
    assert f"`{name}(" in (lessons.ROOT / "docs" / "explorers.md").read_text(encoding="utf-8")
