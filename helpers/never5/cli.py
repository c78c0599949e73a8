"""The `never5` command. Each subcommand imports what it needs, so none waits for another."""

import argparse
import importlib.util
import io
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from never5.core.saving import at_home
from never5.core.text import escaped
from never5.reports import command as report_command


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(escaped(message))  # it may quote a file's name


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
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
    start.add_argument(
        "--open",
        metavar="NAME",
        default="00",
        help="the lesson or lab to open, such as 05 or audit",
    )
    start.add_argument("--no-launch", action="store_true", help="only copy the lessons")

    report = commands.add_parser(
        "report",
        help="judge a file of predictions",
        description="Judge the predictions in FILE, which has a row for each case: CSV, xlsx, "
        "JSON Lines or Parquet. Where a column's role is in doubt, it stops and asks.",
    )
    report_command.add_flags(report)

    assignments = commands.add_parser(
        "assignments",
        help="make an nbgrader course from the exercises",
        description="Make an nbgrader course in DIR, with an assignment for each LESSON or lab. "
        "A file that is already there is never overwritten.",
    )
    assignments.add_argument("folder", metavar="DIR", type=Path)
    assignments.add_argument(
        "lessons", metavar="LESSON", nargs="*", default=[], help="such as 03 audit (default: all)"
    )

    exam = commands.add_parser(
        "exam",
        help="write printable exam sheets and their keys",
        description="Write sheets.html and keys.html in DIR. Each variant has different numbers, "
        "and the same seed always gives the same variants.",
    )
    exam.add_argument("folder", metavar="DIR", type=Path)
    exam.add_argument(
        "--seed", metavar="N", type=int, required=True, help="a long number, which you keep secret"
    )
    exam.add_argument("--variants", metavar="N", type=int, default=4, help="how many (default: 4)")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except OSError as error:  # a full disk, or `| head`. Python would flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0 if isinstance(error, BrokenPipeError) else _fail("finish", error)
    return status


def _run(arguments: list[str]) -> int:
    parser = _parser()
    command = arguments[0] if arguments else None
    if command == "report":
        options = parser.parse_args(report_command.with_thresholds_joined(arguments))
        return report_command.run(options, arguments)
    if command == "assignments":
        return _assignments(parser.parse_args(arguments))
    if command == "exam":
        return _exam(parser.parse_args(arguments))
    split = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:split])
    return _start(at_home(options.folder), options.open, options.no_launch, arguments[split + 1 :])


def _assignments(options: argparse.Namespace) -> int:
    from never5.teaching.assignments import LATER_LINES, write_course

    folder = at_home(options.folder)
    try:
        written, kept = write_course(folder, options.lessons)
    except (OSError, ValueError) as error:
        return _fail(f"make a course in {folder}", error)
    if written:
        print(f"Assignments added to {folder}: {', '.join(written)}.")
    if kept:
        print(f"Already there, and left as they are: {', '.join(kept)}.")
    config = folder / "nbgrader_config.py"
    for word, (reason, line) in LATER_LINES.items():
        if config.is_file() and word.encode() not in config.read_bytes():
            print(f"So that {reason}, add this line to {config}:\n    {line}")
    if importlib.util.find_spec("nbgrader") is None:
        print('nbgrader is not installed. In a clone of the course: pip install ".[grading]"')
    print(f"Next, in that folder: nbgrader generate_assignment {(written + kept)[0]}")
    return 0


def _exam(options: argparse.Namespace) -> int:
    from never5.teaching.exams import write_exam

    folder = at_home(options.folder)
    try:
        sheets, keys = write_exam(folder, options.seed, options.variants)
    except (OSError, ValueError) as error:
        return _fail(f"write an exam in {folder}", error)
    print(f"Print {sheets} from a browser, on both sides. The answers are in {keys}.")
    return 0


def _fail(task: str, error: OSError | ValueError) -> int:
    cause = error.strerror if isinstance(error, OSError) else error
    print(escaped(f"never5: cannot {task}: {cause}"), file=sys.stderr)
    return 1


def _start(folder: Path, name: str, no_launch: bool, jupyter_options: Sequence[str]) -> int:
    from never5.teaching.course import copy_lessons, notebook_called

    try:
        notebook = notebook_called(name)
        copied, kept = copy_lessons(folder)
    except ValueError as error:
        return _fail("start", error)
    except OSError as error:
        return _fail(f"copy the lessons to {folder}", error)
    print(f"Notebooks copied to {folder}: {len(copied)}.", flush=True)
    if kept:
        print(
            f"Already there, and left as they are: {len(kept)}. "
            "For a fresh copy of one, rename yours and run this again.",
            flush=True,
        )
    if no_launch:
        return 0
    # As an address, so that the one which JupyterLab prints leads to the notebook too.
    opening = f"--LabApp.default_url=/lab/tree/{notebook}"
    command = [sys.executable, "-m", "jupyterlab", ".", opening, *jupyter_options]
    if os.name == "nt":  # Windows has no exec: its imitation hands the terminal back too early
        return _wait_for(command, folder)
    os.chdir(folder)
    os.execv(sys.executable, command)  # so that Ctrl-C reaches JupyterLab alone


def _wait_for(command: Sequence[str], folder: Path) -> int:
    """Ctrl-C reaches both processes. Only the child should act on it, and in its own time."""
    # A handler, since a child would inherit SIG_IGN.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(command, cwd=folder)
    finally:
        signal.signal(signal.SIGINT, before)
