"""The talk file. Its format is described in docs/teaching.md."""

import base64
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from reglab.data.text import detect_encoding
from reglab.lessons.kit.links import Link, read_link
from reglab.lessons.kit.settings import parse_number
from reglab.player import Play

MOST_STEPS, MOST_BYTES, LONGEST_TEXT = 60, 20_000, 200
BUILT_IN = (Path(__file__).parent / "talk.md").read_text(encoding="utf-8")

_FIELD = re.compile(r"(question|answer|play)\s*:\s*(.*)", re.IGNORECASE)
_PLAY = re.compile(r"(\w+)\s+to\s+(\S+)", re.IGNORECASE)
# A bare address, or one that an editor has wrapped as <address> or [text](address).
_LINK = re.compile(r"\[.*\]\((\S+)\)|<(\S+)>|(\S+)")


class TalkError(ValueError):
    """A mistake in a talk. The message names the step."""


@dataclass(frozen=True)
class Step:
    name: str  # for messages
    headline: str
    link: Link
    question: str
    answer: str
    play: Play | None


@dataclass(frozen=True)
class Talk:
    title: str
    steps: tuple[Step, ...]


def decode_talk(data: bytes) -> str:
    _check_size(len(data))
    encoding = detect_encoding(data)
    if encoding is None:
        raise TalkError("The talk is not a text file. Save it as plain text.")
    return data.decode(encoding).removeprefix("\ufeff")


def parse_talk(text: str) -> Talk:
    _check_size(len(text))
    title, sections = "Regularization", list[tuple[str, list[str]]]()
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("##"):
            sections.append((line.lstrip("# "), []))
        elif line.startswith("#") and not sections:
            title = line.lstrip("# ")
        elif sections and not line.startswith(">"):
            sections[-1][1].append(line)
        elif not line.startswith(">"):
            raise TalkError(
                f"“{line[:60]}” comes before step 1. Begin a step with ## and a headline."
            )
    if not 1 <= len(sections) <= MOST_STEPS:
        raise TalkError(
            f"A talk has 1 to {MOST_STEPS} steps, each beginning with ## and a headline. "
            f"This one has {len(sections)}."
        )
    return Talk(title, tuple(_step(n, *section) for n, section in enumerate(sections, 1)))


def _step(number: int, headline: str, lines: list[str]) -> Step:
    name = f"Step {number} (“{headline[:60]}”)"
    try:
        fields = _fields(lines)
        if "link" not in fields:
            raise ValueError("it has no link to a lesson")
        link, question, answer = (
            read_link(fields["link"]),
            fields.get("question", ""),
            fields.get("answer", ""),
        )
        if max(map(len, (headline, question, answer))) > LONGEST_TEXT:
            raise ValueError(
                f"a headline, question or answer has at most {LONGEST_TEXT} characters"
            )
        play = _play(fields["play"], link) if "play" in fields else None
    except ValueError as mistake:
        raise TalkError(f"{name}: {mistake}.") from None
    return Step(name, headline, link, question, answer, play)


def _fields(lines: list[str]) -> dict[str, str]:
    fields = {}
    for line in lines:
        if field := _FIELD.fullmatch(line):
            key, text = field[1].lower(), field[2]
        elif link := _LINK.fullmatch(line):
            key, text = "link", link[1] or link[2] or link[3]
        else:
            raise ValueError(f"“{line[:60]}” is not a link, Question:, Play:, Answer: or > note")
        if key in fields:
            raise ValueError(f"it has more than one {key}")
        fields[key] = text
    return fields


def _play(text: str, link: Link) -> Play:
    found, sweeps = _PLAY.fullmatch(text), link.lesson.sweeps
    id = found[1].lower().replace("λ", "lam") if found else ""
    if not found or id not in sweeps:
        raise ValueError(
            f"write Play: {next(iter(sweeps))} to 10; this lesson plays {' or '.join(sweeps)}"
        )
    try:
        return Play(id, parse_number(found[2], *sweeps[id]))
    except ValueError as allowed:
        raise ValueError(f"Play: {id} must go to {allowed}") from None


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TalkError(f"A talk file has at most {MOST_BYTES // 1000} kB.")


def pack(text: str) -> str:
    """A talk as a URL parameter, so that a reload keeps it."""
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(packed: str) -> str:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(f"{packed}=="), 4 * MOST_BYTES).decode()
    except (ValueError, zlib.error):
        text = ""
    if not text or not inflater.eof:
        raise TalkError("The talk in this link is damaged or cut short. Open its file again.")
    return text
