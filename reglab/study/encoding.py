"""From columns to features: impute, expand the numbers, and one-hot encode the text."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb

import numpy as np
import pandas as pd

from reglab.model.arrays import Array

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, eq=False, repr=False)
class Encoding:
    """Features come in the order of these fields."""

    expanded: tuple[str, ...]
    linear: tuple[str, ...]
    """Numbers that take two values. Their powers would only be copies."""
    categories: dict[str, tuple[str, ...]]
    """The first, most common category is the baseline and gets no feature. With a feature for
    every one, many coefficients would give the same model."""
    degree: int

    @classmethod
    def of(cls, training: pd.DataFrame, degree: int) -> "Encoding":
        expanded, linear, categories = [], [], {}
        for name, column in training.items():
            if column.dtype != np.float64:
                counts = column.value_counts().sort_index()
                categories[name] = tuple(counts.sort_values(ascending=False, kind="stable").index)
            elif degree > 1 and column.nunique() == 2:
                linear.append(name)
            else:
                expanded.append(name)
        return cls(tuple(expanded), tuple(linear), categories, degree)

    @property
    def width(self) -> int:
        """The number of features, known before any is built."""
        indicators = sum(len(levels) - 1 for levels in self.categories.values())
        return self._monomial_count + len(self.linear) + indicators

    def names(self) -> tuple[str, ...]:
        monomials = [
            " × ".join(_power(name, times) for name, times in Counter(factors).items())
            for degree in range(1, self.degree + 1)
            for factors in combinations_with_replacement(self.expanded, degree)
        ]
        indicators = [
            f"{name} = {level}" for name, levels in self.categories.items() for level in levels[1:]
        ]
        return (*monomials, *self.linear, *indicators)

    def raw(self, frame: pd.DataFrame) -> Array:
        """One column of numbers for each column in use: text as codes, and NaN where missing."""
        numeric = [*self.expanded, *self.linear]
        raw = np.empty((len(frame), len(numeric) + len(self.categories)))
        raw[:, : len(numeric)] = frame[numeric]
        for index, (name, levels) in enumerate(self.categories.items(), len(numeric)):
            # A category that training never saw gets −1, and so acts as the baseline.
            codes = pd.Index(levels).get_indexer(frame[name])
            raw[:, index] = np.where(frame[name].isna(), np.nan, codes)
        return raw

    def learn(self, training: Array) -> Callable[[Array], Array]:
        """A function from raw rows to features, which fills gaps from these rows alone."""
        numbers, codes = np.hsplit(training, [len(self.expanded) + len(self.linear)])
        fills = np.concatenate([_medians(numbers), [_most_common(code) for code in codes.T]])
        return lambda raw: self._features(raw, fills)

    def _features(self, raw: Array, fills: Array) -> Array:
        gaps = np.isnan(raw)
        filled = np.where(gaps, fills, raw) if gaps.any() else raw
        if self.degree == 1 and not self.categories:
            return filled
        numbers, linear, codes = np.split(
            filled, np.cumsum([len(self.expanded), len(self.linear)]), axis=1
        )
        indicators = [
            code[:, None] == np.arange(1, len(levels))
            for code, levels in zip(codes.T, self.categories.values(), strict=True)
        ]
        return np.hstack([self._monomials(numbers), linear, *indicators])

    def _monomials(self, numbers: Array) -> Array:
        if self.degree == 1 or not self.expanded:
            return numbers
        from sklearn.preprocessing import PolynomialFeatures  # Slow to import.

        with np.errstate(over="ignore", invalid="ignore"):  # `prepare` explains an overflow.
            expand = PolynomialFeatures(self.degree, include_bias=False)
            return np.asarray(expand.fit_transform(numbers))

    @property
    def _monomial_count(self) -> int:
        return comb(len(self.expanded) + self.degree, self.degree) - 1


def _power(name: str, exponent: int) -> str:
    return name if exponent == 1 else name + str(exponent).translate(_SUPERSCRIPTS)


def _medians(numbers: Array) -> Array:
    """np.nanmedian, but quick on thousands of columns, and 0 for a column with no value."""
    ordered = np.sort(numbers, axis=0)  # NaN sorts last.
    known = (~np.isnan(ordered)).sum(axis=0)
    middle = np.take_along_axis(ordered, np.array([(known - 1) // 2, known // 2]), axis=0)
    return np.where(known > 0, middle.mean(axis=0), 0.0)


def _most_common(codes: Array) -> float:
    return float(np.bincount(codes[~np.isnan(codes)].astype(np.intp), minlength=1).argmax())
