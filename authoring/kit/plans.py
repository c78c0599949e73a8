"""Class plans, with each section, question and exercise looked up in the lesson's slides."""

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from authoring.outline import Slide


@dataclass(frozen=True)
class Step:
    clock: str
    minutes: int
    say: str
    lesson: str = ""
    show: str = ""
    asks: Sequence[str] = ()
    vote: bool = False


def steps(plan: Mapping[str, Any], slides: Mapping[str, list[Slide]]) -> list[Step]:
    if (total := sum(step["minutes"] for step in plan["step"])) != plan["minutes"]:
        raise ValueError(f"The steps of {plan['title']!r} take {total} minutes.")
    now = datetime.datetime.combine(datetime.date.min, plan.get("starts", datetime.time()))
    found = []
    for step in plan["step"]:
        timing = f"{now.hour}:{now:%M}", step["minutes"], step.get("say", "")
        now += datetime.timedelta(minutes=step["minutes"])
        if "lesson" in step:
            shown, show = _selection(step, slides[step["lesson"]])
            asks = _asks(step, shown)
            found.append(Step(*timing, step["lesson"], show, asks, step.get("vote", False)))
        else:
            found.append(Step(*timing))
    return found


def _selection(step: Mapping[str, Any], slides: list[Slide]) -> tuple[list[Slide], str]:
    """The slides that a step shows, and the words that say so."""
    named = step.get("only", step.get("but"))
    if "only" in step:
        shown = [each for each in slides if each.section in named and not _is_unset(each, step)]
        return shown, f"**Only** {_spans(named, shown)}" if named else ""
    # A title slide lists all that its lesson does, and hints at what it will find.
    shown = [slide for slide in slides[1:] if slide.section not in named]
    return shown, f"**All but** the title (1){'; ' if named else ''}{_spans(named, slides)}"


def _is_unset(slide: Slide, step: Mapping[str, Any]) -> bool:
    """Whether the slide is an exercise that the step does not set."""
    names = set(re.findall(r'exercise\("(\w+)"\)\.check', slide.text))
    return bool(names) and names.isdisjoint(step.get("exercises", []))


def _spans(sections: Sequence[str], slides: list[Slide]) -> str:
    return "; ".join(f"*{section}* ({_span(section, slides)})" for section in sections)


def _span(section: str, slides: list[Slide]) -> str:
    numbers = [slide.number for slide in slides if slide.section == section]
    if not numbers:
        raise ValueError(f"No slide is in a section called {section!r}.")
    starts = [number for number in numbers if number - 1 not in numbers]
    ends = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(f"{a}–{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))


def _asks(step: Mapping[str, Any], shown: list[Slide]) -> list[str]:
    wanted = {quote: f"“{quote}”" for quote in step.get("ask", [])}
    wanted |= {f'exercise("{e}").check': f"Exercise `{e}`" for e in step.get("exercises", [])}
    found = []
    for words, label in wanted.items():
        numbers = [slide.number for slide in shown if words in slide.text]
        if not numbers:
            raise ValueError(f"No slide shown from lesson {step['lesson']} has {words!r}.")
        found.append((numbers[0], label))
    return [f"{label} ({number})" for number, label in sorted(found)]
