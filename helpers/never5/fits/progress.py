"""A progress bar whose clock keeps going while a fit runs."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(title: str, fits: int) -> Iterator[Callable[[], object]]:
    """Show the bar, and give the function to call as each fit ends."""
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
