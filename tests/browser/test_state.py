"""Nothing that a user has set is undone."""

import re

from playwright.sync_api import expect

from tests.support.browser import serve
from tests.support.screen import (
    button,
    centre,
    choose,
    go_to,
    picture,
    pixel,
    preset,
    query,
    settle,
    show,
    slider,
    swipe,
    value,
    wait_for_query,
    wait_for_url,
)


def entries(page):
    return page.evaluate("history.length")


def drag(page, start, by, steps=12):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + by[0], start[1] + by[1], steps=steps)
    page.mouse.up()


def test_a_menu_that_was_opened_brings_back_no_old_value(page, server):
    show(page, f"{server.url}/penalty?guide=0")
    button(page, "More").click()
    expect(page.get_by_role("spinbutton", name="Seed")).to_have_value("42")
    button(page, "More").click()
    button(page, "New sample").click()
    slider(page, "Polynomial degree").fill("16")
    slider(page).press("Home")
    wait_for_query(page, guide="0", seed="43", degree="16", lam="1e-7")
    preset(page, "Classic")
    settle(page)
    slider(page).press("End")
    classic = {"curve": "quadratic", "points": "5", "seed": "10", "degree": "4", "terms": "3,4"}
    wait_for_query(page, guide="0", **classic, standardize="0", lam="10000")
    button(page, "Share").click()
    expect(page.get_by_test_id("stCode")).to_contain_text(re.compile("terms=3,4.*lam=10000"))


def test_a_drag_and_a_change_of_page_are_one_entry_each_and_back_undoes_them(page, server):
    show(page, f"{server.url}/overfitting?points=12")
    before, opening = entries(page), picture(page)
    drag(page, centre(page.locator(".rl-handle").nth(4)), (10, -90), steps=30)
    settle(page)
    moved, dragged = query(page)["moved"], picture(page)
    assert entries(page) == before + 1 and moved.startswith("4_")
    go_to(page, "First course", "Penalty")
    wait_for_query(page, points="12", moved=moved)
    expect(slider(page)).to_be_visible()
    assert entries(page) == before + 2 and "/penalty?" in page.url
    page.go_back()
    expect(slider(page, "Degree")).to_be_visible()
    settle(page)
    assert query(page)["moved"] == moved and picture(page) == dragged
    page.go_back()
    settle(page)
    assert query(page) == {"points": "12"} and picture(page) == opening


def test_quick_clicks_and_keys_all_count_on_a_slow_server_and_a_preset_keeps_them(page, proxy):
    show(page, f"{proxy.url}/penalty?penalty=lasso")
    proxy.delay = 0.4
    for x in (-1.5, -0.5, 0.5, 1.5):
        page.mouse.click(*pixel(page, x, 1.9))
    preset(page, "About right")
    settle(page)
    expect(page.locator(".rl-handle")).to_have_count(19)
    assert len(query(page)["moved"].split(",")) == 4
    assert (query(page)["lam"], query(page)["penalty"]) == ("0.1", "lasso")

    proxy.delay = 0
    show(page, f"{proxy.url}/descent?guide=0")
    proxy.delay, before = 0.4, entries(page)
    x = centre(page.locator(".rl-handle"))[0]
    page.locator(".rl-handle").focus()
    for _ in range(30):
        page.keyboard.press("ArrowRight")
    settle(page)
    assert abs(centre(page.locator(".rl-handle"))[0] - x - 240) < 3
    assert entries(page) - before <= 3  # One, unless a busy machine pauses between keys.


def test_another_view_keeps_the_settings_or_says_what_it_lacks(page, proxy):
    show(page, f"{proxy.url}/descent?guide=0")
    proxy.delay = 0.4
    choose(page, "Up", "bmi")
    choose(page, "View", "One step")
    kept = {"penalty": "lasso", "method": "proximal", "rate": "0.25"}
    wait_for_query(page, guide="0", view="arrows", y="bmi", **kept)
    proxy.delay = 0
    choose(page, "View", "Path")
    wait_for_query(page, guide="0", y="bmi")
    choose(page, "Method", "Accelerated")
    choose(page, "View", "One step")
    expect(page.locator(".rl-notice")).to_contain_text("Method is now Gradient")


def test_a_click_that_closes_a_menu_moves_nothing(page, server):
    show(page, f"{server.url}/geometry?lam=100")
    for menu in ("More", "Presets", "Share"):
        button(page, menu).click()
        expect(button(page, menu)).to_have_attribute("aria-expanded", "true")
        page.mouse.click(*pixel(page, -0.3, 0.8))
        expect(button(page, menu)).to_have_attribute("aria-expanded", "false")
    page.mouse.click(*pixel(page, 0.9, -0.7))
    settle(page)
    page.go_back()
    wait_for_query(page, lam="100")


