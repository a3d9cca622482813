"""The scikit-learn lines that every take-away script shares."""

from reglab.model.conversions import to_sklearn
from reglab.model.penalties import mix_of

# Fits `model` to X and y. Needs `import warnings`.
CONVERGENCE_GUARD = """\
with warnings.catch_warnings(record=True) as complaints:
    warnings.simplefilter("always")
    model.fit(X, y)
if complaints:
    print("scikit-learn did not converge, so its coefficients may differ from reglab's.")"""

_ESTIMATOR = """\
def fit(X, y):
    model = {model}
    model.fit(X, y)
    return np.append(model.intercept_, model.coef_)"""

# LassoLars stops early at an alpha near 1e-7, so the target is scaled to make alpha 1.
_LARS = """\
# {usual} stops short of the optimum here. LassoLars follows the exact path to it.
l1, l2 = {l1}, {l2}  # λρ/2m and λ(1 − ρ)/m


def {name}(X, y, weights=1):
    weights = np.ones(len(y)) * weights / len(y)
    X_mean, y_mean = {means}
    # The L2 part of the penalty is a row for each feature.
    A = np.vstack([weights[:, None] ** 0.5 * (X - X_mean), l2**0.5 * np.eye(X.shape[1])])
    b = np.append(weights**0.5 * (y - y_mean), np.zeros(X.shape[1]))
    unit = l1 / len(b)
    model = LassoLars(alpha=1, fit_intercept=False, max_iter=5000).fit(A, b / unit)
    return np.append(y_mean - unit * X_mean @ model.coef_, unit * model.coef_)"""

_NEWTON = """


def fit(X, y):
    # Newton's method, as in glmnet: each step is a weighted least-squares fit with the penalty.
    def cost(theta):
        size = np.abs(theta[1:])
        loss = np.logaddexp(0, (1 - 2 * y) * (theta[0] + X @ theta[1:])).mean()
        return loss + np.sum(l1 * size + l2 / 2 * size**2)

    theta = np.zeros(1 + X.shape[1])
    for _ in range(50):
        scores = theta[0] + X @ theta[1:]
        p = np.exp(-np.logaddexp(0, -scores))
        weights = np.maximum(p * (1 - p), 1e-15)
        step = weighted_fit(X, scores + (y - p) / weights, weights) - theta
        previous, theta = theta, min((theta + step / 2**k for k in range(20)), key=cost)
        if np.allclose(theta, previous, rtol=1e-7):
            break
    return theta"""


def fit_sources(
    penalty: str, lam: float, mix: float, m: int, loss: str, intercept: bool = True
) -> list[tuple[str, str]]:
    """Ways to one model, the usual estimator first: an import line, and a function for each.

    The function is `fit(X, y)`. It needs NumPy as `np`, and returns θ with the intercept first.
    """
    name, parameters = to_sklearn(penalty, lam, mix, m, loss)
    settings: dict[str, object] = {} if intercept else {"fit_intercept": False}
    if not parameters.get("l1_ratio") and name != "Lasso":
        imports, model = estimator_source(penalty, lam, mix, m, loss, **settings)
        return [(imports, _ESTIMATOR.format(model=model))]
    # Where these are too few, far more are too, and the second way is quicker.
    rho = mix_of(penalty, mix)
    settings["max_iter"] = 20_000 if loss == "squared" else 100 if rho == 1 else 1000
    imports, model = estimator_source(penalty, lam, mix, m, loss, **settings)
    lars = _LARS.format(
        name="fit" if loss == "squared" else "weighted_fit",
        usual=name,
        l1=_literal(lam * rho / (2 * m)),
        l2=_literal(lam * (1 - rho) / m),
        means="np.average(X, 0, weights), np.average(y, 0, weights)"
        if intercept
        else "np.zeros(X.shape[1]), 0",
    )
    return [
        (imports, _ESTIMATOR.format(model=model)),
        (imports.replace(name, "LassoLars"), lars if loss == "squared" else lars + _NEWTON),
    ]


def estimator_source(
    penalty: str, lam: float, mix: float, m: int, loss: str, **settings: object
) -> tuple[str, str]:
    """The import line and the constructor call, with tolerances tight enough to match reglab."""
    name, parameters = to_sklearn(penalty, lam, mix, m, loss)
    arguments = {**parameters, **_tight_settings(name, parameters.get("l1_ratio", 0)), **settings}
    listed = ", ".join(f"{key}={_literal(value)}" for key, value in arguments.items())
    imports = f"from sklearn.linear_model import {name}  # written for scikit-learn 1.10"
    return imports, f"{name}({listed})"


def _tight_settings(name: str, l1_ratio: object) -> dict[str, object]:
    if name == "LinearRegression":
        return {"tol": 1e-14}  # The default drops small singular values, which regularizes.
    if name == "Ridge":
        return {"solver": "svd"}
    if name != "LogisticRegression":
        return {"tol": 1e-12, "max_iter": 1_000_000}
    if l1_ratio:
        return {"tol": 1e-10, "max_iter": 1000}
    return {"solver": "newton-cholesky", "tol": 1e-12, "max_iter": 1000}


def _literal(value: object) -> str:
    return repr(float(f"{value:.12g}")) if isinstance(value, float) else repr(value)
