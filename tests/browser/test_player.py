import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from reglab import fit
from reglab.data.builtin import diabetes
from tests.support.screen import (
    centre,
    changing_scene,
    choose,
    picture,
    query,
    show,
    slider,
    value,
    wait_for_url,
)


def test_a_held_slider_moves_the_picture_in_silence_and_reports_on_release(page, server):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    show(page, f"{server.url}/descent")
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
    show(page, f"{server.url}/descent")
    slider(page, "Step").press("Home")
    page.get_by_role("button", name="Next Step").click()
    slider(page).press("ArrowLeft")
    lam = value(page)
    wait_for_url(page, f"lam={lam:g}")
    changing_scene(page, page.get_by_role("radio", name="Ridge").click)
    wait_for_url(page, "penalty=ridge")
    assert (value(page), value(page, "Step")) == (lam, 1)
    before = picture(page)
    page.reload()
    page.wait_for_selector(".rl[data-scene]")
    assert picture(page) == before
    changing_scene(page, lambda: choose(page, "Method", "Gradient"))
    wait_for_url(page, "method=gradient")
    changing_scene(page, page.go_back)
    assert picture(page) == before


def test_a_typed_lambda_is_solved_exactly_and_drawn_where_it_belongs(page, server):
    show(page, f"{server.url}/descent")
    box = page.get_by_role("textbox", name="Type an exact λ")
    box.fill("123.456")
    changing_scene(page, lambda: box.press("Enter"))
    wait_for_url(page, "lam=123.456")
    assert value(page) == 123.456
    X, y = diabetes()
    exact = fit(X[:, [8, 7]], y / y.std(), "lasso", 123.456).standardized_coef
    expect(page.locator(".rl-readouts")).to_contain_text(f"θ₁ = {exact[0]:.3f}")
    drawn = page.evaluate("""() => {
      const plot = document.querySelector('.rl-plot');
      const index = plot.data.findIndex((trace) => Math.round(trace.marker?.size / 0.947) === 13);
      const dot = plot.querySelector(`.tracem${index} .point`).getBoundingClientRect();
      const area = document.querySelector('.rl-area').getBoundingClientRect();
      const [[x0, x1], [y0, y1]] = [plot.layout.xaxis.range, plot.layout.yaxis.range];
      return [x0 + (x1 - x0) * (dot.x + dot.width / 2 - area.x) / area.width,
              y1 - (y1 - y0) * (dot.y + dot.height / 2 - area.y) / area.height,
              (x1 - x0) / area.width / ((y1 - y0) / area.height)];
    }""")
    assert drawn == pytest.approx([*exact, 1], abs=0.003)


@pytest.mark.parametrize("text", ["-1", "lots", "0"])
def test_a_bad_lambda_is_explained_and_changes_nothing(page, server, text):
    show(page, f"{server.url}/geometry?lam=100")
    box = page.get_by_role("textbox", name="Type an exact λ")
    box.fill(text)
    box.press("Enter")
    assert "must be a number from" in box.evaluate("node => node.validationMessage")
    assert value(page) == 100


def test_lambda_moves_while_descent_plays(page, server):
    show(page, f"{server.url}/descent")
    page.get_by_role("button", name="Play Step").click()
    slider(page).press("Home")
    expect(page.get_by_role("button", name="Pause Step")).to_be_visible()
    assert value(page, "Step") < 100
    page.get_by_role("button", name="Speed of Step").click()
    wait_for_url(page, "step=100")
    assert query(page)["lam"] == "1"


def test_axes_hold_still_over_a_sweep(page, server):
    show(page, f"{server.url}/penalty")
    axes = "nodes => nodes.map((node) => [node.textContent, node.getBoundingClientRect().y])"
    ticks = page.locator(".rl .xtick, .rl .ytick")
    before, seen = ticks.evaluate_all(axes), {picture(page)}
    for key in ("Home", "End"):
        slider(page).press(key)
        seen.add(picture(page))
        assert ticks.evaluate_all(axes) == before
    assert len(seen) == 3


