"""Hold a lesson's prose to what its code computes.

A comment, which readers do not see, ties the words before it to the notebook's variables:

    5,421<!--= y_train_5.sum() -->     the value, rounded as it is written (65%, 0.84, twelve)
    more errors<!--true fn > fp -->    a claim in words
    30%<!--given-->                    a premise of a made-up case, or a year
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from nbformat import NotebookNode

from authoring import lessons

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMERAL = r"(?<![\w.])−?\d+(?:,\d{3})*(?:\.\d+)?%?"
_COMMENT = r"<!--(?:=|true|given)(?s:.*?)-->"
_HELD = re.compile(rf"({_NUMERAL}|\b\w+)?<!--(=|true|given)(.*?)-->", re.DOTALL)
_NOT_RESULTS = re.compile(
    "|".join(
        [
            _COMMENT,
            r"```(?s:.*?)```|`[^`]*`",  # code
            r"\$\$(?s:.*?)\$\$|\$[^$\n]*\$",  # formulas
            r"\]\([^)]*\)",  # link targets
            r"^# \d\d|^[\s>]*\d+\. |\[\d\d\b|\b[Ll]essons? \d\d(?: (?:and|to) \d\d)?",  # numbering
            r"\b5-detector",
        ]
    ),
    re.MULTILINE,
)


@dataclass(frozen=True)
class Claim:
    written: str | None  # None for a claim in words
    expression: str

    def fault(self, value: float) -> str | None:
        if self.written is None:
            return None if value else f"`{self.expression}` is false"
        digits = self.written.replace(",", "").replace("−", "-").removesuffix("%").lower()
        stated = _WORDS.index(digits) if digits in _WORDS else float(digits)
        computed = 100 * value if self.written.endswith("%") else value
        half_a_step = 0.5 * 10.0 ** -len(digits.partition(".")[2])
        if abs(computed - stated) <= half_a_step + 1e-9:
            return None
        return f"the prose says {self.written}, but `{self.expression}` is {value}"


def prose_of(notebook: NotebookNode) -> str:
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def as_read(prose: str) -> str:
    """Without the comments."""
    return re.sub(_COMMENT, "", prose)


def claims_in(prose: str) -> Iterator[Claim]:
    for written, kind, expression in _HELD.findall(prose):
        if kind == "=" and not written:
            raise ValueError(f"No number stands directly before <!--={expression}-->")
        if kind != "given":
            yield Claim(written if kind == "=" else None, expression.strip())


def loose_numbers(prose: str) -> list[str]:
    """Numerals that nothing holds. Repeats of a held one are fine, and so are 0 and 1."""
    held = {written for written, kind, _ in _HELD.findall(prose) if kind != "true"}
    return sorted(set(re.findall(_NUMERAL, _NOT_RESULTS.sub(" ", prose))) - held - {"0", "1"})


def faults(notebook: NotebookNode, prose: str, environment: Mapping[str, str]) -> list[str]:
    """Run the notebook, then say where `prose` disagrees with the variables it ends with."""
    claims = list(claims_in(prose))
    values = ", ".join(f"float({claim.expression})" for claim in claims)
    probe = (
        "import json\nimport numpy as np\nfrom sklearn import metrics, model_selection\n"
        f"print(json.dumps([{values}]))"
    )
    computed = json.loads(lessons.run_with_probe(notebook, probe, environment))
    found = [claim.fault(value) for claim, value in zip(claims, computed, strict=True)]
    return [*filter(None, found), *(f"nothing holds {n}" for n in loose_numbers(prose))]
