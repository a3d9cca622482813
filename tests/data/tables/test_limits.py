import pytest

from reglab.data.tables import TableError, load_table
from reglab.data.tables.limits import FULL_LIMITS, MAX_BYTES, MAX_ROWS, Limits


def test_a_server_may_lower_the_limits():
    data = b"x,y\n" + b"1,2\n" * 101
    assert len(load_table(data, "t.csv", limits=Limits(cells=101)).frame) == 101
    with pytest.raises(TableError, match="more than 100 cells"):
        load_table(data, "t.csv", limits=Limits(cells=100))


def test_too_many_bytes():
    with pytest.raises(TableError, match="larger than 50 MB"):
        load_table(bytes(MAX_BYTES + 1), "t.csv")


@pytest.mark.parametrize(
    ("line", "count", "cause"),
    [
        (b"1,2\n", MAX_ROWS + 1_000, "200,000 rows"),
        (b"1," * 20_000 + b"2\n", 3, "10,000 columns"),
        (b"1," * 2**21, 1, "too long"),
        (b"1," * 5_000 + b"2\n", 1_300, "5,000,000 cells"),
    ],
    ids=["rows", "columns", "line", "cells"],
)
def test_reading_stops_at_a_limit(line, count, cause):
    # Reading on to the end would meet a byte that is not UTF-8, and give another message.
    data = line * count + b"1,2\n" * 300_000 + b"\xff"
    with pytest.raises(TableError, match=cause):
        load_table(data, "t.csv", encoding="utf-8")


@pytest.mark.parametrize(("rows", "columns"), [(MAX_ROWS, 2), (50_000, 101), (1_000, 5_001)])
def test_the_limits_are_exact(rows, columns):
    FULL_LIMITS.check_shape(rows, columns)
    with pytest.raises(TableError):
        FULL_LIMITS.check_shape(rows + 1, columns)
