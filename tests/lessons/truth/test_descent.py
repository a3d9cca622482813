import re

import numpy as np
import pytest

from reglab.lessons.descent.outcomes import RACE_SENTENCES, SENTENCES, STOPPED
from tests.lessons.truth.planes import check_fit, check_solution, model_of, whole
from tests.lessons.truth.reading import fields, in_view, near, random_links, screens

DIGITS = str.maketrans("₀₁₂", "012")
ENDINGS = {
    "descent?penalty=ridge&rate=4&lam=1000": "arrives",
    "descent?rate=2.5": "swings",
    "descent?method=projected&rate=4": "arrives",
    "descent?method=projected&rate=8&lam=10": "swings",
    "descent?method=gradient": "swings",
    "descent?penalty=ridge&method=gradient&rate=0.9": "short",
    "descent?method=gradient&rate=1&lam=369": "swings",
    "descent?scaled=0&x=s1&y=bmi": "diverges",
    "descent?penalty=ridge&method=gradient&rate=1&start=0.25_0.2": "diverges",
    "descent?view=arrows&rate=2&step=30": "diverges",
    "descent?view=early&rate=2": "diverges",
    "descent?data=separable&penalty=none": "unbounded",
}
EDGES = [
    "descent?view=race&rate=2",
    "descent?view=race&penalty=ridge",
    "descent?view=arrows&penalty=lasso&start=0_0&lam=1000",
    "descent?data=upload&penalty=ridge#balcony",
    "descent?start=1e6_1e6",
]


def walk_of(screen, column=0):
    """θ at every step, as the table gives it."""
    columns = list(next(iter(screen.scene.tables.values())).values())
    walk = columns[1 + column]
    return (
        walk.values[screen.scene.indices(screen.position).get("lam", 0)]
        if walk.values.ndim == 3
        else walk.values
    )


def said(screen):
    note = screen.words(screen.scene.note)
    found = {kind: fields(sentence, note) for kind, sentence in SENTENCES.items()}
    return next(((kind, it) for kind, it in found.items() if it is not None), ("", {}))


@pytest.mark.parametrize(("link", "ending"), ENDINGS.items())
def test_known_endings(link, ending):
    assert said(next(screens(link)))[0] == ending


@pytest.mark.parametrize("link", [*ENDINGS, *EDGES, *random_links("descent", 90)])
def test_what_is_shown(link):
    for screen in screens(link):
        {"path": check_path, "arrows": check_arrows, "race": check_race, "early": check_early}[
            screen.values.view
        ](screen, int(screen.position["step"]))


def exact_of(screen, model, runs=1):
    """The solution in the table, or None where the classes are separable."""
    if len(screen.thetas) == runs:
        assert screen.values.data == "separable" and model.lam == 0
        return None
    exact = screen.thetas[runs]
    model.assert_minimum(exact)
    if screen.values.penalty != "none":
        check_solution(screen, screen.panels[0], model, screen.values.penalty, exact)
    return exact


def check_trail(panel, trail, walk):
    """Each step from or to a point in view is drawn, along its own direction."""
    walk = walk[:, -2:]
    seen = in_view(panel, walk)
    assert trail[seen] == near(walk[seen])
    assert not in_view(panel, trail[~seen]).any()
    for k in np.flatnonzero(seen[:-1] & ~seen[1:]):
        drawn, true = trail[k + 1] - walk[k], walk[k + 1] - walk[k]
        assert drawn / np.linalg.norm(drawn) == near(true / np.linalg.norm(true))
    assert np.isfinite(trail[:-1][seen[1:]]).all()


