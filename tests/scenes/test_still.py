"""`Scene.figure`."""

import json

import numpy as np
import pytest
from sklearn.linear_model import Ridge

import reglab
from reglab.lessons import TITLES, lesson_named
from reglab.lessons.weight_decay.samples import two_marks
from reglab.scenes.swept import frame_of
from tests.support.lessons import scene


def view_links(slug):
    lesson = lesson_named(slug)
    values = lesson.read({})[0]
    views = next((it.options_for(values) for it in lesson.settings if it.id == "view"), None)
    return [f"{slug}?view={view}" for view in views] if views else [slug]


@pytest.mark.parametrize("link", [link for slug in TITLES for link in view_links(slug)])
def test_every_mark_has_the_values_of_the_scene(link):
    drawn = scene(link)
    at = {it.id: len(it.values) // 3 for it in drawn.sweeps}
    figure = drawn.figure(**{it.id: float(it.values[at[it.id]]) for it in drawn.sweeps})
    axes = list(dict.fromkeys(trace.xaxis for trace in figure.data))
    for panel, axis in zip(drawn.panels, axes, strict=True):
        traces = [it for it in figure.data if it.xaxis == axis]
        fields = [mark for mark in panel.marks if "type" in mark]
        marks = [mark for mark in panel.marks if "type" not in mark]
        for mark, trace in zip(fields, traces, strict=False):
            for key in mark.keys() & {"x", "y", "z", "text"}:
                np.testing.assert_array_equal(trace[key], mark[key])
        for mark, trace in zip(marks, traces[len(traces) - len(marks) :], strict=True):
            x, y = (np.ravel(frame_of(mark[key], at)).astype(float) for key in "xy")
            if "z" in mark:  # Seen from an angle, which shortens every distance.
                seen = np.hypot(trace.x, trace.y)
                assert not (seen > np.sqrt(x**2 + y**2 + frame_of(mark["z"], at) ** 2) + 1e-9).any()
                continue
            for given, shown, scale in ((x, trace.x, panel.x), (y, trace.y, panel.y)):
                true = 0.4 * np.sinh(shown) if scale.get("type") == "signed_log" else shown
                np.testing.assert_allclose(true, given, rtol=1e-12)
    assert all(trace.name for trace in figure.data if trace.showlegend is not False)
    assert json.loads(figure.to_json())["data"]


def test_a_lam_between_grid_points_is_solved_exactly():
    drawn = scene("weight_decay?step=3")
    assert 12.345 not in drawn.sweep("lam").values
    figure = drawn.figure(lam=12.345)
    (on_plane,) = (it for it in figure.select_traces({"type": "scatter"}) if it.marker.size == 16)
    exact = Ridge(12.345).fit(*two_marks(0.85, 0)).coef_
    assert [*on_plane.x, *on_plane.y] == pytest.approx(exact, rel=1e-10)
    assert figure.layout.title.text == "Weight decay, λ = 12.345, Step = 3"


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"degree": 3}, "no slider 'degree'; it has lam, step"),
        ({"lam": 0}, "lam must be a number from 1e-12"),
        ({"lam": np.nan}, "lam must be a number"),
        ({"lam": "3"}, "lam must be a number"),
        ({"step": 101}, "step must be a whole number from 0 to 100"),
        ({"step": 2.5}, "step must be a whole number"),
    ],
)
def test_a_position_that_does_not_exist_is_refused(position, message):
    with pytest.raises(ValueError, match=message):
        scene("weight_decay").figure(**position)


def test_a_scene_keeps_its_language():
    chinese = reglab.scene("weight_decay?lang=zh")
    assert not set("Step") & set(chinese.figure(lam=3.3).layout.title.text)
    assert '<html lang="zh">' in chinese.to_html()


def test_names_of_lines_that_end_together_are_moved_apart():
    X = np.random.default_rng(0).standard_normal((200, 10))
    figure = reglab.path(X, X.sum(axis=1)).plot()
    low, high = figure.layout.yaxis.range
    heights = np.sort([it.y for it in figure.layout.annotations])
    assert len(heights) == 10 and low < heights[0] < heights[-1] < high
    assert np.diff(heights).min() > 0.035 * (high - low)
