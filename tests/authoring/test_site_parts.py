"""The parts of the site's build that need no browser."""

import subprocess

import pytest

from authoring import lessons
from authoring.contents import read_contents
from authoring.site.guesses import question_in

FIRST = lessons.lesson_paths()[0]


@pytest.mark.extra("sphinx")  # whoever builds the site has Node.js
def test_the_logic_of_saved_progress():
    subprocess.run(
        ["node", "--test", "tests/authoring/saved.test.mjs"], cwd=lessons.ROOT, check=True
    )


def test_only_a_lone_predict_states_choices():
    cells = [cell for path in lessons.notebook_paths() for cell in lessons.read(path).cells]
    stating = [cell for cell in cells if "choices" in cell.metadata]
    assert len(stating) > 40
    for cell in stating:
        assert question_in(cell.source).count("?") == 1, cell.source
        assert len(set(cell.metadata.choices)) == len(cell.metadata.choices) > 1


@pytest.mark.extra("sphinx")
def test_one_setting_turns_on_the_links_to_binder_and_the_source(tmp_path):
    from authoring.site.links import Links
    from authoring.site.notebooks import Page

    link, pages = "[a](../LICENSE) [b](00_start_here.ipynb#Run-a-cell)", {FIRST: "00"}
    assert Links(pages).rewritten(link, FIRST.parent, "labs/x") == "a [b](../00.html#run-a-cell)"
    named = Links(pages, "me/course")
    assert "(https://github.com/me/course/blob/HEAD/LICENSE)" in named.rewritten(
        link, FIRST.parent, "x"
    )
    text = Page(read_contents().lessons[0], read_contents(), named, tmp_path).text()
    assert f"mybinder.org/v2/gh/me/course/HEAD?urlpath=lab/tree/notebooks/{FIRST.name}" in text
    assert "github.com/me/course/blob/HEAD/authoring/sources/00_start_here.py" in text


@pytest.mark.extra("sphinx")
@pytest.mark.parametrize(
    ("repository", "cause"), [("", "other files"), ("https://x/y", "OWNER/NAME")]
)
def test_a_folder_in_use_or_a_bad_repository_is_refused(repository, cause, tmp_path):
    from authoring.site.build import write_site

    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match=cause):
        write_site(tmp_path, read_contents(), repository)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
