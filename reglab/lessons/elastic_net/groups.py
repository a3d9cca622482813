"""Three penalties on groups of correlated features, over many resamples."""

from functools import lru_cache

import numpy as np

from reglab.data.generators import correlated_groups
from reglab.language import tr
from reglab.lessons.kit.challenge import verdict
from reglab.lessons.kit.coefficient_table import coefficient_table, standardized_thetas
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.off_axis import off_axis_labels
from reglab.lessons.kit.recipe import Recipe, call_source
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.model.penalties import mix_of
from reglab.scenes.coefficients import nonzero_count, stems
from reglab.scenes.formulas import objective
from reglab.scenes.marks import PENALTY_NAMES, axis, dots, joined, shape, ticks
from reglab.scenes.scene import TWO_ROWS_OF_THREE, Axis, Mark, Panel, Scene
from reglab.scenes.swept import Part, Swept, Text, lam_grid, lam_sweep
from reglab.solvers import Path, path

ROWS, RESAMPLES, GROUPED = 50, 20, 12
_PENALTIES = ("lasso", "elastic_net", "ridge")
_REACH = 4  # of the θ axis, which holds one feature that takes a whole group's coefficient
_MOST_NOISE = 2  # features that the challenge lets stay
# A gap after each group of four, and the six noise columns last.
PLACES = np.arange(18.0) + np.minimum(np.arange(18) // 4, 3)


def names(noise: str = "noise {number}") -> list[str]:
    grouped = [f"{group}{member}" for group in "ABC" for member in range(1, 5)]
    return grouped + [noise.format(number=number) for number in range(1, 7)]


def shown_names() -> list[str]:
    return names(tr("noise {number}"))


def feature_axis() -> Axis:
    groups = {"tickvals": [1.5, 6.5, 11.5, 17.5], "ticktext": ["A", "B", "C", tr("noise")]}
    return axis("", -1, 21, showgrid=False, zeroline=False, means=None, **groups)


def group_shading(y: Axis) -> Mark:
    (low, high), lefts = y["range"], np.array([[-0.7], [4.3], [9.3]])
    across = lefts + 4.4 * np.array([0, 1, 1, 0, 0])
    return shape(joined(across), joined([[low, low, high, high, low]] * 3), "faint", 0.1)


@lru_cache(maxsize=6)  # While the mix moves, ridge and the lasso are already solved.
def _resampled(
    correlation: float, seed: int, mix: float, pins: tuple[float, ...]
) -> tuple[Path, Array]:
    """The path on the first sample, and the share of all samples that select each feature."""
    X, y = correlated_groups(correlation, seed)
    lams = lam_grid(1, 500, pins, about=60)
    samples = np.arange(RESAMPLES * ROWS).reshape(RESAMPLES, ROWS)
    paths = [path(X[rows], y[rows], "elastic_net", lams, mix) for rows in samples]
    return paths[0], np.mean([it.coefs != 0 for it in paths], axis=0)


def draw(values: Values) -> Scene:
    X = correlated_groups(values.correlation, values.seed)[0][:ROWS]
    panels, columns = [], {}
    facts: dict[str, Array] = {}
    readouts: list[Text] = [[Part("kept", [tr("Features kept of a group of 4, on average:")])]]
    for penalty in _PENALTIES:
        mix, name = mix_of(penalty, values.mix), tr(PENALTY_NAMES[penalty])
        fits, shares = _resampled(values.correlation, values.seed, mix, values.pins)
        coefs = fits.standardized_coefs
        panels += [_sample_panel(penalty, coefs), _frequency_panel(penalty, shares)]
        kept = Swept(4 * shares[:, :GROUPED].mean(axis=1))
        readouts.append([Part("kept", [f"{name} ", kept])])
        heading = tr("{penalty}, standardized").format(penalty=name)
        columns[heading] = Swept(standardized_thetas(fits, X))
        facts |= {penalty: coefs, f"{penalty}_share": shares}
    return Scene(
        panels,
        TWO_ROWS_OF_THREE,
        [lam_sweep(fits.lams, 40)],
        objective("elastic_net"),
        readouts,
        tables=coefficient_table(shown_names(), columns),
        facts=facts | {"coef": facts["ridge"]},
    )


def _sample_panel(penalty: str, coefs: Array) -> Panel:
    name, sizes = tr(PENALTY_NAMES[penalty]), axis(tr("θ, standardized"), -_REACH, _REACH)
    return Panel(
        [name, Part("count", [" · ", *nonzero_count(coefs)])],
        tr("{penalty}: the standardized coefficients on one sample, by group.").format(
            penalty=name
        ),
        feature_axis(),
        sizes,
        [group_shading(sizes), *stems(coefs, PLACES, penalty, hover=shown_names())],
        off_axis_labels(coefs, PLACES, sizes, penalty),
        tall=True,
        id=penalty,
    )


def _frequency_panel(penalty: str, shares: Array) -> Panel:
    across = joined(PLACES[:, None] + 0.36 * np.array([-1, -1, 1, 1]))
    heights = joined(shares[..., None] * [0, 1, 1, 0])
    y = axis(tr("share of samples"), 0, 1.05, **ticks((0, 1, 0.5), ".0%"))
    tops = dots(PLACES, Swept(shares), f"{penalty}/0", 4, hover=shown_names())  # for the pointer
    name = tr(PENALTY_NAMES[penalty])
    description = tr("{penalty}: how often each feature has a non-zero coefficient.")
    return Panel(
        tr("{penalty}: how often kept, in {count} samples").format(penalty=name, count=RESAMPLES),
        description.format(penalty=name),
        feature_axis(),
        y,
        [group_shading(y), tops, shape(across, Swept(heights), penalty, 0.85)],
        id=f"{penalty}_kept",
    )


def challenge(scene: Scene) -> Text:
    """Keep every feature of the groups, and remove most of the noise."""
    kept = scene.facts["elastic_net"] != 0
    whole, quiet = kept[:, :GROUPED].all(axis=1), kept[:, GROUPED:].sum(axis=1) <= _MOST_NOISE
    passed, whole_at_smaller_lam = whole & quiet, np.logical_or.accumulate(whole)
    return verdict(
        passed,
        tr("The three groups are whole, and most of the noise is removed."),
        [
            (not whole.any(), tr("No λ keeps the groups whole at this mix. Try a smaller ρ.")),
            (~whole & whole_at_smaller_lam, tr("Useful features are removed. Try a smaller λ.")),
            (~whole, tr("The penalty is too weak to hold a group together. Try a larger λ.")),
            (passed.any(), tr("Too many noise features are kept. Try a larger λ.")),
            (~quiet, tr("Too many noise features are kept. Try a larger ρ.")),
        ],
    )


def recipes(values: Values, at: Position) -> list[Recipe]:
    y = correlated_groups(values.correlation, values.seed)[1][:ROWS]
    source = call_source(correlated_groups, values.correlation, values.seed)
    source += f"\nX, y = X[:{ROWS}], y[:{ROWS}]"
    return [Recipe(source, y, names(), penalty, at["lam"], values.mix) for penalty in _PENALTIES]
