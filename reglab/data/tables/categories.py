"""Read a column of text, so that one category has one spelling."""

import re
import unicodedata

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from reglab.data.tables.grid import matches
from reglab.data.tables.numerals import MISSING_TEXT

# A column with more values than this is free text or names.
_MOST_CATEGORIES = 1_000
_GENOTYPE = re.compile(r"(?i)(?:([a-z])\1){1,3}")  # In AA, Aa and aa the case is the meaning.
_ANSWERS = {"y": "yes", "n": "no", "t": "true", "f": "false"}


def read_text(cells: pa.Array) -> tuple[pd.Series, list[str]]:
    """The column, and the spellings that gave way to a more common one."""
    cells = pc.if_else(matches(cells, MISSING_TEXT), None, cells)
    text = pd.Series(cells, dtype="str")
    counts = text.value_counts()
    if len(counts) > _MOST_CATEGORIES:
        return text, []
    keys = {value: _key(value) for value in counts.index}
    if set(keys.values()) <= {*_ANSWERS, *_ANSWERS.values()}:
        keys = {value: _ANSWERS.get(key, key) for value, key in keys.items()}
    usual: dict[str, str] = {}
    spelling = {value: usual.setdefault(key, value) for value, key in keys.items()}
    respelled = [value for value, common in spelling.items() if value != common]
    return (text.map(spelling) if respelled else text), respelled


def _key(value: str) -> str:
    key = " ".join(unicodedata.normalize("NFKC", value).split()).removesuffix(".")
    return key if _GENOTYPE.fullmatch(key) else key.casefold()
