"""The three views: the product on the plane, its curves, and the mode beside the mean."""

from collections.abc import Sequence

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.coefficient_table import coefficient_table
from reglab.lessons.kit.settings import Values
from reglab.lessons.priors.curves import DRAWS, posterior_panel, prior_panel
from reglab.lessons.priors.model import NOISE, PENALTY_OF, Belief, beliefs_for
from reglab.lessons.priors.plane import (
    likelihood_contours,
    plane_panel,
    posterior_contours,
    prior_contours,
)
from reglab.lessons.priors.profile import profile_panel
from reglab.scenes.errors import followed
from reglab.scenes.marks import axis, cursor, dots, lam_axis, span, swept_xy, theta
from reglab.scenes.parts import part
from reglab.scenes.scene import MAIN_AND_TWO, ONE, PAIR, Label, Mark, Panel, Scene
from reglab.scenes.swept import Part, Swept, Text, lam_sweep, phrase

_WIDTHS = {
    "ridge": N_("Gaussian prior: sd σ/√λ = {width}"),
    "lasso": N_("Laplace prior: scale 2σ²/λ = {width}"),
}
_MODES = {"ridge": N_("Gaussian prior: mode"), "lasso": N_("Laplace prior: mode")}
_MEANS = {"ridge": N_("Gaussian prior: mean"), "lasso": N_("Laplace prior: mean")}


def draw_product(values: Values) -> Scene:
    beliefs = beliefs_for(values)
    ids = {name: prior for prior, name in PENALTY_OF.items()}
    panels = [
        plane_panel(
            it,
            [*prior_contours(it), *likelihood_contours(it), *posterior_contours(it)],
            id=ids[it.name],
        )
        for it in beliefs
    ]
    note = tr("Contours: a half and a tenth of the peak. Noise σ = {noise}.").format(noise=NOISE)
    return _scene(beliefs, panels, PAIR if len(panels) == 2 else ONE, _widths(beliefs), note)


def draw_curves(values: Values) -> Scene:
    (belief,) = beliefs_for(values)
    marks = [
        *prior_contours(belief),
        *likelihood_contours(belief),
        *posterior_contours(belief),
        *part("posterior", *_draws(belief, DRAWS, 7)),
    ]
    plane = plane_panel(belief, marks, mode_name=tr("mode"))
    # The posterior is listed first, since a phone shows that panel beside the sliders.
    panels = [posterior_panel(belief), prior_panel(belief), plane, profile_panel(belief)]
    return _scene([belief], panels, '"b a c" 2fr "b a d" 1fr / 4fr 5fr 5fr', _widths([belief]))


def draw_mean(values: Values) -> Scene:
    (belief,) = beliefs_for(values)
    x, y = swept_xy(belief.posterior.means)
    mean = part("mean", dots(x, y, "ink", 13, "diamond", hover=tr("mean")))
    marks = [
        *posterior_contours(belief),
        *_draws(belief, 50, 6, tr("draws from the posterior")),
        *mean,
    ]
    plane = plane_panel(belief, marks, part("mean", Label(tr("mean"), x, y, "ink", "nw")))
    mode_x, mode_y = swept_xy(belief.points)
    readouts = [
        [Part("solution", phrase(tr("mode: θ₁ = {x}, θ₂ = {y}"), x=mode_x, y=mode_y))],
        [Part("mean", phrase(tr("mean: θ₁ = {x}, θ₂ = {y}"), x=x, y=y))],
    ]
    panels = [plane, _path_panel(belief, 0), _path_panel(belief, 1)]
    return _scene([belief], panels, MAIN_AND_TWO, readouts)


def _draws(belief: Belief, count: int, size: float, name: str = "") -> list[Mark]:
    x, y = swept_xy(belief.posterior_draws(count))
    return part(
        "draws",
        dots(x, y, f"{belief.name}/0.7", size, name=name, hover=tr("one draw")),
    )


def _path_panel(belief: Belief, j: int) -> Panel:
    modes, means, name = belief.points[:, j], belief.posterior.means[:, j], theta(j + 1)
    y = axis("", *span(modes, means, [0, (1.2, 0.5)[j]]), means=name)
    return Panel(
        name,
        tr("The mode and the mean of the posterior, against λ."),
        lam_axis(belief.lams),
        y,
        [
            cursor(belief.lams, y),
            *part("solution", *followed(belief.lams, modes, belief.name, name=tr("mode"))),
            *part("mean", *followed(belief.lams, means, "ink", dash="dot", name=tr("mean"))),
        ],
        scrub=Swept(belief.lams),
        id=f"theta{j + 1}",
    )


def _widths(beliefs: Sequence[Belief]) -> list[Text]:
    return [
        [Part("width", phrase(tr(_WIDTHS[it.name]), width=Swept(it.prior_width)))] for it in beliefs
    ]


def _scene(
    beliefs: Sequence[Belief],
    panels: Sequence[Panel],
    grid: str,
    readouts: Sequence[Text],
    note: str = "",
) -> Scene:
    plane = beliefs[0].plane
    columns: dict[str, object] = {}
    for it in beliefs:
        columns[_MODES[it.name]] = Swept(it.thetas)
        columns[_MEANS[it.name]] = Swept(np.pad(it.posterior.means, ((0, 0), (1, 0))))
    columns[N_("Least squares")] = np.append(0.0, plane.squared_loss.centre)
    return Scene(
        panels,
        grid,
        [lam_sweep(beliefs[0].lams, 2)],
        tr("posterior {proportional} prior × likelihood").format(proportional=r"$\propto$"),
        readouts,
        note=[Part("note", [note])] if note else [],
        tables=coefficient_table(plane.names, columns),
        facts={"coef": beliefs[0].points, "lowest": plane.squared_loss.centre},
    )
