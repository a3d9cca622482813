"""The player's files. Its modules are joined into one script, as no host can follow an import."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, Template

from reglab.language import language, tr

_FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


@cache
def javascript(entry: str) -> str:
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        if name not in sources:
            source = (_FOLDER / "js" / f"{name}.js").read_text(encoding="utf-8")
            for needed in _IMPORT.findall(source):
                include(needed)
            sources[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    include(entry)
    return "\n".join(sources.values())


@cache
def stylesheet() -> str:
    names = ("palette.css", "player.css", "controls.css", "presenter.css", "phone.css")
    return "\n".join((_FOLDER / name).read_text(encoding="utf-8") for name in names)


@cache
def palette() -> dict[str, str]:
    """The light colour of each role."""
    return dict(re.findall(r"--rl-(\w+): (#\w+)", stylesheet().partition("}")[0]))


def template(name: str) -> Template:
    """It is rendered in the spoken language, and escapes what it is given."""
    return _templates().get_template(f"{name}.jinja")


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(_FOLDER / "templates")
    templates = Environment(
        loader=loader, autoescape=True, auto_reload=False, trim_blocks=True, lstrip_blocks=True
    )
    templates.globals.update(tr=tr, language=language)
    return templates
