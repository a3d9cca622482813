import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import reglab
from reglab import fit
from reglab.data.builtin import diabetes
from reglab.scenes.figures import placed
from tests.support.screen import (
    centre,
    changing_scene,
    choose,
    picture,
    pixel,
    query,
    settle,
    show,
    slider,
    value,
    wait_for_url,
)


def distance(page, place):
    """From the first panel's nearest marker."""
    markers = page.locator(".rl-plot").first.locator(".point").all()
    return min(np.hypot(*np.subtract(centre(it), place)) for it in markers if it.bounding_box())


def test_a_held_slider_moves_the_picture_in_silence_and_reports_on_release(page, server):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    show(page, f"{server.url}/descent?guide=0")
    x, y = centre(slider(page))
    page.mouse.move(x, y)
    sent.clear()
    page.mouse.down()
    pictures = set()
    for shift in range(-100, 1, 25):
        page.mouse.move(x + shift, y)
        page.wait_for_timeout(120)
        pictures.add(picture(page))
    page.wait_for_timeout(400)
    assert len(pictures) == 5 and not sent
    page.mouse.up()
    wait_for_url(page, f"lam={value(page):g}")


def test_the_position_survives_another_control_a_reload_and_back(page, server):
    show(page, f"{server.url}/descent?guide=0")
    slider(page, "Step").press("Home")
    page.get_by_role("button", name="Next Step").click()
    slider(page).press("ArrowLeft")
    lam = value(page)
    wait_for_url(page, f"lam={lam:g}")
    changing_scene(page, page.get_by_role("radio", name="Ridge").click)
    wait_for_url(page, "penalty=ridge")
    assert (value(page), value(page, "Step")) == (lam, 1)
    settle(page)
    before = picture(page)
    page.reload()
    settle(page)
    assert picture(page) == before
    changing_scene(page, lambda: choose(page, "Method", "Gradient"))
    wait_for_url(page, "method=gradient")
    changing_scene(page, page.go_back)
    settle(page)
    assert picture(page) == before


def test_a_typed_lambda_is_solved_exactly_and_drawn_where_it_belongs(page, server):
    show(page, f"{server.url}/descent?guide=0")
    box = page.get_by_role("textbox", name="Type an exact λ")
    box.fill("123.456")
    changing_scene(page, lambda: box.press("Enter"))
    wait_for_url(page, "lam=123.456")
    assert value(page) == 123.456
    X, y = diabetes()
    exact = fit(X[:, [8, 7]], y / y.std(), "lasso", 123.456).standardized_coef
    expect(page.locator(".rl-readouts")).to_contain_text(f"exact θ = ({exact[0]:.3f},")
    settle(page)
    assert distance(page, pixel(page, *exact)) < 1.5
    across, up = np.subtract(pixel(page, 1, 0), pixel(page, 0, 1))
    assert across == pytest.approx(up, rel=0.005)


@pytest.mark.parametrize("text", ["-1", "lots", "0"])
def test_a_bad_lambda_is_explained_and_changes_nothing(page, server, text):
    show(page, f"{server.url}/geometry?lam=100")
    box = page.get_by_role("textbox", name="Type an exact λ")
    box.fill(text)
    box.press("Enter")
    assert "must be a number from" in box.evaluate("node => node.validationMessage")
    assert value(page) == 100


def test_lambda_moves_while_descent_plays(page, server):
    show(page, f"{server.url}/descent?guide=0")
    page.get_by_role("button", name="Play Step").click()
    slider(page).press("Home")
    expect(page.get_by_role("button", name="Pause Step")).to_be_visible()
    assert value(page, "Step") < 100
    page.get_by_role("button", name="Speed of Step").click()
    wait_for_url(page, "step=100")
    assert query(page)["lam"] == "1"


