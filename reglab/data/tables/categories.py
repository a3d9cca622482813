"""Read a column of text, so that one category has one spelling."""

import unicodedata

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from reglab.data.tables.grid import matches
from reglab.data.tables.numerals import MISSING_TEXT

# A column with more values than this is free text or names.
_MOST_CATEGORIES = 1_000


def read_text(cells: pa.Array) -> tuple[pd.Series, list[str]]:
    """The column, and the spellings that gave way to a more common one."""
    cells = pc.if_else(matches(cells, MISSING_TEXT), None, cells)
    text = pd.Series(cells, dtype="str")
    counts = text.value_counts()
    if len(counts) > _MOST_CATEGORIES:
        return text, []
    usual: dict[str, str] = {}
    spelling = {value: usual.setdefault(_key(value), value) for value in counts.index}
    respelled = [value for value, common in spelling.items() if value != common]
    return (text.map(spelling) if respelled else text), respelled


def _key(value: str) -> str:
    key = " ".join(unicodedata.normalize("NFKC", value).split()).removesuffix(".")
    # In a short code, such as the genotypes AA and Aa, the case is the meaning.
    return key.casefold() if len(key) > 2 or key.casefold() == "no" else key
