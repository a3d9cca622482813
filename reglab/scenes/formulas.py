"""The objective in LaTeX, which holds no words, since they could not be translated."""

from collections.abc import Sequence

LOSS = {
    "squared": r"\frac{1}{2m}\sum_i (h(x_i)-y_i)^2",
    "logistic": r"-\frac{1}{m}\sum_i \log\,p(y_i \mid x_i)",
}
PENALTY = {
    "ridge": r"\sum_j \theta_j^2",
    "lasso": r"\sum_j \left|\theta_j\right|",
    "elastic_net": r"\sum_j (\rho\left|\theta_j\right|+(1-\rho)\theta_j^2)",
}
_NORMS = {"ridge": "L2", "lasso": "L1", "elastic_net": "L1+L2"}


def _term(penalty: str) -> str:
    return rf"{{\color{{{penalty}}}\frac{{\lambda}}{{2m}}{PENALTY[penalty]}}}"


def either(penalties: Sequence[str]) -> str:
    """Several penalties side by side, each in its colour."""
    return r"\qquad ".join(rf"\mathrm{{{_NORMS[it]}}}:\;{_term(it)}" for it in penalties)


def objective(penalty: str, loss: str = "squared") -> str:
    return rf"J(\theta)={LOSS[loss]}" + ("" if penalty == "none" else f"+{_term(penalty)}")
