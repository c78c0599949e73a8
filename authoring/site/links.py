"""Where each file of the repository is on the site, and so where a link to it should lead."""

import html
import posixpath
import re
from dataclasses import dataclass, field
from pathlib import Path

from docutils.nodes import make_id

from authoring.lessons import NOTEBOOKS, ROOT

_LINK = re.compile(r"(?P<image>!?)\[(?P<text>(?:[^\[\]]|\[[^\]]*\])*)\]\((?P<address>[^)\s]+)\)")
_CODE = re.compile(r"(?ms)(^ *```.*?^ *```)")
_FOR_DOWNLOAD = {".css", ".html", ".ipynb", ".pdf", ".png"}


def page_of_notebook(path: Path) -> str:
    return path.relative_to(NOTEBOOKS).with_suffix("").as_posix()


def relative(target: str, page: str) -> str:
    return posixpath.relpath(f"/{target}", posixpath.dirname(f"/{page}"))


@dataclass
class Links:
    """`pages` names the page made from each file. `files` gathers those to serve as they are."""

    pages: dict[Path, str]
    repository: str = ""
    wheel: str = ""  # the address of the course's package
    files: dict[str, Path] = field(default_factory=dict)

    def on_github(self, path: Path) -> str:
        return f"https://github.com/{self.repository}/blob/HEAD/{path.relative_to(ROOT).as_posix()}"

    def on_binder(self, path: Path) -> str:
        notebook = path.relative_to(ROOT).as_posix()
        return f"https://mybinder.org/v2/gh/{self.repository}/HEAD?urlpath=lab/tree/{notebook}"

    def download(self, path: Path, page: str) -> str:
        place = f"files/{path.relative_to(ROOT).as_posix()}"
        self.files[place] = path
        return relative(place, page)

    def resolve(self, address: str, folder: Path, page: str) -> str | None:
        """What to put on `page` for an address written in `folder`. None if it would be dead."""
        if re.match(r"https?:", address):
            return address
        file, _, heading = address.partition("#")
        anchor = f"#{make_id(heading)}" if heading else ""
        if not file:
            return anchor
        path = (folder / file).resolve()
        if path in self.pages:
            return f"{relative(self.pages[path], page)}.html{anchor}"
        if path.suffix in _FOR_DOWNLOAD:
            return self.download(path, page)
        return self.on_github(path) if self.repository else None

    def rewritten(self, markdown: str, folder: Path, page: str) -> str:
        def link(match: re.Match[str]) -> str:
            address = self.resolve(match["address"], folder, page)
            if match["image"]:  # as HTML, or Sphinx would look for the file among the sources
                return f'<img src="{address}" alt="{html.escape(match["text"])}" loading="lazy">'
            return f"[{match['text']}]({address})" if address else match["text"]

        parts = _CODE.split(markdown)
        return "".join(part if n % 2 else _LINK.sub(link, part) for n, part in enumerate(parts))
