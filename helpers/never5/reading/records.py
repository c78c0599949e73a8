"""A table from a format that names its own columns: JSON Lines or Parquet."""

import io
import json

import pandas as pd

from never5.reading.tables import FileTable, from_frame

MOST_CELLS = 200_000_000  # of Parquet, which packs them into next to nothing
_NOT_LINES = (
    "This looks like JSON, but not JSON Lines, which has an object for each case on a line of its "
    "own. Save the predictions as that, or as CSV."
)


def read_json_lines(content: bytes) -> FileTable:
    """`content` is in UTF-8."""
    lines = {row: line for row, line in enumerate(content.splitlines(), 1) if line.strip()}
    if len(lines) < 2 or next(iter(lines.values())).strip().endswith((b"{", b"[", b",")):
        raise ValueError(_NOT_LINES)
    records = []
    for row, line in lines.items():
        try:
            records.append(json.loads(line))
        except (ValueError, RecursionError):
            records.append(None)
        if not isinstance(records[-1], dict):
            raise ValueError(f"Row {row} is not one JSON object.")
    # As objects first, so that a long id beside a gap keeps its digits.
    return _table(pd.DataFrame(records, list(lines), dtype=object).infer_objects())


def read_parquet(content: bytes) -> FileTable:
    try:
        from pyarrow import parquet
    except ImportError:
        raise ValueError(
            "This is a Parquet file, and reading one needs pyarrow. With uv, start the command "
            "with: uv run --with pyarrow. Otherwise: pip install pyarrow. Or save it as CSV."
        ) from None
    try:
        size = parquet.read_metadata(io.BytesIO(content))
        fits = size.num_rows * size.num_columns <= MOST_CELLS
        frame = pd.read_parquet(io.BytesIO(content), engine="pyarrow") if fits else None
    except Exception as error:  # pyarrow has many kinds
        raise ValueError("This file does not open as Parquet. Is it cut short?") from error
    if frame is None:
        raise ValueError(f"The table is over the limit of {MOST_CELLS:,} cells.")
    frame = frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)
    return _table(frame.set_axis(range(1, len(frame) + 1)))


def _table(frame: pd.DataFrame) -> FileTable:
    if frame.empty:
        raise ValueError("The file has no rows of predictions.")
    return from_frame(frame, "row")
