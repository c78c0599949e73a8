"""`never5 start`, in the checkout and as people install it."""

import io
import os
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

from authoring import lessons
from authoring.contents import read_contents
from never5 import cli
from never5.cli import main
from never5.fits import store

LESSONS = {
    path.relative_to(lessons.NOTEBOOKS).as_posix(): path.read_bytes()
    for path in (each.notebook for each in read_contents().notebooks)
}
STYLE = {name: (lessons.NOTEBOOKS / name).read_bytes() for name in ("rise.css", "labs/rise.css")}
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


@pytest.mark.skipif(os.name == "nt", reason="Windows starts JupyterLab as a child process")
@pytest.mark.parametrize(
    ("name", "notebook"),
    [("6", "06_f1_score"), ("06_f1_score.ipynb", "06_f1_score"), ("audit", "labs/audit")],
)
def test_it_opens_the_notebook_that_you_name(name, notebook, tmp_path, monkeypatch):
    launched = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execv", lambda _, command: launched.extend(command))
    main(["start", "course", "--open", name])
    assert launched[4].endswith(f"/lab/tree/{notebook}.ipynb")


def test_an_unknown_notebook_is_named_before_anything_is_copied(tmp_path, capsys):
    assert main(["start", str(tmp_path), "--open", "first"]) == 1
    assert "no lesson 'first'" in capsys.readouterr().err and not contents(tmp_path)


def test_a_file_in_place_of_the_folder_is_one_clear_line(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["start", str(tmp_path / "notes")]) == 1
    assert capsys.readouterr().err.endswith("it is a file, not a folder\n")
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_folder_is_named_even_if_the_console_lacks_its_letters(tmp_path, monkeypatch):
    for command in (["start", "--no-launch"], ["exam", "--seed", "1"], ["assignments", "00"]):
        console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
        monkeypatch.setattr(sys, "stdout", console)
        assert main([command[0], str(tmp_path / "Łukasz"), *command[1:]]) == 0
        assert rb"\u0141ukasz" in console.buffer.getvalue()


@pytest.mark.skipif(os.name == "nt", reason="It sends Ctrl-C as a Unix terminal does")
def test_on_windows_ctrl_c_is_left_to_jupyterlab(tmp_path):
    child = (
        "import os, signal, time\n"
        "try: os.kill(os.getppid(), signal.SIGINT); signal.raise_signal(signal.SIGINT)\n"
        "except KeyboardInterrupt: time.sleep(0.5); raise SystemExit(7)"
    )
    before = signal.getsignal(signal.SIGINT)
    assert cli._wait_for([sys.executable, "-c", child], tmp_path) == 7
    assert signal.getsignal(signal.SIGINT) is before


@pytest.mark.skipif(os.name == "nt", reason="Windows starts JupyterLab as a child process")
def test_it_opens_jupyterlab_on_the_first_lesson(tmp_path, monkeypatch):
    launched = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execv", lambda _, command: launched.append((Path.cwd(), command)))
    main(["start", "course", "--", "--port", "9000"])
    opening = f"--LabApp.default_url=/lab/tree/{FIRST}"
    command = [sys.executable, "-m", "jupyterlab", ".", opening, "--port", "9000"]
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
@pytest.mark.parametrize(
    ("source", "notebook"),
    [("wheel", "labs/solutions/final_project_solution"), ("git", "07_roc_and_auc")],
)
def test_a_fresh_install_runs_outside_the_checkout(source, notebook, wheel, tmp_path, cache):
    package = wheel if source == "wheel" else f"git+{lessons.ROOT.as_uri()}"
    uv, scripts = find_uv_bin(), tmp_path / "venv" / "bin"
    for command in (
        [uv, "venv", "-q", "--python", sys.executable, "venv"],
        [uv, "pip", "install", "-q", "--python", "venv", package],
        [scripts / "never5", "start", "course", "--no-launch"],
        [scripts / "jupyter", "execute", f"course/{notebook}.ipynb"],
    ):
        subprocess.run(command, cwd=tmp_path, check=True)
    assert sorted(contents(tmp_path / "course")) == sorted(LESSONS | STYLE)
    assert not cache.exists()
