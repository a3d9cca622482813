import pytest
from playwright.sync_api import expect

import reglab
from reglab.cli import main
from reglab.lecture.talk import BUILT_IN, parse_talk
from tests.support.screen import bottom, crowding, picture, show, slider, value, wait_for_url

STEPS = parse_talk(BUILT_IN).steps
NAMES = {"lam": "λ", "step": "Step", "degree": "Degree"}


@pytest.fixture(params=["served", "offline"])
def talk(request, tmp_path_factory):
    if request.param == "served":
        return f"{request.getfixturevalue('server').url}/lecture?present=1"
    file = tmp_path_factory.mktemp("export") / "lecture.html"
    main(["export", str(file)])
    assert file.stat().st_size < 15e6
    return file.as_uri()


def test_the_whole_talk_with_only_a_clicker(new_page, talk):
    page = new_page(1280, 720, reduced_motion="reduce", offline=talk.startswith("file"))
    show(page, talk)
    for step in STEPS:
        expect(page.locator(".rl-headline")).to_have_text(step.headline)
        expect(page.get_by_text(step.question)).to_be_visible()
        expect(page.get_by_text(step.answer)).to_be_hidden()
        before, name = picture(page), NAMES[step.play.id]
        assert value(page, name) == step.link.position[step.play.id]
        slider(page, name).focus()
        page.keyboard.press("PageDown")
        expect(page.get_by_text(step.answer)).to_be_visible()
        assert value(page, name) == step.play.to and picture(page) != before
        assert crowding(page) == [] and bottom(page.locator(".rl-bar")) <= 720
        page.keyboard.press("PageDown")


def test_reveal_blank_help_back_and_reload(page, talk):
    show(page, talk)
    page.keyboard.press("PageDown")
    expect(page.get_by_role("button", name="Pause Degree")).to_be_visible()
    expect(slider(page, "Degree")).to_have_attribute("aria-valuetext", "5")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    page.wait_for_url("**at=2&shown=1*")
    page.reload()
    expect(page.get_by_text(STEPS[1].answer)).to_be_visible()
    assert value(page, "Degree") == 14

    page.keyboard.press(".")
    cover = "node => getComputedStyle(node, '::after').backgroundColor"
    assert page.locator(".rl").evaluate(cover) == "rgb(0, 0, 0)"
    page.keyboard.press("PageDown")  # only lifts the blank
    assert page.locator(".rl").evaluate(cover) != "rgb(0, 0, 0)"
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("PageUp")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog", name="Keys")).to_be_hidden()

    page.keyboard.press("PageUp")
    expect(page.get_by_text(STEPS[1].question)).to_be_visible()
    slider(page, "Degree").press("ArrowRight")
    assert value(page, "Degree") == 6


def test_the_next_step_needs_no_server(page, server):
    sockets = []

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server()

    page.route_web_socket("**/_stcore/stream", relay)
    show(page, f"{server.url}/lecture?at=8&shown=1&present=1")
    sockets[0].on_message(lambda message: None)  # Nothing more reaches the server.
    page.keyboard.press("PageDown")
    assert page.locator(".rl-headline").inner_text() == STEPS[8].headline


def test_a_lecturers_own_talk_opens_and_outlives_a_reload(page, server):
    def upload(text):
        file = {"name": "talk.md", "mimeType": "text/plain", "buffer": text.encode()}
        page.locator("input[type=file]").set_input_files(file)

    show(page, f"{server.url}/lecture")
    page.get_by_role("button", name="Your own talk").click()
    upload("## One\n/paths\n## Two\n/paths?penalty=l2")
    expect(page.get_by_role("alert")).to_contain_text("Step 2 (“Two”): penalty must be one of")
    upload(f"## <img src=x onerror=boom()>\n{server.url}/geometry?lam=7.77\n## Two\n/paths")
    expect(page.locator(".rl-headline")).to_have_text("<img src=x onerror=boom()>")
    wait_for_url(page, "at=1")
    page.wait_for_url("**talk=*")
    page.reload()
    expect(page.locator(".rl-counter")).to_have_text("1/2")
    assert value(page) == 7.77
    with page.expect_download() as saved:
        page.get_by_role("button", name="Offline file").click()
    assert "<img src=x" not in saved.value.path().read_text(encoding="utf-8")


def test_a_scene_shows_itself_in_a_notebook(page):
    page.set_content(reglab.scene("geometry?penalty=ridge&lam=400")._repr_html_())
    frame = page.frame_locator("iframe")
    expect(frame.locator(".rl-title")).to_contain_text("Ridge: θ₁ = 0.601")
    frame.get_by_role("slider").press("Home")
    expect(frame.locator(".rl-title")).to_contain_text("Ridge: θ₁ = 1.20")
