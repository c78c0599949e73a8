"""The way out of a call that cannot be stored exactly: scikit-learn then runs all of it."""

from collections.abc import Iterator
from contextlib import contextmanager


class HandOver(BaseException):
    """It is no Exception, which scikit-learn would take for one failed fit."""


@contextmanager
def handing_over_errors() -> Iterator[None]:
    """Let scikit-learn meet the error itself, so that its exception or NaN is what the user gets.

    Only calls into scikit-learn go inside, or a bug of ours would pass for a slow run.
    """
    try:
        yield
    except Exception:
        raise HandOver from None
