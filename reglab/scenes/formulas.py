"""The objective in LaTeX, for the page and for the projector."""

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


def either(penalties: Sequence[str]) -> str:
    """The cost under each of several penalties."""
    terms = (rf"\frac{{\lambda}}{{2m}}{PENALTY[penalty]}" for penalty in penalties)
    return r"J(\theta)=\text{loss}+" + r"\;\text{ or }\;".join(terms)


def objective(penalty: str, loss: str = "squared") -> str:
    term = "" if penalty == "none" else rf"+\frac{{\lambda}}{{2m}}{PENALTY[penalty]}"
    return rf"J(\theta)={LOSS[loss]}{term}"
