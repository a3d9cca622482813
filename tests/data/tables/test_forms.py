"""One table, saved in many ways, reads as the same numbers."""

import io

import numpy as np
import pytest

from reglab.data.tables import TableError, load_table, read_table

NAMES = ["area", "rooms", "change", "price"]
ROWS = [
    [61.5, 2, -3.25, 1250.5],
    [140.25, 5, 12.5, 1304200.75],
    [33.0, 1, -1200.5, 980.25],
    [88.75, 3, 0.125, 2100.0],
    [52.5, 2, 7.5, 1720.5],
    [97.0, 4, -0.5, 2650.25],
]


def saved(separator=",", number="{:.10g}".format, names=NAMES):
    rows = [names] * bool(names) + [map(number, row) for row in ROWS]
    return "".join(separator.join(row) + "\n" for row in rows)


def grouped(thousands, decimal):
    return lambda value: f"{value:,}".translate({44: thousands, 46: decimal})


def each_line(text, change):
    return "".join(change(line) + "\n" for line in text.splitlines())


def inserted(line, position):
    lines = saved().splitlines()
    return "\n".join([*lines[:position], line, *lines[position:]])


def numbered(header, separator=","):
    lines = saved(separator).splitlines()
    return "\n".join([header + lines[0], *(f"{n}{separator}{lines[n]}" for n in range(1, 7))])


SILENT = {
    "clean": saved(),
    "tabs": saved("\t"),
    "semicolons": saved(";"),
    "bars": saved("|"),
    "spaces": saved(" "),
    "aligned": saved(" ", "{:>12}".format),
    "aligned with tabs": saved("\t\t").replace("area\t", "area"),
    "space after separator": saved(", "),
    "space before separator": saved(" ; "),
    "quoted": saved(", ", '"{}"'.format, [f'"{name}"' for name in NAMES]),
    "windows": saved().replace("\n", "\r\n") + "\x1a",
    "old mac": saved().replace("\n", "\r"),
    "declared separator": "sep=;\n" + saved(";"),
    "numpy header": "# " + saved(" ", "{:.18e}".format),
    "blank rows": saved().replace("\n", "\n,,,\n \n"),
    "blank columns": each_line(saved(",,"), ",{},".format),
    "separator after data only": each_line(saved(), "{},".format).replace("price,", "price"),
    "decimal comma": saved(";", grouped("", ",")),
    "decimal comma, spaces": saved(" ", grouped("", ",")),
    "decimal comma, quoted": saved(",", lambda value: f'"{grouped("", ",")(value)}"'),
    "thousands commas": saved("\t", grouped(",", ".")),
    "thousands points": saved(";", grouped(".", ",")),
    "thousands spaces": saved(";", grouped("\u202f", ",")),
    "thousands apostrophes": saved(";", grouped("’", ".")),
    "lakhs": saved("\t").replace("1304200.75", "13,04,200.75"),
    "typographic minus": saved().replace("-", "−"),
    "brackets": saved(",", lambda value: f"({-value})" if value < 0 else f"+{value}"),
    "trailing minus": saved(",", lambda value: f"{-value}-" if value < 0 else str(value)),
    "full-width digits": saved().replace("61.5", "６１．５"),
}
NOTED = {
    "title": ("Flats, spring\n\n" + saved(), "line 1"),
    "comments": ("# made by a logger\n# rate: 5, gain: 2\n" + saved(), "lines 1 and 2"),
    "export details": ("Exported,today\nRows,6\n\n" + saved(), "lines 1 and 2"),
    "group names": ("Flat,,Market,\n" + saved(), "line 1"),
    "repeated group names": ("Flat,Flat,Market,Market\n" + saved(), "line 1"),
    "units": (inserted("m2,count,%,EUR", 1), "line 2"),
    "dashes for units": (inserted("-,-,-,-", 1), "line 2"),
    "some units": (inserted("[m2],,,[EUR]", 1), "line 2"),
    "total": (saved() + "Total,17,-1184.125,1312902.25\n", "line 8"),
    "total in another language": (saved() + "Yhteensä,17,-1184.125,1312902.25\n", "line 8"),
    "total with no label": (saved() + "473,17,-1184.125,1312902.25\n", "line 8"),
    "mean and total": (saved() + "Mean,2.8,-197,218817\nSum,17,,\n", "lines 8 and 9"),
    "subtotal": (inserted("Subtotal,8,-1191.25,1306431.5", 4), "line 5"),
    "footnote": (saved() + "\nSource: the land registry\n", "line 9"),
    "header again": (inserted(",".join(NAMES), 4), "line 5"),
    "comment in the middle": (inserted("# second day", 3), "line 4"),
    "markdown": (each_line(inserted("---,---,---,---", 1), "|{}|".format).replace(",", "|"), "2"),
    "code fence": (f"```csv\n{saved()}```\n", "line 9"),
    "pandas index": (numbered(","), "row numbers"),
    "pandas index, saved twice": (numbered("Unnamed: 0,"), "row numbers"),
    "R row names": (numbered("", " "), "row numbers"),
    "dollars": (saved("\t", lambda value: f"${value:,}".replace("$-", "-$")), "“$”"),
    "euros": (saved(";", lambda value: grouped(".", ",")(value) + "\u00a0€"), "“€”"),
    "unit in each cell": (saved(",", "{} m²".format), "“m2”"),
}


