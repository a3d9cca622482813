import datetime
import io
import re
import zipfile

import numpy as np
import openpyxl
import pytest

from reglab.data.tables import Limits, TableError, load_table, sheet_names, workbook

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


def test_shared_strings_as_excel_writes_them():
    cells = b'<c t="s"><v>%d</v></c><c><v>%d</v></c>'
    rows = [b'<c t="s"><v>0</v></c><c t="s"><v>1</v></c>', cells % (2, 5), cells % (3, 7)]
    strings = b"".join(b"<si><t>%b</t></si>" % it for it in (b"kind", b"y", b"flat", b"barn"))
    changes = {
        SHEET: sheet_of(b"</row><row>".join(rows), 1),
        "xl/sharedStrings.xml": lambda _: b"<sst>%b</sst>" % strings,
    }
    frame = load_table(rewritten(book(Data=ROWS), changes), "t.xlsx").frame
    assert frame.to_dict("list") == {"kind": ["flat", "barn"], "y": [5, 7]}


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


def without_any_addresses(xml):
    return re.sub(rb' r="\w+"', b"", xml)


def with_prefixes(xml):
    return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")


def with_page_breaks(xml):
    breaks = b'<rowBreaks count="1"><brk id="5"/></rowBreaks>' + b" " * 2000
    return xml.replace(b"</sheetData>", b"</sheetData>" + breaks)


@pytest.mark.parametrize(
    "change", [bytes, without_addresses, without_any_addresses, with_prefixes, with_page_breaks]
)
def test_the_same_sheet_in_other_xml(change):
    day, words = datetime.date(2024, 1, 31), ["a <row> b", "</row>", "größe: x"]
    rows = [[n / 7, words[n % 3], day, n % 5 + 0.5] for n in range(300)]
    sheet = [["Flats"], [None], ["x", "word", "day", "y"], *rows[:100], [None], [None], *rows[100:]]
    data = rewritten(book(Data=sheet), {SHEET: change})
    table = load_table(data, "t.xlsx")
    assert table.lines.tolist() == [*range(4, 104), *range(106, 306)]
    assert table.frame.to_dict("list") == {
        "x": pytest.approx([row[0] for row in rows], rel=1e-15),
        "word": [row[1] for row in rows],
        "day": ["2024-01-31"] * 300,
        "y": [row[3] for row in rows],
    }


def test_a_merged_cell_counts_in_each_of_its_rows():
    content = openpyxl.Workbook()
    sheet = content.active
    for row in [[], [None, "Sales"], [None, "region", "x", "y"]]:
        sheet.append(row)
    for n in range(6):
        sheet.append([None, {0: "East", 3: "West"}.get(n), n + 0.5, n * n])
    for cells in ("B2:D2", "B4:B6", "B7:B8"):
        sheet.merge_cells(cells)
    content.save(file := io.BytesIO())
    table = load_table(file.getvalue(), "t.xlsx")
    assert table.frame["region"].fillna("").tolist() == ["East"] * 3 + ["West"] * 2 + [""]
    assert table.lines.tolist() == [4, 5, 6, 7, 8, 9]


def test_a_sheet_that_ends_after_any_row_is_damaged():
    data = book(Data=ROWS * 20)
    with pytest.raises(TableError, match="damaged"):
        load_table(rewritten(data, {SHEET: lambda xml: xml.partition(b"</sheetData>")[0]}), "t")


def test_formatted_empty_rows_to_the_end_of_the_sheet_are_harmless():
    empty = b"".join(b'<row r="%d" ht="15" customHeight="1"/>' % n for n in range(13, 300_000))
    padded = {SHEET: lambda xml: xml.replace(b"</sheetData>", empty + b"</sheetData>")}
    assert load_table(rewritten(book(Data=ROWS), padded), "t.xlsx").frame.shape == (11, 2)


def sheet_of(row, count):
    rows = b"<row>%b</row>" % row * count
    return lambda _: b"<worksheet><sheetData>%b</sheetData></worksheet>" % rows


@pytest.mark.usefixtures("never_loaded")
def test_too_many_cells_are_refused_unread():
    data = rewritten(book(Data=ROWS), {SHEET: sheet_of(b"<c><v>1</v></c>" * 110, 500)})
    with pytest.raises(TableError, match="more than 40,000 cells"):
        load_table(data, "t.xlsx", limits=Limits(cells=40_000))


@pytest.mark.usefixtures("never_loaded")
def test_too_much_text_in_the_cells_is_refused():
    cell = b'<c t="inlineStr"><is><t>' + b"x" * 30_000 + b"</t></is></c>"
    data = rewritten(book(Data=ROWS), {SHEET: sheet_of(cell * 10, 10)})
    with pytest.raises(TableError, match="unpacks"):
        load_table(data, "t.xlsx", limits=Limits(file_bytes=2**20))


@pytest.mark.usefixtures("never_loaded")
@pytest.mark.parametrize(
    ("address", "change"), [("KN30000", bytes), ("XFD5", bytes), ("A1048576", without_addresses)]
)
def test_one_far_away_cell_is_refused(address, change):
    with pytest.raises(TableError, match="far from the table"):
        load_table(rewritten(book({address: 1}, Data=ROWS), {SHEET: change}), "t.xlsx")


@pytest.mark.usefixtures("never_loaded")
def test_one_long_string_in_many_cells_is_refused():
    changes = {
        SHEET: sheet_of(b'<c t="s"><v>0</v></c>' * 100, 60),
        "xl/sharedStrings.xml": lambda _: b"<sst><si><t>" + b"x" * 30_000 + b"</t></si></sst>",
    }
    with pytest.raises(TableError, match="unpacks"):
        load_table(rewritten(book(Data=ROWS), changes), "t.xlsx")


@pytest.mark.usefixtures("never_loaded")
@pytest.mark.parametrize("part", [SHEET, "xl/sharedStrings.xml", "xl/styles.xml"])
def test_a_part_that_unpacks_huge_is_refused(part):
    data = rewritten(book(Data=ROWS), {part: lambda xml: (xml or b"") + b" " * 11 * 2**20})
    with pytest.raises(TableError, match="unpacks"):
        load_table(data, "t.xlsx", limits=Limits(file_bytes=2**20))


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