def test_axes_hold_still_over_a_sweep(page, server):
    show(page, f"{server.url}/penalty?guide=0")
    axes = "nodes => nodes.map((node) => [node.textContent, node.getBoundingClientRect().y])"
    ticks = page.locator(".rl-plot .xtick, .rl-plot .ytick")
    before, seen = ticks.evaluate_all(axes), {picture(page)}
    for key in ("Home", "End"):
        slider(page).press(key)
        settle(page)
        seen.add(picture(page))
        assert ticks.evaluate_all(axes) == before
    assert len(seen) == 3


def test_a_picture_that_was_reached_by_clicks_looks_like_a_new_one(page, server):
    show(page, f"{server.url}/descent?guide=0")
    drawings = {}
    for name, view in [("One step", "arrows"), ("Race", "race")]:
        choose(page, "View", name)
        slider(page).press("ArrowLeft")
        slider(page, "Step").fill("7")
        settle(page)
        wait_for_url(page, f"view={view}")
        drawings[page.url] = picture(page)
    for url, drawing in drawings.items():
        show(page, url)
        assert picture(page) == drawing


def test_a_held_setting_moves_the_picture_with_one_request_at_a_time(page, proxy):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    show(page, f"{proxy.url}/descent?penalty=ridge&method=gradient")
    proxy.delay, (x, y) = 0.1, centre(slider(page, "Learning rate"))
    page.mouse.move(x, y)
    page.mouse.down()
    settle(page)
    sent.clear()
    for shift in (20, 40, 90):
        changing_scene(page, lambda shift=shift: page.mouse.move(x + shift, y, steps=15))
        settle(page)
    expect(page.locator(".rl-note")).to_contain_text("Diverges")
    assert "rate" not in query(page) and len(sent) < 30
    page.mouse.up()
    wait_for_url(page, f"rate={value(page, 'Learning rate'):g}")
    settle(page)
    before = picture(page)
    slider(page).press("Home")
    settle(page)
    assert picture(page) != before


def test_the_rates_limit_follows_lambda(page, server):
    show(page, f"{server.url}/descent?penalty=ridge&method=gradient&lam=1")
    X = diabetes()[0][:, [8, 7]]
    largest = np.linalg.eigvalsh(np.corrcoef(X.T))[-1]
    for key in ("Home", "End"):
        slider(page).press(key)
        limit = 2 / (largest + value(page) / len(X))
        expect(page.locator("[data-limit]:not(:empty)")).to_have_text(f"limit {limit:.3g}")


def test_hover_gives_the_name_and_the_true_value_on_a_compressed_axis(page, server):
    show(page, f"{server.url}/penalty?lam=1")
    slider(page).fill("10")
    settle(page)
    true = reglab.scene("penalty").facts["coef"][10, 8]
    index, panel = next(
        it for it in enumerate(reglab.scene("penalty").panels) if "power" in it[1].x["title"]
    )
    page.mouse.move(*pixel(page, 9, float(placed(true, panel.y)), index))
    label = page.locator(".hovertext")
    expect(label).to_contain_text("θ₉")
    assert abs(true) > 100
    shown = re.search(r"θ = (\S+)$", label.text_content())[1].replace("−", "-")
    assert float(shown) == pytest.approx(true, rel=1e-5)


def test_a_tap_gives_a_value_and_moves_nothing(phone, server):
    show(phone, f"{server.url}/descent?penalty=ridge&lam=100")
    phone.touchscreen.tap(*pixel(phone, *reglab.scene("descent?penalty=none").facts["coef"][0]))
    expect(phone.locator(".hovertext")).to_contain_text("least squares")
    assert "start" not in query(phone)


def test_zoom_holds_over_a_sweep_keeps_labels_in_place_and_has_a_way_back(page, server):
    show(page, f"{server.url}/geometry?penalty=lasso")
    whole = pixel(page, 1, 1)
    page.get_by_role("button", name="Zoom").click()
    page.mouse.move(*pixel(page, 0.4, 0.6))
    page.mouse.down()
    page.mouse.move(*pixel(page, 1.6, -0.2), steps=4)
    page.mouse.up()
    slider(page).press("ArrowLeft")
    settle(page)
    assert pixel(page, 1, 1)[1] < whole[1] - 200 and "centre" not in query(page)
    cross = pixel(page, 1.2, 0.25)
    name = page.locator(".rl-overlay").get_by_text("least squares")
    assert distance(page, cross) < 1.5 and np.hypot(*np.subtract(centre(name), cross)) < 90
    page.get_by_role("button", name="Show the whole picture").click()
    assert pixel(page, 1, 1) == pytest.approx(whole, abs=1)


