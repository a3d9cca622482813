"""Joins the player's modules into one script, since neither host can follow a relative import."""

import re
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";\n', re.MULTILINE)


@cache
def script(entry: str) -> str:
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        if name not in sources:
            source = (_FOLDER / "js" / f"{name}.js").read_text(encoding="utf-8")
            for needed in _IMPORT.findall(source):
                include(needed)
            sources[name] = _IMPORT.sub("", source)

    include(entry)
    return "\n".join(sources.values())


@cache
def stylesheet() -> str:
    names = ("palette.css", "player.css")
    return "\n".join((_FOLDER / name).read_text(encoding="utf-8") for name in names)
