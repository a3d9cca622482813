"""What each cell would mean as a number, with a decimal point and with a decimal comma."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from reglab.data.tables.grid import Mask, mask, matches

Floats = NDArray[np.float64]
_Parts = tuple[pa.Array, pa.Array, Floats]

MISSING_TEXT = r"|n/?a|n\.a\.?|#n/a|<na>|na[nt]|null|\\n|missing|\(blank\)|\?+|\.+|--+|[–—]"
# These can be real categories, so they mean "missing" only among numbers.
_MISSING_NUMBER = MISSING_TEXT + r"|-|-nan|none|nil|unknown|n\.?d\.?|k\.a\.|no data|not available"
_ERROR = r"#[A-Z/0_]+[!?]|#{3,}"
INFINITY = r"[-+]?(?:inf|infinity|∞)"
CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪฿]|USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|kr\.?|zł|元)"

_ACCOUNTING_ZERO = rf"{CURRENCY}\pZ*[-–—]+|[-–—]+\pZ*{CURRENCY}"
_BOUND = r"(?:[<>]=?|[≤≥]) ?-?[.,]?\d.*|.*\d ?\+"  # such as <0.5 and 3+

_EXPONENT = r"(?:[eE][-+]?\d+)?"
_BARE = rf"[-+]?[.,]?\d[\d.,]*{_EXPONENT}"
_AFFIXED = (
    rf"^(?P<before>[-+(]? ?(?:{CURRENCY} ?)?[-+(]?) ?"
    rf"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?{_EXPONENT}) ?"
    r"(?P<after>\)? ?(?:[\pL\p{Sc}%‰°][\pL\p{Sc}%°/]{0,11}[23]?\.?)?[-)]?)$"
)


_PLAIN_DIGITS = r"\d(?:[\d.,' ]*\d)?"
_AROUND_DIGITS = re.compile(rf"([^\d.,]*){_PLAIN_DIGITS}(.*)", re.ASCII | re.DOTALL)
_SHORTCUTS, _WORTH_A_SHORTCUT = 12, 1_000


@dataclass(frozen=True)
class Readings:
    with_point: Floats
    """NaN where the cell is no number in this convention."""
    with_comma: Floats
    units: pa.Array
    """The currency, percent sign or unit beside the number, or ""."""
    missing: Mask
    errors: Mask
    """The missing cells that are a spreadsheet's errors, such as #DIV/0!."""
    bounds: Mask

    @property
    def numeric(self) -> Mask:
        return np.asarray(np.isfinite(self.with_point) | np.isfinite(self.with_comma))

    def __getitem__(self, part: slice) -> Readings:
        return Readings(*(getattr(self, field.name)[part] for field in fields(self)))


def read_numerals(cells: pa.Array) -> Readings:
    other = ~matches(cells, _BARE)
    others = cells.filter(other)

    def among_others(pattern: str) -> Mask:
        found = other.copy()
        found[other] = matches(others, pattern)
        return found

    errors, zeros, bounds = map(among_others, (_ERROR, _ACCOUNTING_ZERO, _BOUND))
    missing = among_others(_MISSING_NUMBER) | errors
    affixed = among_others(r".{0,6}[\d０-９].{0,40}")
    if zeros.any():
        cells = pc.if_else(zeros, "0", cells)
    if bounds.any():
        cells = pc.if_else(bounds, pc.utf8_trim(cells, "<>=≤≥+ "), cells)
    digits, units, signs = cells, pa.repeat("", len(cells)), np.ones(len(cells))
    for group, (their_digits, their_units, sign) in _split_in_groups(cells, affixed):
        digits = pc.replace_with_mask(digits, group, their_digits)
        units = pc.replace_with_mask(units, group, their_units)
        signs[group] = sign
    with_point, with_comma = signs * _parse(digits, ".", ","), signs * _parse(digits, ",", ".")
    bounds &= np.isfinite(with_point) | np.isfinite(with_comma)
    return Readings(with_point, with_comma, units, missing, errors, bounds)


def _split_in_groups(cells: pa.Array, affixed: Mask) -> Iterator[tuple[Mask, _Parts]]:
    """Taking a cell apart is slow, so cells with the same signs round their digits share it."""
    left = affixed.copy()
    for attempt in range(_SHORTCUTS):
        if left.sum() < _WORTH_A_SHORTCUT:
            break
        some = cells.filter(left)
        for space in "\u00a0\u202f":
            some = _replace(some, space, " ")
        if around := _AROUND_DIGITS.fullmatch(some[attempt].as_py()):
            before, after = around.groups()
            digit, unit, sign = _split_affixes(pa.array([f"{before}1{after}"]))
            digits = pc.utf8_slice_codeunits(some, len(before), -len(after) or None)
            alike = mask(pc.and_(pc.starts_with(some, before), pc.ends_with(some, after)))
            alike &= matches(digits, _PLAIN_DIGITS) & (digit[0].as_py() == "1")
            group = left.copy()
            group[left] = alike
            left &= ~group
            yield group, (digits.filter(alike), pa.repeat(unit[0], alike.sum()), sign)
    if left.any():
        yield left, _split_affixes(cells.filter(left))


def _split_affixes(cells: pa.Array) -> _Parts:
    """Split cells such as "($1,200)" or "3,5 %" into digits, unit and sign."""
    # NFKC turns full-width digits and special spaces into plain ones, but also 10² into 102.
    cells = pc.utf8_normalize(pc.replace_substring_regex(cells, r"\d\p{No}", "?"), "NFKC")
    cells = pc.replace_substring(pc.replace_substring_regex(cells, "[−–]", "-"), "’", "'")
    parts = pc.extract_regex(cells, _AFFIXED)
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
        plain = _replace(plain, old, new)
    values = np.full(len(digits), np.nan)
    values[valid] = plain.cast(pa.float64()).to_numpy()
    values[np.isinf(values)] = np.nan
    return values


def _replace(cells: pa.Array, old: str, new: str) -> pa.Array:
    # One search through all the bytes is far quicker than replacing nothing in each cell.
    present = len(cells) and old.encode() in cells.buffers()[2].to_pybytes()
    return pc.replace_substring(cells, old, new) if present else cells