@pytest.mark.parametrize("form", SILENT)
def test_forms_that_need_no_comment(form):
    table = load_table(SILENT[form].encode(), "t.csv")
    assert list(table.frame) == NAMES
    assert table.frame.to_numpy().tolist() == ROWS
    assert table.notes == ()


@pytest.mark.parametrize("form", NOTED)
def test_forms_that_the_user_is_told_about(form):
    text, expected = NOTED[form]
    table = load_table(text.encode(), "t.csv")
    assert list(table.frame) == NAMES
    assert table.frame.to_numpy().tolist() == ROWS
    assert expected in " ".join(table.notes)


@pytest.mark.parametrize(
    "text",
    [
        saved(names=None),
        saved(";", grouped("", ","), None),
        saved(" ", grouped("", ","), None),
        "Flats\n" + saved(names=None),
        "# gain, 2\n" + saved(names=None),
    ],
)
def test_without_a_header_the_first_row_is_data(text):
    table = load_table(text.encode(), "t.csv")
    assert list(table.frame) == ["column 1", "column 2", "column 3", "column 4"]
    assert table.frame.to_numpy().tolist() == ROWS
    assert "no row of column names" in table.notes[-1]


@pytest.mark.parametrize("bad", ["", "NA", "#DIV/0!", "about 60"])
@pytest.mark.parametrize("names", [NAMES, None])
def test_a_bad_cell_does_not_make_the_first_row_a_header(bad, names):
    frame = read_table(io.StringIO(saved(names=names).replace("61.5", bad)))
    np.testing.assert_array_equal(frame, [[np.nan, *ROWS[0][1:]], *ROWS[1:]])


@pytest.mark.parametrize(
    "names", ["0 1 2 3", "2019 2020 2021 2022", "1990 2000 2005 2010", "1 2 3 y", "id 400 450 510"]
)
def test_numbers_can_be_names(names):
    table = load_table(saved(names=names.split()).encode(), "t.csv")
    assert list(table.frame) == names.split()
    assert table.frame.to_numpy().tolist() == ROWS
    assert "line 1" in table.notes[0]


def test_export_details_as_wide_as_the_table():
    frame = read_table(io.StringIO("Made by,Ann\nRows,3\n\nkind,y\na,1.5\nb,2\na,4\n"))
    assert frame.to_dict("list") == {"kind": ["a", "b", "a"], "y": [1.5, 2, 4]}


def test_names_are_made_unique():
    table = load_table(saved(names=["x", " x ", "x (2)", ""]).encode(), "t.csv")
    assert list(table.frame) == ["x", "x (3)", "x (2)", "column 4"]
    assert "“x (3)” and “column 4”" in table.notes[0]


