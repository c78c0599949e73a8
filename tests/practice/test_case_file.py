import hashlib
import html
import json
import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from authoring import lessons
from never5.practice import case_file, record
from never5.practice.flaws import FLAWS
from never5.practice.keeping import record_path
from never5.practice.settings import SETTINGS
from tests.practice.playing import (
    NAMES,
    advice_for,
    flaws_of,
    opened,
    run_shown_analysis,
    seeds_with,
)

TRUSTING = {"saving": (0, 1), "advice": "use", "flaw": "none"}
(JUDGED,) = seeds_with("judge", 1)


def play_well(file, **options):
    saving = run_shown_analysis(file)["saving"]
    flaw = flaws_of(file.seed, **options)
    return file.hand_in(saving=saving, advice=advice_for(*saving), flaw=flaw)


def test_a_seed_gives_the_case_that_it_always_has():
    """Assignments and shared case numbers rely on it. tests/browser compares Pyodide's too."""
    digest = hashlib.sha256()
    for options in [{}, {"up_to": 14}, {"hard": True}]:
        for file in (opened(seed, **options) for seed in range(-2, 40)):
            columns = [column[::50].tolist() for column in file.table.values()]
            digest.update(json.dumps([file.claim, round(file._case.truth), columns]).encode())
    assert digest.hexdigest()[:16] == "d806f3aefa156c9e"


def test_the_table_makes_a_frame_and_changing_it_changes_no_result():
    file = opened(7)
    assert len(pd.DataFrame(file.table)) == len(file.table["label"])
    file.table["label"][:] = 0
    del file.table["day"]
    assert repr(file.hand_in(**TRUSTING)) == repr(opened(7).hand_in(**TRUSTING))


def test_every_setting_turns_up_and_any_whole_number_is_a_seed():
    seeds = [*range(40), -1, 10**30, np.int64(3)]
    assert {opened(seed)._case.world.setting for seed in seeds} == set(SETTINGS)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("up_to", range(14, 23))
def test_up_to_keeps_later_lessons_out(up_to, hard):
    later = {flaw.name for flaw in FLAWS if flaw.lesson > up_to}
    key = opened(0, up_to=up_to, hard=hard)._case.key
    drawn = [flaws_of(seed, key.up_to, hard) for seed in range(60)]
    assert not later & {name for names in drawn for name in names}
    assert {len(names) for names in drawn if names != ["none"]} == {1 + hard}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"seed": 1.5}, "whole number"),
        ({"seed": "7"}, "whole number"),
        ({"seed": True}, "whole number"),
        ({"up_to": 9}, "at least 14"),
        ({"hard": "no"}, "True or False"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        case_file(**options)


@pytest.mark.parametrize("name", NAMES)
def test_the_reveal_tells_it_all_and_its_code_runs(name):
    (seed,) = seeds_with(name, 1)
    file = opened(seed)
    outcome = play_well(file)
    assert outcome.flaw == name
    page = BeautifulSoup(outcome._repr_html_(), "html.parser")
    assert ("You said so" if name == "none" else "You named it") in page.text
    assert "evidence supported your advice" in page.text and "25 of 25 for naming" in page.text
    assert page.pre.text == outcome.analysis
    assert len([line for line in outcome.analysis.splitlines() if line[:1] not in "#"]) <= 12
    names = {"file": file}
    exec(page.pre.text, names)
    assert outcome.held == (names["saving"][0] <= outcome.truth <= names["saving"][1])


@pytest.mark.parametrize("flaw", FLAWS, ids=lambda flaw: flaw.name)
def test_a_flaw_points_to_a_section_that_exists(flaw):
    text = lessons.prose_of(lessons.read(lessons.lesson_paths()[flaw.lesson]))
    assert f"## {flaw.section}\n" in text + "\n"


def test_the_line_draws_each_interval_and_the_truth_to_one_scale():
    file = opened(7)
    outcome = file.hand_in(saving=(-3000, 500), advice="drop", flaw="none")
    markup = html.unescape(outcome._repr_html_())
    bars = [tuple(map(float, each)) for each in re.findall(r"left: (\S+)%; width: (\S+)%", markup)]
    (truth,) = {float(each) for each in re.findall(r"left: (\S+)%[^>]*2px solid", markup)}
    places = [bars[0][0], sum(bars[0]), bars[1][0], sum(bars[1]), truth]
    values = [*file.claim, -3000, 500, outcome.truth]
    assert np.polyval(np.polyfit(values, places, 1), values) == pytest.approx(places, abs=0.2)
    assert min(places) >= 0 and max(places) <= 100


def test_nothing_is_praised_without_grounds():
    (seed,) = seeds_with("too few", 1)
    truth = opened(seed)._case.truth
    lucky = opened(seed).hand_in(saving=(0, 0), advice=advice_for(truth, truth), flaw="leak")
    words = " ".join(repr(lucky).split())
    assert 'The evidence supported "cannot tell"' in words and "missed the truth" in words
    assert words.count("- 0 of 25") == 2


def test_advice_against_your_own_interval_earns_nothing():
    outcome = opened(7).hand_in(saving=(-9, -5), advice="use", flaw="training rows")
    words = " ".join(repr(outcome).split())
    assert outcome.truth > 0 and "said the opposite" in words and "0 of 25 for advice" in words
    assert 'Why not "training rows"? Every `id` is above' in words


def test_a_hard_case_gives_half_for_one_of_its_flaws():
    (seed,) = seeds_with("leak", 1, hard=True)
    both = play_well(opened(seed, hard=True), hard=True)
    assert both.flaw == flaws_of(seed, hard=True) and both._parts[2] == 25
    assert opened(seed, hard=True).hand_in(**TRUSTING | {"flaw": "leak"})._parts[2] == 12
    for flaw in (["leak", "none"], ["leak", "site", "drift"]):
        with pytest.raises(ValueError, match="two flaws"):
            opened(seed, hard=True).hand_in(**TRUSTING | {"flaw": flaw})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"saving": 5}, "two numbers"),
        ({"saving": "12"}, "two numbers"),
        ({"saving": (1, 2, 3)}, "two numbers"),
        ({"saving": (False, True)}, "two numbers"),
        ({"saving": (2, 1)}, "2 is above 1"),
        ({"saving": (0, np.nan)}, "finite"),
        ({"saving": (-np.inf, np.inf)}, "finite"),
        ({"saving": (-1e308, 1e308)}, "finite"),
        ({"advice": "yes"}, '"use", "drop" or "cannot tell"'),
        ({"flaw": None}, '"none", "baseline"'),
        ({"flaw": "drift"}, "not 'drift'"),
        ({"flaw": ["leak", "sampled"]}, "one flaw"),
        ({"flaw": []}, "one flaw"),
    ],
)
def test_a_wrong_form_is_named_reveals_nothing_and_does_not_count(change, words):
    messages = set()
    for seed in (1, 2, 3):
        file = case_file(seed, up_to=14)
        with pytest.raises((TypeError, ValueError), match=words) as caught:
            file.hand_in(**TRUSTING | change)
        messages.add(str(caught.value))
    assert len(messages) == 1 and record().cases == 0
    assert file.hand_in(**TRUSTING).note == ""


