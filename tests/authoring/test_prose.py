import math
from pathlib import Path

import pytest

from authoring.in_kernel import value_of
from authoring.prose import Passage, Place, as_read, fix, judge


def passage(text):
    return Passage(Place(Path("lesson.py"), 1, 0), text)


def faults_of(source, **variables):
    claims = [claim for each in source.passages for claim in each.claims()]
    return judge(source.passages, {c: value_of(c.expression, variables) for c in claims})


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("5,421<!--= x -->", 5421, 5422),
        ("0.84<!--= x -->", 0.837, 0.834),
        ("0.960<!--= x -->", 0.9604, 0.961),
        ("65%<!--later = x -->", 0.651, 65),
        ("at −1,992<!--= x -->", -1992.3, 1992),
        ("Twelve<!--= x -->", 12, 11),
        ("more<!--true x -->", 1, 0),
        ("more<!--later true x -->", 1, math.nan),
        ("0<!--= x -->", 0, math.nan),
    ],
)
def test_a_claim_holds_to_the_digits_written(text, right, wrong):
    (claim,) = passage(text).claims()
    assert claim.fault(right) is None
    assert "`x`" in claim.fault(wrong).message
    assert as_read(text) == text.partition("<")[0]


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("About 30<!--given--> minutes. It misses 30 fives.", ["nothing holds 30"]),
        ("84%<!--= p -->, so 84% of 1,891.", ["nothing holds 84%", "nothing holds 1,891"]),
        ("It finds 65<!--true x -->", ["nothing holds 65"]),
        ("[30 fives](digits.png)", ["nothing holds 30"]),
        ("Lesson 05: 0 or 1 of `cv=3` $2P$, in [06 F1](06_f1.ipynb)\n> 2. Next", []),
        ("**84%**<!--= x -->", ["no number is directly before <!--= x -->", "nothing holds 84%"]),
        ("many<!--= x -->", ["no number is directly before <!--= x -->"]),
        ("more<!--ture x -->", ["<!--ture x --> is not a kind of claim"]),
    ],
)
def test_each_numeral_needs_a_comment_of_its_own(text, faults):
    assert [fault.message for fault in passage(text).faults_of_form()] == faults


def test_every_fault_is_reported_with_its_line(write_source):
    source = write_source("""
        # %%
        x = 12345

        # %% [markdown]
        # First 2<!--= 1 / 0 -->, then 3<!--= x -->.
        #
        # Fewer<!--true x < 4 --> than 7.
    """)
    assert [str(fault).partition("tiny.py:")[2] for fault in faults_of(source, x=4)] == [
        "5: `1 / 0` raised ZeroDivisionError: division by zero",
        "5: the prose says 3, but `x` is 4",
        "7: `x < 4` is false",
        "7: nothing holds 7",
    ]


@pytest.mark.parametrize(
    ("stale", "value", "fresh"),
    [
        ("5,421", 12345.4, "12,345"),
        ("687", 1234, "1,234"),
        ("1998", 2001, "2001"),
        ("0.960", 0.9, "0.900"),
        ("4.9%", 0.12345, "12.3%"),
        ("−1,992", 20, "20"),
        ("0.5", -0.26, "−0.3"),
        ("0.5", -0.01, "0.0"),
        ("Two", 3, "Three"),
        ("twelve", 13, "13"),
    ],
)
def test_a_stale_number_is_rewritten_as_it_was_written(write_source, stale, value, fresh):
    text = "# %% [markdown]\n# Géron’s {0}<!--= x --> and\n#\n# {0}<!--later = x -->.\n"
    source = write_source(text.format(stale))
    assert fix(faults_of(source, x=value)) == []
    assert source.path.read_text(encoding="utf-8") == text.format(fresh)


def test_fixing_leaves_what_needs_an_author(write_source):
    text = (
        "# %% [markdown]\n# More<!--true 1 > 2 --> than 3<!--= math.nan -->, 4<!--= y --> or 5.\n"
    )
    source = write_source(text)
    assert len(fix(faults_of(source))) == 4
    assert source.path.read_text(encoding="utf-8") == text


def test_fixing_spares_a_file_that_was_edited_meanwhile(write_source):
    faults = faults_of(write_source("# %% [markdown]\n# 3<!--= 4 -->\n"))
    edited = write_source("# %% [markdown]\n# Now 3<!--= 4 -->\n")
    with pytest.raises(ValueError, match="changed while it was being checked"):
        fix(faults)
    assert "Now 3<" in edited.path.read_text(encoding="utf-8")
