import gzip
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import reglab
from reglab.lecture.talk import guide
from reglab.lessons import LESSONS, lesson_named
from reglab.site.writer import write_site
from tests.support.screen import button, picture, preset, settle, show, slider, value


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "course" / "week 1"
    write_site(folder, "https://demo.example", LESSONS[:2], ["first"])
    return folder


@pytest.fixture(scope="module")
def hosted(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course/week%201"
        server.shutdown()


def test_a_student_goes_through_a_guide_from_disk(new_page, site):
    page = new_page(offline=True, reduced_motion="reduce")
    show(page, (site / "index.html").as_uri())
    page.get_by_role("link", name="Start").click()
    for step in guide(LESSONS[0].slug).steps:
        for _ in step.clicks:
            settle(page)
            assert page.locator(".rl-controls :enabled, .rl-handle").count() == 0
            page.locator(".rl-next").click()
    settle(page)
    before = picture(page)
    slider(page, "Degree").press("Home")
    settle(page)
    assert picture(page) != before
    page.get_by_role("link", name="Next: Penalty").click()
    button(page, "Full page").click()
    for name, query in lesson_named("penalty").presets.items():
        preset(page, name)
        settle(page)
        assert value(page) == reglab.scene(f"penalty?{query}").sweep("lam").start
    page.get_by_text("The opening picture").click()
    expect(page.locator("pre").first).to_contain_text("from sklearn")


def test_it_is_light_under_any_path_links_to_the_app_and_keeps_its_place_in_chinese(page, hosted):
    responses = []
    page.on("response", lambda response: responses.append(response))
    show(page, f"{hosted}/penalty.html#guide=2")
    assert sum(len(gzip.compress(it.body())) for it in responses if it.ok) < 2.5e6
    slider(page).press("End")
    link = page.get_by_role("link", name="Open in the app")
    expect(link).to_have_attribute("href", "https://demo.example/penalty?guide=2&lam=10000")
    page.get_by_role("link", name="中文").click()
    expect(button(page, "上一步")).to_be_visible()
    assert page.locator(".rl-counter").inner_text().startswith("2/") and value(page) == 10000
    page.get_by_role("link", name="术语表").click()
    expect(page.locator("article svg").first).to_be_visible()
    show(page, f"{hosted}/zh/talk-first.html#at=3")
    expect(page.locator(".rl-plot .trace").first).to_be_attached()


def test_the_front_page_opens_in_the_browsers_language_until_one_is_chosen(new_page, hosted):
    page = new_page(locale="zh-CN")
    page.goto(f"{hosted}/")
    page.get_by_role("link", name="English").click()
    settle(page)
    expect(page.get_by_role("link", name="Start")).to_be_visible()


def test_every_link_within_the_site_leads_to_a_file(site):
    for page in site.rglob("*.html"):
        for target in re.findall(r'(?:href|src)="([^":?#]+)[?#"]', page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page, target)
