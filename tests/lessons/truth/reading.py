"""Random settings, what a Scene shows at them, and the textbook's formulas to check that with.

Nothing here reads `Scene.facts` or calls a solver. Marks are found by their colour role, and
numbers by their order in a text.
"""

import random
import re
from dataclasses import dataclass
from functools import cache

import numpy as np
import pytest

from reglab.data.tables import example_csv, load_table
from reglab.lessons import lesson_named
from reglab.lessons.kit.settings import Choice, Flag, MovedPoints, Number, Rate, Subset, Values
from reglab.scenes.scene import Scene
from reglab.scenes.swept import Swept, frame_of
from reglab.study import prepare


@cache
def upload(target):
    return prepare(load_table(example_csv(), "example.csv"), target, ["area_m2", "rooms", "floor"])


def _random_text(setting, values, rng):
    if isinstance(setting, Subset):
        options = list(setting.options_for(values))
        return ",".join(rng.sample(options, rng.randint(1, len(options))))
    if isinstance(setting, Choice):
        return rng.choice(list(setting.options_for(values)))
    if isinstance(setting, Rate):
        return f"{10 ** rng.uniform(-1.5, 1):.2g}"
    if isinstance(setting, Number):
        steps = rng.randint(0, round((setting.high - setting.low) / setting.step))
        return f"{setting.low + steps * setting.step:g}"
    if isinstance(setting, Flag):
        return rng.choice("01")
    reach = 2 if isinstance(setting, MovedPoints) else 3
    place = "_".join(f"{rng.uniform(-reach, reach):.2f}" for _ in "xy")
    return f"{rng.choice([2, 500])}_{place}" if isinstance(setting, MovedPoints) else place


def random_links(slug, count):
    """Every choice is drawn, and half of the other settings stay at their defaults."""
    lesson, rng, links = lesson_named(slug), random.Random(slug), []
    for _ in range(count):
        target, query = rng.choice(["rent", "balcony"]), {}
        for setting in lesson.settings:
            if type(setting) is Choice or rng.random() < 0.5:
                values = lesson.read(query, Values(upload=upload(target)))[0]
                query[setting.id] = _random_text(setting, values, rng)
        links.append(f"{slug}?{'&'.join(f'{k}={v}' for k, v in query.items())}#{target}")
    return links


def screens(link, count=3):
    """Where the link opens, and then at random positions. `#target` picks the uploaded table."""
    address, _, target = link.partition("#")
    slug, _, query = address.partition("?")
    lesson, rng = lesson_named(slug), random.Random(link)
    query = dict(pair.split("=") for pair in query.split("&") if pair)
    values, position, faults = lesson.read(query, Values(upload=upload(target or "rent")))
    assert not faults
    scene = lesson.scene(values, [position["lam"]] if "lam" in position else [])
    position = {it.id: position.get(it.id, it.start) for it in scene.sweeps}
    for _ in range(count):
        yield Screen(values, scene, position)
        position = {it.id: rng.choice(it.values) for it in scene.sweeps}


@dataclass(frozen=True)
class Screen:
    values: Values
    scene: Scene
    position: dict

    @property
    def lam(self):
        return self.position.get("lam", 0.0)

    @property
    def panels(self):
        return self.scene.panels

    def moved(self, **position):
        return Screen(self.values, self.scene, self.position | position)

    def now(self, array):
        return frame_of(array, self.scene.indices(self.position))

    def points(self, mark):
        x, y = (mark[key] if isinstance(mark, dict) else getattr(mark, key) for key in "xy")
        return np.column_stack([np.ravel(self.now(x)), np.ravel(self.now(y))]).astype(float)

    def dots(self, panel, color):
        return self._drawn(panel, color, "markers", "marker")

    def lines(self, panel, color):
        return self._drawn(panel, color, "lines", "line")

    def _drawn(self, panel, color, mode, part):
        marks = (mark for mark in panel.marks if mark.get("mode", "").startswith(mode))
        return [self.points(it) for it in marks if it[part]["color"].partition("/")[0] == color]

    def stems(self, panel, color):
        """The height of each upright stem."""
        return self.lines(panel, color)[-1][1::3, 1]

    def numbers(self, *texts):
        parts = [self.now(part) for text in texts for part in text if isinstance(part, Swept)]
        return [np.asarray(part).item() for part in parts if np.asarray(part).dtype.kind != "U"]

    @property
    def readouts(self):
        return self.numbers(*self.scene.readouts)

    def words(self, text):
        return text if isinstance(text, str) else "".join(str(self.now(part)) for part in text)

    @property
    def thetas(self):
        """The columns of the table of coefficients."""
        terms, *columns = next(iter(self.scene.tables_at(self.position).values())).values()
        assert columns and all(len(column) == len(terms) for column in columns)
        return [np.asarray(column, dtype=float) for column in columns]


