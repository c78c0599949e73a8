"""Gather the site's sources in a temporary folder, and have Sphinx build them."""

import io
import json
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from PIL import Image
from sphinx.cmd.build import build_main

from authoring import figures, lessons
from authoring.contents import README, Contents, Entry
from authoring.kit import TEACHING, handouts
from authoring.site.assets import write_assets
from authoring.site.glossary import anchor_of, write_terms
from authoring.site.installing import INSTALL_PAGE, THIS_SITE, build_wheel, install_page
from authoring.site.links import Links, page_of_notebook
from authoring.site.notebooks import Page, raw
from authoring.site.stored import store
from authoring.site.templates import render
from never5 import load_mnist
from never5.exercises.review import KINDS, LAB_KINDS

_DOCS = lessons.ROOT / "docs"
_MARK = ".never5-site"


def write_site(folder: Path, contents: Contents, repository: str = "") -> None:
    """`repository` is OWNER/NAME on GitHub, and turns on the links to it and to Binder."""
    if repository and not re.fullmatch(r"[\w.-]+/[\w.-]+", repository):
        raise ValueError(f"The repository must be written as OWNER/NAME, not {repository!r}.")
    if folder.exists() and any(folder.iterdir()) and not (folder / _MARK).exists():
        raise ValueError(f"{folder} has other files in it. Choose an empty folder.")
    with tempfile.TemporaryDirectory() as temporary:
        sources, built = Path(temporary, "sources"), Path(temporary, "built")
        (sources / "_static").mkdir(parents=True)
        write_assets(sources / "_static")
        wheel = build_wheel(Path(temporary, "wheel"))
        place = f"files/{wheel.name}"
        links = Links(_pages(contents), repository, THIS_SITE + place, {place: wheel})
        for name, text in _texts(contents, links, sources / "_static").items():
            (sources / name).parent.mkdir(parents=True, exist_ok=True)
            (sources / f"{name}.md").write_text(text, encoding="utf-8")
        (sources / "conf.py").write_text(
            "from authoring.site.extension import SETTINGS\nglobals().update(SETTINGS)\n"
        )
        if build_main(["-q", "-W", "-d", f"{temporary}/trees", str(sources), str(built)]):
            raise ValueError("Sphinx found the faults above, so nothing was written.")
        for place, path in links.files.items():
            (built / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, built / place)
        for name in (_MARK, ".nojekyll"):  # GitHub Pages would otherwise hide _static
            (built / name).touch()
        shutil.copytree(built, folder, dirs_exist_ok=True)


def _pages(contents: Contents) -> dict[Path, str]:
    pages = {each.notebook: page_of_notebook(each.notebook) for each in contents.notebooks}
    for folder, shelf in [(TEACHING, "teaching"), (_DOCS, "manual")]:
        # In the order of their index's links.
        index = TEACHING / "README.md" if folder == TEACHING else README
        listed = index.read_text(encoding="utf-8").partition("| Page |")[2]
        for path in sorted(folder.glob("*.md"), key=lambda each: listed.find(f"{each.name})")):
            pages[path] = f"{shelf}/{path.stem.replace('README', 'index')}"
    return pages | {
        figures.INDEX: "manual/figures",
        lessons.ROOT / "CHANGELOG.md": "manual/changelog",
        README: "manual/about",
        lessons.ROOT / "helpers/never5/data/NOTICE.md": "manual/data",
    }


def _texts(contents: Contents, links: Links, static: Path) -> dict[str, str]:
    pages = [Page(entry, contents, links, static) for entry in contents.notebooks]
    texts = {page.name: page.text() for page in pages}
    for solution in contents.solutions:  # only its lab links to it
        name = page_of_notebook(solution.notebook)
        texts[name] = f"---\norphan: true\n---\n{texts[name]}"
    for path, name in links.pages.items():
        if path.suffix == ".md":
            text = path.read_text(encoding="utf-8")
            if path == INSTALL_PAGE:
                text = install_page(links.wheel, links.repository)
            texts[name] = links.rewritten(text, path.parent, name)
    # The review offers the course up to a step, so each lab comes straight after its lesson.
    in_order = sorted(pages, key=lambda page: getattr(page.entry, "after", "") or page.entry.number)
    (static / "course.json").write_text(json.dumps([_outline(page) for page in in_order]))
    return texts | {
        "index": _front_page(contents, links, pages, static),
        "glossary": _glossary(contents, links, in_order, static),
        **{name: render(f"{name}.md.jinja") for name in ("case-files", "review", "progress")},
    }


def _outline(page: Page) -> dict[str, object]:
    number = page.entry.number
    return {
        "page": page.name,
        "title": page.entry.label,
        "exercises": page.exercises,
        "predicts": page.predicts,
        "kinds": KINDS.get(int(number), []) if number.isdigit() else LAB_KINDS.get(number, []),
    }


def _glossary(contents: Contents, links: Links, in_order: Sequence[Page], static: Path) -> str:
    teachers = [*contents.lessons, *(lab for lab in contents.labs if lab.name in LAB_KINDS)]
    prose = {e.number: lessons.prose_of(lessons.read(e.notebook)) for e in teachers}
    terms = [term for side in handouts.glossary(prose) for term in side]
    write_terms(terms, {page.name: page.entry.number for page in in_order}, static)
    return render(
        "glossary.md.jinja",
        anchor_of=anchor_of,
        terms=sorted(terms, key=lambda term: term.name.lower()),
        pages={each.number: page_of_notebook(each.notebook) for each in teachers},
        pdf=links.download(TEACHING / "glossary.pdf", "glossary"),
    )


def _front_page(contents: Contents, links: Links, pages: Sequence[Page], static: Path) -> str:
    def hours(entries: Sequence[Entry]) -> int:
        return round(sum(each.minutes for each in entries) / 60)

    def shelf(prefix: str) -> list[str]:
        return [name for name in links.pages.values() if name.startswith(prefix)]

    (tradeoff,) = (page for page in pages if page.entry.number == "05")
    credits = README.read_text(encoding="utf-8").partition("## Credits")
    return render(
        "index.md.jinja",
        contents=contents,
        page=page_of_notebook,
        hours=hours,
        first=contents.lessons[1],
        first_stop=contents.lesson_of(contents.stops[0]),
        core=contents.parts[0].lessons[1:],
        never5=handouts.detectors()["Never5"],
        digits=_never5s_answers(static),
        explorer=tradeoff.explorer(*tradeoff.explorers[0], "index"),
        credits=links.rewritten("".join(credits[1:]), README.parent, "index"),
        shelves={
            "Practice": ["case-files", "review", "progress", "glossary"],
            "Teaching": shelf("teaching/"),
            "Manual": shelf("manual/"),
        },
    )


def _never5s_answers(static: Path) -> str:
    X, y = load_mnist()
    tiles = []
    for pixels, digit in zip(X[:12], y[:12], strict=True):
        png = io.BytesIO()
        Image.fromarray(255 - pixels.reshape(28, 28)).save(png, "png")
        image = f'<img src="{store(png.getvalue(), ".png", static)}" alt="A handwritten {digit}">'
        mark = '<li class="n5-missed">' if digit == 5 else "<li>"
        tiles.append(f"{mark}{image}not 5 {'✗' if digit == 5 else '✓'}</li>")
    return raw(f'<ul class="n5-digits">{"".join(tiles)}</ul>')
