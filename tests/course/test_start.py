"""`never5 start`, in the checkout and as people install it."""

import errno
import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

from authoring import lessons
from authoring.contents import read_contents
from never5.cli import main
from never5.fits import store

LESSONS = {
    path.relative_to(lessons.NOTEBOOKS).as_posix(): path.read_bytes()
    for path in (each.notebook for each in read_contents().notebooks)
}
STYLE = {"rise.css": (lessons.NOTEBOOKS / "rise.css").read_bytes()}
FIRST = "00_start_here.ipynb"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_it_copies_every_lesson(tmp_path, capsys):
    folder = tmp_path / "new" / "my cours é"
    assert main(["start", str(folder), "--no-launch"]) == 0
    assert contents(folder) == LESSONS | STYLE
    assert f": {len(LESSONS)}." in capsys.readouterr().out


def test_it_restores_what_is_missing_and_overwrites_nothing(tmp_path, capsys):
    mine = {FIRST: b"my work", "06_f1_score.ipynb": b"", "notes.txt": b"my notes"}
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    assert main(["start", str(tmp_path), "--no-launch"]) == 0
    assert contents(tmp_path) == LESSONS | STYLE | mine
    assert "left as they are: 2." in capsys.readouterr().out


def test_it_does_not_write_through_a_link(tmp_path):
    (tmp_path / FIRST).symlink_to(tmp_path / "elsewhere")
    assert main(["start", str(tmp_path), "--no-launch"]) == 0
    assert not (tmp_path / "elsewhere").exists()


def test_a_file_in_place_of_the_folder_is_one_clear_line(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["start", str(tmp_path / "notes")]) == 1
    assert capsys.readouterr().err.endswith("it is a file, not a folder\n")
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_failed_copy_leaves_no_half_lesson(tmp_path, monkeypatch, capsys):
    class FailingFile(io.FileIO):
        def write(self, content):
            super().write(content[:10])
            raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(Path, "open", lambda path, mode: FailingFile(path, mode))
    assert main(["start", str(tmp_path)]) == 1
    assert "Input/output error" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(os.name == "nt", reason="Windows starts JupyterLab as a child process")
def test_it_opens_jupyterlab_on_the_first_lesson(tmp_path, monkeypatch):
    launched = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execv", lambda _, command: launched.append((Path.cwd(), command)))
    main(["start", "course", "--", "--port", "9000"])
    command = [sys.executable, "-m", "jupyterlab", FIRST, "--port", "9000"]
    assert launched == [(tmp_path / "course", command)]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([find_uv_bin(), "build", "-q", "-o", folder, lessons.ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.mark.slow
def test_the_wheel_carries_the_data_its_credit_and_the_fits(wheel):
    fits = {f"never5/fits/shipped/{path.name}" for path in store.SHIPPED.iterdir()}
    with zipfile.ZipFile(wheel) as archive:
        assert {"never5/data/mnist.npz", "never5/data/NOTICE.md", *fits} <= set(archive.namelist())


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_fresh_install_runs_a_lesson_outside_the_checkout(source, wheel, tmp_path, cache):
    package = wheel if source == "wheel" else f"git+{lessons.ROOT.as_uri()}"
    uv, scripts = find_uv_bin(), tmp_path / "venv" / "bin"
    for command in (
        [uv, "venv", "-q", "--python", sys.executable, "venv"],
        [uv, "pip", "install", "-q", "--python", "venv", package],
        [scripts / "never5", "start", "course", "--no-launch"],
        [scripts / "jupyter", "execute", "course/07_roc_and_auc.ipynb"],
        [scripts / "jupyter", "execute", "course/labs/solutions/final_project_solution.ipynb"],
    ):
        subprocess.run(command, cwd=tmp_path, check=True)
    assert sorted(contents(tmp_path / "course")) == sorted(LESSONS | STYLE)
    assert not cache.exists()
