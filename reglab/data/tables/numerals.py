"""What each cell would mean as a number, with a decimal point and with a decimal comma."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from reglab.data.tables.grid import Mask, matches

Floats = NDArray[np.float64]

MISSING_TEXT = r"|n/?a|n\.a\.?|#n/a|<na>|na[nt]|null|\\n|missing|\(blank\)|\?+|\.+|--+|[–—]"
# These can be real categories, so they mean "missing" only among numbers.
_MISSING_NUMBER = MISSING_TEXT + r"|-|-nan|none|nil|unknown|n\.?d\.?|k\.a\.|no data|not available"
CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪฿]|USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|kr\.?|zł|元)"

_EXPONENT = r"(?:[eE][-+]?\d+)?"
_BARE = rf"[-+]?[\d.,]+{_EXPONENT}"
_DRESSED = (
    rf"^(?P<before>[-+(]? ?(?:{CURRENCY} ?)?[-+(]?) ?"
    rf"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?{_EXPONENT}) ?"
    r"(?P<after>\)? ?(?:[\pL\p{Sc}%‰°][\pL\p{Sc}%°/]{0,11}[23]?\.?)?[-)]?)$"
)


@dataclass(frozen=True)
class Readings:
    with_point: Floats
    """NaN where the cell is no number in this convention."""
    with_comma: Floats
    units: pa.Array
    """The currency, percent sign or unit beside the number, or ""."""
    missing: Mask

    @property
    def numeric(self) -> Mask:
        return np.asarray(np.isfinite(self.with_point) | np.isfinite(self.with_comma))

    def __getitem__(self, part: slice) -> "Readings":
        return Readings(
            self.with_point[part], self.with_comma[part], self.units[part], self.missing[part]
        )


def read_numerals(cells: pa.Array) -> Readings:
    missing = matches(cells, _MISSING_NUMBER)
    digits, units, signs = cells, pa.repeat("", len(cells)), np.ones(len(cells))
    # Taking a cell apart is slow, so it is kept for the cells that need it.
    dressed = ~missing & ~matches(cells, _BARE) & matches(cells, r"\P{Nd}{0,6}\p{Nd}.{0,40}")
    if dressed.any():
        their_digits, their_units, signs[dressed] = _undress(cells.filter(dressed))
        digits = pc.replace_with_mask(digits, dressed, their_digits)
        units = pc.replace_with_mask(units, dressed, their_units)
    return Readings(
        signs * _parse(digits, ".", ","), signs * _parse(digits, ",", "."), units, missing
    )


def _undress(cells: pa.Array) -> tuple[pa.Array, pa.Array, Floats]:
    """Split cells such as "($1,200)" or "3,5 %" into digits, unit and sign."""
    # NFKC turns full-width digits and special spaces into plain ones, but also 10² into 102.
    cells = pc.utf8_normalize(pc.replace_substring_regex(cells, r"\d\p{No}", "?"), "NFKC")
    cells = pc.replace_substring(pc.replace_substring_regex(cells, "[−–]", "-"), "’", "'")
    parts = pc.extract_regex(cells, _DRESSED)
    before, digits, after = (part.fill_null("") for part in parts.flatten())
    around = pc.binary_join_element_wise(before, after, "")
    marks = pc.replace_substring_regex(around, r"[^-+()]", "")
    signs = np.select([matches(marks, r"\+?"), matches(marks, r"-|\(\)")], [1.0, -1.0], np.nan)
    return digits, pc.replace_substring_regex(around, r"[-+() ]", ""), signs


def _parse(digits: pa.Array, decimal: str, group: str) -> Floats:
    # Groups of three, or as in India: 12,34,567.
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    valid = matches(digits, rf"[-+]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+){_EXPONENT}")
    plain = digits.filter(valid)
    for old, new in ((group, ""), ("'", ""), (" ", ""), (",", ".")):
        plain = pc.replace_substring(plain, old, new)
    values = np.full(len(digits), np.nan)
    values[valid] = plain.cast(pa.float64()).to_numpy()
    values[np.isinf(values)] = np.nan
    return values
