"""Many fits to fresh noise, and their expected test error as bias², variance and noise."""

import numpy as np

from reglab.data.curves import REACH, Sample, powers
from reglab.evaluation.bias_variance import BiasVariance, bias_variance
from reglab.language import tr
from reglab.lessons.kit import polynomials
from reglab.lessons.kit.coefficient_table import coefficient_table
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.polynomials import in_view, sample_for
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Values
from reglab.scenes.errors import followed
from reglab.scenes.marks import axis, cursor, joined, lam_axis, line, shape
from reglab.scenes.parts import part
from reglab.scenes.scene import Mark, Panel, Scene
from reglab.scenes.swept import Part, Swept, lam_grid, lam_sweep, phrase
from reglab.solvers import path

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
_FORMULA = (
    r"{\color{test}\mathrm{E}[(y-h(x))^2]}={\color{bias}(\mathrm{E}[h]-f)^2}"
    r"+{\color{variance}\mathrm{Var}(h)}+\sigma^2"
)


def _resamples(values: Values) -> int:
    return 200 if values.penalty == "ridge" else 30  # Only ridge solves them all at once.


def draw(values: Values) -> Scene:
    data, lams = sample_for(values), lam_grid(1e-7, 1e3, values.pins, about=60)
    X, judged = powers(data.x, values.degree), powers(_JUDGED_AT, values.degree)
    problem = X, data.truth(data.x), values.noise, judged, data.truth(_JUDGED_AT)
    parts = bias_variance(
        *problem, values.penalty, lams, values.mix, _resamples(values), values.seed
    )
    facts = {name: getattr(parts, name) for name in ("bias2", "variance", "noise", "total")}
    terms = phrase(
        tr("bias² {bias2} + variance {variance} + noise {noise} = expected test error {total}"),
        **{name: Swept(fact) for name, fact in facts.items()},
    )
    return Scene(
        [_fits_panel(values, data, parts), _errors_panel(values, data, parts)],
        '"a b" 1fr / 5fr 4fr',
        [lam_sweep(lams, 1e-5, {tr("lowest"): float(lams[parts.total.argmin()])})],
        _FORMULA,
        [[Part("error", terms)]],
        tables=coefficient_table(
            polynomials.term_names(values.degree),
            {tr("θ of the mean fit, standardized"): Swept(parts.mean_theta)},
        ),
        facts=facts,
    )


def _fits_panel(values: Values, data: Sample, parts: BiasVariance) -> Panel:
    color, curves, mean = values.penalty, in_view(parts.curves(_SHOWN)), in_view(parts.mean_curve)
    across = joined(np.tile(_JUDGED_AT, (_SHOWN, 1)))
    others = line(across, Swept(joined(curves)), f"{color}/0.3", 1, hover=tr("one of the fits"))
    outline = np.hstack([mean, np.broadcast_to(data.truth(_JUDGED_AT)[::-1], mean.shape)])
    gap = shape(np.append(_JUDGED_AT, _JUDGED_AT[::-1]), Swept(outline), "bias", 0.3)
    title = tr("{shown} of {count} fits").format(shown=_SHOWN, count=_resamples(values))
    return Panel(
        [Part("others", [title])],
        tr("Curves fitted to many samples of the noise, their mean, and the true curve."),
        polynomials.X_AXIS,
        polynomials.height_axis(values),
        [
            *part("bias", gap | {"hover": None}),
            *part("others", others),
            *_first_fit(values, data, parts),
            *part("mean", line(_JUDGED_AT, Swept(mean), color, 5, name=tr("mean fit"))),
            *polynomials.truth_line(data),
        ],
        tall=True,
        id="fit",
    )


def _first_fit(values: Values, data: Sample, parts: BiasVariance) -> list[Mark]:
    """One of the fits with its points, drawn out to the points at both ends."""
    y, across = parts.targets[0], polynomials.ACROSS[::2]
    fits = path(powers(data.x, values.degree), y, values.penalty, parts.lams, values.mix)
    heights = Swept(in_view(fits.scores(powers(across, values.degree))))
    curve = line(across, heights, values.penalty, 2, name=tr("fit to the dots"))
    return [*part("fit", curve), *polynomials.training_dots(data.x, y, keyed=False)]


def _errors_panel(values: Values, data: Sample, parts: BiasVariance) -> Panel:
    # A flat line's error sets the scale, so that only the curve and the noise move the axis.
    lams, top = parts.lams, 1.3 * data.truth(_JUDGED_AT).var() + 1.5 * values.noise**2
    y = axis("", -0.02 * top, top, means=tr("error"))
    return Panel(
        tr("Parts of the test error"),
        tr("Bias², variance and noise against λ, and their sum, the expected test error."),
        lam_axis(lams),
        y,
        [
            cursor(lams, y),
            *part("noise", line(lams, parts.noise, "none", 1.5, name=tr("noise"))),
            *part("bias", *followed(lams, parts.bias2, "bias", dash="dash", name=tr("bias²"))),
            *part(
                "variance",
                *followed(lams, parts.variance, "variance", dash="dot", name=tr("variance")),
            ),
            *part("test", *followed(lams, parts.total, "test", name=tr("sum"))),
        ],
        scrub=Swept(lams),
        tall=True,
        id="errors",
    )


def recipes(values: Values, at: Position) -> list[Recipe]:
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
