"""What the learner sees of a training: a progress bar, and a sentence if they stop it."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(title: str, fits: int) -> Iterator[Callable[[], object]]:
    """Show a bar whose clock keeps going, and give the function to call as each fit ends."""
    # As text: a widget would be an error message once the notebook is reopened.
    from tqdm import tqdm  # slow to import, and a stored run never needs it

    # Jupyter shows stderr in the colour of an error.
    stream = sys.stdout if type(sys.stdout).__module__.startswith("ipykernel") else sys.stderr
    ended = threading.Event()
    with tqdm(desc=title, total=fits, unit="fit", file=stream) as bar:

        def tick() -> None:
            while not ended.wait(1):
                bar.refresh()

        clock = threading.Thread(target=tick, daemon=True)
        clock.start()
        try:
            yield bar.update
        finally:
            ended.set()
            clock.join()


def stopped(kept: int, fits: int) -> KeyboardInterrupt:
    """What Stop raises, when `kept` of a call's `fits` are in the store."""
    if kept:
        verb = "was" if kept == 1 else "were"
        text = f"Training stopped, and {kept} of {fits} fits {verb} kept: run the cell again "
        text += "to train the rest."
    else:
        text = "Training stopped, and nothing was kept: run the cell again to start afresh."
    interrupt = KeyboardInterrupt(text)
    # IPython shows this in place of a traceback, which would run to a hundred lines.
    interrupt._render_traceback_ = lambda: [text]  # type: ignore[attr-defined]
    return interrupt


@contextmanager
def saying_if_stopped() -> Iterator[None]:
    """For a call that scikit-learn runs by itself, and so stores nothing."""
    try:
        yield
    except KeyboardInterrupt:
        raise stopped(kept=0, fits=0) from None
