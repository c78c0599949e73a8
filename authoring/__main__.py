"""Re-execute the lessons, then export their figures and the teaching kit."""

import argparse
import shutil
import tempfile
from pathlib import Path

import nbformat

from authoring import lessons
from authoring.kit.build import write_kit
from never5.fits.store import SHIPPED


def execute(path: Path) -> None:
    """Run a lesson and save it. Any fit that it had to train is shipped from now on."""
    with tempfile.TemporaryDirectory() as cache:
        notebook = lessons.read(path)
        lessons.run(notebook, {"NEVER5_CACHE": cache})
        if trained := list(Path(cache).glob("*.npz")):
            for fit in trained:
                shutil.copy(fit, SHIPPED)
            lessons.run(notebook, {"NEVER5_CACHE": cache})  # again, without the progress bars
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A widget dies with its kernel. Without it, readers see the explorer's still picture.
            output.get("data", {}).pop(lessons.WIDGET, None)
    notebook.metadata = nbformat.from_dict(lessons.METADATA)
    nbformat.write(notebook, path)
    print(f"{path.name}: executed, {len(trained)} fits trained", flush=True)


def export_figures() -> None:
    figures = {}
    for path in lessons.lesson_paths():
        figures.update(lessons.tagged_figures(lessons.read(path)))
    for stale in lessons.FIGURES.glob("*.png"):
        stale.unlink()
    for name, png in figures.items():
        (lessons.FIGURES / name).write_bytes(png)
    print(f"{len(figures)} figures exported")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m authoring", description=__doc__)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("numbers", nargs="*", default=[], help="only these lessons, such as 03 05")
    which.add_argument("--retrain", action="store_true", help="first drop every shipped fit")
    which.add_argument("--kit", action="store_true", help="only write docs/teaching")
    options = parser.parse_args()
    paths = {path.name[:2]: path for path in lessons.lesson_paths()}
    if unknown := set(options.numbers) - set(paths):
        parser.error(f"there is no lesson {', '.join(sorted(unknown))}")
    if options.retrain:
        for fit in SHIPPED.glob("*.npz"):
            fit.unlink()
    if not options.kit:
        for number in options.numbers or paths:
            execute(paths[number])
        export_figures()
    write_kit()


if __name__ == "__main__":
    main()
