import io
import re
from zipfile import ZipFile

import numpy as np
import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from tests.support import screen
from tests.support.screen import (
    bottom,
    changing_scene,
    crowding,
    go_to,
    picture,
    query,
    show,
    slider,
    value,
    wait_for_url,
)

MARKUP = "<img src=x onerror=boom()>"
MARKDOWN = "![a](http://127.0.0.1:1/a) **b** :red[c] :smile: www.example.org $x$"
FORMULA = "=secret+1"


def table(classes=None):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(90, 3)), columns=[MARKUP, FORMULA, "</script>"])
    score = frame.to_numpy() @ [2, -1, 0.5] + rng.normal(size=90)
    frame[MARKDOWN] = pd.qcut(score, len(classes), labels=classes) if classes else score
    return frame


def houses():
    """With an identifier, zone codes, a missing-value code, a stray cell and a skewed target."""
    rng = np.random.default_rng(0)
    area, zone = rng.uniform(30, 200, 100).round(1), rng.integers(1, 4, 100)
    price = np.exp(area / 40 + (zone == 2) + rng.normal(0, 0.1, 100)).round(2)
    area = [-999, "huge", *area[2:]]
    return pd.DataFrame({"order": range(100), "area": area, "zone": zone, "price": price})


def drop(page, data, name="table.csv"):
    data = data.to_csv(index=False).encode() if isinstance(data, pd.DataFrame) else data
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def upload(page, server, data, name="table.csv"):
    page.goto(f"{server.url}/your_data")
    drop(page, data, name)


def settle(page):
    # The picture arrives first, while the rest is still that of the last run.
    screen.settle(page)
    page.wait_for_selector("[data-test-script-state=notRunning]")


def explore(page):
    """Leaves the lesson's guide by its address, without the reload that would lose the table."""
    settle(page)
    page.evaluate("history.pushState(null, '', '?guide=0'); history.pushState(null, '', '#')")
    page.go_back()
    settle(page)


def choose(page, label, option):
    """In one of Streamlit's menus."""
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def download(page, label):
    settle(page)
    with page.expect_download() as saved:
        page.get_by_role("button", name=label).first.click()
    return saved.value.path().read_bytes()


def has_sizes(page, training, test, features):
    sizes = f"Training rows: {training}. Test rows: {test}. Features: {features}."
    expect(page.get_by_text(sizes)).to_be_visible()


def edit_sheet(page, row, column, option):
    """The sheet is a canvas, so its cells are found by position."""
    settle(page)
    x = {"role": 200, "kind": 300}[column]
    sheet = page.get_by_test_id("stDataFrame").first
    sheet.scroll_into_view_if_needed()
    place = {"x": x, "y": 50 + 32 * row}
    sheet.hover(position=place)
    sheet.click(position=place, delay=100)
    expect(sheet.locator(f"td[id$='-{row}'][aria-selected=true]")).to_be_attached()
    page.keyboard.press("Enter")
    page.get_by_role("option", name=option, exact=True).click()


def test_the_example_goes_from_one_click_to_a_live_picture(page, server):
    page.goto(f"{server.url}/your_data")
    expect(page.get_by_text("200,000 rows")).to_be_visible()
    page.get_by_role("button", name="Try an example").click()
    settle(page)
    has_sizes(page, 160, 40, 71)
    assert bottom(page.locator(".rl-sweeps")) <= 768 and crowding(page) == []
    before = picture(page)
    slider(page).press("End")
    assert picture(page) != before
    expect(page.get_by_text("Their coefficients, in original units").first).to_be_visible()
    page.get_by_role("button", name="Forget this table").click()
    expect(page.get_by_role("button", name="Try an example")).to_be_visible()


def test_another_penalty_opens_at_its_own_best_and_a_download_is_of_the_picture(page, server):
    upload(page, server, table())
    settle(page)
    best = page.get_by_role("button", name="Jump to best")
    for penalty in ("Ridge", "Elastic net", "Lasso"):
        slider(page).press("End")
        page.get_by_role("radio", name=penalty).check(force=True)
        settle(page)
        opening = value(page)
        best.click()
        assert value(page) == opening

    slider(page).press("Home")
    page.get_by_role("button", name="Play λ").click()
    page.get_by_role("heading", name="Download the model").scroll_into_view_if_needed()
    page.mouse.click(*screen.centre(page.get_by_role("button", name="Script and table")))
    with ZipFile(io.BytesIO(download(page, "Script and table"))) as archive:
        assert f"λ = {value(page):g}" in archive.read("model.py").decode()


def test_names_stay_text_and_stay_private(page, new_page, server):
    upload(page, server, table())
    settle(page)
    expect(page.locator(".rl-overlay").first).to_contain_text("<img")
    slider(page).press("ArrowRight")
    wait_for_url(page, f"lam={value(page):g}")
    assert f"'{FORMULA}," in download(page, "Coefficients").decode()
    with ZipFile(io.BytesIO(download(page, "Script and table"))) as archive:
        compile(archive.read("model.py"), "model.py", "exec")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("does not carry your table")).to_be_visible()
    exported = download(page, "Download this picture").decode()
    assert MARKUP not in exported and exported.count("</script>") == 4
    page.keyboard.press("Escape")

    for lesson in ("Paths", "Geometry", "Descent"):
        go_to(page, "First course", lesson)
        expect(page.get_by_role("heading", level=1)).to_contain_text(lesson[1:])
        explore(page)
        screen.choose(page, "Model" if lesson == "Descent" else "Data", "Your table")
        wait_for_url(page, "data=upload")
        expect(page.locator(".rl-grid")).to_contain_text("<img")
        expect(page.locator(".rl-notice")).to_be_empty()
    assert page.locator(".rl img, .rl-grid a, .rl a[href*=example]").count() == 0

    stranger = new_page()
    show(stranger, page.url)
    expect(stranger.locator(".rl-grid")).to_contain_text("s5")
    assert "secret" not in stranger.content() + page.url + server.log.read_text()

    go_to(page, "Tools", "Your data")
    expect(page.locator(".rl-grid")).to_contain_text("Test rows")