DRAWING = """() => [...document.querySelectorAll('.rl-box path, .rl-box text')].map((node) => {
  const { fill, fillOpacity, stroke, strokeOpacity, strokeWidth, display } = getComputedStyle(node);
  const shape = [node.getAttribute('d'), node.getAttribute('transform'), node.textContent];
  return display === 'none' || [shape, fill, fillOpacity, stroke, strokeOpacity, strokeWidth];
})"""


@pytest.mark.parametrize(("slug", "penalty"), [("penalty", "Lasso"), ("descent", "Ridge")])
def test_a_reused_figure_looks_like_a_new_one(page, server, slug, penalty):
    show(page, f"{server.url}/{slug}")
    page.evaluate("document.querySelectorAll('.rl-plot .trace').forEach((t) => { t.old = true; })")
    changing_scene(page, page.get_by_role("radio", name=penalty).click)
    wait_for_url(page, f"penalty={penalty.lower()}")
    assert page.locator(".rl-plot .trace").evaluate_all("traces => traces.every((t) => t.old)")
    reused = page.evaluate(DRAWING)
    show(page, page.url)
    assert page.evaluate(DRAWING) == reused


LATE_FONT = """() => {
  const { newPlot } = Plotly;
  Plotly.newPlot = (...given) => {
    const font = new FontFace('late', 'url(late.woff2)');
    document.fonts.add(font);
    const drawn = newPlot(...given);
    window.lateFont = font.load().catch(() => {});
    return drawn;
  };
}"""


def test_a_font_that_loads_during_a_drawing_does_not_disturb_it(page, server):
    show(page, f"{server.url}/descent")
    page.evaluate(LATE_FONT)
    changing_scene(page, lambda: choose(page, "View", "One step"))
    page.wait_for_url("**view=arrows**")
    assert page.evaluate("window.lateFont.then(() => true)")
    drawing = page.evaluate(DRAWING)
    show(page, page.url)
    assert page.evaluate(DRAWING) == drawing


def test_a_view_built_from_earlier_styles_looks_like_a_new_one(page, server):
    show(page, f"{server.url}/descent")
    drawings = {}
    for name, view in [("One step", "arrows"), ("Early stopping", "early"), ("Race", "race")]:
        changing_scene(page, lambda name=name: choose(page, "View", name))
        page.wait_for_url(f"**view={view}**")
        drawings[page.url] = page.evaluate(DRAWING)
    for url, drawing in drawings.items():
        show(page, url)
        assert page.evaluate(DRAWING) == drawing


def test_ticks_stand_where_their_values_lie(page, server):
    show(page, f"{server.url}/geometry?penalty=ridge&centre=1_1")
    cross = centre(page.locator(".rl-plot .trace").last.locator(".point").first)
    across = centre(page.locator(".rl .xtick").get_by_text("1", exact=True))
    up = centre(page.locator(".rl .ytick").get_by_text("1", exact=True))
    assert (across[0], up[1]) == pytest.approx(cross, abs=1.5)
    show(page, f"{server.url}/paths?lam=100")
    cursor = page.locator(".rl-plot").nth(1).locator(".tracem1 .js-line")
    hundred = page.locator(".rl-axes").nth(1).locator(".xtick").get_by_text("100", exact=True)
    assert centre(hundred)[0] == pytest.approx(centre(cursor)[0], abs=1.5)


def test_a_click_on_the_plane_sets_the_start(page, server):
    show(page, f"{server.url}/descent")
    area = page.locator(".rl-area").first
    changing_scene(page, lambda: area.click(position={"x": 600, "y": 400}))
    page.wait_for_url("**start=*")
    x, y = map(float, query(page)["start"].split("_"))
    assert x > 0.5 and y < 0
    box = area.bounding_box()
    assert centre(page.locator(".rl-handle")) == pytest.approx(
        (box["x"] + 600, box["y"] + 400), abs=2
    )


