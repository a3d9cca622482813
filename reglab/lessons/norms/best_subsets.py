"""Best subset selection, by trying every subset."""

from itertools import combinations

import numpy as np

from reglab.model.arrays import Array


def best_subsets(Z: Array, y: Array) -> Array:
    """The coefficients with the least squared error on 0, 1, 2… of the centred columns of Z."""
    gram, moments, count = Z.T @ Z, Z.T @ y, Z.shape[1]
    coefs = np.zeros((count + 1, count))
    for size in range(1, count + 1):
        subsets = np.array(list(combinations(range(count), size)))
        grams = gram[subsets[:, :, None], subsets[:, None]]
        fits = np.linalg.solve(grams, moments[subsets, None])[..., 0]
        best = np.vecdot(fits, moments[subsets]).argmax()  # the sum of squares explained
        coefs[size, subsets[best]] = fits[best]
    return coefs
