import numpy as np
import pandas as pd
import pytest

from reglab.data.tables import load_table


@pytest.fixture
def flats():
    """Sixty rows with gaps, text, and columns that are no features."""
    rng = np.random.default_rng(0)
    area, age = rng.uniform(20, 120, 60).round(1), rng.integers(0, 50, 60)
    kind = rng.permutation(["flat"] * 30 + ["house"] * 20 + ["barn"] * 10)
    frame = pd.DataFrame(
        {
            "owner": [f"Owner {n}" for n in range(60)],
            "area": area,
            "age": age,
            "lift": rng.integers(0, 2, 60),
            "kind": kind,
            "price": (3 * area - 2 * age + 40 * (kind == "house") + rng.normal(0, 50, 60)).round(2),
        }
    )
    frame.loc[[3, 17, 29, 41], "area"] = np.nan
    frame.loc[[5, 22], "kind"] = None
    return frame


@pytest.fixture
def as_table():
    return lambda frame: load_table(frame.to_csv(index=False).encode(), "flats.csv")