def test_on_a_phone_a_swipe_scrolls_and_every_control_is_in_reach(phone, server):
    show(phone, f"{server.url}/paths?lam=100")
    start = centre(phone.locator(".rl-area").first)
    swipe(phone, start, *((2, -step) for step in range(20, 200, 20)))
    phone.wait_for_function("() => document.querySelector('.rl').getBoundingClientRect().top < 50")
    assert value(phone) == 100 and query(phone) == {"lam": "100"}
    boxes = [it.bounding_box() for it in phone.locator(".rl-controls > *").all()]
    assert all(box["x"] >= 0 and box["x"] + box["width"] <= 390 for box in boxes)

    show(phone, f"{server.url}/paths?lam=100")
    swipe(phone, centre(phone.locator(".rl-area").first), (20, 0), (50, 0), (80, 0))
    assert value(phone) > 100
    wait_for_url(phone, f"lam={value(phone):g}")
    x, y = centre(slider(phone))
    swipe(phone, (x, y), (-20, 0), (-40, 0))
    assert y < 844 and value(phone) < 100
    wait_for_url(phone, f"lam={value(phone):g}")


def test_play_goes_on_past_the_typing_box(page, server):
    show(page, f"{server.url}/descent?step=0")
    button(page, "Speed of Step: 1×").click(click_count=3)
    button(page, "Play Step").click()
    for _ in range(12):
        page.keyboard.press("Tab")
        if slider(page).evaluate("it => it === document.activeElement"):
            break
    page.keyboard.press("Home")
    expect(button(page, "Pause Step")).to_be_visible()
    assert value(page) == 1


def test_the_angle_of_the_surfaces_is_in_the_address(page, server):
    show(page, f"{server.url}/geometry?view=surface")
    usual = picture(page)
    drag(page, centre(page.locator(".rl-area").first), (80, 20))
    page.locator(".rl-turner").last.press("ArrowUp")
    wait_for_query(page, view="surface", angle="22_27")
    settle(page)
    turned = picture(page)
    show(page, page.url)
    assert picture(page) == turned != usual


def test_a_lesson_says_that_it_is_offline_and_catches_up(page, proxy, other_server):
    show(page, f"{proxy.url}/penalty?lam=1")
    proxy.cut()
    expect(page.get_by_text("Offline.")).to_be_visible()
    page.get_by_role("radio", name="Lasso").click()
    slider(page).press("Home")
    expect(page.locator(".rl-behind")).to_have_count(1)
    page.wait_for_timeout(4000)  # Streamlit would now put its own dialog over the page.
    button(page, "New sample").click()
    proxy.restore(other_server)
    settle(page)
    expect(page.get_by_text("Offline.")).to_be_hidden()
    expect(page.locator(".rl-title").first).to_contain_text("Lasso")
    wait_for_query(page, lam="1e-7", penalty="lasso", seed="43")


def test_a_table_that_is_gone_is_not_silently_replaced(page, server):
    show(page, f"{server.url}/paths?data=upload")
    expect(page.locator(".rl-notice")).to_contain_text("The uploaded table has expired")


def test_malformed_values_fall_back_to_their_defaults(page, server):
    show(page, f"{server.url}/descent?guide=0")
    usual = picture(page)
    show(page, f"{server.url}/descent?lam=nan&step=1e9&penalty=%3Cb%3E&rate=-1&start=1_2_3&x=nope")
    wait_for_query(page, guide="0")
    assert picture(page) == usual


def test_the_language_is_the_browsers_until_it_is_chosen_and_then_carries(new_page, server):
    page = new_page(locale="zh-CN")
    show(page, f"{server.url}/geometry?lam=100")
    button(page, "分享").click()
    expect(page.get_by_test_id("stCode")).to_have_text(f"{server.url}/geometry?lam=100&lang=zh")
    page.keyboard.press("Escape")
    button(page, "English").click()
    expect(button(page, "Presets")).to_be_visible()
    wait_for_query(page, lam="100", lang="en")
    go_to(page, "Tools", "Glossary")
    expect(page.get_by_role("heading", name="Glossary")).to_be_visible()
    wait_for_query(page, lang="en")
    button(page, "中文").click()
    expect(page.get_by_role("heading", name="术语表")).to_be_visible()
    go_to(page, "入门课程", "几何解释")
    wait_for_query(page, lam="100", lang="zh")
    expect(button(page, "预设")).to_be_visible()


def test_the_first_visitor_of_a_cold_server_is_answered(page):
    with serve() as cold:
        show(page, f"{cold.url}/penalty?lam=1")
        page.get_by_role("radio", name="Lasso").click()
        expect(page.locator(".rl-title").first).to_contain_text("Lasso")


def test_a_request_that_is_lost_is_sent_again(page, server):
    lost = []

    def relay(socket):
        far = socket.connect_to_server()
        socket.on_message(
            lambda it: lost.append(it) if b"lasso" in it and not lost else far.send(it)
        )

    page.route_web_socket("**/_stcore/stream", relay)
    show(page, f"{server.url}/penalty?lam=1")
    page.get_by_role("radio", name="Lasso").click()
    expect(page.locator(".rl-title").first).to_contain_text("Lasso")
    assert lost
