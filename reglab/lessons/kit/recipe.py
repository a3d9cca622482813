"""The model on screen as a scikit-learn script, with glmnet's parameters beside it."""

import inspect
import pprint
import textwrap
import warnings
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np
lazy from sklearn.metrics import log_loss

from reglab.language import tr
from reglab.lessons.kit.coefficient_table import INTERCEPT
from reglab.model.arrays import Array
from reglab.model.conversions import to_glmnet
from reglab.model.losses import LOSSES
from reglab.model.penalties import mix_of
from reglab.model.scripts import fit_sources
from reglab.solvers import fit

# A script has reached the model when each coefficient is right to the three digits on screen,
# or to within this share of the largest.
_DIGITS, _NEGLIGIBLE = 5e-4, 1e-6

_STANDARDIZE = """\
mean, sd = X.mean(axis=0), X.std(axis=0)
X = (X - mean) / sd"""

_SET_ASIDE_FREE = """\
# scikit-learn penalizes every column, so the free ones are projected out first.
free = np.isin(np.arange(1 + X.shape[1]), {free})
terms = np.column_stack([np.ones(len(y)), X])
F, P = terms[:, free], terms[:, ~free]
theta = np.zeros(len(free))
theta[~free] = fit(*(A - F @ np.linalg.lstsq(F, A)[0] for A in (P, y)))[1:]
theta[free] = np.linalg.lstsq(F, y - P @ theta[~free])[0]"""

_ERRORS = {
    "squared": """\
def error(theta, X, y):
    return np.mean((theta[0] + X @ theta[1:] - y) ** 2)""",
    "logistic": """\
def error(theta, X, y):
    # The log-loss. sklearn.metrics.log_loss clips the probabilities, and so can give less.
    return np.mean(np.logaddexp(0, (1 - 2 * y) * (theta[0] + X @ theta[1:])))


def accuracy(theta, X, y):
    return np.mean((theta[0] + X @ theta[1:] > 0) == y)""",
}


@dataclass(frozen=True)
class _Trial:
    """One way to fit the model, and what came of running it."""

    imports: str
    function: str
    theta: Array
    misses: Array  # each coefficient's error, over the error allowed
    warned: bool


