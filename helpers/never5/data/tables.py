"""The tables that the labs and Part III read."""

from pathlib import Path

TABLES = Path(__file__).with_name("csv")
# Packed bits, and apart from the tables, so that nobody sees the answers by accident.
NEW_FLIGHTS_TRUTH = Path(__file__).with_name("sealed.npy")


def data_path(name: str) -> Path:
    """Find a table that ships with the course.

    Parameters
    ----------
    name : str
        Its file name, such as "loans.csv". An unknown name raises a FileNotFoundError that
        lists them all.

    Returns
    -------
    pathlib.Path
        Where it is. Read it with `pandas.read_csv`.

    Examples
    --------
    >>> import pandas as pd
    >>> from never5 import data_path
    >>> pd.read_csv(data_path("penguins.csv")).shape
    (344, 5)
    """
    paths = {path.name: path for path in sorted(TABLES.glob("*.csv"))}
    if name not in paths:
        raise FileNotFoundError(
            f"The course has no table {name!r}. It has: {', '.join(paths)}. "
            "For a file of your own, give its path straight to `pd.read_csv`."
        )
    return paths[name]
