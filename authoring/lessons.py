"""Find, run and read the lesson notebooks."""

import os
from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from never5.teaching.course import lesson_paths as lesson_paths
from never5.teaching.course import notebook_paths as notebook_paths

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
FIGURES = ROOT / "figures"
WIDGET = "application/vnd.jupyter.widget-view+json"

# The same for every author, so that a commit does not record whose Python ran it.
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
    # Selecting a cell unasked would take the keyboard away from an explorer.
    "rise": {
        "auto_select": "none",
        "center": False,
        "controls": False,
        "margin": 0,
        "slideNumber": "c",
        "theme": "serif",  # the default fetches its fonts from the web
        "transition": "none",
    },
}


def read(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def deck_paths() -> list[Path]:
    """Every lesson, and each lab whose first cell begins a slide."""
    return [path for path in notebook_paths() if "slideshow" in read(path).cells[0].metadata]


def prose_of(notebook: NotebookNode) -> str:
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def client_for(notebook: NotebookNode, *, timed: bool = False) -> NotebookClient:
    return NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=timed,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(NOTEBOOKS)}},
    )


def run(notebook: NotebookNode, environment: Mapping[str, str], *, timed: bool = False) -> None:
    """Run All in a fresh kernel, in place. A cell that raises stops the run."""
    client = client_for(notebook, timed=timed)
    client.execute(env={**os.environ, "NEVER5_RETRAIN": "0", **environment})


def run_with_probe(
    notebook: NotebookNode, probe: str, environment: Mapping[str, str], *, timed: bool = False
) -> str:
    """Run the notebook and then `probe` in the same kernel. Return what the probe printed."""
    notebook.cells.append(nbformat.v4.new_code_cell(probe))
    run(notebook, environment, timed=timed)
    outputs = notebook.cells.pop().outputs
    return "".join(output.text for output in outputs if output.get("name") == "stdout")
