"""A built notebook as a page of MyST Markdown."""

import ast
import base64
import html
import io
import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bs4 import BeautifulSoup
from docutils.nodes import make_id
from nbformat import NotebookNode
from PIL import Image

from authoring import lessons
from authoring.contents import Contents, Entry
from authoring.folding import PREDICT, has_tag
from authoring.notebook import code_cells
from authoring.site import guesses
from authoring.site.explorers import explorers_of
from authoring.site.installing import start_command
from authoring.site.links import Links, page_of_notebook, relative
from authoring.site.stored import store
from authoring.site.templates import render
from never5.exercises import exercise
from never5.exercises.checking.base import Note
from never5.exercises.labs import LAB_OF
from never5.teaching.assignments import EXERCISE_CELL

_BEYOND_NUMPY = re.compile(r"(?m)^(import|from) (?!numpy|math)")
_QUOTED_PREDICT = re.compile(rf"(?m)^> {re.escape(PREDICT)}.*(\n>.*)*")


def raw(markup: str) -> str:
    return f"``````{{raw}} html\n{markup}\n``````"


def _fenced(code: str) -> str:
    return f"````python\n{code}\n````"


def tools_of(notebook: NotebookNode) -> list[str]:
    """What its ordinary cells import or define, which an answer can use only in the notebook."""
    cells = [cell for cell in code_cells(notebook) if not has_tag(cell, "exercise")]
    names = set()
    for statement in ast.parse("\n".join(cell.source for cell in cells)).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            names |= {each.asname or each.name for each in statement.names}
        elif isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.add(statement.name)
    return sorted(names - {"np", "exercise"})


