"""Build the notebooks from their sources, then the tables of lessons, the figures and the kit."""

import argparse
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

from authoring import building, figures, prose
from authoring.contents import Contents, read_contents
from authoring.kit import claims
from authoring.kit.build import write_kit
from never5.fits.store import SHIPPED


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m authoring", description=__doc__)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("numbers", nargs="*", default=[], help="run only these, such as 03 05 audit")
    which.add_argument("--retrain", action="store_true", help="first drop every shipped fit")
    which.add_argument("--text", action="store_true", help="run no lesson, and keep the outputs")
    which.add_argument("--site", metavar="DIR", type=Path, help="only write the website, in DIR")
    parser.add_argument(
        "--repository", metavar="OWNER/NAME", default="", help="link the site to GitHub and Binder"
    )
    parser.add_argument("--fix", action="store_true", help="rewrite stale numbers in the sources")
    options = parser.parse_args()
    contents = read_contents()
    if options.site:
        sys.exit(_site(options.site, contents, options.repository))
    by_number = {lesson.number: lesson for lesson in contents.notebooks}
    if unknown := set(options.numbers) - set(by_number):
        parser.error(f"there is no lesson or lab {', '.join(sorted(unknown))} in contents.toml")
    if options.retrain:
        for fit in SHIPPED.glob("*.npz"):
            fit.unlink()

    faults = []
    if not options.text:
        for number in dict.fromkeys(options.numbers or by_number):
            faults += building.execute(by_number[number], contents)
    faults += claims.faults(contents)
    if options.fix:
        for fault in faults:
            if fault.fresh:
                print(f"{fault.place}: {fault.stale} is now {fault.fresh}")
        faults = prose.fix(faults)
    problems = [str(fault) for fault in faults]

    # All of them, since a change to the contents alters the links in other lessons.
    if unrun := [n for n, lesson in by_number.items() if not building.refresh(lesson, contents)]:
        problems.append(f"Some code has changed. Run: python -m authoring {' '.join(unrun)}")
    for problem in problems:
        print(problem, file=sys.stderr)
    if not unrun:
        building.write_tables(contents)
        figures.export_figures(contents)
        write_kit()
    sys.exit(1 if problems else 0)


def _site(folder: Path, contents: Contents, repository: str) -> str | None:
    """What went wrong, if anything did."""
    if importlib.util.find_spec("sphinx") is None:  # as after a plain `uv run`
        with_sphinx = ["uv", "run", "--group", "site", "python", "-m", "authoring", *sys.argv[1:]]
        if "UV" not in os.environ:
            return f"The site needs its own dependencies. Run: {' '.join(with_sphinx)}"
        sys.exit(subprocess.call([os.environ["UV"], *with_sphinx[1:]]))
    from authoring.site.build import write_site

    try:
        write_site(folder, contents, repository)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        return str(error)
    print(f"To see it: python -m http.server --directory {folder}")
    return None


if __name__ == "__main__":
    main()