def check_ending(screen, kind, numbers, walk, exact):
    """`kind` is "" where a view keeps silent, as it may only about a run that is settling."""
    assert (kind == "unbounded") == (exact is None)
    if exact is None:
        return
    misses, size = np.linalg.norm(walk - exact, axis=1), np.ptp(screen.panels[0].y["range"])
    steps = np.diff(walk[-26:], axis=0)
    reversals = np.sum(np.sum(steps[1:] * steps[:-1], axis=1) < 0)
    if kind == "diverges":
        assert misses[-1] > misses[-11] or misses[-1] > 30 * max(size, misses[0])
        assert not numbers or float(numbers["rate"]) >= float(numbers["limit"])
    elif kind == "swings":
        assert reversals > 0
        assert not numbers or float(numbers["swing"]) == near(misses[-25:].max(), 0.05)
    else:
        assert misses[-1] < 1000 * max(size, misses[0])
        assert reversals < 2 or misses[-1] < max(1e-3 * size, misses[-50:-25].max() / 2)
    if kind == "arrives":
        assert misses[int(numbers["length"]) :].max() < 1e-3 * size
    if kind == "close":
        assert misses[-1] < 1e-3 * size
    if kind == "short":
        assert float(numbers["miss"]) == near(misses[-1], 0.05)


def stepped(model, theta, method, rate):
    """The textbook's step, for the two methods that have one in closed form."""
    moved = theta - rate * model.loss_slope(theta)
    l1, l2 = rate * model.strengths * model.rho, 2 * rate * model.strengths * (1 - model.rho)
    if method == "gradient":
        return moved - l1 * np.sign(theta) - l2 * theta
    return np.sign(moved) * np.maximum(np.abs(moved) - l1, 0) / (1 + l2)


def check_run(screen, step, model):
    """What the path view and the one-step view share."""
    values, (plane, *_), walk = screen.values, screen.panels, walk_of(screen)
    exact, end = exact_of(screen, model), screen.moved(step=100)
    check_trail(plane, end.lines(plane, "ink")[0], walk)
    check_fit(screen, model, "ink", walk[step])
    check_ending(screen, *said(screen), walk, exact)
    if said(screen)[0] == "diverges":
        stop = fields(STOPPED, screen.words(screen.scene.note)) or {"length": 100}
        assert np.diff(walk, axis=0).any(axis=1).sum() == int(stop["length"])
    costs = screen.panels[1 if values.view == "path" else 2]
    cost, top = model.cost(walk[step]), costs.y["range"][1]
    assert screen.numbers(costs.title) == near([cost])
    assert min(screen.dots(costs, "ink")[0][0, 1], top) == near(min(cost, top))
    if exact is not None:
        assert screen.lines(costs, values.penalty)[0][0, 1] == near(model.cost(exact))
    if values.method in ("gradient", "proximal") and step and (walk[step] != walk[step - 1]).any():
        assert walk[step] == near(stepped(model, walk[step - 1], values.method, values.rate))
    return walk, exact


def check_path(screen, step):
    model = model_of(screen, screen.values.penalty)
    walk, exact = check_run(screen, step, model)
    assert said(screen)[0]
    expected = [*walk[step, -2:]]
    if model.X.shape[1] == 3 and model.X[0, 0]:  # An intercept that is off the plane is read out.
        expected.append(walk[step, 0])
    if exact is not None:
        expected += [*exact[-2:], *[model.budget(exact)] * (screen.values.penalty != "none")]
    assert screen.readouts == near(expected)


def check_arrows(screen, step):
    values, model = screen.values, model_of(screen, screen.values.penalty)
    walk, _ = check_run(screen, step, model)
    here, plane = walk[step], screen.panels[0]
    by_data = -values.rate * model.loss_slope(here)[-2:]
    rounding = 1e-9 * (1 + np.abs(here).max() + np.abs(by_data).max())
    arrows = [screen.points(mark) for mark in plane.marks if mark.get("mode") == "lines+markers"]
    assert arrows[0] == near([here[-2:], here[-2:] + by_data], abs=rounding)
    after = here[-2:] + sum(tip - tail for tail, tip in arrows)
    if values.method != "projected":
        assert after == near(stepped(model, here, values.method, values.rate)[-2:], abs=rounding)
    if step < 100 and (walk[step + 1] != here).any():
        assert after == near(walk[step + 1, -2:], abs=rounding)
    for j, text in enumerate(screen.scene.readouts[-2:]):
        first, *terms, last = screen.numbers(text)
        assert [first, last] == near([here[-2:][j], after[j]], abs=rounding)
        assert min(abs(term - abs(by_data[j])) for term in terms) <= rounding
        if values.method != "projected":
            assert evaluated(screen, text[1:-2]) == near(last, abs=rounding)


