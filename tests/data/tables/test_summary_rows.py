"""A row is a summary when the arithmetic says so."""

import numpy as np
import pandas as pd
import pytest

from reglab.data.tables import load_table


def sales(rows=24, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "region": np.sort(np.resize(["East", "North", "West"], rows)),
            "staff": rng.integers(1, 9, rows),
            "spend": rng.uniform(10, 90, rows).round(1),
            "sales": rng.uniform(300, 900, rows).round(1),
        }
    )


def summary(frame, label, statistic="sum"):
    return pd.DataFrame([{"region": label, **frame.iloc[:, 1:].agg(statistic).round(1)}])


def read(*parts, **options):
    return load_table(pd.concat(parts).to_csv(index=False).encode(), "t.csv", **options)


def holds(table, frame):
    return table.frame.to_numpy().tolist() == frame.to_numpy().tolist()


@pytest.mark.parametrize("label", ["{} Total", "Yhteensä {}", "", "{} Average"])
@pytest.mark.parametrize("above", [False, True])
def test_each_groups_summary_is_left_out(label, above):
    frame, parts = sales(), []
    statistic = "mean" if "Average" in label else "sum"
    for region, group in frame.groupby("region"):
        parts += [group, summary(group, label.format(region), statistic)][:: -1 if above else 1]
    table = read(*parts, summary(frame, "Grand Total"))
    assert holds(table, frame)
    assert len(table.left_out[0].lines) == 4


@pytest.mark.parametrize("statistic", ["mean", "median", "min", "max", "std", "count"])
def test_a_label_says_which_statistic_to_try(statistic):
    assert holds(read(sales(), summary(sales(), statistic.title(), statistic)), sales())


@pytest.mark.parametrize("name", ["Max", "Min", "Average", "Count", "Total"])
def test_a_label_alone_is_no_summary(name):
    frame = sales()
    frame.loc[23, "region"] = name
    table = read(frame)
    assert holds(table, frame)
    assert any(finding.warning for finding in table.findings) == (name == "Total")


@pytest.mark.parametrize("seed", range(20))
def test_skewed_counts_and_ratings_lose_no_row(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.geometric(0.3, (300, 2 + seed % 3)) - seed % 2).add_prefix("x")
    frame.insert(0, "rating", rng.choice(["Good", "Average", "Poor"], 300))
    assert holds(read(frame), frame)


def test_a_row_can_be_put_back():
    parts = sales(), summary(sales(), "Total")
    (left_out,) = read(*parts).left_out
    assert left_out.lines == [26] and left_out.texts[0].startswith("Total | ")
    assert holds(read(*parts, keep_lines=[26]), pd.concat(parts))
