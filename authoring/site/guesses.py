"""What a page needs to know of a Predict: a name to keep the guess under, and any choices."""

import hashlib
import re

# At the start, or after a clause such as "As the threshold rises,".
_YES_OR_NO = re.compile(r"(?i)(^|, )(can|could|do|does|is|must|will|would) [^,]*$")
_NUMBERS = re.compile(r"(?:near|nearest to) ([\d.]+), ([\d.]+) or ([\d.]+)$")
_LONGEST_CHOICE = 30


def question_in(markdown: str) -> str:
    quoted = re.findall(r"(?m)^> ?(.*)", markdown[markdown.index("> **Predict.**") :])
    return " ".join(quoted).removeprefix("**Predict.** ")


def name_of(question: str) -> str:
    """From its words, so that a guess is never shown beside another question."""
    return hashlib.sha256(question.encode()).hexdigest()[:10]


def choices_for(question: str) -> list[str]:
    """The answers that a lone question offers, if it plainly offers any."""
    if question.count("?") != 1:
        return []
    asked = re.sub(r"[*`]", "", re.split(r"(?<=\.) ", question.partition("?")[0])[-1])
    if " or " not in asked:
        return ["Yes", "No"] if _YES_OR_NO.search(asked) else []
    if numbers := _NUMBERS.search(asked):
        return list(numbers.groups())
    listed = re.split(r",? or |, ", asked.partition(": ")[2])
    return listed if len(listed) > 1 and max(map(len, listed)) <= _LONGEST_CHOICE else []
