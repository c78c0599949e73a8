"""Remember which answers have been shown the final project's sealed labels."""

import hashlib
from contextlib import suppress

from never5.data.cache import cache_folder


def record(answer: bytes) -> int | None:
    """Note an opening, and return its number. The same answer again keeps the number it had.

    The file has a checksum a line, in order. None means that it cannot be kept.
    """
    path = cache_folder() / "final-project-openings.txt"
    checksum = hashlib.sha256(answer).hexdigest()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+", encoding="ascii", errors="replace") as file:
            file.seek(0)
            earlier = file.read().split()
            if checksum not in earlier:
                file.write(f"\n{checksum}")
        return [*earlier, checksum].index(checksum) + 1
    return None
