"""The peak memory of the processes that this one starts, workers and all. For Linux."""

import contextlib
import threading

import psutil


def _megabytes():
    total = 0
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += child.memory_full_info().pss  # which counts a shared page once
    return total / 1e6


@contextlib.contextmanager
def sampled_megabytes():
    """A list that gains a reading five times a second."""
    readings, ended = [], threading.Event()

    def sample():
        while not ended.wait(0.2):
            readings.append(_megabytes())

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield readings
    finally:
        ended.set()
        sampler.join()
