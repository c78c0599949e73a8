"""Every command leaves whole files or none, when a write fails and when it is killed."""

import errno
import os
import subprocess
import sys

import pytest

from never5.cli import main
from never5.core.saving import write_whole

COMMANDS = [["start", "--no-launch"], ["assignments", "00"], ["exam", "--seed", "1"]]
each_command = pytest.mark.parametrize("command", COMMANDS, ids=lambda each: each[0])
unix_only = pytest.mark.skipif(os.name == "nt", reason="It needs Unix's limits, links or pipes")

# The system kills it in the middle of the first file of over 2 kB.
KILLED = """
import resource, signal, sys
from never5.cli import main
sys.dont_write_bytecode = True
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
main(sys.argv[1:])
"""


def visible(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def fill_the_disk(monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)


@unix_only
@each_command
def test_a_killed_command_is_finished_by_the_next_run(command, tmp_path):
    killed, clean = ([command[0], str(tmp_path / name), *command[1:]] for name in "ab")
    assert subprocess.run([sys.executable, "-c", KILLED, *killed]).returncode < 0
    assert main(killed) == main(clean) == 0
    assert visible(tmp_path / "a") == visible(tmp_path / "b")


@each_command
def test_a_failed_write_leaves_nothing(command, tmp_path, monkeypatch, capsys):
    fill_the_disk(monkeypatch)
    assert main([command[0], str(tmp_path), *command[1:]]) == 1
    assert "No space left" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_failed_page_is_named_and_the_earlier_one_stays(tmp_path, monkeypatch, capsys):
    table, page = tmp_path / "cases.csv", tmp_path / "report.html"
    table.write_text("label,score\n0,0.1\n1,0.4\n0,0.6\n1,0.9\n")
    arguments = ["report", str(table), "--html", str(page)]
    assert main(arguments) == 0
    earlier = page.read_bytes()
    fill_the_disk(monkeypatch)
    assert main([*arguments, "--threshold", "0.3"]) == 1
    assert f"{page}: No space left" in capsys.readouterr().err
    assert page.read_bytes() == earlier
    assert sorted(tmp_path.iterdir()) == [table, page]


@unix_only
def test_a_link_a_mode_and_a_pipe_are_kept(tmp_path):
    private, link, pipe = (tmp_path / name for name in ("private", "link", "pipe"))
    private.touch(0o600)
    link.symlink_to(private)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert (private.read_bytes(), private.stat().st_mode & 0o777) == (b"new", 0o600)
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"sent")
        assert reader.read() == b"sent"