@dataclass
class Page:
    """Once `text` has run, `exercises`, `predicts` and `explorers` say what the page holds."""

    entry: Entry
    contents: Contents
    links: Links
    static: Path
    exercises: list[tuple[str, str]] = field(default_factory=list)  # each name and starter
    predicts: list[str] = field(default_factory=list)
    explorers: list[tuple[str, NotebookNode]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return page_of_notebook(self.entry.notebook)

    def text(self) -> str:
        notebook = lessons.read(self.entry.notebook)
        self._states = explorers_of(notebook, self.static)
        title, *cells = (cell for cell in notebook.cells if "jp-toc-ignore" not in cell.source)
        self._tools = tools_of(notebook)
        head = [self._prose(title), self._notice("page"), *self._stop()]
        return "\n\n".join([*head, *self._blocks(cells)]) + "\n"

    def _stop(self) -> Iterator[str]:
        """What the page shows to a reader on the short path, if it is on it."""
        stops = self.contents.stops
        for place, stop in enumerate(stops):
            if stop.lesson == self.entry.number:
                later = stops[place + 1 :]
                markup = render(
                    "stop.html.jinja",
                    here=self.name,
                    sections=[make_id(title) for title in stop.sections],
                    place=place + 1,
                    stops=len(stops),
                    minutes=stop.minutes,
                    left=stop.minutes + sum(each.minutes for each in later),
                    following=later and self.contents.lesson_of(later[0]),
                )
                yield raw(markup)

    def _blocks(self, cells: list[NotebookNode]) -> Iterator[str]:
        self._is_awaited = False
        for fold, run in itertools.groupby(cells, self._fold_around):
            if fold:
                yield raw(fold[0])
            for cell in run:
                if cell.cell_type == "code":
                    yield from self._code(cell, is_set_up=cell is cells[0])
                else:
                    yield from self._markdown(cell)
            if fold:
                yield raw(fold[1])

    def _fold_around(self, cell: NotebookNode) -> tuple[str, str] | None:
        if has_tag(cell, "reveal") or (self._is_awaited and cell.source.startswith("<details>")):
            self._is_awaited = False
            return f'<div class="n5-answer" data-predict="{self.predicts[-1]}">', "</div>"
        if has_tag(cell, "jupyterlab"):
            return '<details class="n5-code"><summary>In JupyterLab</summary>', "</details>"
        return None

    def _markdown(self, cell: NotebookNode) -> Iterator[str]:
        text = self._prose(cell)
        if asked := _QUOTED_PREDICT.search(text):
            self._is_awaited = True
            yield text[: asked.end()]
            yield self._guess(cell)
            text = text[asked.end() :]
        yield text
        if has_tag(cell, "needs-a-notebook"):
            yield self._notice("part")

    def _prose(self, cell: NotebookNode) -> str:
        return self.links.rewritten(cell.source, self.entry.notebook.parent, self.name)

    def _guess(self, cell: NotebookNode) -> str:
        self.predicts.append(guesses.name_of(guesses.question_in(cell.source)))
        choices = html.escape(json.dumps(cell.metadata.get("choices", [])))
        named = f'data-predict="{self.predicts[-1]}" data-choices="{choices}"'
        return raw(f'<div class="n5-guess" {named}></div>')

    def _notice(self, kind: str) -> str:
        path, links = self.entry.notebook, self.links
        notice = render(
            "notice.html.jinja",
            kind=kind,
            page=self.name,
            root=relative("", self.name),
            is_lab=self.entry.name in LAB_OF.values() or "solutions" in self.name,
            notebook=links.download(path, self.name),
            command=start_command(links.wheel, path),
            short_path=self.contents.lesson_of(self.contents.stops[0]).name,
            binder=links.repository and links.on_binder(path),
            source=links.repository and links.on_github(self.entry.source),
        )
        return raw(notice)

    def _code(self, cell: NotebookNode, *, is_set_up: bool) -> Iterator[str]:
        if has_tag(cell, "exercise"):
            yield from self._exercise(cell)
            return
        if has_tag(cell, "drawing") or (
            is_set_up and not cell.outputs and self.entry.folder == "."
        ):
            summary = "Set-up"
            if has_tag(cell, "drawing"):  # its first line is a comment
                summary = cell.source.partition("\n")[0].removeprefix("# ")
            yield raw(f'<details class="n5-code"><summary>{html.escape(summary)}</summary>')
            yield from (_fenced(cell.source), raw("</details>"))
        elif cell.source:
            yield _fenced(cell.source)
        if state := self._states.get(cell.id):
            self.explorers.append((state, cell.outputs[-1]))
            yield self.explorer(state, cell.outputs[-1], self.name)
        else:
            yield from (raw(self._output(each, self.name)) for each in cell.outputs)

    def explorer(self, state: str, still: NotebookNode, page: str) -> str:
        picture = self._picture(still.data["image/png"], still.metadata["image/png"], page)
        return raw(f'<div class="n5-explorer" data-state="{state}">{picture}</div>')

    def _exercise(self, cell: NotebookNode) -> Iterator[str]:
        parts = EXERCISE_CELL.fullmatch(cell.source)
        if not parts or parts[2] in LAB_OF or _BEYOND_NUMPY.search(cell.source):
            yield _fenced(cell.source)
            if self.entry.folder == ".":
                yield self._notice("exercise")
            return
        starter, name, variable = parts.groups()
        self.exercises.append((name, starter))
        question = exercise(name)
        markup = render(
            "exercise.html.jinja",
            name=name,
            variable=variable,
            lacks=" ".join(self._tools),
            starter=starter,
            hints=map(Note, question.hints),
            solution=question.solution(),
        )
        yield raw(markup)

    def _output(self, output: NotebookNode, page: str) -> str:
        data = output.get("data", {})
        if "image/png" in data:
            return self._picture(data["image/png"], output.metadata["image/png"], page)
        if "text/html" not in data:
            text = output.get("text") or data["text/plain"]
            wraps = "" if "  " in text else " n5-wraps"  # columns would fall out of line
            return f'<pre class="n5-printed{wraps}">{html.escape(text)}</pre>'
        soup = BeautifulSoup(data["text/html"], "html.parser")
        for image in soup.select("img[src^='data:image/png']"):
            png = base64.b64decode(str(image["src"]).partition(",")[2])
            image.attrs.update(src=relative(store(png, ".png", self.static), page), loading="lazy")
        for link in soup.select("a[href]"):
            link["href"] = (
                self.links.resolve(str(link["href"]), self.entry.notebook.parent, page) or ""
            )
        return f'<div class="n5-output">{soup}</div>'

    def _picture(self, encoded: str, about: NotebookNode, page: str) -> str:
        png = base64.b64decode(encoded)
        across, down = Image.open(io.BytesIO(png)).size
        address = relative(store(png, ".png", self.static), page)
        size = f'width="{about.width}" height="{round(about.width * down / across)}"'
        image = f'<img src="{address}" alt="{html.escape(about.alt)}" {size} loading="lazy">'
        width = f'style="--width: {about.width}px"'
        return f'<a class="n5-figure" href="{address}" {width}>{image}</a>'  # a phone needs to zoom
