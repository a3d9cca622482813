"""The talk file, which is also a lesson's guide. Its format is described in docs/teaching.md."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl

from reglab.language import language, tr
from reglab.lessons import TITLES
from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.links import check_query, split_link
from reglab.lessons.kit.settings import Number, Seed, dump_number, parse_number
from reglab.player.show import Play

MOST_STEPS, MOST_CLICKS, LONGEST_LINE = 60, 12, 200
COURSES = ("first", "deeper")

_FIELD = re.compile(r"(question|answer|play|set|click|data|target)\s*[:：]\s*(.*)", re.IGNORECASE)
_PLAY = re.compile(r"(\w+)\s+to\s+(\S+)", re.IGNORECASE)
_GREEK = {"λ": "lam", "α": "rate", "ρ": "mix"}
# A bare address, or one that an editor has wrapped as <address> or [text](address).
_LINK = re.compile(r"\[.*\]\((\S+)\)|<(\S+)>|(\S+)")
_ADDRESS = re.compile(r"/|\w+://|\w+\?\S*=")
_RULE = re.compile(r"[-*_]{3,}")
_FENCES = ("```", "$$")


class TalkError(ValueError):
    """A mistake in a talk. The message names the step and quotes the line."""


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    verbatim: bool = False  # inside a formula or a block of code

    def mistake(self, step: str, fault: object) -> TalkError:
        message = tr("{step}: {fault}. Line {number} reads “{text}”.")
        quoted = self.text.strip()[:100]
        return TalkError(message.format(step=step, fault=fault, number=self.number, text=quoted))


@dataclass
class Click:
    """The step as it opens, or what one more click adds to it."""

    words: list[tuple[str, str]] = field(default_factory=list)  # question, answer or markdown
    sets: dict[str, str] = field(default_factory=dict)  # link parameters, with what is played
    play: Play | None = None


@dataclass
class Step:
    name: str  # for messages
    headline: str
    lines: list[Line]  # from the headline on
    lesson: Lesson | None = None
    clicks: list[Click] = field(default_factory=lambda: [Click()])
    notes: list[str] = field(default_factory=list)
    data: str = ""  # the file of the lecturer's own table
    target: str = ""

    def query(self, click: int) -> dict[str, str]:
        return {id: text for it in self.clicks[: click + 1] for id, text in it.sets.items()}

    def table_wanted(self) -> str:
        message = tr(
            "This talk needs {name}. Open it on the page Your data, with the talk's target."
        )
        return message.format(name=self.data)

    def mistake(self, fault: object, near: str) -> TalkError:
        """Quotes the first line that holds the start of `near`."""
        start = near.strip().partition("\n")[0][:40]
        line = next((it for it in self.lines if start in it.text), self.lines[0])
        return line.mistake(self.name, fault)


@dataclass(frozen=True)
class Talk:
    title: str
    steps: tuple[Step, ...]


def guide(slug: str) -> Talk | None:
    return _shipped(Path(__file__).parents[1] / "lessons" / slug / f"{language()}.md")


def ready_made_file(course: str) -> Path:
    return Path(__file__).parent / "talks" / f"{course}.{language()}.md"


def ready_made(course: str) -> Talk:
    talk = _shipped(ready_made_file(course))
    assert talk
    return talk


def glossary() -> str:
    return (Path(__file__).parent / f"glossary.{language()}.md").read_text(encoding="utf-8")


@cache
def _shipped(file: Path) -> Talk | None:
    return parse_talk(file.read_text(encoding="utf-8")) if file.exists() else None


def parse_talk(text: str) -> Talk:
    title, opening, sections = tr("Regularization"), list[Line](), list[list[Line]]()
    for line in _lines(text):
        marks = "" if line.verbatim else line.text.strip()
        if marks.startswith("##"):
            sections.append([line])
        elif marks.startswith("#") and not sections:
            title, opening = marks.lstrip("# "), [line]
        else:
            (sections[-1] if sections else opening).append(line)
    # Text under the title is a title slide.
    words = [
        it for it in opening if it.text.strip() and not it.text.lstrip().startswith(("#", ">"))
    ]
    if words and not opening[0].text.lstrip().startswith("#"):
        fault = tr("begin a step with ## and a headline, or a title slide with # and the title")
        raise words[0].mistake(tr("Before step 1"), fault)
    if any(not _RULE.fullmatch(it.text.strip()) for it in words):
        sections.insert(0, opening)
    if not 1 <= len(sections) <= MOST_STEPS:
        message = tr(
            "A talk has 1 to {most} steps, each beginning with ## and a headline. "
            "This one has {count}."
        )
        raise TalkError(message.format(most=MOST_STEPS, count=len(sections)))
    return Talk(title, tuple(_StepReader(n, lines).read() for n, lines in enumerate(sections, 1)))


def _lines(text: str) -> Iterator[Line]:
    fence, opened = "", Line(0, "")
    for number, line in enumerate(text.splitlines(), 1):
        stripped = line.strip()
        if fence:
            yield Line(number, line, verbatim=True)
            fence = "" if stripped.endswith(fence) else fence
            continue
        found = next((it for it in _FENCES if stripped.startswith(it)), "")
        yield (opened := Line(number, line, verbatim=bool(found)))
        fence = found if found and stripped.count(found) == 1 else ""
    if fence:
        raise opened.mistake(tr("The talk"), tr("this {fence} is never closed").format(fence=fence))


def expand(slug: str, query: Mapping[str, str]) -> dict[str, str]:
    """A link to a step of a guide, as the settings that the step shows."""
    own = {id: text for id, text in query.items() if id not in ("guide", "shown")}
    talk = guide(slug) if query.get("guide", "0") != "0" else None
    if not talk:
        return own
    steps = {str(number): step for number, step in enumerate(talk.steps, 1)}
    if query["guide"] not in steps or not query.get("shown", "0").isdecimal():
        raise ValueError(tr("the guide has steps 1 to {count}").format(count=len(steps)))
    return steps[query["guide"]].query(int(query.get("shown", "0"))) | own


class _StepReader:
    def __init__(self, number: int, lines: list[Line]) -> None:
        headline = lines[0].text.strip().lstrip("# ")
        name = tr("Step {number} (“{headline}”)").format(number=number, headline=headline[:60])
        self.step = Step(name, headline, lines)
        self.explicit = False  # whether a line Click: has come

    def read(self) -> Step:
        step, body = self.step, self.step.lines[1:]
        # The link and its data may stand anywhere in the step, and the other lines need them.
        links = [line for line in body if _link_in(line)]
        data = [line for line in body if _field_in(line)[0] in ("data", "target")]
        for line in (step.lines[0], *data, *links, *(it for it in body if it not in data + links)):
            try:
                self._take(line)
            except ValueError as fault:
                raise line.mistake(step.name, fault) from None
        if step.data and not step.lesson:
            raise data[0].mistake(step.name, tr("it has no link to a lesson"))
        return step

    def _take(self, line: Line) -> None:
        step, (key, text) = self.step, _field_in(line)
        if line is step.lines[0]:
            _check_length(step.headline)
        elif link := _link_in(line):
            self._link(link)
        elif key in ("data", "target"):
            file, _, target = text.partition(",") if key == "data" else (step.data, "", text)
            step.data = file.strip()
            step.target = re.sub(r"(?i)^target\s*[:=]\s*", "", target.strip()) or step.target
        elif key == "click":
            self._add_click(explicit=True)
            self._markdown(replace(line, text=text))
        elif key == "question":
            self._say(step.clicks[-1 if self.explicit else 0], key, text)
        elif key:
            if len(step.clicks) == 1:
                self._add_click(explicit=False)
            {"answer": self._answer, "play": self._play, "set": self._set}[key](text)
        elif not line.verbatim and line.text.lstrip().startswith(">"):
            step.notes.append(line.text.lstrip("> \t"))
        elif line.verbatim or not _RULE.fullmatch(line.text.strip()):
            self._markdown(line)

    def _add_click(self, explicit: bool) -> None:
        if len(self.step.clicks) > MOST_CLICKS:
            raise ValueError(tr("a step has at most {count} clicks").format(count=MOST_CLICKS))
        self.step.clicks.append(Click())
        self.explicit = explicit

    def _markdown(self, line: Line) -> None:
        words = self.step.clicks[-1].words
        if words and words[-1][0] == "markdown":
            # Markdown would not let a formula interrupt a paragraph.
            opens = line.text.startswith("$$") and words[-1][1].count("$$") % 2 == 0
            words[-1] = "markdown", "\n".join([words[-1][1], *[""] * opens, line.text])
        elif line.text.strip():
            words.append(("markdown", line.text))

    def _say(self, click: Click, kind: str, text: str) -> None:
        _check_length(text)
        if any(it == kind for it, _ in click.words):
            raise ValueError(tr("one click has only one such line; put Click: before this one"))
        click.words += [(kind, text)] * bool(text)

    def _answer(self, text: str) -> None:
        self._say(self.step.clicks[-1], "answer", text)

    def _link(self, link: str) -> None:
        step = self.step
        if step.lesson:
            raise ValueError(tr("it has more than one link"))
        step.lesson, query = split_link(link)
        self._change(step.clicks[0], expand(step.lesson.slug, query))

    def _set(self, text: str) -> None:
        changes = dict(parse_qsl(text.removeprefix("?"), keep_blank_values=True))
        if "=" not in text:
            raise ValueError(tr("write link parameters after Set:, such as penalty=lasso&lam=10"))
        self._change(self.step.clicks[-1], changes)

    def _play(self, text: str) -> None:
        lesson, click, found = self._lesson(), self.step.clicks[-1], _PLAY.fullmatch(text)
        numbers = (
            it for it in lesson.settings if isinstance(it, Number) and not isinstance(it, Seed)
        )
        sliders = {**lesson.sweeps, **{it.id: (it.low, it.high) for it in numbers}}
        id = _GREEK.get(found[1], found[1].lower()) if found else ""
        if click.play:
            raise ValueError(tr("one click has only one such line; put Click: before this one"))
        if not found or id not in sliders:
            fault = tr("write Play: {slider} to 10; this lesson plays {sliders}")
            raise ValueError(fault.format(slider=next(iter(sliders)), sliders=", ".join(sliders)))
        try:
            click.play = Play(id, parse_number(found[2], *sliders[id]))
        except ValueError as allowed:
            fault = tr("{name} must be {allowed}")
            raise ValueError(fault.format(name=id, allowed=allowed)) from None
        self._change(click, {id: dump_number(click.play.to)})

    def _change(self, click: Click, changes: Mapping[str, str]) -> None:
        step = self.step
        click.sets |= check_query(self._lesson(), changes, step.query(MOST_CLICKS), bool(step.data))

    def _lesson(self) -> Lesson:
        if not self.step.lesson:
            raise ValueError(tr("it has no link to a lesson"))
        return self.step.lesson


def _field_in(line: Line) -> tuple[str, str]:
    found = None if line.verbatim else _FIELD.fullmatch(line.text.strip())
    return (found[1].lower(), found[2]) if found else ("", "")


def _link_in(line: Line) -> str:
    """A line that is only an address, or only a lesson's name or a Markdown link to one."""
    found = (
        None
        if line.verbatim or line.text.lstrip()[:1] == ">"
        else _LINK.fullmatch(line.text.strip())
    )
    if not found or _field_in(line)[0]:
        return ""
    link = found[1] or found[2] or found[3]
    named = re.split("[?#]", link)[0].rstrip("/").rpartition("/")[2] in TITLES
    return link if named or (found[3] and _ADDRESS.match(link)) else ""


def _check_length(text: str) -> None:
    if len(text) > LONGEST_LINE:
        fault = tr("a headline, question or answer has at most {count} characters")
        raise ValueError(fault.format(count=LONGEST_LINE))
