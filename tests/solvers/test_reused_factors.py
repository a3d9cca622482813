"""Faces that are found from the factors of an earlier one."""

import numpy as np
import pytest

from reglab import path
from reglab.solvers import border, face_choice, lam_max, qr_face
from reglab.solvers.border import BorderedFace
from reglab.solvers.face_choice import Faces
from reglab.solvers.qr_face import QRFace
from reglab.solvers.quadratic import Quadratic
from tests.support.optimality import LOSS_NAMES, RHO, kkt_violations
from tests.support.problems import awkward, correlated, polynomial

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def always_reused(monkeypatch):
    monkeypatch.setattr(face_choice, "LARGE_FACE", 1)
    monkeypatch.setattr(border, "_WIDEST", 1.0)
    monkeypatch.setattr(face_choice, "_COLUMNS_PER_TERM", 1)
    monkeypatch.setattr(qr_face, "SMALLEST_UPDATED", 1)


@pytest.mark.parametrize("columns", [300, 700], ids=["whole Gram matrix", "wide"])
@pytest.mark.parametrize("ridge", [0.0, 3.0])
@pytest.mark.parametrize("by_qr", [False, True])
def test_minima_match_a_direct_solve_as_columns_come_and_go(columns, ridge, by_qr):
    A, b = correlated(260, columns)
    faces, random = Faces(Quadratic(A).aim(b), np.full(columns, ridge)), np.random.default_rng(0)
    faces.bowl.ill_conditioned = by_qr
    inside, reused = np.arange(columns) < 150, 0
    for turn in range(60):
        inside[random.integers(140, 220, size=3)] ^= True
        active = inside.nonzero()[0]
        slopes = random.normal(size=(1 + turn % 3, len(active)))
        last, face = faces.last, faces.at(2.0, active)
        reused += face is last if by_qr else isinstance(face, BorderedFace)
        thetas, pulls = face.minimize(slopes)
        part = A[:, active]
        hessian = part.T @ part + 2 * ridge * np.eye(len(active))
        assert thetas == pytest.approx(np.linalg.solve(hessian, (b @ part - slopes).T).T, abs=1e-11)
        assert pulls == pytest.approx((b - thetas @ part.T) @ A, abs=1e-9)
        assert face.solve(b @ part - slopes) == pytest.approx(thetas, abs=1e-11)
    assert 40 < reused < 59


def test_old_factors_serve_for_nearby_lambdas_and_are_exact_there():
    A, b = correlated(900, 400)
    faces, active = Faces(Quadratic(A).aim(b), np.ones(400)), np.arange(400)
    factorized_at = set()
    for lam in np.geomspace(100, 1, 50):
        expected = np.linalg.solve(A.T @ A + lam * np.eye(400), b @ A - lam)
        assert faces.minimize(lam, active, np.full(400, lam))[0] == pytest.approx(
            expected, abs=1e-11
        )
        factorized_at.add(faces.lam)
    assert len(factorized_at) < 30


def test_a_column_that_depends_on_the_others_gets_no_border():
    A, b = correlated(260, 200)
    A[:, 150] = A[:, 3] - A[:, 7]
    faces = Faces(Quadratic(A).aim(b), np.zeros(200))
    faces.at(1.0, np.arange(150))
    assert isinstance(faces.at(1.0, np.delete(np.arange(151), 3)), BorderedFace)
    assert isinstance(faces.at(1.0, np.arange(151)), QRFace)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", ["lasso", "elastic_net"])
def test_paths_are_optimal_on_awkward_data(always_reused, penalty, loss, seed):
    X, y, settings = awkward(seed, loss)
    lams = lam_max(X, y, "lasso", loss=loss, **settings) * np.geomspace(1, 1e-7, 40)
    fits = path(X, y, penalty, lams, loss=loss, **settings)
    assert kkt_violations(X, y, fits, RHO[penalty], *settings.values(), loss).max() <= 1e-9


@pytest.mark.parametrize("seed", range(10))
def test_an_ill_conditioned_lasso_is_optimal(always_reused, seed):
    X, y = polynomial(40, 15, seed)
    assert kkt_violations(X, y, path(X, y, "lasso", np.geomspace(1e2, 1e-6, 80)), 1.0).max() <= 1e-9


def test_a_border_on_an_ill_conditioned_base_loses_no_accuracy():
    random = np.random.default_rng(0)
    X = random.normal(size=(300, 600)).cumsum(axis=1)
    y = X[:, ::40] @ random.normal(size=15) / 30 + random.normal(size=300)
    fits = path(X, y, "lasso", lam_max(X, y) * np.geomspace(1, 1e-6, 100))
    assert kkt_violations(X, y, fits, 1.0).max() <= 1e-11


def test_the_lasso_on_whole_sets_of_dummies_takes_few_solves(monkeypatch):
    """Each category's columns add up to the intercept, so many faces on the way are singular."""
    random, solves, minimize = np.random.default_rng(1), [], Faces.minimize
    X = np.hstack([np.eye(10)[random.integers(10, size=600)] for _ in range(20)])
    y = X[:, ::20] @ random.normal(size=10) + random.normal(size=600)
    monkeypatch.setattr(Faces, "minimize", lambda *given: solves.append(1) or minimize(*given))
    assert kkt_violations(X, y, path(X, y, "lasso"), 1.0).max() <= 1e-9
    assert len(solves) < 200
