"""The course's wheel, and the site's page on installing it. A visitor has no clone."""

import re
import subprocess
from pathlib import Path

from uv import find_uv_bin

from authoring.lessons import ROOT
from authoring.site.templates import render
from never5.teaching.course import FIRST_LESSON

INSTALL_PAGE = ROOT / "docs" / "install.md"
THIS_SITE = "https://THIS-SITE/"  # reading.js puts the site's own address in its place


def build_wheel(folder: Path) -> Path:
    subprocess.run([find_uv_bin(), "build", "-q", "--wheel", "-o", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    return wheel


def start_command(wheel: str, notebook: Path) -> str:
    opening = "" if notebook.name == FIRST_LESSON else f" --open {notebook.stem}"
    return f'uvx --python ">=3.11" --from {wheel} never5 start my-course{opening}'


def install_page(wheel: str, repository: str) -> str:
    """It shares its later sections with the manual's page, which is written for a clone."""
    manual = INSTALL_PAGE.read_text(encoding="utf-8").replace(
        "git+https://github.com/OWNER/REPO", wheel
    )
    manual = manual.replace("If the course\nis on GitHub as `OWNER/REPO`, this", "This")
    _, *parts = re.split(r"(?m)^## (.*)\n", manual.replace("OWNER/REPO", repository))
    return render(
        "install.md.jinja",
        wheel=wheel,
        command=start_command(wheel, Path(FIRST_LESSON)),
        repository=repository,
        sections=dict(zip(parts[::2], parts[1::2], strict=True)),
    )
