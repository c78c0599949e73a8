"""Files named after their content, so that pages which share one fetch it once."""

import hashlib
from pathlib import Path


def store(content: bytes, suffix: str, static: Path) -> str:
    """Return its address, from the site's root."""
    name = f"{hashlib.sha256(content).hexdigest()[:16]}{suffix}"
    (static / "data").mkdir(exist_ok=True)
    (static / "data" / name).write_bytes(content)
    return f"_static/data/{name}"