def test_a_blank_waits_and_loose_spelling_is_taken(capsys):
    file = case_file(7)
    assert file.hand_in(saving=(0, ...), advice="use", flaw="none") is None
    assert "Not handed in yet" in capsys.readouterr().out
    file.hand_in(saving=pd.Series([0, 1.5]), advice=" Cannot  Tell", flaw="Training Rows")
    (entry,) = record().entries.values()
    assert (entry.saving, entry.advice, entry.named) == ([0, 1.5], "cannot tell", ["training rows"])


def test_the_budget_pays_once_for_a_row_and_is_never_overspent():
    file = opened(JUDGED)
    mask = np.arange(len(file.table["id"])) < 300
    assert file.label(mask).tolist() == file.label(range(300)).tolist()
    assert (file.label(mask) != file.table["label"][mask]).any()
    with pytest.raises(ValueError, match="101 new outcomes, and your budget has 100"):
        file.label(range(401))
    for rows in ([-1], file.table["id"][:3], [0.5], [True, False], "1"):
        with pytest.raises(ValueError, match="places in the table"):
            file.label(rows)
    assert file.label([]).size == 0 and file.label(399) in (0, 1) and file.budget == 99
    with pytest.raises(ValueError, match="offers no true outcomes"):
        opened(7).label([0])


def test_only_the_first_hand_in_counts_even_in_a_new_kernel():
    file = case_file(7)
    first = file.hand_in(**TRUSTING)
    knowing = {"saving": (first.truth, first.truth), "advice": "use", "flaw": first.flaw}
    again = file.hand_in(**knowing)
    assert (again.points, again.held) == (first.points, False)
    assert repr(again).startswith("Only the first") and not first.note
    assert repr(case_file(7).hand_in(**knowing)).startswith("This does not count")
    assert (record().cases, record().held, record().missed) == (1, 0, {first.flaw: 1})


def test_the_record_shows_how_often_you_held_and_what_you_miss():
    sound, leaks = seeds_with("none", 1), seeds_with("leak", 3)
    outcomes = [play_well(case_file(seed)) for seed in sound + leaks[:1]]
    outcomes += [case_file(seed).hand_in(**TRUSTING) for seed in leaks[1:]]
    opened(99).hand_in(**TRUSTING)
    shown = repr(record())
    assert f"held in {sum(each.held for each in outcomes)} of 4" in shown
    assert shown.endswith("- leak: missed 2 of 3\n- Nothing amiss: doubted 0 of 1")


def test_the_next_case_is_new_waits_for_a_hand_in_and_leans_to_what_you_miss():
    assert case_file().seed == case_file().seed
    met = []
    for _ in range(80):
        file = case_file(up_to=14)
        met += flaws_of(file.seed, 14)
        file.hand_in(**TRUSTING | {"flaw": met[-1].replace("leak", "none")})
    assert record().cases == 80
    assert met.count("leak") > 2 * 80 * 0.75 / 7
    assert 8 <= met.count("none") <= 32


def test_a_damaged_record_loses_only_its_damaged_lines_and_is_never_rewritten():
    case_file(1).hand_in(**TRUSTING)
    line = record_path().read_text(encoding="utf-8").strip()
    wrong_kind = json.dumps(json.loads(line) | {"seed": 5, "points": "many"})
    damaged = f"\ufeff{line}\r\n[]\r\n{wrong_kind}\r\n{line[:30]}".encode()
    record_path().write_bytes(damaged)
    case_file(2).hand_in(**TRUSTING)
    assert record_path().read_bytes().startswith(damaged)
    assert record().cases == 2 and "not counted: 2, 3, 4." in " ".join(repr(record()).split())


def test_a_record_that_cannot_be_kept_says_so(cache):
    cache.write_text("a file, and not a folder")
    assert "could not be added to your record" in case_file(7).hand_in(**TRUSTING).note
    assert "cannot be read" in " ".join(repr(record()).split())