@dataclass(frozen=True)
class Recipe:
    """`data` is source code that sets X and y, and X_test and y_test if there are test rows.

    The script leaves the model in `theta`, intercept first. All of its source is reglab's own,
    never a visitor's, since it is run here to find a way of fitting that reaches the model.
    """

    data: str
    y: Array
    names: Sequence[str]  # of the columns of X
    penalty: str
    lam: float
    mix: float = 0.5
    _: KW_ONLY
    loss: str = "squared"
    standardize: bool = True
    free: Sequence[int] = ()  # columns that the penalty leaves alone
    intercept: bool = True
    fitting: str = "theta = fit(X, y)"
    scores: str = ""  # in place of the usual errors and cost
    more: str = ""  # after them
    source: str = ""  # all that follows the data, where there is no model to fit

    def script(self) -> str:
        if self.source:
            return f"import numpy as np\n{self.data}\n\n{self.source}\n"
        trial = self._trial
        strength = "No penalty" if self.penalty == "none" else f"λ = {self.lam:g}"
        sections = [
            f"import numpy as np\n{trial.imports}\n{self._prepared}\n",
            f"# {strength}, m = {len(self.y)}\n{trial.function}\n",
            f"{self._fitting}\n{self._listing()}",
            self.scores or self._scores(),
            self.more,
        ]
        return "\n\n".join(filter(None, sections)) + "\n"

    def caveat(self) -> str:
        """Where scikit-learn's numbers differ from those on screen, or "" if they do not."""
        return "" if self.source else self._shortfall() or self._clipping()

    def glmnet(self) -> str:
        if len(self.names) < 2:
            return "# glmnet needs at least two features."
        if INTERCEPT in self.names:
            return "# glmnet cannot penalize the intercept."
        weights = self._weights if self.free else None
        parameters = to_glmnet(
            self.penalty, self.lam, self.mix, self.y, self.loss, weights, self.intercept
        )
        listed = [f"{key} = {_r_literal(value)}" for key, value in parameters.items()]
        if not self.standardize:
            listed.append("standardize = FALSE")
        listed += ["thresh = 1e-18", "maxit = 1e6"]  # At its defaults glmnet often stops short.
        return "glmnet(\n" + ",\n".join(f"  {part}" for part in ["X, y", *listed]) + "\n)"

    @property
    def _tested(self) -> bool:
        return "X_test" in self.data

    @property
    def _weights(self) -> Array:
        return np.array([float(j not in self.free) for j in range(len(self.names))])

    @property
    def _prepared(self) -> str:
        scaling = [_STANDARDIZE, *["X_test = (X_test - mean) / sd"] * self._tested]
        return "\n".join([self.data, *scaling * self.standardize])

    @property
    def _fitting(self) -> str:
        free = [0, *(column + 1 for column in self.free)]
        return _SET_ASIDE_FREE.format(free=free) if self.free else self.fitting

    def _listing(self) -> str:
        listed = INTERCEPT in self.names  # as a penalized column
        names = [*self.names] if listed else [INTERCEPT, *self.names]
        return (
            f"names = {pprint.pformat(names, width=84, compact=True)}\n"
            f"for name, value in zip(names, {'theta[1:]' if listed else 'theta'}):\n"
            f'    print(f"{{name:{max(map(len, names))}}} {{value:.6g}}")'
        )

    def _scores(self) -> str:
        rows = {"training": "X, y"} | ({"test": "X_test, y_test"} if self._tested else {})
        measures = {"error": "error"}
        if self.loss == "logistic":
            measures = {"log-loss": "error", "accuracy": "accuracy"}
        lines = [
            f'print("{kind} {name}", {function}(theta, {data}))'
            for name, function in measures.items()
            for kind, data in rows.items()
        ]
        cost = "error(theta, X, y)" + " / 2" * (self.loss == "squared")
        if self.penalty != "none":
            mix = mix_of(self.penalty, self.mix)
            mixed = f"{mix:.12g} * size + {1 - mix:.12g} * size**2"
            lines += [
                f"size = np.abs({'theta[~free]' if self.free else 'theta[1:]'})",
                f"budget = np.sum({ {0.0: 'size**2', 1.0: 'size'}.get(mix, mixed) })",
                'print("budget t", budget)',
            ]
            cost += f" + {self.lam:.12g} / (2 * len(y)) * budget"
        return "\n".join([f"\n{_ERRORS[self.loss]}\n\n", *lines, f'print("cost J", {cost})'])

    @cached_property
    def _variables(self) -> dict[str, Any]:
        return _run(self._prepared, {"np": np})

    @cached_property
    def _exact(self) -> Array:
        """What the script would find with reglab's solver for its `fit`."""

        def solve(X: Array, y: Array) -> Any:
            settings = self.penalty, self.lam, self.mix, False, self._weights, self.loss
            model = fit(X, y, *settings, intercept=self.intercept)
            return np.append(model.intercept, model.coef)

        return np.asarray(_run(self.fitting, self._variables | {"fit": solve})["theta"])

    @cached_property
    def _trial(self) -> _Trial:
        """The first way that reaches the model with no warning, or else the nearest."""
        size = np.abs(self._exact)
        allowed = _DIGITS * size + _NEGLIGIBLE * size.max() + 1e-12
        model = self.penalty, self.lam, self.mix, len(self.y), self.loss, self.intercept
        trials = []
        for imports, function in fit_sources(*model):
            with warnings.catch_warnings(record=True) as complaints:
                warnings.simplefilter("always")
                theta = _run(f"{imports}\n{function}\n{self._fitting}", self._variables)["theta"]
            misses = np.abs(theta - self._exact) / allowed
            trials.append(_Trial(imports, function, theta, misses, bool(complaints)))
            if misses.max() <= 1 and not complaints:
                return trials[-1]
        return min(trials, key=lambda trial: trial.misses.max())

    def _shortfall(self) -> str:
        worst = int(self._trial.misses.argmax())
        if self._trial.misses[worst] <= 1:
            return ""
        return tr(
            "scikit-learn does not reach the exact solution at these settings. For {term} this "
            "script prints {printed:.5g}, and the exact value is {exact:.5g}."
        ).format(
            term=[INTERCEPT, *self.names][worst],
            printed=self._trial.theta[worst],
            exact=self._exact[worst],
        )

    def _clipping(self) -> str:
        if self.loss != "logistic" or not self._tested:
            return ""
        logistic, y = LOSSES["logistic"], self._variables["y_test"]
        scores = self._exact[0] + self._variables["X_test"] @ self._exact[1:]
        exact, clipped = float(logistic.error(scores, y)), log_loss(y, logistic.mean(scores))
        if abs(exact - clipped) <= _DIGITS * exact:
            return ""
        return tr(
            "scikit-learn's `log_loss` clips probabilities near 0 and 1, so on the test rows it "
            "gives {clipped:.4g}. The test log-loss here and in the script is {exact:.4g}."
        ).format(clipped=clipped, exact=exact)


def _run(source: str, variables: dict[str, Any]) -> dict[str, Any]:
    exec(source, after := dict(variables))
    return after


def _r_literal(value: object) -> str:
    if isinstance(value, list):
        return f"c({', '.join(map(_r_literal, value))})"
    if isinstance(value, bool):
        return str(value).upper()
    return f'"{value}"' if isinstance(value, str) else f"{value:.8g}"


def array_source(name: str, values: Array) -> str:
    listed = ", ".join(map(repr, values.tolist()))
    return f"{name} = np.array([\n{textwrap.indent(textwrap.fill(listed, 84), '    ')}\n])"


def call_source(function: Callable[..., object], *arguments: object) -> str:
    """A generator's own source and a call of it, so that a script needs nothing from reglab."""
    listed = ", ".join(map(repr, arguments))
    return f"\n\n{inspect.getsource(function)}\n\nX, y, *_ = {function.__name__}({listed})"
