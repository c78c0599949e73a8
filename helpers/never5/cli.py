"""The `never5` command."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from never5.course import FIRST_LESSON, copy_lessons


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="never5", description="A course on how to tell whether a classifier is any good."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    start = commands.add_parser(
        "start",
        help="copy the lessons to a folder and open JupyterLab",
        description="Copy the lessons to DIR and open the first in JupyterLab. A file that is "
        "already there is never overwritten.",
        epilog="Options after -- go to JupyterLab: never5 start DIR -- --port 9000",
    )
    start.add_argument("folder", metavar="DIR", type=Path, help="where you will keep your work")
    start.add_argument("--no-launch", action="store_true", help="only copy the lessons")

    ours = list(sys.argv[1:] if arguments is None else arguments)
    split = ours.index("--") if "--" in ours else len(ours)
    options = parser.parse_args(ours[:split])
    return _start(options.folder.expanduser(), options.no_launch, ours[split + 1 :])


def _start(folder: Path, no_launch: bool, jupyter_options: Sequence[str]) -> int:
    try:
        copied, kept = copy_lessons(folder)
    except OSError as error:
        print(f"never5: cannot copy the lessons to {folder}: {error.strerror}", file=sys.stderr)
        return 1
    print(f"Lessons copied to {folder}: {len(copied)}.", flush=True)
    if kept:
        print(
            f"Already there, and left as they are: {len(kept)}. "
            "For a fresh copy of one, rename yours and run this again.",
            flush=True,
        )
    if no_launch:
        return 0
    command = [sys.executable, "-m", "jupyterlab", FIRST_LESSON, *jupyter_options]
    if os.name == "nt":  # Windows has no exec: its imitation hands the terminal back too early
        return subprocess.call(command, cwd=folder)
    os.chdir(folder)
    os.execv(sys.executable, command)  # so that Ctrl-C reaches JupyterLab alone
