"""The lessons invite a change of seed, and must still be right after it."""

import pytest

from tests.authoring.changed import SEED, SOURCES, changed, run_changed, shares_the_run_of

TEXTS = {path.name[:2]: path.read_text(encoding="utf-8") for path in sorted(SOURCES.glob("*.py"))}
RUNS = [
    pytest.param(number, marks=shares_the_run_of(number))
    for number, text in TEXTS.items()
    if "load_mnist()" in text and SEED.search(text)
]


@pytest.mark.kernel  # it starts none, but is too slow for the quick loop
@pytest.mark.parametrize("number", RUNS)
def test_a_lesson_survives(number):
    run = changed(number)
    assert run.figures
    assert run.clipped() == []


@pytest.fixture
def run_cell(write_source):
    def run(code):
        start = "import matplotlib.pyplot as plt\nfrom never5 import plots\ndigit = 9"
        return run_changed(write_source(f"# %%\n{start}\n\n# %%\n{code}\n"))

    return run


def test_the_seed_alone_is_changed(run_cell):
    code = "dict(random_state=42), 42"
    assert run_cell(code).printed[-1] == "({'random_state': 1}, 42)"


def test_a_crash_is_raised_at_its_line(run_cell):
    with pytest.raises(IndexError) as caught:
        run_cell("range(6)[digit]")
    assert str(caught.traceback[-1].statement).strip() == "range(6)[digit]"


@pytest.mark.parametrize(
    "drawing",
    [
        "plt.bar([0], [digit])",
        "plt.plot([0, digit])",
        "plt.scatter([0], [digit])",
        "plt.axhline(digit)",
        "plt.text(0, digit, 'here')",
        "plt.annotate('here', (0, digit))",
    ],
)
def test_clipping_is_noticed(run_cell, drawing):
    code = f"{drawing}\nplt.ylim(0, 6)\nplots.show('A figure.')"
    assert len(run_cell(code).clipped()) == 1
    assert run_cell(code.replace("digit", "5")).clipped() == []


def test_a_zoom_may_crop_a_curve_but_not_lose_it(run_cell):
    assert run_cell("plt.plot([0, digit])\nplt.ylim(0, 6)  # zoom in").clipped() == []
    assert len(run_cell("plt.plot([7, digit])\nplt.ylim(0, 6)  # zoom in").clipped()) == 1
