"""The parts of the site's build that need no browser."""

import pytest

from authoring import lessons
from authoring.contents import read_contents
from authoring.site.guesses import choices_for

FIRST = lessons.lesson_paths()[0]


@pytest.mark.parametrize(
    ("question", "choices"),
    [
        ("It is 0.69. Will the reverse be just as *common*?", ["Yes", "No"]),
        (
            "How many: about a hundred, a thousand or 10,000?",
            ["about a hundred", "a thousand", "10,000"],
        ),
        ("As it rises, will precision go up?", ["Yes", "No"]),
        ("Will it come out near 0.95, 0.7 or 0.3?", ["0.95", "0.7", "0.3"]),
        ("If it rises, how far will it go?", []),
        ("Will it be above 0.5 or below it?", []),
        ("Does it change? Does their kappa?", []),
        ("What share is positive?", []),
    ],
)
def test_choices_are_offered_only_where_the_question_has_them(question, choices):
    assert choices_for(question) == choices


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
    text = Page(read_contents().lessons[0], named, tmp_path).text()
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
