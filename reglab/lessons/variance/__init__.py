"""What the cure costs: λ trades variance for bias."""

import numpy as np

from reglab.data.curves import REACH, powers
from reglab.evaluation.bias_variance import bias_variance
from reglab.lessons.kit import polynomials
from reglab.lessons.kit.coefficient_table import coefficient_table
from reglab.lessons.kit.common import mix_setting, penalty_setting
from reglab.lessons.kit.lesson import Lesson, Position
from reglab.lessons.kit.polynomials import ACROSS, in_view, sample_for
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.model.scaling import standardization
from reglab.scenes.errors import followed
from reglab.scenes.marks import axis, cursor, joined, lam_axis, line
from reglab.scenes.scene import Panel, Scene
from reglab.scenes.swept import Swept, Text, lam_grid, lam_sweep

_SHOWN = 20
_JUDGED_AT = np.linspace(-REACH, REACH, 161)[1::2]  # midpoints, for a mean over x
_RESAMPLING = """\
draws = np.random.default_rng({seed}).standard_normal(({resamples}, len(x)))
draws = (draws - draws.mean(axis=0)) * (len(draws) / (len(draws) - 1)) ** 0.5
thetas = np.array([fit(X, {truth}(x) + {noise} * draw) for draw in draws])
theta = thetas.mean(axis=0)  # the mean fit"""
_DECOMPOSITION = """\
at = np.linspace(-{reach}, {reach}, 161)[1::2]
curves = thetas[:, :1] + thetas[:, 1:] @ ((at[:, None] ** np.arange(1, len(theta)) - mean) / sd).T
bias2, variance = np.mean((curves.mean(axis=0) - {truth}(at)) ** 2), curves.var(axis=0).mean()
print("squared bias", bias2)
print("variance", variance)
print("expected test error", bias2 + variance + {noise}**2)"""


def _resamples(values: Values) -> int:
    return 200 if values.penalty == "ridge" else 30  # Only ridge solves them all at once.


def _thetas_of(curves: Array, X: Array, judged: Array) -> Array:
    """The standardized θ of polynomials, from their heights at the rows of `judged`."""
    _, means, sds = standardization(X)
    terms = np.column_stack([np.ones(len(judged)), (judged - means) / sds])
    thetas = np.linalg.lstsq(terms, curves.T)[0].T
    # An exact zero comes back as rounding error.
    return np.where(np.abs(thetas) < 1e-7 * np.abs(thetas).max(axis=1, keepdims=True), 0, thetas)


def draw(values: Values) -> Scene:
    data, color = sample_for(values), values.penalty
    lams = lam_grid(1e-7, 1e3, values.pins, about=60)
    resamples = _resamples(values)
    X, judged = powers(data.x, values.degree), powers(_JUDGED_AT, values.degree)
    problem = X, data.truth(data.x), values.noise, judged, data.truth(_JUDGED_AT)
    parts = bias_variance(*problem, values.penalty, lams, values.mix, resamples, values.seed)
    curves, mean = parts.curves(_SHOWN), parts.mean_curve

    fits = Panel(
        f"{_SHOWN} of {resamples} fits, each to fresh noise",
        "Faint curves fitted to many resamples, their mean, and the true curve.",
        axis("x", -REACH, REACH, showgrid=False, zeroline=False),
        {**polynomials.height_axis(values), "zeroline": False},
        [
            line(
                joined(np.tile(_JUDGED_AT, (_SHOWN, 1))),
                Swept(joined(in_view(curves))),
                f"{color}/0.3",
                1,
            ),
            line(_JUDGED_AT, Swept(in_view(mean)), color, 4, name="mean fit"),
            line(ACROSS, data.truth(ACROSS), "truth", 2, "dash", "truth"),
        ],
        tall=True,
    )
    top = max(min(1.06 * parts.total.max(), 7 * parts.total.min()), 0.05)
    y = axis("", -0.02 * top, top)
    bias2, variance, total = (
        np.minimum(v, 99 * top) for v in (parts.bias2, parts.variance, parts.total)
    )
    errors = Panel(
        "Test error",
        "Bias², variance and noise against λ, and their sum, the expected test error.",
        lam_axis(lams),
        y,
        [
            cursor(lams, y),
            line(lams, parts.noise, "none", 1.5, name="noise"),
            *followed(lams, bias2, "bias", dash="dash", name="bias²"),
            *followed(lams, variance, "variance", dash="dot", name="variance"),
            *followed(lams, total, "test", name="sum"),
        ],
        scrub=Swept(lams),
        tall=True,
    )
    terms: Text = [
        "bias² ",
        Swept(parts.bias2),
        " + variance ",
        Swept(parts.variance),
        " + noise ",
        Swept(parts.noise),
    ]
    return Scene(
        [fits, errors],
        '"a b" 1fr / 5fr 4fr',
        [lam_sweep(lams, 1e-5, {"lowest": float(lams[parts.total.argmin()])})],
        r"\mathrm{E}[(y-h(x))^2]=(\mathrm{E}[h]-f)^2+\mathrm{Var}(h)+\sigma^2",
        [[*terms, " = expected test error ", Swept(parts.total)]],
        tables=coefficient_table(
            polynomials.term_names(values.degree),
            {"θ of the mean fit, standardized": Swept(_thetas_of(mean, X, judged))},
        ),
        facts={
            "bias2": parts.bias2,
            "variance": parts.variance,
            "noise": parts.noise,
            "total": parts.total,
        },
    )


def _recipes(values: Values, at: Position) -> list[Recipe]:
    data = sample_for(values)
    fields = {"truth": data.truth.__name__, "noise": values.noise}
    recipe = Recipe(
        polynomials.training_source(data, values.degree),
        data.y,
        polynomials.term_names(values.degree),
        values.penalty,
        at["lam"],
        values.mix,
        fitting=_RESAMPLING.format(seed=values.seed, resamples=_resamples(values), **fields),
        scores=_DECOMPOSITION.format(reach=REACH, **fields),
    )
    return [recipe]


LESSON = Lesson(
    slug="variance",
    title="Bias and variance",
    lede=lambda values: "As λ grows the fits agree with each other more, and with the truth less.",
    settings=[
        penalty_setting("ridge"),
        mix_setting(primary=True),
        polynomials.degree_setting(),
        *polynomials.data_settings(primary=("noise",)),
    ],
    draw=draw,
    recipes=_recipes,
    presets={
        "All variance": "lam=1e-7",
        "Balanced": "lam=0.02",
        "All bias": "lam=100",
        "More points, less variance": "lam=1e-7&points=150",
    },
)
