import numpy as np
import pytest

from reglab import fit
from reglab.data.generators import correlated_pair
from reglab.geometry.level_sets import regions_between
from reglab.geometry.quadratic_loss import QuadraticLoss
from reglab.geometry.sparsity import zero_region
from reglab.lessons.kit.plane import problems as planes
from reglab.lessons.kit.plane.picture import PlanePicture, Solved
from reglab.model.penalties import ElasticNet

MIXES = [0.0, 0.3, 1.0]
LAMS = np.array([3.0, 100, 400, 1500])


def penalty(points, rho):
    return (rho * np.abs(points) + (1 - rho) * points**2).sum(axis=-1)


def random_plane(seed):
    rng = np.random.default_rng(seed)
    shape = tuple(rng.uniform(-2, 2, 2)), rng.uniform(-0.9, 0.9), rng.uniform(0.3, 3)
    return planes.generated_plane(correlated_pair, *shape)


def squared_loss(plane, points):
    return ((points @ plane.X.T - plane.y) ** 2).mean(axis=-1) / 2


def inside(outline, point):
    """Whether a ray to the right of the point crosses the outline an odd number of times."""
    a, b = outline[:-1] - point, outline[1:] - point
    straddles = (a[:, 1] > 0) != (b[:, 1] > 0)
    side = (a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]) * np.sign(b[:, 1] - a[:, 1])
    return (straddles & (side > 0)).sum() % 2 == 1


@pytest.mark.parametrize("rho", MIXES)
@pytest.mark.parametrize("seed", range(8))
def test_the_solution_is_on_the_regions_edge_and_the_contour_only_touches(seed, rho):
    plane = random_plane(seed)
    solved = Solved(plane, "elastic_net", rho, LAMS)
    regions, contours = solved.region(9), PlanePicture(plane).contours_through(solved.points)
    for lam, region, contour in zip(LAMS, regions, contours, strict=True):
        exact = fit(plane.X, plane.y, "elastic_net", lam, rho, standardize=False).coef
        budget, level = penalty(exact, rho), squared_loss(plane, exact)
        assert penalty(region, rho) == pytest.approx(budget)
        assert squared_loss(plane, contour) == pytest.approx(level)
        assert contour[0] == pytest.approx(exact, abs=1e-9)
        assert (penalty(contour[1:-1], rho) > budget).all()
        assert squared_loss(plane, region).min() >= level * (1 - 1e-9)


@pytest.mark.parametrize("shape", ["blobs", "separable"])
@pytest.mark.parametrize("rho", [0.0, 1.0])
def test_logistic_contours_keep_their_level_and_stay_out_of_the_region(shape, rho):
    plane = planes.classes_plane(shape)
    solved, picture = Solved(plane, "elastic_net", rho, np.array([0.1, 1, 10])), PlanePicture(plane)
    for point, contour in zip(solved.points, picture.contours_through(solved.points), strict=True):
        visible = contour[
            np.abs(contour - picture.frame.middle).max(axis=1) < 2 * picture.frame.half
        ]
        margins = np.vstack([point, visible]) @ plane.X.T * (2 * plane.y - 1)
        level, *losses = np.log1p(np.exp(-margins)).mean(axis=1)
        assert losses == pytest.approx([level] * len(losses), rel=5e-3)
        assert penalty(visible, rho).min() == pytest.approx(penalty(point, rho), rel=0.02)


@pytest.mark.parametrize("rho", MIXES)
@pytest.mark.parametrize("seed", range(8))
def test_the_objectives_contours_keep_their_level_and_their_corners(seed, rho):
    plane = random_plane(seed)
    minima, strengths = Solved(plane, "elastic_net", rho, LAMS).points, LAMS / 800
    rises = np.array([0.01, 0.3, 2])
    rings = QuadraticLoss.of(plane.X, plane.y).objective_contours(
        strengths, ElasticNet(rho, 1 - rho), minima, rises
    )
    costs = squared_loss(plane, rings) + strengths[:, None, None] * penalty(rings, rho)
    lowest = squared_loss(plane, minima) + strengths * penalty(minima, rho)
    assert np.abs(costs - lowest[:, None, None] - rises[:, None]).max() < 1e-9
    assert (rings[:, :, 1:] * rings[:, :, :-1]).min() > -1e-12  # A vertex wherever an axis is met.


@pytest.mark.parametrize("rho", MIXES)
def test_the_sparsity_map_is_where_the_solver_gives_zeros(rho):
    rng, found = np.random.default_rng(0), 0
    for centre in rng.uniform(-2, 2, (150, 2)):
        X, y = correlated_pair(tuple(centre), 0.6, 1.5)
        zeros = fit(X, y, "elastic_net", 400, rho, standardize=False).coef == 0
        outlines = [
            zero_region(X.T @ X / 400, np.array([0.5]), ElasticNet(rho, 1 - rho), j, 50)[0]
            for j in (0, 1)
        ]
        assert [inside(outline, centre) for outline in outlines] == zeros.tolist()
        found += zeros.any()
    assert found == 0 if rho == 0 else found > 10


def test_a_band_holds_the_slope_and_frees_the_intercept():
    solved = Solved(planes.line_plane(False), "ridge", 0, np.array([10.0]))
    band, slope = solved.region(far=50)[0], solved.points[0, 1]
    assert np.abs(band) == pytest.approx(np.tile([50, slope], (5, 1)))
    assert solved.budgets[0] == pytest.approx(slope**2)


def test_a_region_between_two_levels_keeps_its_hole():
    grid = np.linspace(-2, 2, 81)
    cone = np.hypot(*np.meshgrid(grid, grid))
    heights = np.array([cone + 8, cone, cone - 8])
    (nothing, ring, _), (disc, *_) = regions_between(grid, grid, heights, [(0.5, 1.5), (7, 9)])
    assert np.nanmax(np.abs(np.hypot(*disc.T) - 1)) < 0.01
    radii = np.hypot(*ring.T)
    assert set(radii[~np.isnan(radii)].round(2)) == {0.5, 1.5}
    assert np.nanmax(np.abs(np.diff(radii))) < 0.01  # No line joins the two outlines.
    assert np.isnan(nothing).all()
