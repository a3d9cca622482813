"""Which columns describe a row, and which only name it."""

import re
from enum import Enum

import numpy as np
import pandas as pd


class Role(Enum):
    """The values are the words of the summary."""

    FEATURE = "features"
    EMPTY = "empty"
    CONSTANT = "constant"
    DATE = "dates or times"
    NAME = "identifiers or free text"
    ROW_NUMBER = "row numbers"
    NUMERIC_ID = "identifiers"
    NUMERIC_DATE = "dates written as numbers"


# These are guesses about columns of numbers, so the user may overrule them.
OPTIONAL = (Role.ROW_NUMBER, Role.NUMERIC_ID, Role.NUMERIC_DATE)

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[-+]\d\d:?\d\d)?"
_DAY = (
    r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}\.?|(?:19|20)\d\d[-/]\d\d|\d{1,2}/(?:19|20)\d\d"
    rf"|\d{{1,2}}(?:st|nd|rd|th|\.)?[- /]?{_MONTH}(?:[- /,]*\d{{2,4}})?"
    rf"|{_MONTH}[- /]\d{{1,4}}(?:st|nd|rd|th)?(?:,? \d{{4}})?|\d{{4}}年\d+月(?:\d+日)?"
)
_DATE = re.compile(rf"(?:[a-z]{{3,9}},? )?(?:{_DAY})(?:[t, ]+{_CLOCK})?|{_CLOCK}", re.IGNORECASE)
_ID_NAME = re.compile(r"(?i:(?:^|[\W_])(?:id|uuid|identifier)$|^id[\W_]|编号|序号)|[a-z]I[dD]$")
_COUNTER_NAME = re.compile(r"(?i)(?:^|[\W_])(?:no\.?|nr\.?|#|number|key|code)$|^(?:row|index|obs)$")
_DATE_NAME = re.compile(r"(?i:(?:^|[\W_])(?:date|datum|datetime|timestamp)(?:$|[\W_]))|Date$|日期")
_SAMPLE = 50
# Spreadsheet day numbers from 1927 on; 20240131 and Unix times are larger still.
_SMALLEST_DATE = 10_000


def role_of(column: pd.Series) -> Role:
    if column.dtype == np.float64:
        values = column.to_numpy()
        values = values[~np.isnan(values)]
        distinct = len(np.unique(values))
    else:
        values = column.dropna()
        distinct = values.nunique()
    if distinct < 2:
        return Role.CONSTANT if distinct else Role.EMPTY
    if column.dtype == np.float64:
        return _role_of_numbers(str(column.name), values, distinct)
    sample = values.iloc[:: max(len(values) // _SAMPLE, 1)]
    if np.mean([bool(_DATE.fullmatch(text[:60])) for text in sample]) >= 0.8:
        return Role.DATE
    return Role.NAME if distinct > max(len(values) / 2, 5) else Role.FEATURE


def _role_of_numbers(name: str, values: np.ndarray, distinct: int) -> Role:
    if _DATE_NAME.search(name) and values.min() > _SMALLEST_DATE:
        return Role.NUMERIC_DATE
    if distinct == 2 or (values % 1).any():
        return Role.FEATURE
    if values.min() in (0, 1) and np.ptp(values) + 1 == distinct == len(values):
        return Role.ROW_NUMBER
    if _ID_NAME.search(name) or (distinct == len(values) and _COUNTER_NAME.search(name)):
        return Role.NUMERIC_ID
    return Role.FEATURE
