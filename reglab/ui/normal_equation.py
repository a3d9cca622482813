"""The ridge normal equation, with the numbers of the data and the λ on screen."""

import numpy as np
import streamlit as st

from reglab.lessons.kit.polynomials import sample_for
from reglab.lessons.penalty.normal_equation import (
    DEGREE,
    condition_numbers,
    eigenvalues,
    normal_equation,
)
from reglab.model.arrays import Array
from reglab.ui.lesson_page import OnScreen


def normal_equation_section(screen: OnScreen) -> None:
    data, degree, lam = sample_for(screen.values), screen.values.degree, screen.position["lam"]
    small = normal_equation(data, lam)
    bare, lifted = condition_numbers(eigenvalues(data, degree, np.array([0, lam])))
    st.header("Ridge has a formula: the normal equation", anchor=False)
    st.markdown(
        "Let X have a first column of ones, and let D be the identity with a 0 in its corner, so "
        "that θ₀ goes free. At the minimum the gradient of the cost is zero:"
    )
    st.latex(
        r"J=\tfrac{1}{2m}\left(\|X\theta-y\|^2+\lambda\,\theta^TD\theta\right)\qquad"
        r"\nabla J=\tfrac{1}{m}\left(X^T(X\theta-y)+\lambda D\theta\right)=0\qquad"
        r"(X^TX+\lambda D)\,\theta=X^Ty"
    )
    st.markdown(f"For these points at degree {DEGREE}, standardized, and λ = {lam:g}:")
    st.latex(
        rf"\left({_matrix(small.gram)}+{lam:g}{_matrix(small.corner)}\right)"
        rf"{_matrix(small.theta)}={_matrix(small.moments)}"
    )
    walked = small.descent
    ending = "arrives at" if walked.status == "converged" else "has got to"
    st.markdown(
        f"Descent from zero {ending} θ = ({', '.join(f'{t:.3g}' for t in walked.thetas[-1])}) "
        f"after {len(walked.thetas) - 1} steps.\n\n"
        f"At degree {degree}, the condition number of XᵀX is **{_size(bare)}**: that is how much "
        f"solving can magnify an error. With λD added it is **{_size(lifted)}**. To watch λ "
        "repair it, choose the preset *λ repairs the normal equation*."
    )


def _size(condition: float) -> str:
    return f"{condition:.3g}".replace("e+0", "e").replace("e+", "e").replace("inf", "infinite")


def _matrix(values: Array) -> str:
    # Rounding error where the exact entry is zero would only distract.
    tidy = np.where(np.abs(values) < 1e-12 * np.abs(values).max(), 0, values)
    rows = ("&".join(f"{entry:.3g}" for entry in row) for row in tidy.reshape(len(values), -1))
    return r"\begin{bmatrix}" + r"\\".join(rows) + r"\end{bmatrix}"
