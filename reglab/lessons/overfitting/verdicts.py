"""Whether each degree underfits, fits well or overfits."""

import numpy as np
from numpy.typing import NDArray

from reglab.data.curves import REACH, Sample
from reglab.language import N_
from reglab.lessons.kit.polynomials import NEAR_BEST, spare_coefficients
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES

UNDERFIT, GOOD, OVERFIT = N_("underfit"), N_("good fit"), N_("overfit")
# Mean squared distances from the true curve, as shares of its variance.
_UNSEEN, _POOR = 0.001, 0.3


def verdicts_by_degree(data: Sample, predicted: Array) -> NDArray[np.str_]:
    """`predicted` has a row for each degree, from 0, and a column for each test point.

    The lowest test error alone is no proof of a good fit: with much noise a flat line has it.
    """
    error, truth = LOSSES["squared"].error, data.truth(data.x_test)
    degrees, test = np.arange(len(predicted)), error(predicted, data.y_test)
    misses = error(predicted, truth) / truth.var()
    good = (test <= NEAR_BEST * test.min() + _UNSEEN * truth.var()) & (misses <= _POOR)
    # What a polynomial of each degree misses even when it is fitted to the true curve itself.
    basis = np.linalg.qr(np.polynomial.legendre.legvander(data.x_test / REACH, degrees[-1]))[0]
    least = error(np.cumsum(basis * (truth @ basis), axis=1).T, truth) / truth.var()
    # A curve through all the training points does not underfit, whatever a higher degree does.
    best = np.where(spare_coefficients(data, degrees + 1), np.inf, test).argmin()
    too_simple = (least > _POOR) | ((degrees < best) & (least > misses / 10))
    return np.where(good, GOOD, np.where(too_simple, UNDERFIT, OVERFIT))
