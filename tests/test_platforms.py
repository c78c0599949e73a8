"""What can be checked on one system of how the course installs on the others."""

import re
import subprocess

import pytest
from uv import find_uv_bin

from authoring.lessons import ROOT


def uv(*arguments, **options):
    return subprocess.check_output([find_uv_bin(), *arguments], cwd=ROOT, text=True, **options)


def locked(*options):
    return uv("export", "-q", "--frozen", "--no-hashes", "--no-emit-project", *options)


def test_no_command_in_the_docs_needs_more_than_powershell_5_has():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    assert [page.name for page in pages if "&&" in page.read_text(encoding="utf-8")] == []


def test_only_those_who_ask_for_slides_get_the_older_widgets():
    def widgets(*options):
        (version,) = re.findall(r"^jupyterlab-widgets==([\d.]+)", locked(*options), re.MULTILINE)
        return tuple(map(int, version.split(".")))

    assert (
        widgets("--extra", "slides") < (3, 0, 11) <= min(widgets(), widgets("--extra", "grading"))
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "platform", ["x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
)
def test_a_learner_has_nothing_to_compile(platform, tmp_path):
    options = ["--dry-run", "--only-binary", ":all:", "--python-platform", platform]
    uv(
        "pip",
        "install",
        "-q",
        *options,
        "--target",
        tmp_path,
        "-r",
        "-",
        input=locked("--all-extras"),
    )
