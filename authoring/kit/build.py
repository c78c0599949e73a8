"""Put the kit's pages together, and write those that have changed."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from authoring import lessons, prose
from authoring.kit import TEACHING, content, handouts, plans, votes
from authoring.outline import slides_of
from never5.teaching.course import SLIDE_STYLE, Lesson
from never5.teaching.templates import templates

_TEMPLATES = templates(Path(__file__).with_name("templates"))


def pages() -> dict[str, str]:
    paths = {path.name[:2]: path for path in lessons.lesson_paths()}
    notebooks = {number: lessons.read(path) for number, path in paths.items()}
    slides = {number: slides_of(notebook) for number, notebook in notebooks.items()}
    prose_of = {number: lessons.prose_of(each) for number, each in notebooks.items()}
    prose_of["judge"] = lessons.prose_of(lessons.read(lessons.NOTEBOOKS / "labs" / "judge.ipynb"))
    facts = {
        "lessons": {n: Lesson(path, f"../../notebooks/{path.name}") for n, path in paths.items()},
        "plans": [(plan, plans.steps(plan, slides)) for plan in content("plans")["plan"]],
        "votes": votes.votes(),
        "sides": handouts.glossary(prose_of),
        "detectors": handouts.detectors(),
    }
    names = ["plans.md", "votes.md", "cheat-sheet.html", "glossary.html"]
    texts = {}
    for name in names:
        template = _TEMPLATES.get_template(f"{name}.jinja")
        texts[name] = prose.as_read(template.render(facts))
    texts["votes.ipynb"] = votes.deck()
    # jupyterlab-rise looks for it only beside the notebook.
    texts[SLIDE_STYLE] = (lessons.NOTEBOOKS / SLIDE_STYLE).read_text(encoding="utf-8")
    return texts


def write_kit() -> None:
    for name, text in pages().items():
        path = TEACHING / name
        if not path.exists() or path.read_bytes() != text.encode():
            if path.suffix == ".html":
                _print(text, path.with_suffix(".pdf"))
            path.write_bytes(text.encode())
            print(f"{name}: written")


def _print(html: str, pdf: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(html)
        page.pdf(path=pdf, format="A4", tagged=True)
