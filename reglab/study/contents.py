"""Guess what a column holds: whether it describes a row or only names it, and any missing code."""

import re
from enum import Enum

import numpy as np
import pandas as pd

from reglab.language import N_
from reglab.model.arrays import Array


class Content(Enum):
    """The value says why such a column is ignored."""

    DATA = ""
    EMPTY = N_("Ignored, since it is empty.")
    CONSTANT = N_("Ignored, since it is constant.")
    DATE = N_("Ignored, since it holds dates or times.")
    FREE_TEXT = N_("Ignored, since it holds identifiers or free text.")
    ROW_NUMBER = N_("Ignored, since it holds row numbers.")
    IDENTIFIER = N_("Ignored, since it holds identifiers.")
    SPLIT = N_("Ignored, since it marks training and test rows.")


_MONTH = (
    r"(?:jan(?:uary?)?|feb(?:ruary?)?|m[aä]r(?:ch|z)?|apr(?:il)?|ma[yi]|jun[ei]?|jul[yi]?"
    r"|aug(?:ust)?|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)\.?"
)
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[-+]\d\d:?\d\d)?"
_DAY = (
    r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}\.?|(?:19|20)\d\d[-/]\d\d|\d{1,2}/(?:19|20)\d\d"
    rf"|\d{{1,2}}(?:st|nd|rd|th|\.)?[- /]?{_MONTH}(?:[- /,]*\d{{2,4}})?"
    rf"|{_MONTH}[- /]\d{{1,4}}(?:st|nd|rd|th)?(?:,? \d{{4}})?|\d{{4}}年\d+月(?:\d+日)?"
)
_DATE = re.compile(rf"(?:[a-z]{{3,9}},? )?(?:{_DAY})(?:[t, ]+{_CLOCK})?|{_CLOCK}", re.IGNORECASE)
_ID_NAME = re.compile(r"(?i:(?:^|[\W_])(?:id|uuid|identifier)$|^id[\W_]|编号|序号)|[a-z]I[dD]$")
_COUNTER_NAME = re.compile(
    r"(?i)(?:^|[\W_])(?:no\.?|nr\.?|#|number|key|code)$|^(?:row|index|obs|[psu]id)$"
)
_DATE_NAME = re.compile(r"(?i:(?:^|[\W_])(?:date|datum|datetime|timestamp)(?:$|[\W_]))|Date$|日期")
# "Revenue to date" is revenue.
_UP_TO_A_DATE = re.compile(r"(?i:[\W_](?:to|at|on|of|by|per|since|until)[\W_]date)|ToDate")
_SPLIT_NAME = re.compile(r"(?i)train|train[\W_]?(?:set|test|flag)|is[\W_]?(?:train|test)|fold")
_SPLIT_VALUE = re.compile(
    r"(?i)train(?:ing)?|test(?:ing)?|val(?:id(?:ation)?)?|dev|训练集?|测试集?"
)
_SAMPLE = 50
# Spreadsheet day numbers from 1927 on; 20240131 and Unix times are larger still.
_SMALLEST_DATE = 10_000
_CODES = [sign * (10**digits - 1.0) for digits in range(2, 10) for sign in (-1, 1)]
_CODES += [-99.9, -99.99, -999.9, -999.99, -999.25, 999.9, 9999.9]


def content_of(name: str, column: pd.Series) -> Content:
    if column.dtype == np.float64:
        values = column.to_numpy()
        return _content_of_numbers(name, values[~np.isnan(values)])
    text = column.dropna()
    levels = text.unique()
    if len(levels) + column.hasnans < 2 or not len(levels):  # Missing text is a category too.
        return Content.CONSTANT if len(levels) else Content.EMPTY
    sample = text.iloc[:: max(len(text) // _SAMPLE, 1)]
    if np.mean([bool(_DATE.fullmatch(cell[:60])) for cell in sample]) >= 0.8:
        return Content.DATE
    if 2 <= len(levels) <= 3 and all(map(_SPLIT_VALUE.fullmatch, levels)):
        return Content.SPLIT
    if len(levels) == 2 and _SPLIT_NAME.fullmatch(name):
        return Content.SPLIT
    return Content.FREE_TEXT if is_mostly_distinct(column) else Content.DATA


def is_mostly_distinct(text: pd.Series) -> bool:
    return bool(text.nunique() > max(text.count() / 2, 5))


def may_be_dates(values: pd.Series) -> bool:
    """Whole numbers that a spreadsheet would show as days within ten years, from 1982 to 2036."""
    low, high = values.min(), values.max()
    return bool(30_000 < low < high < min(50_000, low + 3_650) and not (values.dropna() % 1).any())


def missing_codes(values: Array) -> list[float]:
    """Numbers such as −999 that lie far from all the others."""
    ends = np.fmin.reduce(values), np.fmax.reduce(values)
    if ends[0] not in _CODES and ends[1] not in _CODES:
        return []
    suspects = [float(end) for end in ends if end in _CODES]
    rest = values[~np.isin(values, suspects) & ~np.isnan(values)]
    if len(rest) < 5 or not np.ptp(rest):
        return []
    low, high = rest.min(), rest.max()
    return [
        code
        for code in suspects
        if code < 0 <= low or max(low - code, code - high) > 3 * (high - low)
    ]


def _content_of_numbers(name: str, values: Array) -> Content:
    distinct = len(np.unique(values))
    if distinct < 2:
        return Content.CONSTANT if distinct else Content.EMPTY
    if _DATE_NAME.search(name) and not _UP_TO_A_DATE.search(name) and values.min() > _SMALLEST_DATE:
        return Content.DATE
    if (values % 1).any():
        return Content.DATA
    if distinct <= 10 and _SPLIT_NAME.fullmatch(name):
        return Content.SPLIT
    if distinct == 2:
        return Content.DATA
    each_once = distinct == len(values)
    if _ID_NAME.search(name) or (each_once and _COUNTER_NAME.search(name)):
        return Content.IDENTIFIER
    if each_once and values.min() in (0, 1, 2):
        # Rows may have been deleted since they were numbered, or sorted.
        steps = np.diff(values)
        in_order = (steps > 0).all() and np.median(steps) == 1
        if in_order or np.ptp(values) < 1.25 * len(values):
            return Content.ROW_NUMBER
    return Content.DATA
