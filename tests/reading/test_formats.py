"""JSON Lines, Parquet, and workbooks that hold more or less than they show."""

import io
import json
import os
import re
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from uv import find_uv_bin

from never5.reading import workbooks
from tests.reading.test_reading import FRAME, SCORES, SHEET, TRUTH, workbook

LINES = FRAME.to_json(orient="records", lines=True)


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\ufeff\n" + LINES.replace("\n", "\r\n\r\n"),
        LINES.encode("utf-16"),
        FRAME.astype(str).to_json(orient="records", lines=True),
        FRAME.assign(score=[[1 - s, s] for s in SCORES]).to_json(orient="records", lines=True),
        FRAME.assign(score=[[s] for s in SCORES], tags=[["a", {}]] * 8).to_json(
            orient="records", lines=True
        ),
    ],
    ids=["plain", "Windows", "UTF-16", "strings", "lists", "lists of one"],
)
def test_json_lines(read, content):
    found = read(content)
    assert (found.truth.tolist(), found.models[0].scores.tolist()) == (TRUTH, SCORES)


def test_json_lines_keep_every_digit(read):
    scores = [0.1 + 0.2, 1 / 3, 1.2345678901234567e-9, 1e-310]
    lines = [json.dumps({"y": n % 2, "p": p, "id": 2**64 + n}) for n, p in enumerate(scores)]
    found = read("\n".join(lines), group="id")
    assert (found.models[0].scores.tolist(), len(found.groups.labels)) == (scores, 4)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LINES + '\n{"truth": 1}\n', 'At row 10, "score" is missing'),
        (LINES + '{"truth": 1, "sco', "Row 9 is not one JSON object"),
        ("# run 3\n" + LINES, "Row 1 is not one JSON object"),
        (LINES + "[1, 0.5]", "Row 9 is not one JSON object"),
        (FRAME.to_json(orient="records", indent=2), "but not JSON Lines"),
    ],
    ids=["gap", "cut short", "comment", "list", "array"],
)
def test_a_fault_in_json_lines_is_named(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_parquet_says_what_it_needs(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ValueError, match=r"uv run --with pyarrow.*pip install pyarrow"):
        read(b"PAR1\x15\0PAR1")


PARQUET = """
import pathlib, pandas as pd, pytest, never5
frame = pd.DataFrame({"y": pd.Categorical(["no", "yes", "no"]), "id": [7, 7, 9]})
for scores in (pd.array([0.2, 0.7, 0.5], "Float32"), [[0.8, 0.2], [0.3, 0.7], [0.5, 0.5]]):
    frame.assign(prob=scores).set_index("id").to_parquet("p.parquet")
    found = never5.read_predictions("p.parquet").cases
    assert (found.truth.tolist(), found.models[0].scores.tolist()) == ([0, 1, 0], [0.2, 0.7, 0.5])
    assert (found.rows.tolist(), found.left_out) == ([1, 2, 3], ["id"])
pathlib.Path("cut.parquet").write_bytes(pathlib.Path("p.parquet").read_bytes()[:200])
with pytest.raises(ValueError, match="does not open as Parquet"):
    never5.read_predictions("cut.parquet")
"""


@pytest.mark.slow
def test_parquet(tmp_path):
    """pyarrow is installed apart, since pandas would import it at the start of every lesson."""
    install = ["pip", "install", "-q", "--python", sys.executable, "--target", "extra", "pyarrow"]
    subprocess.run([find_uv_bin(), *install], cwd=tmp_path, check=True)
    path = os.pathsep.join(filter(None, [str(tmp_path / "extra"), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": path}
    subprocess.run([sys.executable, "-c", PARQUET], cwd=tmp_path, env=environment, check=True)


def far_out(value):
    book, saved = openpyxl.load_workbook(io.BytesIO(workbook(a=SHEET))), io.BytesIO()
    for row in range(1, 300):
        book["a"].cell(row, 16384, value).number_format = "0.0"
    book.save(saved)
    return saved.getvalue()


def test_empty_cells_far_out_are_not_read(read, monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_CELLS", 10_000)
    assert read(far_out(None)).models[0].scores.tolist() == SCORES
    with pytest.raises(ValueError, match="spans more than 10,000 cells"):
        read(far_out("x"))


@pytest.mark.parametrize("first", ["=0+1", 1])
def test_formulas_with_no_saved_values(read, first):
    with pytest.raises(ValueError, match="Open it in a spreadsheet and save it"):
        read(workbook(a=[["y", "score"], [first, "=1/2"], ["=1-1" if first != 1 else 0, "=1/4"]]))


def test_unsaved_formulas_at_the_side_are_only_noted(read):
    found = read(workbook(a=[[*SHEET[0], "check"], *([*row, "=1+1"] for row in SHEET[1:])]))
    assert "no saved values" in found.notes[0]


@pytest.mark.parametrize("was_calculated", [False, True])
def test_a_stored_0_is_a_formulas_value_only_if_it_was_calculated(read, was_calculated):
    """XlsxWriter stores 0, and marks the workbook as still to be calculated."""
    written = zipfile.ZipFile(io.BytesIO(workbook(a=[["y", "pred"], [1, "=0*1"], [0, "=0*2"]])))
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as book:
        for name in written.namelist():
            part = re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", written.read(name))
            book.writestr(
                name, part.replace(b'fullCalcOnLoad="1"', b"") if was_calculated else part
            )
    if was_calculated:
        assert read(saved.getvalue()).models[0].labels.tolist() == [0, 0]
        return
    with pytest.raises(ValueError, match="Open it in a spreadsheet and save it"):
        read(saved.getvalue())