def test_a_dragged_handle_leads_and_the_picture_catches_up_without_a_queue(page, server):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    show(page, f"{server.url}/geometry")
    handle = page.locator(".rl-handle").first
    x, y = centre(handle)
    page.mouse.move(x, y)
    page.mouse.down()
    sent.clear()
    changing_scene(page, lambda: page.mouse.move(x - 60, y - 90, steps=40))
    assert centre(handle) == pytest.approx((x - 60, y - 90), abs=1.5)
    page.mouse.up()
    cross = page.locator(".rl-plot").first.locator(".trace").last.locator(".point").first
    for _ in range(100):
        if np.allclose(centre(cross), centre(handle), atol=1.5):
            break
        page.wait_for_timeout(100)
    assert centre(cross) == pytest.approx((x - 60, y - 90), abs=1.5)
    assert len(sent) < 30


def test_points_move_by_keyboard_are_added_by_click_and_carry_over(page, server):
    show(page, f"{server.url}/overfitting?points=12")
    changing_scene(page, lambda: page.locator(".rl-handle").first.press("ArrowUp"))
    changing_scene(page, lambda: page.locator(".rl-area").first.click(position={"x": 200, "y": 30}))
    page.get_by_role("link", name="Penalty", exact=True).click()
    page.wait_for_url("**/penalty?*moved=*")
    assert query(page)["points"] == "12" and "degree" not in query(page)
    expect(slider(page)).to_be_visible()
    expect(page.locator(".rl-handle")).to_have_count(13)


def test_a_preset_moves_the_slider_and_the_controls(page, server):
    show(page, f"{server.url}/penalty?lam=5&penalty=lasso")
    page.get_by_role("button", name="Presets").click()
    changing_scene(page, page.get_by_role("menuitem", name="Classic").click)
    assert value(page) == 1000
    expect(page.get_by_role("radio", name="Ridge")).to_be_checked()


def test_the_cursor_jumps_to_the_marks_and_follows_a_drag_on_the_paths(page, server):
    show(page, f"{server.url}/paths")
    page.get_by_role("button", name="Jump to best").click()
    best = value(page)
    page.get_by_role("button", name="Jump to 1 SE").click()
    assert value(page) > best
    page.locator(".rl-area").first.click(position={"x": 1, "y": 50})
    wait_for_url(page, "lam=1")


def test_the_slider_works_by_touch_on_a_phone(new_page, server):
    page = new_page(390, 844, has_touch=True, is_mobile=True)
    show(page, f"{server.url}/paths")
    before, (x, y) = picture(page), centre(slider(page))
    assert y < 844
    session = page.context.new_cdp_session(page)
    for kind, shift in (("touchStart", 0), ("touchMove", -20), ("touchMove", -40)):
        touch = {"type": kind, "touchPoints": [{"x": x + shift, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    page.wait_for_timeout(100)
    assert picture(page) != before
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    wait_for_url(page, f"lam={value(page):g}")


def test_the_picture_saves_as_svg_and_png(page, server, tmp_path):
    show(page, f"{server.url}/descent")
    for kind in ("SVG", "PNG"):
        with page.expect_download() as saved:
            page.get_by_role("button", name=f"Save as {kind}").click()
        saved.value.save_as(tmp_path / kind)
    words = set(ET.parse(tmp_path / "SVG").getroot().itertext())
    assert {"least squares", "θ₁ (s5)", "Cost"} <= words
    pixels = np.asarray(Image.open(tmp_path / "PNG").convert("RGB"))
    assert pixels.shape[1] > 3000 and (pixels == (0xC4, 0x45, 0x0A)).all(axis=2).sum() > 2000


def test_the_surfaces_turn_together_and_follow_lambda(page, server):
    show(page, f"{server.url}/geometry?view=surface")
    meshes, outline = (
        page.locator(".rl .tracem3 .js-line"),
        "paths => paths.map((p) => p.outerHTML)",
    )
    seen = [meshes.evaluate_all(outline)]
    x, y = centre(page.locator(".rl-area").first)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 80, y, steps=4)
    page.mouse.up()
    seen.append(meshes.evaluate_all(outline))
    page.locator(".rl-area").last.press("ArrowUp")
    seen.append(meshes.evaluate_all(outline))
    slider(page).press("Home")
    seen.append(meshes.evaluate_all(outline))
    changed = np.array(seen[1:]) != np.array(seen[:-1])
    assert changed.tolist() == [[True] * 3, [True] * 3, [False, True, True]]
