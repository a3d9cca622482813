"""The part of a wide matrix's Gram matrix that is in use, worked out as it is needed."""

import numpy as np

from reglab.model.arrays import Array, Indices

_HEADROOM = 1.3


class RecentProducts:
    """`gram` and `rows` hold the columns asked for lately, in the order that they came."""

    def __init__(self, columns: Array) -> None:
        self.columns, self.count = columns, 0
        self.slots = np.full(len(columns), -1)
        self.gram = self.rows = np.empty((0, 0))

    def places(self, wanted: Indices) -> Indices:
        """Where these columns are, once any that are missing have been added."""
        fresh = wanted[self.slots[wanted] < 0]
        if self.count + len(fresh) > len(self.gram):
            size = int(_HEADROOM * len(wanted))
            self.gram, self.rows = np.empty((size, size)), np.empty((size, self.columns.shape[1]))
            fresh, self.count, self.slots[:] = wanted, 0, -1
        if len(fresh):
            old, end = self.count, self.count + len(fresh)
            self.slots[fresh], self.count = np.arange(old, end), end
            self.rows[old:end] = self.columns[fresh]
            np.matmul(self.rows[:end], self.rows[old:end].T, out=self.gram[:end, old:end])
            self.gram[old:end, :old] = self.gram[:old, old:end].T
        return self.slots[wanted]
