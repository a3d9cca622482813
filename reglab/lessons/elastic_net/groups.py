"""Three penalties on groups of correlated features, over many resamples."""

import numpy as np

from reglab.data.generators import correlated_groups
from reglab.lessons.kit.coefficient_table import coefficient_table, standardized_thetas
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.recipe import Recipe, call_source
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.scenes.coefficients import nonzero_count, stems
from reglab.scenes.formulas import objective
from reglab.scenes.marks import PENALTY_NAMES, axis, joined, shape, span, ticks
from reglab.scenes.scene import TWO_ROWS_OF_THREE, Axis, Mark, Panel, Scene
from reglab.scenes.swept import Swept, Text, lam_grid, lam_sweep
from reglab.solvers import path

ROWS, RESAMPLES, GROUPED = 50, 20, 12
_PENALTIES = ("lasso", "elastic_net", "ridge")
# A gap after each group of four, and the six noise columns last.
PLACES = np.arange(18.0) + np.minimum(np.arange(18) // 4, 3)
NAMES = (
    *(f"{group}{member}" for group in "ABC" for member in range(1, 5)),
    *(f"noise {column}" for column in range(1, 7)),
)


def feature_axis() -> Axis:
    names = {"tickvals": [1.5, 6.5, 11.5, 17.5], "ticktext": ["A", "B", "C", "noise"]}
    return axis("", -1, 21, showgrid=False, zeroline=False, **names)


def group_shading(y: Axis) -> Mark:
    (low, high), lefts = y["range"], np.array([[-0.7], [4.3], [9.3]])
    across = lefts + 4.4 * np.array([0, 1, 1, 0, 0])
    return shape(joined(across), joined([[low, low, high, high, low]] * 3), "faint", 0.1)


def draw(values: Values) -> Scene:
    X, y = correlated_groups(values.correlation, values.seed)
    lams = lam_grid(1, 500, values.pins, about=60)
    samples = np.arange(RESAMPLES * ROWS).reshape(RESAMPLES, ROWS)
    fits, columns = {}, {}
    for done, penalty in enumerate(_PENALTIES):
        values.progress(done / len(_PENALTIES))
        paths = [path(X[rows], y[rows], penalty, lams, values.mix) for rows in samples]
        fits[penalty] = np.array([it.standardized_coefs for it in paths])
        shown = standardized_thetas(paths[0], X[samples[0]])
        columns[f"{PENALTY_NAMES[penalty]}, standardized"] = Swept(shown)
    sizes = axis("", *span(0, fits["lasso"][0][lams >= 10], fits["ridge"][0][lams >= 10], pad=0.12))
    panels, facts = [], {"coef": fits["ridge"][0]}
    readouts: list[Text] = []
    for penalty, coefs in fits.items():
        shares = (coefs != 0).mean(axis=0)
        panels += [_sample_panel(penalty, coefs[0], sizes), _frequency_panel(penalty, shares)]
        kept = Swept(4 * shares[:, :GROUPED].mean(axis=1))
        readouts.append([f"{PENALTY_NAMES[penalty].lower()} ", kept])
        facts |= {penalty: coefs[0], f"{penalty}_share": shares}
    return Scene(
        panels,
        TWO_ROWS_OF_THREE,
        [lam_sweep(lams, 40)],
        objective("elastic_net"),
        [["Kept of a group of 4, on average:"], *readouts],
        tables=coefficient_table(NAMES, columns),
        facts=facts,
    )


def _sample_panel(penalty: str, coefs: Array, sizes: Axis) -> Panel:
    return Panel(
        [f"{PENALTY_NAMES[penalty]}: ", *nonzero_count(coefs)],
        f"{PENALTY_NAMES[penalty]}: the standardized coefficients on one sample, by group.",
        feature_axis(),
        {**sizes, "title": "θ, standardized" if penalty == _PENALTIES[0] else " "},
        [group_shading(sizes), *stems(coefs, PLACES, penalty)],
    )


def _frequency_panel(penalty: str, shares: Array) -> Panel:
    across = joined(PLACES[:, None] + 0.36 * np.array([-1, -1, 1, 1]))
    heights = joined(shares[..., None] * [0, 1, 1, 0])
    y = axis("selected" if penalty == _PENALTIES[0] else " ", 0, 1.05, **ticks((0, 1, 0.5), ".0%"))
    return Panel(
        f"Over {RESAMPLES} samples",
        f"{PENALTY_NAMES[penalty]}: how often each feature is selected over {RESAMPLES} samples.",
        feature_axis(),
        y,
        [group_shading(y), shape(across, Swept(heights), penalty, 0.85)],
    )


def recipes(values: Values, at: Position) -> list[Recipe]:
    y = correlated_groups(values.correlation, values.seed)[1][:ROWS]
    source = call_source(correlated_groups, values.correlation, values.seed)
    source += f"\nX, y = X[:{ROWS}], y[:{ROWS}]"
    return [Recipe(source, y, NAMES, penalty, at["lam"], values.mix) for penalty in _PENALTIES]
