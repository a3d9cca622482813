import datetime
import io
import re
import zipfile

import numpy as np
import openpyxl
import pytest

from reglab.data.tables import TableError, load_table, sheet_names, workbook

ROWS = [["x", "y"], *([n + 0.125, n * n] for n in range(1, 12))]
SHEET = "xl/worksheets/sheet1.xml"


def book(cells=None, **sheets):
    content = openpyxl.Workbook()
    content.remove(content.active)
    for name, rows in sheets.items():
        sheet = content.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for address, value in (cells or {}).items():
            sheet[address] = value
            sheet[address].number_format = "0.00"
    content.save(file := io.BytesIO())
    return file.getvalue()


def rewritten(data, changes):
    """The workbook with each named part passed through a function."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", 8) as new:
        parts = {name: old.read(name) for name in old.namelist()}
        parts |= {name: change(parts.get(name)) for name, change in changes.items()}
        for name, content in parts.items():
            new.writestr(name, content)
    return file.getvalue()


def without_addresses(xml):
    return re.sub(rb'<c r="\w+"', b"<c", xml)


@pytest.fixture
def never_loaded(monkeypatch):
    monkeypatch.setattr(workbook, "collect", lambda *_, **__: pytest.fail("the sheet was loaded"))


def test_the_first_sheet_with_a_table_is_the_default():
    data = book(Cover=[["Flats"], ["by", "Ann"]], Data=ROWS, More=[["a", "b"], *ROWS[1:], [1, 2]])
    table = load_table(data, "t.xlsx")
    assert table.sheets == sheet_names(data) == ("Cover", "Data", "More")
    assert (table.sheet, table.encoding) == ("Data", None)
    assert table.frame.to_numpy().tolist() == ROWS[1:]
    assert "“Data”" in table.notes[0]
    assert list(load_table(data, "t.xlsx", sheet="More").frame) == ["a", "b"]
    assert load_table(data, "t.xlsx", sheet=2).sheet == "More"
    with pytest.raises(TableError, match="no sheet “Other”, only “Cover”"):
        load_table(data, "t.xlsx", sheet="Other")


def test_text_has_no_sheets():
    assert sheet_names(b"a,b\n1,2\n") == ()


def test_rows_are_numbered_as_in_the_sheet():
    rows = [[], [], *([None, None, *row] for row in ROWS)]
    table = load_table(book({"D7": "oops"}, Data=rows), "t.xlsx")
    assert table.lines.tolist() == list(range(4, 15))
    assert table.frame["x"].tolist() == [row[0] for row in ROWS[1:]]
    assert "“oops” on row 7" in table.notes[0]


@pytest.mark.parametrize("margin", [[], [None, None]])
def test_stored_numbers_are_never_ambiguous(margin):
    rows = [["x", "y"], [1.234, "1.234"], ["2,5", "2,5"], ["3,5", "3,5"]]
    frame = load_table(book(Data=[[], *(margin + row for row in rows)]), "t.xlsx").frame
    assert frame.to_dict("list") == {"x": [1.234, 2.5, 3.5], "y": [1234, 2.5, 3.5]}


def test_dates_truth_values_and_errors():
    day = datetime.date(2024, 1, 31)
    rows = [["day", "sold", 2024, "y"], [day, True, 1e-7, 1], [day, False, 3, "#DIV/0!"]]
    table = load_table(book(Data=rows), "t.xlsx")
    assert list(table.frame) == ["day", "sold", "2024", "y"]
    assert table.frame.iloc[0].tolist() == ["2024-01-31", "True", 1e-7, 1]
    assert np.isnan(table.frame["y"][1])
    assert "“#DIV/0!” on row 3" in table.notes[-1]


def test_formatting_far_away_is_harmless():
    assert load_table(book({"XFD1048576": None}, Data=ROWS), "t.xlsx").frame.shape == (11, 2)


def test_cells_need_no_addresses():
    data = rewritten(book(Data=ROWS), {SHEET: without_addresses})
    assert load_table(data, "t.xlsx").frame.to_numpy().tolist() == ROWS[1:]


@pytest.mark.usefixtures("never_loaded")
@pytest.mark.parametrize(
    ("address", "change"), [("KN30000", bytes), ("XFD5", bytes), ("A1048576", without_addresses)]
)
def test_one_far_away_cell_is_refused(address, change):
    with pytest.raises(TableError, match="far from the table"):
        load_table(rewritten(book({address: 1}, Data=ROWS), {SHEET: change}), "t.xlsx")


@pytest.mark.usefixtures("never_loaded")
def test_one_long_string_in_many_cells_is_refused():
    row = b"<row>" + b'<c t="s"><v>0</v></c>' * 100 + b"</row>"
    changes = {
        SHEET: lambda _: b"<worksheet><sheetData>" + row * 60 + b"</sheetData></worksheet>",
        "xl/sharedStrings.xml": lambda _: b"<sst><si><t>" + b"x" * 30_000 + b"</t></si></sst>",
    }
    with pytest.raises(TableError, match="unpacks"):
        load_table(rewritten(book(Data=ROWS), changes), "t.xlsx")


@pytest.mark.usefixtures("never_loaded")
@pytest.mark.parametrize("part", [SHEET, "xl/sharedStrings.xml", "xl/styles.xml"])
def test_a_part_that_unpacks_huge_is_refused(part):
    data = rewritten(book(Data=ROWS), {part: lambda xml: (xml or b"") + b" " * 51 * 2**20})
    assert len(data) < 100_000
    with pytest.raises(TableError, match="unpacks"):
        load_table(data, "t.xlsx")


def test_what_is_no_readable_workbook():
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    for data, cause in [
        (other.getvalue(), "not an Excel workbook"),
        (book(Data=ROWS)[:900], "damaged"),
        (rewritten(book(Data=ROWS), {SHEET: lambda xml: xml[:700]}), "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        (book(Data=[]), "sheet is empty"),
    ]:
        with pytest.raises(TableError, match=cause):
            load_table(data, "t.xlsx")
