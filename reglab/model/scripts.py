"""The scikit-learn lines that every take-away script shares."""

from reglab.model.conversions import sklearn_release, to_sklearn

# Fits `model` to X and y. Needs `import warnings`.
CONVERGENCE_GUARD = """\
with warnings.catch_warnings(record=True) as complaints:
    warnings.simplefilter("always")
    model.fit(X, y)
if complaints:
    print("scikit-learn did not converge, so its coefficients may differ from reglab's.")"""


def estimator_source(penalty: str, lam: float, mix: float, m: int, loss: str) -> tuple[str, str]:
    """The import line and the constructor call, with tolerances tight enough to match reglab."""
    name, parameters = to_sklearn(penalty, lam, mix, m, loss)
    arguments = {**parameters, **_tight_settings(name, parameters.get("l1_ratio", 0))}
    listed = ", ".join(f"{key}={_literal(value)}" for key, value in arguments.items())
    release = ".".join(map(str, sklearn_release()))
    imports = f"from sklearn.linear_model import {name}  # written for scikit-learn {release}"
    return imports, f"{name}({listed})"


def _tight_settings(name: str, l1_ratio: object) -> dict[str, object]:
    if name == "LinearRegression":
        return {"tol": 1e-14}  # The default drops small singular values, which regularizes.
    if name == "Ridge":
        return {"solver": "svd"}
    if name != "LogisticRegression":
        return {"tol": 1e-12, "max_iter": 1_000_000}
    if l1_ratio and sklearn_release() >= (1, 10):
        return {"tol": 1e-10, "max_iter": 1000}
    if l1_ratio == 1:
        # saga can crawl. liblinear penalizes the intercept, but barely once it is scaled up.
        return {
            "solver": "liblinear",
            "intercept_scaling": 1e5,
            "tol": 1e-9,
            "max_iter": 5000,
            "random_state": 0,
        }
    if l1_ratio:
        return {"solver": "saga", "tol": 1e-9, "max_iter": 50_000, "random_state": 0}
    return {"solver": "newton-cholesky", "tol": 1e-12, "max_iter": 1000}


def _literal(value: object) -> str:
    if value == float("inf"):
        return 'float("inf")'
    return repr(float(f"{value:.12g}")) if isinstance(value, float) else repr(value)
