import io

import numpy as np
import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from tests.support.screen import (
    bottom,
    changing_scene,
    choose,
    crowding,
    picture,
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


def upload(page, server, data, name="table.csv"):
    page.goto(f"{server.url}/your_data")
    data = data.to_csv(index=False).encode() if isinstance(data, pd.DataFrame) else data
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def download(page, label):
    # The picture arrives first, while the buttons are still those of the last run.
    page.wait_for_selector("[data-test-script-state=notRunning]")
    with page.expect_download() as saved:
        page.get_by_test_id("stDownloadButton").filter(has_text=label).get_by_role(
            "button"
        ).first.click()
    return saved.value.path().read_text(encoding="utf-8-sig")


def test_the_example_goes_from_one_click_to_a_live_picture(page, server):
    page.goto(f"{server.url}/your_data")
    expect(page.get_by_text("200,000 rows")).to_be_visible()
    page.get_by_role("button", name="Try an example").click()
    page.wait_for_selector(".rl[data-scene]")
    expect(page.get_by_text("One-hot encoded")).to_be_visible()
    assert bottom(page.locator(".rl-bar")) <= 768 and crowding(page) == []
    before = picture(page)
    slider(page).press("End")
    assert picture(page) != before
    expect(page.get_by_test_id("stDataFrame")).to_have_count(3)
    page.get_by_role("button", name="Forget this table").click()
    expect(page.get_by_role("button", name="Try an example")).to_be_visible()


def test_names_stay_text_and_stay_private(page, new_page, server):
    upload(page, server, table())
    expect(page.locator(".rl-overlay").first).to_contain_text("<img")
    slider(page).press("ArrowRight")
    wait_for_url(page, f"lam={value(page):g}")
    assert f"'{FORMULA}," in download(page, "Coefficients")
    compile(download(page, "scikit-learn script"), "model.py", "exec")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("does not carry your table")).to_be_visible()
    exported = download(page, "Download this picture")
    assert MARKUP not in exported and exported.count("</script>") == 3
    page.keyboard.press("Escape")

    for lesson in ("Paths", "Geometry", "Descent"):
        page.get_by_role("link", name=lesson, exact=True).click()
        expect(page.get_by_role("heading", level=1)).to_contain_text(lesson[1:])
        label = "Model" if lesson == "Descent" else "Data"
        page.wait_for_selector(".rl[data-scene]")
        choose(page, label, "Your table")
        wait_for_url(page, "data=upload")
        expect(page.locator(".rl-grid")).to_contain_text("<img")
    changing_scene(page, lambda: choose(page, "Across", FORMULA))
    wait_for_url(page, "x=c1")
    assert page.locator(".rl img, .rl a").count() == 0

    stranger = new_page()
    show(stranger, page.url)
    expect(stranger.locator(".rl-grid")).to_contain_text("s5")
    assert "secret" not in stranger.content() + page.url + server.log.read_text()

    page.get_by_role("link", name="Your data", exact=True).click()
    expect(page.locator(".rl-grid")).to_contain_text("Held-out rows")


def test_a_message_quotes_markdown_as_it_was_written(page, server):
    upload(page, server, table().assign(**{MARKDOWN[-34:]: 1}).iloc[:, [0, 1, 4]])
    alert = page.get_by_role("alert")
    expect(alert).to_contain_text("is constant")
    assert MARKDOWN[-34:].strip() in alert.inner_text().replace("\u2060", "")
    assert alert.locator("a, img, strong, .katex").count() == 0
    choose(page, "Target", FORMULA)
    page.wait_for_selector(".rl[data-scene]")


def test_three_classes_ask_which_and_give_a_confusion_matrix(page, server):
    upload(page, server, table(["low", "mid", "high"]))
    expect(page.locator(".rl-grid")).to_contain_text("Held-out accuracy")
    changing_scene(page, lambda: choose(page, "Which class", "mid"))
    counts = page.locator(".rl-overlay").last.locator("text").all_text_contents()
    assert sum(map(int, counts)) == 18
    assert "probability of mid" in download(page, "Predictions")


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
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)


@pytest.mark.skipif(not psutil.LINUX, reason="counts the bytes written, which only Linux reports")
def test_a_large_upload_is_not_spooled_to_disk(page, server):
    upload(page, server, b"not a table")  # The first visit writes bytecode.
    expect(page.get_by_role("alert")).to_be_visible()
    counters = psutil.Process(server.pid).io_counters
    before = counters().write_chars
    upload(page, server, bytes(5_000_000))
    expect(page.get_by_role("alert")).to_be_visible()
    assert counters().write_chars - before < 1_000_000


def test_choices_outlive_a_visit_to_another_page(page, server):
    upload(page, server, table())
    page.wait_for_selector(".rl[data-scene]")
    options = page.get_by_role("button", name="Features and test rows")
    degree = page.get_by_role("slider", name="Polynomial degree")
    options.click()
    changing_scene(page, lambda: degree.press("ArrowRight"))
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Paths", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Paths")
    page.get_by_role("link", name="Your data", exact=True).click()
    expect(page.get_by_text("table.csv: 72 training rows, 18 held out, 9 features")).to_be_visible()
    changing_scene(page, page.get_by_role("radio", name="Ridge").click)
    options.click()
    expect(degree).to_have_value("2")
    page.keyboard.press("Escape")
    changing_scene(page, page.get_by_role("radio", name="Lasso").click)
    expect(page.get_by_text("9 features")).to_be_visible()
