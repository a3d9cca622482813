"""An invented table to try the app on."""

import numpy as np
import pandas as pd

_ROWS = 200
_DISTRICTS = {"Centre": 140, "Harbour": 60, "Old town": 90, "Suburbs": 0}
_SURVEY_QUESTIONS = 60


def example_csv(seed: int = 0) -> bytes:
    """Rents of flats. A few columns matter, and a fit with no penalty believes in all of them."""
    rng = np.random.default_rng(seed)
    area = rng.gamma(9, 7, _ROWS) + 15
    distance = rng.gamma(2.5, 1.8, _ROWS)
    age = rng.integers(0, 90, _ROWS)
    balcony = rng.random(_ROWS) < 0.45
    district = rng.choice(list(_DISTRICTS), _ROWS, p=[0.2, 0.2, 0.2, 0.4])
    premium = np.array([_DISTRICTS[name] for name in district])
    rent = 520 + 7 * area - 28 * distance - 1.8 * age + 70 * balcony + premium
    flats = pd.DataFrame(
        {
            "flat_id": [f"F{number}" for number in 1001 + rng.permutation(_ROWS)],
            "district": district,
            "area_m2": area.round(1),
            "rooms": np.maximum(area / 26 + rng.normal(0, 0.5, _ROWS), 1).round(),
            "km_to_centre": distance.round(1),
            "building_age": age,
            "balcony": np.where(balcony, "yes", "no"),
            "floor": rng.integers(0, 9, _ROWS),
            "house_number": rng.integers(1, 150, _ROWS),
            "photos_in_advert": rng.integers(2, 20, _ROWS),
            **{
                f"survey_q{question}": rng.integers(1, 6, _ROWS)
                for question in range(1, _SURVEY_QUESTIONS + 1)
            },
            "rent": (rent + rng.normal(0, 100, _ROWS)).round(),
        }
    )
    for column in ("km_to_centre", "building_age"):
        flats[column] = flats[column].mask(flats.index.isin(rng.choice(_ROWS, 4, replace=False)))
    return str(flats.to_csv(index=False, float_format="%g", lineterminator="\n")).encode()
