"""The model on screen as a scikit-learn script, with glmnet's parameters beside it."""

import inspect
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from reglab.model.arrays import Array
from reglab.model.conversions import to_glmnet
from reglab.model.scripts import CONVERGENCE_GUARD, estimator_source


@dataclass(frozen=True)
class Recipe:
    """`data` is source code that sets X and y. The script leaves the coefficients in `coef`."""

    data: str
    y: Array
    penalty: str
    lam: float
    mix: float = 0.5
    loss: str = "squared"
    standardize: bool = True
    free: Sequence[int] = ()  # columns that the penalty leaves alone
    intercept: bool = True
    source: str = ""  # the rest of the script, where it is not one plain fit

    def script(self) -> str:
        head = f"import warnings\n\nimport numpy as np\n{self.data.strip()}\n"
        if self.source:
            return f"{head}\n{self.source.strip()}\n"
        imports, model = estimator_source(self.penalty, self.lam, self.mix, len(self.y), self.loss)
        if not self.intercept:
            model = f"{model[:-1]}, fit_intercept=False)"
        strength = "" if self.penalty == "none" else f"  # λ = {self.lam:g}, m = {len(self.y)}"
        lines = [head.replace("as np\n", f"as np\n{imports}\n", 1)]
        if self.standardize:
            lines.append("X = (X - X.mean(axis=0)) / X.std(axis=0)")
        if self.free:
            lines.append(_SET_ASIDE_FREE.format(free=list(self.free)))
        lines += [f"model = {model}{strength}", CONVERGENCE_GUARD]
        lines += [_RESTORE_FREE if self.free else "coef = model.coef_.ravel()", "print(coef)\n"]
        return "\n".join(lines)

    def glmnet(self) -> str:
        parameters = to_glmnet(self.penalty, self.lam, self.mix, self.y, self.loss)
        listed = [f"{key} = {_r_literal(value)}" for key, value in parameters.items()]
        if not self.standardize:
            listed.append("standardize = FALSE")
        return "glmnet(\n" + ",\n".join(f"  {part}" for part in ["X, y", *listed]) + "\n)"


_SET_ASIDE_FREE = """\
# scikit-learn penalizes every column, so the free ones are projected out first.
free = np.isin(np.arange(X.shape[1]), {free})
F = np.column_stack([np.ones(len(y)), X[:, free]])
P, target = X[:, ~free], y
X, y = (A - F @ np.linalg.lstsq(F, A)[0] for A in (P, target))"""

_RESTORE_FREE = """\
coef = np.zeros(len(free))
coef[~free] = model.coef_
coef[free] = np.linalg.lstsq(F, target - P @ model.coef_)[0][1:]"""


def _r_literal(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else f"{value:.8g}"


def array_source(name: str, values: Array) -> str:
    listed = ", ".join(map(repr, values.tolist()))
    return f"{name} = np.array([\n{textwrap.indent(textwrap.fill(listed, 84), '    ')}\n])"


def call_source(function: Callable[..., object], *arguments: object) -> str:
    """A generator's own source and a call of it, so that a script needs nothing from reglab."""
    listed = ", ".join(map(repr, arguments))
    return f"\n\n{inspect.getsource(function)}\n\nX, y, *_ = {function.__name__}({listed})"
