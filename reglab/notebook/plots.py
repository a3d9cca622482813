"""`plot()` for each result: a Scene that stands still, made from the lessons' panels."""

from functools import singledispatch

import numpy as np
lazy from plotly.graph_objects import Figure

from reglab.descent import Descent
from reglab.evaluation.cross_validation import CrossValidation
from reglab.model.arrays import Array, Indices
from reglab.model.frames import feature_names
from reglab.notebook.descent_plot import descent_scene
from reglab.scenes.coefficients import MOST_FAINT, MOST_NAMED, paths_panel
from reglab.scenes.marks import PENALTY_NAMES, axis, dots, lam_axis, line, shape, span
from reglab.scenes.scene import ONE, Label, Panel, Scene
from reglab.solvers import Path


def plot(result: object) -> Figure:
    return _scene_of(result).figure()


@singledispatch
def _scene_of(result: object) -> Scene:
    raise TypeError(f"a {type(result).__name__} has no plot")


_scene_of.register(Descent, descent_scene)


@_scene_of.register
def _path_scene(fits: Path) -> Scene:
    if fits.penalty.name == "none":
        raise ValueError('with penalty="none" the model is the same at every λ, so it has no path')
    rising = _on_log_axis(fits.lams)
    lams, coefs = fits.lams[rising], fits.standardized_coefs if fits.standardize else fits.coefs
    names = [str(name) for name in feature_names(fits.columns, coefs.shape[1])]
    y = axis("θ, standardized" if fits.standardize else "θ", *span(coefs[rising], 0))
    panel = paths_panel("", lams, coefs[rising], names, lam_axis(lams), y, live=False)
    most = MOST_NAMED + MOST_FAINT
    note = [f"The {most} main features of {len(names)}"] * (len(names) > most)
    title = f"{PENALTY_NAMES[fits.penalty.name]} path, {fits.loss} loss"
    return Scene([panel], ONE, [], "", note=note, title=title)


@_scene_of.register
def _validation_scene(cv: CrossValidation) -> Scene:
    rising = _on_log_axis(cv.lams)
    lams, mean, se = cv.lams[rising], cv.mean[rising], cv.se[rising]
    band = np.append(lams, lams[::-1]), np.append(mean - se, (mean + se)[::-1])
    marks = [
        line(lams, mean, "validation", name="mean of the folds"),
        shape(*band, "validation", 0.15, name="± 1 standard error"),
    ]
    labels, readouts = [], []
    for name, lam, symbol, side in (
        ("best", cv.best_lam, "star", "s"),
        ("1 SE", cv.one_se_lam, "diamond", "n"),
    ):
        at = lams == lam
        readouts.append([f"{name}: λ = {lam:.4g}"])
        if at.any():
            marks.append(dots(lams[at], mean[at], "ink", 12, symbol, hover=name))
            labels.append(Label(name, lams[at], mean[at], "ink", side))
    # A barely penalized fit can be wild. It leaves the frame, which suits the choice of λ.
    top = min((mean + se).max(), 1.5 * (mean + se)[mean.argmin() :].max())
    error = "log-loss" if cv.loss == "logistic" else "mean squared error"
    y = axis(error, *span((mean - se)[mean <= top], top))
    panel = Panel("", "", lam_axis(lams), y, marks, labels)
    return Scene([panel], ONE, [], "", readouts, title=f"{len(cv.errors)}-fold cross-validation")


def _on_log_axis(lams: Array) -> Indices:
    """Where each different λ above zero is, in rising order."""
    values, places = np.unique(lams, return_index=True)
    if (values > 0).sum() < 2:
        raise ValueError("a plot against log λ needs at least two different λ above zero")
    return places[values > 0]
