"""Every message has one Chinese translation, in the catalogue nearest to its source."""

import json
import re
from collections import defaultdict
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file

from reglab.language import ntr, read_catalogue, speaking, tr

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "reglab"
KEYWORDS = {"tr": None, "N_": None, "ntr": (1, 2)}
METHODS = {".py": "python", ".jinja": "jinja2.ext:babel_extract"}


def catalogue_for(source):
    if source.parent.name == "pages":
        return PACKAGE / "ui" / "zh.po"
    nearest = (folder / "zh.po" for folder in source.parents if folder.is_relative_to(PACKAGE))
    return next((path for path in nearest if path.exists()), PACKAGE / "zh.po")


def messages_by_catalogue():
    found = defaultdict(set)
    for source in (*PACKAGE.rglob("*"), *(ROOT / "pages").glob("*.py")):
        if source.suffix in METHODS:
            for _, message, *_ in extract_from_file(METHODS[source.suffix], source, KEYWORDS):
                found[catalogue_for(source)].add(
                    message if isinstance(message, str) else message[0]
                )
    return found


USED = messages_by_catalogue()
CATALOGUES = {path: read_catalogue(path) for path in sorted(PACKAGE.rglob("zh.po"))}
ALL = {message: text for catalogue in CATALOGUES.values() for message, text in catalogue.items()}


def fields(message):
    return {part[1:3] for part in Formatter().parse(message) if part[1]}


def folder_name(path):
    return str(path.parent.relative_to(ROOT))


@pytest.mark.parametrize("path", sorted(USED), ids=folder_name)
def test_no_translation_is_missing(path):
    missing = sorted(message for message in USED[path] if not CATALOGUES.get(path, {}).get(message))
    entries = (f'msgid {json.dumps(it, ensure_ascii=False)}\nmsgstr ""' for it in missing)
    assert not missing, f"Add to {path}:\n\n" + "\n\n".join(entries)


@pytest.mark.parametrize("path", CATALOGUES, ids=folder_name)
def test_a_catalogue_keeps_the_fields_and_holds_nothing_unused(path):
    assert not CATALOGUES[path].keys() - USED.get(path, set())
    for message, text in CATALOGUES[path].items():
        assert fields(text) == fields(message), message
        assert text == ALL[message], f"another catalogue translates {message!r} differently"


def test_the_language_lasts_only_as_long_as_it_is_spoken():
    message = next((it for it in ALL if re.search("[一-鿿]", ALL[it])), "")
    with speaking("zh"):
        assert tr(message) == ALL.get(message, "")
        assert tr("not in any catalogue") == "not in any catalogue"
    assert tr(message) == message
    assert [ntr("a row", "rows", count) for count in (0, 1, 2)] == ["rows", "a row", "rows"]
