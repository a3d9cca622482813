"""What a column's cells are taken to mean."""

import numpy as np
import pytest

from reglab.data.tables import TableError, load_table

NAN = np.nan


def read(cells, separator="\t", beside="7"):
    lines = [f"x{separator}other", *(f'"{cell}"{separator}{beside}' for cell in cells)]
    table = load_table("\n".join(lines).encode(), "t.csv")
    return table.frame["x"].tolist(), " ".join(table.notes)


@pytest.mark.parametrize(
    "gap", ["", "NA", "n/a", "NaN", "null", "None", "-", "?", ".", "#N/A", "—"]
)
def test_spellings_of_missing(gap):
    values, notes = read(["1.5", gap, gap, "4"])
    np.testing.assert_array_equal(values, [1.5, NAN, NAN, 4])
    assert notes == ""


@pytest.mark.parametrize(
    "bad", ["oops", "1.2.3", "12,34,5", "3-4", "5k", "8%", "10²", "1e999", "inf", "--3"]
)
def test_a_stray_cell_is_no_number_and_is_pointed_out(bad):
    values, notes = read(["1.5", "2", bad, "4", "5", "6"])
    np.testing.assert_array_equal(values, [1.5, 2, NAN, 4, 5, 6])
    assert f"“{bad}” on line 4" in notes


def test_spreadsheet_errors_never_make_a_column_text():
    values, notes = read(["1", "#DIV/0!", "#REF!", "#DIV/0!", "2"])
    np.testing.assert_array_equal(values, [1, NAN, NAN, NAN, 2])
    assert "“#REF!” on line 4" in notes


def test_percentages_are_fractions_as_in_a_workbook():
    values, notes = read(["12,5%", "50 %", "0", "-25%"])
    assert values == [0.125, 0.5, 0, -0.25]
    assert "5% is 0.05" in notes


@pytest.mark.parametrize("cells", [["5 kg", "300 g", "2 kg", "40 g"], ["$5", "€3", "$2", "€4"]])
def test_mixed_units_are_not_taken_for_one(cells):
    values, notes = read(cells)
    assert values == cells
    assert f"“{cells[1]}” on line 3" in notes


@pytest.mark.parametrize(
    ("cells", "separator", "beside", "expected", "noted"),
    [
        (["1,234", "0,5"], "\t", "7", [1.234, 0.5], False),
        (["1,234", "0,500"], "\t", "7", [1.234, 0.5], False),
        (["1,234", "1,000,000"], "\t", "7", [1234, 1e6], False),
        (["1.234", "2.000,5"], "\t", "7", [1234, 2000.5], False),
        (["1.234", "2.500"], ",", "7", [1.234, 2.5], False),
        (["1,234", "2,500"], "\t", "0,5", [1.234, 2.5], False),
        (["1,234", "950"], "\t", "0.5", [1234, 950], True),
        (["1.234", "950"], ";", "0,5", [1234, 950], True),
        (["1,234", "950"], ",", "7", [1234, 950], True),
        (["1,234", "2,500"], ";", "7", [1.234, 2.5], True),
        (["1.234", "950"], "\t", "7", [1.234, 950], True),
        (["1.5", "2,5", "3.5"], "\t", "7", [1.5, 2.5, 3.5], True),
    ],
)
def test_decimal_or_thousands_mark(cells, separator, beside, expected, noted):
    values, notes = read(cells, separator, beside)
    assert values == expected
    assert bool(notes) == noted


@pytest.mark.parametrize(("cell", "separator"), [("1,234", "\t"), ("1.234", ";")])
def test_a_mark_that_nothing_explains_stops_the_reading(cell, separator):
    with pytest.raises(TableError, match=f"“{cell}” on line 3, in “x”.*without thousands marks"):
        read(["950", cell], separator)


def test_a_long_column_reads_as_its_cells_do_in_a_short_one():
    cells = ["$1,200.50", "($3.25)", "-$4", "$ 1\u00a0000", "5.5", "$.5", "$1e3", "$7-"]
    expected = [1200.5, -3.25, -4, 1000, 5.5, 0.5, 1000, -7]
    for repeats in (1, 1100):
        np.testing.assert_array_equal(read(cells * repeats)[0], expected * repeats)


@pytest.mark.parametrize(
    "cells",
    [
        ["1. Cabin"] * 18 + ["2. Shed", "3. Barn"],
        ["1. Floor", "2. Floor"] * 10,
        ["1Fam"] * 18 + ["2fmCon", "Duplex"],
        ["1Deck", "2Deck"] * 9 + ["Split"],
        ["1", "2", "3"] * 6 + ["studio"] * 2,
        ["<=50K"] * 15 + [">50K"] * 5,
    ],
)
def test_labels_that_begin_with_a_digit_are_categories(cells):
    assert read(cells)[0] == cells


def test_a_bound_is_read_as_its_number():
    values, notes = read(["0", "1", "2", "3+", "<0.5", "1", "≥ 9"])
    assert values == [0, 1, 2, 3, 0.5, 1, 9]
    assert "“3+” on line 5" in notes


@pytest.mark.parametrize(("zero", "other"), [(" $ -   ", "$ (4.25)"), ("- €", "-4,25 €")])
def test_an_accountants_dash_is_zero(zero, other):
    assert read([other, zero, other])[0] == [-4.25, 0, -4.25]


def test_answers_have_one_spelling():
    assert read(["Y", "Y", "y", "yes", "N", "N", "n", "No"])[0] == ["Y"] * 4 + ["N"] * 4


def test_spellings_of_a_category_are_merged():
    values, notes = read(["flat", "Flat", "flat", "flat.", "cafe\u0301", "café", "no", "no", "No"])
    assert values == ["flat"] * 4 + ["café"] * 2 + ["no"] * 3
    assert "“Flat”" in notes


def test_genotypes_and_none_stay_categories():
    cells = ["AA", "Aa", "aa", "None", "unknown", "-", "+"]
    assert read(cells) == (cells, "")
