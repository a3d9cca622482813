"""Take-away scripts for the penalties that scikit-learn and glmnet do not have."""

from collections.abc import Sequence

from reglab.data.builtin import DIABETES_NAMES, DIABETES_SOURCE, diabetes
from reglab.lessons.kit.recipe import Recipe
from reglab.model.arrays import Array

NAMED = {1.0: "lasso", 2.0: "ridge"}  # by q

_SEARCH = """\
from itertools import product

from scipy.optimize import minimize

# scikit-learn has no such penalty. The cost may have several local minima, so this searches
# from a start with every pattern of signs and zeros, and keeps the lowest result.
lam, q = {lam:.12g}, {q:g}


def cost(theta):
    budget = np.sum(np.abs(theta[theta != 0]) ** q)
    return (np.sum((X @ theta - y) ** 2) + lam * budget) / (2 * len(y))


def search(start):
    free = start != 0
    options = {{"xatol": 1e-9, "fatol": 1e-15, "maxiter": 2000}}
    return free * minimize(lambda t: cost(free * t), start, method="Nelder-Mead", options=options).x


size = np.linalg.norm(np.linalg.lstsq(X, y)[0])
starts = size * np.array(list(product([0, 1, -1], repeat=X.shape[1])))
theta = np.append(0, min(map(search, starts), key=cost))  # This model has no intercept."""

_BEST_SUBSET = """\
from itertools import combinations

from sklearn.linear_model import LinearRegression

X = (X - X.mean(axis=0)) / X.std(axis=0)
terms = np.column_stack([np.ones(len(y)), X])


def fit(subset):
    kept, theta = [0, *subset], np.zeros(terms.shape[1])
    theta[kept] = LinearRegression(fit_intercept=False).fit(terms[:, kept], y).coef_
    return theta


def error(theta):
    return np.mean((terms @ theta - y) ** 2)


theta = min(map(fit, combinations(range(1, terms.shape[1]), {size})), key=error)
print("training error", error(theta))"""

_LISTING = """\
names = {names}
for name, value in zip(names, theta):
    print(name, f"{{value:.6g}}")"""


class _OwnSearch(Recipe):
    def glmnet(self) -> str:
        return "# glmnet has no such penalty."


def _searched(data: str, y: Array, names: Sequence[str], search: str) -> Recipe:
    listing = _LISTING.format(names=["intercept", *names])
    return _OwnSearch(data, y, names, "none", 0.0, source=f"{search}\n{listing}")


def norm_recipe(data: str, y: Array, names: Sequence[str], lam: float, q: float) -> Recipe:
    """For a model with no intercept, on data that needs no scaling."""
    if q in NAMED:
        return Recipe(data, y, names, NAMED[q], lam, standardize=False, intercept=False)
    return _searched(data, y, names, _SEARCH.format(lam=lam, q=q))


def subset_recipes(size: int, lam: float) -> list[Recipe]:
    data = DIABETES_SOURCE, diabetes()[1], DIABETES_NAMES
    return [_searched(*data, _BEST_SUBSET.format(size=size)), Recipe(*data, "lasso", lam)]
