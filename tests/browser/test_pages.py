import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from reglab.lessons import TITLES
from tests.support.browser import serve
from tests.support.screen import (
    bottom,
    button,
    crowding,
    picture,
    preset,
    query,
    settle,
    show,
    slider,
    value,
    wait_for_query,
    wait_for_url,
)


def crowding_at_both_ends(page):
    faults = crowding(page)
    for key in ("Home", "End"):
        for control in page.locator(".rl-sweep input[type=range]").all():
            control.press(key)
        settle(page)
        faults += crowding(page)
    return faults


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function(
        """() => [...document.querySelectorAll('.rl-box')].every((box) =>
          box.getBoundingClientRect().top > innerHeight ||
          box.children[1].layout.width === box.clientWidth && box.clientWidth < innerWidth)"""
    )
    page.wait_for_timeout(250)


@pytest.mark.slow
@pytest.mark.parametrize("slug", TITLES)
def test_a_lesson_fits_a_laptop_a_phone_and_a_projector(new_page, server, slug):
    page = new_page(color_scheme="dark" if len(slug) % 2 else "light")
    show(page, f"{server.url}/{slug}?guide=0")
    assert bottom(page.locator(".rl-sweeps")) <= 768
    assert page.locator(".rl-dark").count() == len(slug) % 2
    assert crowding_at_both_ends(page) == []
    violations = Axe().run(page, context=".rl").response["violations"]
    assert [it["id"] for it in violations if it["impact"] in ("serious", "critical")] == []
    assert all(len(it.get_attribute("aria-label")) > 20 for it in page.locator(".rl-plot").all())

    resize(page, 390, 844)
    assert crowding(page) == []
    assert page.locator(".rl").evaluate("node => node.scrollWidth") <= 390

    page.get_by_role("button", name="Projector mode").click()
    wait_for_url(page, "present=1")
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    for size in ((1024, 768), (1920, 1080)):
        resize(page, *size)
        assert bottom(page.locator(".rl-sweeps")) <= size[1]
        assert crowding(page) == []
    smallest = "nodes => Math.min(...nodes.map((n) => parseFloat(getComputedStyle(n).fontSize)))"
    assert page.locator(".rl-plot .xtick text, .rl-plot .ytick text").evaluate_all(smallest) >= 24
    labels = ".rl-overlay text, .rl .xtitle, .rl-title, .rl-legend, .rl-readouts > span"
    assert page.locator(labels).evaluate_all(smallest) >= 32
    expect(page.locator(".rl-words .rl-formula svg").first).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_a_deep_link_works_on_a_cold_server_under_a_prefix_in_an_iframe(page):
    with serve(prefix="/~/+") as cold:
        page.route(
            "**/host",
            lambda route: route.fulfill(
                content_type="text/html",
                body=(
                    f'<iframe src="{cold.url}/paths?penalty=ridge&lam=100" width=1340 height=740>'
                ),
            ),
        )
        page.goto(cold.url.replace("/~/+", "/host"))
        frame = page.frame_locator("iframe")
        expect(frame.locator(".rl-title").first).to_contain_text("Ridge")
        expect(frame.get_by_text("Going deeper")).to_be_visible()
        frame.get_by_role("button", name="Share").click()
        public = cold.url.replace("/~/+", "/paths?penalty=ridge&lam=100")
        expect(frame.get_by_test_id("stCode")).to_have_text(public)


def test_a_shared_link_and_a_downloaded_file_show_what_was_on_screen(
    page, new_page, server, tmp_path
):
    show(page, f"{server.url}/geometry?penalty=elastic_net&centre=0.9_-0.7")
    slider(page).press("ArrowLeft")
    wait_for_url(page, f"lam={value(page):g}")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    link, title = page.get_by_test_id("stCode").inner_text(), page.locator(".rl-title").inner_text()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download this picture").click()
    saved.value.save_as(tmp_path / "scene.html")
    phone = new_page(390, 844)
    for address in (link, (tmp_path / "scene.html").as_uri()):
        show(phone, address)
        assert phone.locator(".rl-title").inner_text() == title


def test_a_page_whose_name_ends_in_anothers_is_shared_by_its_own_address(page, server):
    show(page, f"{server.url}/double_descent?lam=1")
    button(page, "Share").click()
    expect(page.get_by_test_id("stCode")).to_have_text(f"{server.url}/double_descent?lam=1")


def test_on_a_phone_a_step_opens_at_its_headline_and_a_verdict_shows_with_its_picture(
    phone, server
):
    show(phone, f"{server.url}/overfitting?guide=8")
    header = bottom(phone.get_by_test_id("stHeader"))
    while not button(phone, "Explore freely").count():
        step = query(phone)["guide"]
        phone.locator(".rl-next").tap()
        settle(phone)
        if query(phone)["guide"] != step:
            assert phone.locator(".rl-headline").bounding_box()["y"] >= header
    assert phone.locator(".rl figure").first.bounding_box()["y"] >= header
    assert bottom(phone.locator(".rl-check")) <= 844


def test_a_preset_of_positions_returns_to_the_view_that_shows_it(page, server):
    show(page, f"{server.url}/folds?view=optimism&noise=0.5")
    preset(page, "Too much λ")
    wait_for_query(page, noise="0.5", lam="100")


def test_divergence_is_drawn_and_explained(page, server):
    show(page, f"{server.url}/descent?method=gradient&rate=3")
    expect(page.locator(".rl-note")).to_contain_text(re.compile("Diverges.*α = 3.*limit 1.24"))
    expect(page.get_by_text("limit 1.24").first).to_be_visible()
    assert "NaN" not in picture(page)


def test_the_script_follows_the_slider(page, server):
    show(page, f"{server.url}/paths?hold_out=0&lam=884")
    page.get_by_text("The same model in scikit-learn").click()
    expect(page.get_by_test_id("stCode").first).to_contain_text("Lasso(alpha=1.0")
    slider(page).press("Home")
    expect(page.get_by_test_id("stCode").first).to_contain_text(re.compile(r"# λ = 1, m = 442"))
    assert query(page)["lam"] == "1"


def test_share_stops_a_playing_picture_and_links_to_where_it_stopped(page, server):
    show(page, f"{server.url}/geometry?lam=1")
    page.get_by_role("button", name="Play λ").click()
    expect(slider(page)).not_to_have_attribute("aria-valuetext", "1")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_test_id("stCode")).to_have_text(f"{server.url}/geometry?lam={value(page):g}")
    assert value(page) < 1e4