def test_a_name_is_level_with_its_row_or_the_row_is_not_drawn(new_page, server):
    page = new_page(1366, 500)
    show(page, f"{server.url}/paths?data=wide&panels=paths/coefficients")
    panel = page.locator(".rl figure").last
    names = sorted(centre(it)[1] for it in panel.locator(".rl-overlay text").all())
    low, high = panel.locator(".rl-plot").evaluate("it => it.layout.yaxis.range")
    rows = [pixel(page, 0, row, 1)[1] for row in range(0, -12, -1) if low < row < high]
    assert 2 < len(rows) < 12 and names == pytest.approx(rows, abs=2)


def test_a_click_on_the_plane_sets_the_start(page, server):
    show(page, f"{server.url}/descent?guide=0")
    area = page.locator(".rl-area").first
    box = area.bounding_box()
    changing_scene(page, lambda: page.mouse.click(box["x"] + 600, box["y"] + 400))
    page.wait_for_url("**start=*")
    x, y = map(float, query(page)["start"].split("_"))
    assert x > 0.5 and y < 0
    assert centre(page.locator(".rl-handle")) == pytest.approx(
        (box["x"] + 600, box["y"] + 400), abs=2
    )


def test_a_dragged_handle_leads_and_the_picture_catches_up_without_a_queue(page, server):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    show(page, f"{server.url}/geometry?guide=0")
    handle = page.locator(".rl-handle").first
    x, y = centre(handle)
    page.mouse.move(x, y)
    page.mouse.down()
    sent.clear()
    changing_scene(page, lambda: page.mouse.move(x - 60, y - 90, steps=40))
    assert centre(handle) == pytest.approx((x - 60, y - 90), abs=1.5)
    page.mouse.up()
    settle(page)
    assert distance(page, (x - 60, y - 90)) < 1.5
    assert len(sent) < 30


def test_a_preset_moves_the_slider_and_the_controls(page, server):
    show(page, f"{server.url}/penalty?lam=5&penalty=lasso")
    page.get_by_role("button", name="Presets").click()
    changing_scene(page, page.get_by_role("menuitem", name="Classic").click)
    assert value(page) == 1000
    expect(page.get_by_role("radio", name="Ridge")).to_be_checked()


def test_the_cursor_jumps_to_the_marks_and_follows_a_drag_on_the_paths(page, server):
    show(page, f"{server.url}/paths?guide=0")
    page.get_by_role("button", name="Jump to best").click()
    best = value(page)
    page.get_by_role("button", name="Jump to 1 SE").click()
    assert value(page) > best
    box = page.locator(".rl-area").first.bounding_box()
    page.mouse.click(box["x"] + 1, box["y"] + 50)
    wait_for_url(page, "lam=1")


def test_the_picture_saves_as_svg_and_png(page, server, tmp_path):
    show(page, f"{server.url}/descent?method=gradient")
    for kind in ("SVG", "PNG"):
        with page.expect_download() as saved:
            page.get_by_role("button", name=f"Save as {kind}").click()
        saved.value.save_as(tmp_path / kind)
        assert (
            saved.value.suggested_filename
            == f"reglab-descent_method=gradient_step=100_lam=251.{kind.lower()}"
        )
    words = set(ET.parse(tmp_path / "SVG").getroot().itertext())
    assert {"least squares", "θ₁ (s5)", "Step = 100, λ = 251"} <= words
    assert set(page.locator(".rl-readouts b").all_inner_texts()) <= words
    pixels = np.asarray(Image.open(tmp_path / "PNG").convert("RGB"))
    assert pixels.shape[1] > 3000 and (pixels == (0xC4, 0x45, 0x0A)).all(axis=2).sum() > 2000