def evaluated(screen, text):
    """The value of a sum as it is printed."""
    source = screen.words(text).replace("−", "-").replace("×", "*")
    source = re.sub(r" \([^\d()]+\)", "", source)  # the name of a term
    return eval(source, {"soft": lambda z, t: np.sign(z) * max(abs(z) - t, 0)})


def check_race(screen, step):
    values, (plane, gaps, close_up) = screen.values, screen.panels
    model, note = model_of(screen, values.penalty), screen.words(screen.scene.note)
    exact, end = exact_of(screen, model, len(values.methods)), screen.moved(step=100)
    watched = int(re.search("θ(.)", screen.words(close_up.title))[1].translate(DIGITS))
    level = 0 if exact is None else exact[watched]
    assert screen.numbers(close_up.title) == near([] if exact is None else [level])
    trails = plane.marks[-1 - 2 * len(values.methods) : -1 : 2]
    for k, method in enumerate(values.methods):
        walk, kind = walk_of(screen, k), ""
        for name, sentence in RACE_SENTENCES.items():
            found = fields(sentence, note)
            kind = (
                name
                if found is not None and method in found.get("methods", method).lower()
                else kind
            )
        check_ending(screen, kind, {}, walk, exact)
        check_trail(plane, end.points(trails[k]), walk)
        assert screen.readouts[k] == near(walk[step, watched])
        gap = model.cost(walk[step]) - (0 if exact is None else model.cost(exact))
        assert min(screen.points(gaps.marks[k])[-1, 1], 10) == near(min(gap, 10))
        drawn, ends = screen.points(close_up.marks[k])[-1, 1], close_up.y["range"]
        assert np.clip(drawn, *ends) == near(np.clip(walk[step, watched] - level, *ends))


def check_early(screen, step):
    plane, walk, ridge = screen.panels[0], walk_of(screen), screen.thetas[1]
    model, free = model_of(screen, "ridge"), model_of(screen, "none")
    check_solution(screen, plane, model, "ridge", ridge)
    check_trail(plane, screen.moved(step=100).lines(plane, "ink")[0], walk)
    check_fit(screen, model, "ink", walk[step])
    assert not walk[0].any()
    if step and (walk[step] != walk[step - 1]).any():
        assert walk[step] == near(stepped(free, walk[step - 1], "gradient", screen.values.rate))
    *points, nearest = screen.readouts
    assert points == near([*walk[step, -2:], *ridge[-2:]])
    distances = np.linalg.norm(screen.lines(plane, "ridge")[0] - walk[step, -2:], axis=1)
    assert np.linalg.norm(screen.moved(lam=nearest).thetas[1][-2:] - walk[step, -2:]) == near(
        distances.min()
    )
    lowest = screen.dots(plane, "none")[0][0]
    exact = None if np.isnan(lowest).any() else whole(free, lowest)
    check_ending(screen, *said(screen), walk, exact)


@pytest.mark.parametrize("link", ["penalty=ridge&method=gradient", "view=arrows", "view=path"])
def test_the_name_of_the_solution_is_not_on_the_side_of_the_least_squares_cross(link):
    screen = next(screens(f"descent?{link}"))
    plane = screen.panels[0]
    name = plane.labels[0]
    east, north = screen.dots(plane, "none")[0][0] > screen.points(name)[0]
    assert name.side != "sn"[int(north)] + "we"[int(east)]


@pytest.mark.parametrize("view", ["path", "arrows", "race", "early"])
@pytest.mark.parametrize("data", ["diabetes", "curve", "blobs"])
def test_the_axes_hold_still_as_the_rate_crosses_its_limit(view, data):
    links = (f"descent?view={view}&data={data}&fit=1&rate={rate}" for rate in (0.01, 0.9, 10))
    slow, *others = ([(it.x, it.y) for it in next(screens(link)).panels] for link in links)
    assert others == [slow, slow]
