"""Ridge's normal equation, with the numbers of the model on screen."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reglab.data.curves import Sample, powers
from reglab.language import N_, tr
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.polynomials import sample_for
from reglab.lessons.kit.settings import Values
from reglab.lessons.penalty.curve import penalty_in_effect, penalty_weights
from reglab.model.arrays import Array
from reglab.model.penalties import mix_of
from reglab.model.scaling import standardized
from reglab.solvers import fit

_MOST_PRINTED = 5  # rows and columns of a matrix

_HEADING = N_("Ridge has a formula: the normal equation")
_SYMBOLS = N_(
    "The matrix X has a row for each training point: a 1, and then its features. D is a diagonal "
    "matrix, with 1 for each penalized coefficient and 0 for the others, such as θ₀. At the "
    "minimum, the gradient ∇J of the cost is zero:"
)
_DERIVATION = r"""
$$
J=\tfrac{1}{2m}\left(\|X\theta-y\|^2+\lambda\,\theta^TD\theta\right)\qquad
\nabla J=\tfrac{1}{m}\left(X^T(X\theta-y)+\lambda D\theta\right)=0\qquad
(X^TX+\lambda D)\,\theta=X^Ty
$$
"""
_NO_FORMULA = N_(
    "The penalty on screen has an L1 part, and there is no such formula for that. Choose ridge to "
    "see this equation with numbers."
)
_FEATURES = {
    True: N_("These are its numbers for the model on screen, with standardized features:"),
    False: N_("These are its numbers for the model on screen, with unscaled features:"),
}
_CONDITION = N_(
    "The condition number says how much solving the equation can magnify a small error. For XᵀX "
    "it is **{bare}**. With λD added it is **{lifted}**."
)


@dataclass(frozen=True)
class NormalEquation:
    """(XᵀX + λD)θ = Xᵀy, for the settings in `values`."""

    values: Values

    @cached_property
    def data(self) -> Sample:
        return sample_for(self.values)

    @cached_property
    def X(self) -> Array:
        features = powers(self.data.x, self.values.degree)
        features = standardized(features) if self.values.standardize else features
        return np.column_stack([np.ones(len(features)), features])

    @property
    def diagonal(self) -> Array:
        """Of D."""
        return np.append(0.0, penalty_weights(self.values))

    def eigenvalues(self, lams: Array) -> Array:
        """Of XᵀX + λD, largest first. They come from X: forming XᵀX would lose the small ones."""
        root = np.linalg.qr(self.X, mode="r")
        stacked = [np.vstack([root, np.diag((lam * self.diagonal) ** 0.5)]) for lam in lams]
        spectra = np.linalg.svd(stacked, compute_uv=False) ** 2
        ranks = len(np.unique(self.data.x)) + (lams > 0) * self.diagonal.sum()
        return np.where(np.arange(len(self.diagonal)) < ranks[:, None], spectra, 0)


def condition_numbers(spectra: Array) -> Array:
    with np.errstate(divide="ignore"):
        return spectra[:, 0] / spectra[:, -1]


def details(values: Values, at: Position) -> str:
    derivation = f"## {tr(_HEADING)}\n\n{tr(_SYMBOLS)}\n{_DERIVATION}"
    if mix_of(penalty_in_effect(values), values.mix) > 0:
        return f"{derivation}\n{tr(_NO_FORMULA)}"
    equation, lam = NormalEquation(values), at["lam"]
    X, y, diagonal = equation.X, equation.data.y, equation.diagonal
    model = fit(X[:, 1:], y, "ridge", lam, standardize=False, penalty_weights=diagonal[1:])
    # Rounding error where the exact entry is zero would only distract.
    gram, moments = (np.where(abs(X.T @ B) < 1e-13 * abs(X.T) @ abs(B), 0, X.T @ B) for B in (X, y))
    numbers = (
        rf"\left({_matrix(gram)}+{_number(lam, 6)}{_matrix(np.diag(diagonal))}\right)"
        rf"{_matrix(np.append(model.intercept, model.coef))}={_matrix(moments)}"
    )
    bare, lifted = map(_size, condition_numbers(equation.eigenvalues(np.array([0, lam]))))
    condition = tr(_CONDITION).format(bare=bare, lifted=lifted)
    return f"{derivation}\n{tr(_FEATURES[values.standardize])}\n\n$$\n{numbers}\n$$\n\n{condition}"


def _size(condition: float) -> str:
    return f"{condition:.3g}".replace("e+0", "e").replace("e+", "e").replace("inf", tr("infinite"))


def _number(value: float, digits: int = 4) -> str:
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return rf"{mantissa}\cdot10^{{{int(exponent)}}}" if exponent else mantissa


def _matrix(values: Array) -> str:
    """A large one keeps its first rows and columns, and its last."""
    rows = [[_number(entry) for entry in row] for row in values.reshape(len(values), -1)]
    if len(rows) > _MOST_PRINTED:
        first = _MOST_PRINTED - 2
        if values.ndim == 2:
            rows = [[*row[:first], r"\cdots", row[-1]] for row in rows]
        gap = [r"\ddots" if entry == r"\cdots" else r"\vdots" for entry in rows[0]]
        rows = [*rows[:first], gap, rows[-1]]
    return r"\begin{bmatrix}" + r"\\".join(map("&".join, rows)) + r"\end{bmatrix}"
