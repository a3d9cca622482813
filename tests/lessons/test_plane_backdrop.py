"""The shaded contours are traced on a grid, so they must be checked against the exact loss."""

import numpy as np
import pytest
from contourpy import contour_generator

from tests.lessons.truth.planes import model_of, whole
from tests.lessons.truth.reading import in_view, screens


@pytest.mark.parametrize(
    "link",
    [
        "geometry?penalty=lasso",
        "geometry?correlation=0.95&elongation=4",
        "geometry?correlation=-0.95&centre=-2.8_2.1",
        "descent?penalty=lasso",
        "descent?scaled=0&x=s5&y=bmi",
        "descent?data=line",
        "descent?data=blobs",
        "descent?data=separable",
        "descent?data=upload#balcony",
    ],
)
def test_each_contour_lies_at_its_value_and_the_grid_covers_a_wide_panel(link):
    screen = next(screens(link))
    panel, model = screen.panels[0], model_of(screen, "none")
    near, far = (mark for mark in panel.marks if mark.get("type") == "contour")
    assert np.ptp(near["x"]) > 5 * np.ptp(panel.x["range"])
    assert np.ptp(near["y"]) > 2.5 * np.ptp(panel.y["range"])
    assert far["contours"]["start"] > near["contours"]["end"]
    levels, traced = near["contours"], contour_generator(near["x"], near["y"], near["z"])
    errors = [
        abs(model.loss(whole(model, point)) - level)
        for level in np.arange(levels["start"], levels["end"], levels["size"])
        for curve in traced.lines(level)
        for point in curve[in_view(panel, curve)][::9]
    ]
    assert len(errors) > 20 and max(errors) < 0.1 * levels["size"]
