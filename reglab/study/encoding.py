"""From columns to features: impute and expand the numbers, and one-hot encode the categories."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb

import numpy as np
import pandas as pd
lazy from sklearn.preprocessing import PolynomialFeatures

from reglab.model.arrays import Array

MISSING_CATEGORY = "NA"  # The reader leaves no category with this name.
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
    def of(cls, training: pd.DataFrame, degree: int) -> Encoding:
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
    def numbers(self) -> list[str]:
        return [*self.expanded, *self.linear]

    @property
    def levels(self) -> list[tuple[str, str]]:
        """The column and the category of each indicator."""
        return [(name, level) for name, levels in self.categories.items() for level in levels[1:]]

    @property
    def width(self) -> int:
        """The number of features, known before any is built."""
        monomials = comb(len(self.expanded) + self.degree, self.degree) - 1
        return monomials + len(self.linear) + len(self.levels)

    def names(self) -> tuple[str, ...]:
        monomials = [
            " × ".join(_power(name, times) for name, times in Counter(factors).items())
            for degree in range(1, self.degree + 1)
            for factors in combinations_with_replacement(self.expanded, degree)
        ]
        return (*monomials, *self.linear, *(f"{name} = {level}" for name, level in self.levels))

    def raw(self, frame: pd.DataFrame) -> Array:
        """The numbers, with NaN where one is missing, and then the indicators."""
        raw = np.zeros((len(frame), len(self.numbers) + len(self.levels)))
        raw[:, : len(self.numbers)] = frame[self.numbers]
        first = len(self.numbers)
        for name, levels in self.categories.items():
            # The baseline gets −1, and so does a category that training never saw.
            codes = pd.Index(levels[1:]).get_indexer(frame[name])
            raw[codes >= 0, first + codes[codes >= 0]] = 1
            first += len(levels) - 1
        return raw

    def learn(self, training: Array) -> Callable[[Array], Array]:
        """A function from raw rows to features, which fills gaps from these rows alone."""
        medians = np.zeros(training.shape[1])
        medians[: len(self.numbers)] = _medians(training[:, : len(self.numbers)])
        return lambda raw: self._features(raw, medians)

    def _features(self, raw: Array, medians: Array) -> Array:
        gaps = np.isnan(raw)
        filled = np.where(gaps, medians, raw) if gaps.any() else raw
        if self.degree == 1 or not self.expanded:
            return filled
        numbers, others = np.hsplit(filled, [len(self.expanded)])
        with np.errstate(over="ignore", invalid="ignore"):  # `prepare` explains an overflow.
            monomials = PolynomialFeatures(self.degree, include_bias=False).fit_transform(numbers)
        return np.hstack([monomials, others])


def _power(name: str, exponent: int) -> str:
    return name if exponent == 1 else name + str(exponent).translate(_SUPERSCRIPTS)


def _medians(numbers: Array) -> Array:
    """Zero for a column with no value. SimpleImputer takes ten times as long, in every fold."""
    ordered = np.sort(numbers, axis=0)  # NaN sorts last.
    known = (~np.isnan(ordered)).sum(axis=0)
    middle = np.take_along_axis(ordered, np.array([(known - 1) // 2, known // 2]), axis=0)
    return np.asarray(np.where(known > 0, middle.mean(axis=0), 0.0))