def test_aligned_columns_may_have_spaces_in_their_text():
    frame = read_table(io.StringIO("city name   mean rent\nNew York    12\nOslo        9\n"))
    assert frame.to_dict("list") == {"city name": ["New York", "Oslo"], "mean rent": [12, 9]}


def test_a_table_of_text_alone():
    rows = "red,round\nblue,flat\nred,round\nblue,round\n"
    assert read_table(io.StringIO(rows)).shape == (4, 2)
    assert list(read_table(io.StringIO("colour,cap\n" + rows))) == ["colour", "cap"]


def test_a_category_called_average_is_no_summary():
    text = "grade,y\nAverage,1\nGood,5\nPoor,2\nAverage,3\n"
    assert len(read_table(io.StringIO(text))) == 4


def test_lines_count_blank_rows_and_line_breaks_in_cells():
    table = load_table(b'Title\n\nnote,x,y\n"a, b\nc",1,2\n\nd,3,5\n', "t.csv")
    assert table.lines.tolist() == [4, 7]
    assert table.frame["note"].tolist() == ["a, b\nc", "d"]


def test_a_short_row_is_pointed_out():
    table = load_table(inserted("1,2", 3).encode(), "t.csv")
    np.testing.assert_array_equal(table.frame.iloc[2], [1, 2, np.nan, np.nan])
    assert "line 4" in table.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (saved().replace("1720.5", "1,720.5"), "5 cells on line 6 .*quotation marks"),
        (saved(",", grouped("", ",")), "cells on line 2"),
        (saved(" ").replace(" 7.5", ""), "3 cells on line 6 .*NA"),
        (saved().replace("88.75", '"88.75'), "Line 5 has a quotation mark"),
        (saved().replace("140.25", '"140.25').replace("52.5", '52.5"'), "Line 3 has a quotation"),
        (saved() + "\n" + saved(names=["a", "b", "c", "d"]), "second table .* line 9"),
        ("a,b\n", "no rows"),
        ("y\n1\n2\n", "one column"),
        ("", "empty"),
        (" \n,,\n", "empty"),
        ('[{"a": 1, "b": 2},\n{"a": 2, "b": 3}]', "not a table"),
        ("<!DOCTYPE html>\n<p>a, b</p>\n<p>c, d</p>", "not a table"),
        ("%PDF-1.7\n1 0 obj\n2 0 obj", "not a table"),
    ],
)
def test_what_cannot_be_read_gets_its_cause(text, cause):
    with pytest.raises(TableError, match=cause):
        load_table(text.encode(), "t.csv")


def test_a_picture_is_not_a_table():
    with pytest.raises(TableError, match="not a table"):
        load_table(b"\x89PNG\r\n\x1a\n" + np.random.default_rng(0).bytes(3000), "t.csv")


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Größe Zimmer Änderung Preis", "cp1252"),
        ("Größe Zimmer Änderung Preis", "utf-8-sig"),
        ("площадь комнаты рост цена", "utf-8"),
        ("a−b λ c d", "utf-8"),
        ("площадь комнаты рост цена", "utf-16"),
        ("建筑面积 房间数量 价格变化 成交价格", "gbk"),
    ],
)
def test_usual_encodings(names, encoding):
    table = load_table(saved(names=names.split()).encode(encoding), "t.csv")
    assert list(table.frame) == names.split()
    assert bool(table.notes) == (not encoding.startswith("utf"))


def test_a_named_encoding():
    names = ["площадь", "комнаты", "рост", "цена"]
    data = saved(names=names).encode("cp1251")
    assert list(read_table(io.BytesIO(data), encoding="cp1251")) == names
    for encoding, cause in (("utf-8", "not in"), ("klingon", "not the name"), ("zlib", "name")):
        with pytest.raises(TableError, match=cause):
            load_table(data, "t.csv", encoding=encoding)


def test_paths_and_open_files(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("Title\n" + saved())
    with path.open() as text, path.open("rb") as binary:
        for source in (path, str(path), text, binary):
            frame = read_table(source)
            assert frame.to_numpy().tolist() == ROWS
            assert "Title" in frame.attrs["notes"][0]
