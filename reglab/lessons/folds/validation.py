"""Cross-validation in two views: one fold at a time, and the choice of λ."""

from dataclasses import replace

import numpy as np

from reglab.evaluation.cross_validation import CrossValidation
from reglab.language import N_, tr
from reglab.lessons.folds.experiments import Rounds, fit_each_fold
from reglab.lessons.folds.fitted import START, Fitted
from reglab.lessons.kit.polynomials import ACROSS, X_AXIS, fit_line, fit_panel, in_view
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.scenes.errors import followed
from reglab.scenes.marks import axis, cursor, dots, joined, lam_axis, line, log_axis, shape, ticks
from reglab.scenes.parts import part
from reglab.scenes.scene import Label, Mark, Panel, Scene
from reglab.scenes.swept import Part, Sweep, Swept, Text, lam_sweep, phrase

_FOLD, _BOTH = ("fold",), ("fold", "lam")
_ACROSS = ACROSS[::2]  # There is a curve for every fold at every λ.
_ERROR_TICKS = [digit * 10.0**power for digit in (1, 3) for power in range(-4, 2)]
_FORMULA = r"\mathrm{CV}(\lambda)=\frac{1}{k}\left(E_1+E_2+\dots+E_k\right)"


def draw_folds(values: Values) -> Scene:
    fitted, rounds = _solved(values)
    cv, numbers = rounds.cv, np.arange(1, values.folds + 1)
    here = Swept(cv.lams), Swept(cv.errors, _BOTH)
    each = [_fold_name(number) for number in numbers for _ in range(len(cv.lams) + 1)]
    curves = part(
        "curves",
        line(
            joined([cv.lams] * values.folds), joined(cv.errors), "validation/0.5", 1.2, hover=each
        ),
        line(cv.lams, Swept(cv.errors, _FOLD), "validation", 2.5, name=tr("this fold")),
        dots(*here, "validation", 10, "square", hover=tr("this fold")),
    )
    thetas = np.array([np.column_stack([it.intercepts, it.coefs]) for it in rounds.fits])
    error = phrase(tr("validation error {error}"), error=Swept(cv.errors, _BOTH))
    return Scene(
        [
            _fold_panel(fitted, rounds),
            _errors_panel(values, cv, curves),
            _split_panel(fitted, rounds),
        ],
        '"a b" 5fr "c b" 3fr / 1fr 1fr',
        [_sweep(cv), Sweep("fold", N_("Fold"), 1.0 * numbers, 1, (1, values.folds), rate=0.8)],
        _FORMULA,
        [[Part("validation", error)], _mean_readout(cv)],
        tables=fitted.table({N_("θ without this fold, unscaled"): Swept(thetas, _BOTH)}),
        facts=_facts(cv),
    )


def draw_choice(values: Values) -> Scene:
    fitted, rounds = _solved(values)
    data, cv, error = fitted.data, rounds.cv, LOSSES["squared"].error
    train = error(fitted.path.scores(fitted.X), data.y)
    test = error(fitted.path.scores(fitted.terms(data.x_test)), data.y_test)
    curve = fit_line(fitted.path.scores(fitted.terms(ACROSS)), "ridge")
    curves = [
        *part("train", *followed(cv.lams, train, "train", dash="dot", name=tr("training"))),
        *part("test", *followed(cv.lams, test, "test", dash="dash", name=tr("test"))),
    ]
    return Scene(
        [
            fit_panel(tr("The fit to all training points"), values, data, [curve]),
            _errors_panel(values, cv, curves),
        ],
        '"a b" 1fr / 1fr 1fr',
        [_sweep(cv)],
        _FORMULA,
        [
            [Part("train_error", phrase(tr("training error {error}"), error=Swept(train)))],
            _mean_readout(cv),
            [Part("test", phrase(tr("test error {error}"), error=Swept(test)))],
        ],
        tables=fitted.table(),
        facts=_facts(cv) | {"train": train, "test": test},
    )


def _solved(values: Values) -> tuple[Fitted, Rounds]:
    fitted = Fitted.of(values)
    return fitted, fit_each_fold(fitted.X, fitted.data.y, values.folds, values.seed, fitted.lams)


def _facts(cv: CrossValidation) -> dict[str, Array]:
    chosen = np.array([cv.best_lam, cv.one_se_lam])
    return {"lams": cv.lams, "errors": cv.errors, "mean": cv.mean, "se": cv.se, "chosen": chosen}


def _sweep(cv: CrossValidation) -> Sweep:
    jumps = {tr("best"): cv.best_lam, tr("1 SE"): cv.one_se_lam}
    return replace(lam_sweep(cv.lams, START, jumps), rate=10)


def _fold_name(number: int) -> str:
    return tr("fold {number}").format(number=number)


def _mean_readout(cv: CrossValidation) -> Text:
    mean = phrase(tr("cross-validation error {error}"), error=Swept(cv.mean))
    return [Part("mean", [*mean, Part("se", [" ± ", Swept(cv.se)])])]


