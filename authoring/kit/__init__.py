"""The generated pages of docs/teaching, from the lessons and the files in `content`."""

import tomllib
from pathlib import Path
from typing import Any

from authoring.lessons import ROOT

TEACHING = ROOT / "docs" / "teaching"
CONTENT = Path(__file__).parent / "content"


def content(name: str) -> dict[str, Any]:
    return tomllib.loads((CONTENT / f"{name}.toml").read_text("utf-8"))