def test_a_message_quotes_markdown_as_it_was_written(page, server):
    upload(page, server, table().assign(**{MARKDOWN[-34:]: 1}).iloc[:, [0, 1, 4]])
    alert = page.get_by_role("alert").first
    expect(alert).to_contain_text("is constant")
    assert MARKDOWN[-34:].strip() in alert.inner_text().replace("\u2060", "")
    assert alert.locator("a, img, strong, .katex").count() == 0
    choose(page, "Target", FORMULA)
    page.wait_for_selector(".rl[data-scene]")


def test_three_classes_ask_which_and_give_a_confusion_matrix(page, server):
    upload(page, server, table(["low", "mid", "high"]))
    expect(page.locator(".rl-grid")).to_contain_text("Test accuracy")
    slider(page).press("End")
    expect(page).to_have_url(re.compile("lam="))
    changing_scene(page, lambda: choose(page, "Which class", "mid"))
    settle(page)
    assert "lam" not in query(page)  # A new model opens at its own best λ.
    counts = page.locator(".rl-overlay").last.locator("text").all_text_contents()
    assert sum(map(int, counts)) == 18
    assert b"probability of mid" in download(page, "Predictions")


def test_the_visitor_picks_the_sheet(page, server):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        table().iloc[:, 2:].to_excel(writer, sheet_name="one", index=False)
        table().iloc[:, 2:].set_axis(["apples", "y"], axis=1).to_excel(
            writer, sheet_name="two", index=False
        )
    upload(page, server, book.getvalue(), "book.xlsx")
    page.wait_for_selector(".rl[data-scene]")
    choose(page, "Sheet", "two")
    expect(page.locator(".rl-grid")).to_contain_text("apples")


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n" + bytes(200), b"a,b\n1,2\n3,4\n"])
def test_what_cannot_be_fitted_gets_a_message(page, server, data):
    upload(page, server, data)
    expect(page.get_by_role("alert").first).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)


@pytest.mark.skipif(not psutil.LINUX, reason="counts the bytes written, which only Linux reports")
def test_a_large_upload_is_not_spooled_to_disk(page, server):
    upload(page, server, b"not a table")  # The first visit writes bytecode.
    expect(page.get_by_role("alert").first).to_be_visible()
    counters = psutil.Process(server.pid).io_counters
    before = counters().write_chars
    upload(page, server, bytes(5_000_000))
    expect(page.get_by_role("alert").first).to_be_visible()
    assert counters().write_chars - before < 1_000_000


def test_a_second_file_replaces_the_first_unless_it_cannot_be_read(page, server):
    upload(page, server, table())
    has_sizes(page, 72, 18, 3)
    settle(page)
    drop(page, houses(), "houses.csv")
    has_sizes(page, 79, 20, 2)
    choose(page, "Target", "area")
    has_sizes(page, 78, 20, 2)
    settle(page)
    drop(page, b"%PDF-1.7", "paper.pdf")
    page.get_by_role("button", name="Go back to houses.csv").click()
    has_sizes(page, 78, 20, 2)


def test_a_guessed_encoding_is_shown_with_the_names(page, server):
    names = ["площадь", "комнаты", "рост", "цена"]
    upload(page, server, table().set_axis(names, axis=1).to_csv(index=False).encode("cp1251"))
    expect(page.get_by_text("Do these names look right?")).to_be_visible()
    choose(page, "Encoding", "cp1251")
    expect(page.get_by_text(", ".join(names))).to_be_visible()


def test_every_guess_can_be_undone_and_stays_so(page, server):
    upload(page, server, houses())
    has_sizes(page, 79, 20, 2)
    expect(page.get_by_role("link", name="3 warnings")).to_be_visible()
    settle(page)
    assert bottom(page.locator(".rl-sweeps")) <= 768
    edit_sheet(page, 2, "kind", "category")
    has_sizes(page, 79, 20, 3)
    edit_sheet(page, 0, "role", "feature")
    has_sizes(page, 79, 20, 4)
    page.get_by_role("button", name="Select as guessed").click()
    has_sizes(page, 79, 20, 3)
    page.get_by_role("button", name="Select all").click()
    has_sizes(page, 79, 20, 4)
    page.get_by_role("button", name="Put all back").click()
    has_sizes(page, 80, 20, 4)
    choose(page, "Columns in which a code", "area")
    expect(page.get_by_text("Took -999")).to_have_count(0)
    page.keyboard.press("Escape")
    page.get_by_role("slider", name="Polynomial degree").press("ArrowRight")
    has_sizes(page, 80, 20, 7)
    page.get_by_text("Predict its logarithm").click()
    logarithms = page.get_by_role("heading", name="for the logarithm of the target")
    expect(logarithms).to_be_visible()

    page.get_by_role("button", name="Share").click()
    page.keyboard.press("Escape")
    for come_back in (lambda: go_to(page, "Tools", "Your data"), page.go_back):
        go_to(page, "First course", "Paths")
        expect(page.get_by_role("heading", level=1)).to_have_text("Paths")
        come_back()
        settle(page)
        changing_scene(page, page.get_by_role("radio", checked=False).first.click)
        has_sizes(page, 80, 20, 7)
        expect(logarithms).to_be_visible()
        expect(page.get_by_role("slider", name="Polynomial degree")).to_have_value("2")
        expect(page.get_by_text("Took -999")).to_have_count(0)
