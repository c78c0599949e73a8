"""Every public name documents its parameters and its result, and has an example that is true."""

import doctest
import inspect
import pkgutil
import re
import subprocess
import sys

import matplotlib.pyplot as plt
import pytest

MODULES = [
    "never5",
    "never5.exercises",
    "never5.exercises.review",
    "never5.explorers",
    "never5.grading",
    "never5.plots",
    "never5.practice",
    "never5.uncertainty",
]
METHODS = {
    "never5.exercises:Exercise": ["check", "hint", "solution"],
    "never5.exercises.review:Review": ["ask", "check", "hint", "solution", "summary"],
    "never5.practice:CaseFile": ["label", "hand_in"],
    "never5.reports.result:Report": ["save_html", "to_dict"],
}
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def public_names():
    names = [
        f"{module}:{name}" for module in MODULES for name in pkgutil.resolve_name(module).__all__
    ]
    names += [f"{owner}.{method}" for owner, methods in METHODS.items() for method in methods]
    return [name for name in names if callable(pkgutil.resolve_name(name))]


NAMES = public_names()
GRADING = [name for name in NAMES if name.startswith("never5.grading:")]


def docstring_of(name):
    """Its own, where `inspect.getdoc` would accept a base class's."""
    return inspect.cleandoc(pkgutil.resolve_name(name).__doc__ or "")


def sections_of(docstring):
    _, *parts = re.split(r"^(\w+)\n-+\n", docstring, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.mark.parametrize("name", NAMES)
def test_it_documents_its_parameters_its_result_and_an_example(name):
    public = pkgutil.resolve_name(name)
    sections = sections_of(docstring_of(name))
    # An entry is `names : type` or just `names`, with its description indented below.
    entries = re.findall(r"^(\S.*?)(?: : .*)?\n +\S", sections.get("Parameters", ""), re.MULTILINE)
    documented = {each.lstrip("*") for entry in entries for each in entry.split(", ")}
    assert documented == set(inspect.signature(public).parameters) - {"self"}
    assert inspect.isclass(public) or "Returns" in sections
    assert ">>> " in sections.get("Examples", "")


@pytest.mark.parametrize("name", [name for name in NAMES if name not in GRADING])
def test_its_example_is_true(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(docstring_of(name), {}, name, None, 0)
    complaints = []
    with plt.rc_context():
        doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(example, out=complaints.append)
    plt.close("all")
    assert not complaints, "".join(complaints)


def test_the_grading_examples_are_true(tmp_path):
    """In a new process, since they refuse one that has imported the exercises."""
    examples = tmp_path / "examples.txt"
    examples.write_text("\n\n".join(map(docstring_of, GRADING)), encoding="utf-8")
    options = ["-o", "ELLIPSIS", "-o", "NORMALIZE_WHITESPACE"]
    command = [sys.executable, "-X", "utf8", "-m", "doctest", *options, examples]
    subprocess.run(command, cwd=tmp_path, check=True)