def fields(template, text):
    """What fills each field of a sentence, or None if the text does not hold that sentence."""
    pattern = re.sub(r"\\\{(\w+).*?\\\}", r"(?P<\1>.+?)", re.escape(template))
    found = re.search(pattern + r"(?!\d)", text)
    return found and found.groupdict()


def in_view(panel, points):
    (left, right), (low, high) = panel.x["range"], panel.y["range"]
    x, y = np.transpose(points)
    return (left <= x) & (x <= right) & (low <= y) & (y <= high)


def near(expected, rel=1e-6, abs=1e-9):
    return pytest.approx(np.asarray(expected, dtype=float), rel=rel, abs=abs, nan_ok=True)


def rho_of(penalty, mix):
    return {"lasso": 1.0, "elastic_net": mix}.get(penalty, 0.0)


def with_ones(X, scaled_like=None):
    if scaled_like is not None:
        X = (X - scaled_like.mean(axis=0)) / scaled_like.std(axis=0)
    return np.column_stack([np.ones(len(X)), X])


@dataclass(frozen=True)
class Model:
    """J(θ) = loss + (λ/2m)·Σ w(ρ|θ| + (1−ρ)θ²). X has a first column for the intercept."""

    X: np.ndarray
    y: np.ndarray
    lam: float = 0.0
    rho: float = 0.0
    logistic: bool = False
    weights: np.ndarray | None = None

    @property
    def w(self):
        return np.arange(self.X.shape[1]) > 0 if self.weights is None else self.weights

    @property
    def strengths(self):
        return self.lam / (2 * len(self.y)) * self.w

    def error(self, theta):
        scores = self.X @ theta
        if self.logistic:
            return np.logaddexp(0, np.where(self.y == 1, -scores, scores)).mean()
        return np.mean((scores - self.y) ** 2)

    def loss(self, theta):
        return self.error(theta) / (1 if self.logistic else 2)

    def budget(self, theta):
        return self.w @ (self.rho * np.abs(theta) + (1 - self.rho) * theta**2)

    def cost(self, theta):
        return self.loss(theta) + self.lam / (2 * len(self.y)) * self.budget(theta)

    def loss_slope(self, theta):
        scores = self.X @ theta
        h = (1 + np.tanh(scores / 2)) / 2 if self.logistic else scores
        return self.X.T @ (h - self.y) / len(self.y)

    def assert_minimum(self, theta):
        """The KKT conditions, to within the rounding of θ."""
        slope = self.loss_slope(theta) + 2 * self.strengths * (1 - self.rho) * theta
        l1 = self.strengths * self.rho
        gaps = np.where(theta == 0, np.abs(slope) - l1, np.abs(slope + l1 * np.sign(theta)))
        spreads = np.sqrt(np.mean(self.X**2, axis=0))
        assert (gaps <= spreads * (1e-7 * self.y.std() + 1e-12 * spreads @ np.abs(theta))).all()


def polynomial_data(screen, panel, degree, standardize=True):
    """Terms and heights of the training points drawn, and of the test points."""
    (train,), (test,) = screen.dots(panel, "train"), screen.dots(panel, "test")

    def terms(x):
        def powers(at):
            return at[:, None] ** np.arange(1, degree + 1)

        return with_ones(powers(x), powers(train[:, 0]) if standardize else None)

    return terms, train.T, test.T


def assert_curve(panel, curve, heights):
    """A curve has these heights where it is in view, and is out of view elsewhere."""
    seen = in_view(panel, np.column_stack([curve[:, 0], heights]))
    assert curve[seen, 1] == near(heights[seen], abs=1e-4)
    assert not in_view(panel, curve[~seen]).any()
