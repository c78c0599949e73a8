"""Write the notebooks from their sources, and what is made from them in turn."""

import shutil
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from authoring import lessons
from authoring.contents import PATHS_PAGE, README, Contents, Entry
from authoring.notebook import code_cells, keep_outputs, unexecuted
from authoring.probe import Probe
from authoring.prose import Fault
from authoring.source import Source
from never5.fits.store import SHIPPED


def run_probed(notebook: NotebookNode, source: Source, folder: Path) -> Probe:
    """Run All in place, with the claims of `source` evaluated between the cells."""
    probe = Probe(source, folder)
    client = lessons.client_for(notebook)

    async def ask(**_: object) -> None:
        assert client.kc
        probe.record(await client.kc.execute(**probe.request()))  # type: ignore[misc]

    client.on_notebook_start = client.on_cell_executed = ask
    client.execute()
    return probe


def execute(lesson: Entry, contents: Contents) -> list[Fault]:
    """Run a lesson and save it. Any fit that it had to train is shipped from now on."""
    source = Source(lesson.source)
    notebook = unexecuted(source, lesson, contents)
    with tempfile.TemporaryDirectory() as folder:
        probe = run_probed(notebook, source, Path(folder))
        if trained := probe.trained():
            for fit in trained:
                shutil.copy(fit, SHIPPED)
            probe = run_probed(notebook, source, Path(folder))  # without the progress bars
    for cell in code_cells(notebook):
        for output in cell.outputs:
            # A widget dies with its kernel. Without it, readers see the explorer's still picture.
            output.get("data", {}).pop(lessons.WIDGET, None)
    _save(notebook, lesson.notebook)
    print(f"{lesson.notebook.name}: executed, {len(trained)} fits trained", flush=True)
    return probe.faults()


def refresh(lesson: Entry, contents: Contents) -> bool:
    """Bring a notebook's text up to date without running it. False if its code has changed."""
    notebook = unexecuted(Source(lesson.source), lesson, contents)
    if not (lesson.notebook.exists() and keep_outputs(notebook, lessons.read(lesson.notebook))):
        return False
    _save(notebook, lesson.notebook)
    return True


def write_tables(contents: Contents) -> None:
    for page, fill in [(README, contents.in_readme), (PATHS_PAGE, contents.in_paths_page)]:
        page.write_bytes(fill(page.read_text(encoding="utf-8")).encode())


def _save(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(f"{nbformat.writes(notebook)}\n".encode())
