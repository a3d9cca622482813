"""The table of coefficients that every lesson gives below its picture."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from reglab.language import N_, tr
from reglab.model.arrays import Array
from reglab.scenes.swept import Swept
from reglab.solvers import Path

INTERCEPT = N_("intercept")
STANDARDIZED, UNSCALED = N_("θ, standardized"), N_("θ, unscaled")


def coefficient_table(
    names: Sequence[str], columns: Mapping[str, Any]
) -> dict[str, dict[str, Any]]:
    """For `Scene.tables`. Each column is a θ, which may be swept, with the intercept first."""
    titled = {tr(title): column for title, column in columns.items()}
    return {tr("Coefficients"): {tr("Term"): [tr(INTERCEPT), *names], **titled}}


def standardized_thetas(fits: Path, X: Array) -> Array:
    """The intercept and the coefficients at each λ, for the standardized columns of X."""
    return np.column_stack([fits.intercepts + fits.coefs @ X.mean(axis=0), fits.standardized_coefs])


def path_columns(fits: Path, X: Array) -> dict[str, Swept]:
    """θ for X as it is, after θ for the standardized X if that is what was penalized."""
    unscaled = {UNSCALED: Swept(np.column_stack([fits.intercepts, fits.coefs]))}
    if not fits.standardize:
        return unscaled
    return {STANDARDIZED: Swept(standardized_thetas(fits, X)), **unscaled}