def _by_fold(values: Array, rounds: Rounds, held_out: bool = True) -> Array:
    """A row for each fold: the values at its own points or at all others, padded with NaN."""
    rows = [values[it] if held_out else np.delete(values, it) for it in rounds.held_out]
    longest = max(map(len, rows))
    return np.array([np.append(row, [np.nan] * (longest - len(row))) for row in rows])


def _fold_panel(fitted: Fitted, rounds: Rounds) -> Panel:
    data, values = fitted.data, fitted.values
    x, y = (_by_fold(it, rounds) for it in (data.x, data.y))
    x_fit, y_fit = (Swept(_by_fold(it, rounds, held_out=False), _FOLD) for it in (data.x, data.y))
    curves = np.array([it.scores(fitted.terms(_ACROSS)) for it in rounds.fits])
    predicted = np.array(
        [it.scores(fitted.terms(np.nan_to_num(at))) for it, at in zip(rounds.fits, x, strict=True)]
    )
    ends = np.broadcast_arrays(y[:, None], in_view(predicted))
    misses = Swept(joined(np.stack([x, x], -1)), _FOLD), Swept(joined(np.stack(ends, -1)), _BOTH)
    held = Swept(x, _FOLD), Swept(y, _FOLD)
    marks = [
        *part("validation", line(*misses, "validation", 2, hover=None)),
        *part(
            "fit",
            line(_ACROSS, Swept(in_view(curves), _BOTH), "ridge", 3.5, hover=tr("fitted curve")),
        ),
        *part("train", dots(x_fit, y_fit, "train", 10, name=tr("training"))),
        *part("validation", dots(*held, "validation", 11, "square", name=tr("validation"))),
    ]
    number = Swept(np.arange(1, values.folds + 1), _FOLD)
    return replace(
        fit_panel(phrase(tr("The fit without fold {number}"), number=number), values, data, []),
        description=tr("A fit to the other folds, and its errors on the points of this fold."),
        marks=marks,
    )


def _split_panel(fitted: Fitted, rounds: Rounds) -> Panel:
    """A row for each round, with each point at its x."""
    numbers = np.arange(1.0, len(rounds.fits) + 1)
    size = 9 if len(numbers) <= 6 else 6

    def in_rows(held_out: bool) -> tuple[Array, Array]:
        x = np.sort(_by_fold(fitted.data.x, rounds, held_out))
        # Neighbouring squares take turns above and below, so that all can be counted.
        shifts = 0.08 * held_out * (-1) ** np.arange(x.shape[1])
        return x.ravel(), np.add.outer(-numbers, shifts).ravel()

    rows = ticks(numbers) | {"tickvals": list(-numbers)}
    edge = X_AXIS["range"][1]
    corners = Swept(np.add.outer(-numbers, [-0.5, -0.5, 0.5, 0.5]), _FOLD)
    return Panel(
        tr("The points left out in each round"),
        tr("A row for each round. Every point is a validation point in exactly one round."),
        X_AXIS,
        axis(tr("fold"), -numbers[-1] - 0.5, -0.5, showgrid=False, means=None, **rows),
        [
            shape([-edge, edge, edge, -edge], corners, "faint", 0.2),
            dots(*in_rows(False), "train/0.6", 0.7 * size),
            dots(*in_rows(True), "validation", size, "square", hover=tr("validation")),
        ],
        id="split",
    )


def _errors_panel(values: Values, cv: CrossValidation, curves: list[Mark]) -> Panel:
    noise = values.noise**2
    y = log_axis("", max(noise / 6, 1e-4), 4 + 12 * noise, means=tr("error"), **ticks(_ERROR_TICKS))
    bars = np.column_stack([np.maximum(cv.mean - cv.se, 1e-30), cv.mean + cv.se])
    best = int(np.flatnonzero(cv.lams == cv.best_lam)[0])
    level = line(cv.lams[[0, -1]], bars[[best, best], 1], "muted", 1.2, "dash", hover=None)
    se = line(joined(np.column_stack([cv.lams] * 2)), joined(bars), "ridge/0.4", 1.5, hover=None)
    marks = [
        cursor(cv.lams, y),
        *part("se", se),
        *curves,
        *part("mean", *followed(cv.lams, cv.mean, "ridge", name=tr("cross-validation"))),
        *part("one_se", level),
    ]
    labels = []
    for name, text, lam, symbol, side in (
        ("best", tr("best"), cv.best_lam, "star", "sw"),
        ("one_se", tr("1 SE"), cv.one_se_lam, "diamond", "se"),
    ):
        place = cv.lams[cv.lams == lam], cv.mean[cv.lams == lam]
        marks += part(name, dots(*place, "ink", 13, symbol, hover=text))
        labels += part(name, Label(text, *place, "ink", side))
    return Panel(
        tr("Error"),
        tr("The mean squared error against λ, on log scales."),
        lam_axis(cv.lams),
        y,
        marks,
        labels,
        scrub=Swept(cv.lams),
        tall=True,
        id="errors",
    )
