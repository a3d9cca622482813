import html
import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from reglab.cli import main
from reglab.language import speaking
from reglab.lecture.packing import pack
from reglab.lecture.talk import ready_made
from reglab.player.markup import line_html
from tests.support.screen import (
    bottom,
    button,
    crowding,
    picture,
    query,
    settle,
    show,
    slider,
    value,
    wait_for_url,
)

TALK = """\
# Week 3
A title slide
## Degrees
/overfitting?degree=1
> Ask the hall first.
Question: What happens?
Play: degree to 5
Answer: Both fall.
## Rates
/descent?method=gradient&penalty=ridge&rate=0.1
Play: rate to 2
Answer: Too far.
"""


def plain(line):
    return html.unescape(re.sub("<[^>]*>", "", line_html(line)))


def give(page, talk):
    """With only a clicker."""
    for step in talk.steps:
        expect(page.locator(".rl-headline")).to_have_text(plain(step.headline))
        for click in step.clicks:
            settle(page)
            if click.play:
                shown = page.locator(".rl input[type=range]").evaluate_all(
                    "all => all.map((it) => it.ariaValueText)"
                )
                assert click.play.to in map(float, shown)
            assert crowding(page) == [] and bottom(page.locator(".rl-tools")) <= 720, step.name
            page.keyboard.press("PageDown")


def export(folder, *flags):
    main(["export", str(folder / "talk.html"), *flags])
    return (folder / "talk.html").as_uri()


@pytest.mark.slow
def test_the_first_talk_is_given_to_its_end_with_the_server_gone(new_page, proxy, other_server):
    page, talk = new_page(1280, 720, reduced_motion="reduce"), ready_made("first")
    show(page, f"{proxy.url}/lecture?present=1")
    expect(page.locator("body.rl-fetched")).to_be_attached(timeout=60_000)
    proxy.cut()
    give(page, talk)
    page.keyboard.press("PageUp")
    page.keyboard.press("p")
    expect(page.locator(".rl-present")).to_have_count(0)
    place, headline = query(page), page.locator(".rl-headline").inner_text()
    proxy.restore(other_server)
    expect(page.locator("body.rl-offline")).to_have_count(0, timeout=60_000)
    settle(page)
    assert query(page) == place and page.locator(".rl-headline").inner_text() == headline
    assert int(place["at"]) >= len(talk.steps) - 1


@pytest.mark.slow
def test_the_deeper_talk_is_given_in_chinese_from_its_offline_file(new_page, tmp_path):
    page = new_page(1280, 720, reduced_motion="reduce", offline=True)
    show(page, export(tmp_path, "--course", "deeper", "--lang", "zh"))
    with speaking("zh"):
        give(page, ready_made("deeper"))


def open_talk(page, text, **pictures):
    files = {"talk.md": text.encode(), **pictures}
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )


@pytest.fixture(params=["served", "offline"])
def own_talk(request, page, tmp_path):
    if request.param == "served":
        url = f"{request.getfixturevalue('server').url}/lecture?present=1&talk={pack(TALK)}"
    else:
        (tmp_path / "talk.md").write_text(TALK)
        url = export(tmp_path, "--talk", str(tmp_path / "talk.md"), "--app", "https://demo.example")
    show(page, url)
    return page


def test_the_keys_of_a_talk(own_talk):
    page = own_talk
    expect(page.get_by_text("A title slide")).to_be_visible()
    page.keyboard.press("t")
    page.keyboard.press("PageDown")
    slider(page, "Degree").focus()
    expect(page.get_by_text("Both fall.")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(button(page, "Pause Degree")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Both fall.")).to_be_visible()
    expect(page.locator(".rl-dark")).to_be_visible()
    assert value(page, "Degree") == 5

    page.keyboard.press(".")
    cover = "node => getComputedStyle(node, '::after').backgroundColor"
    assert page.locator(".rl").evaluate(cover) == "rgb(0, 0, 0)"
    page.keyboard.press("PageDown")  # only lifts the blank
    assert page.locator(".rl").evaluate(cover) != "rgb(0, 0, 0)"
    for key, name, text in (
        ("?", "Keys", "PageUp"),
        ("n", "Notes", "Ask the hall first."),
        ("q", "QR code", "/overfitting?degree=5"),
    ):
        page.keyboard.press(key)
        expect(page.get_by_role("dialog", name=name)).to_contain_text(text)
    assert page.locator(".rl-qr svg").bounding_box()["height"] > 0.85 * 768
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.keyboard.press("o")
    page.get_by_role("dialog", name="Steps").get_by_text("Rates").click()
    settle(page)
    page.keyboard.press("PageDown")
    rates, pictures = set(), set()
    while value(page, "Learning rate") != 2 or len(rates) < 2:
        rates.add(value(page, "Learning rate"))
        pictures.add(picture(page))
        page.wait_for_timeout(50)
    assert len(rates) > 3 and len(pictures) > 3
    expect(page.locator(".rl-note")).to_contain_text("Diverges")


def test_the_offline_file_prints_one_step_to_a_page(page, tmp_path):
    (tmp_path / "talk.md").write_text(TALK)
    show(page, export(tmp_path, "--talk", str(tmp_path / "talk.md")))
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 3
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    pages = page.locator(".rl-handout .rl")
    expect(pages.nth(1).get_by_text("What happens?")).to_be_visible()
    expect(pages.nth(1).get_by_text("Both fall.")).to_be_visible()
    assert [it.locator(".rl-plot .trace").count() > 5 for it in pages.all()] == [False, True, True]


def test_a_lecturers_own_talk_opens_clean_and_outlives_a_reload(page, server):
    show(page, f"{server.url}/lecture?at=3")
    button(page, "Your own talk").click()
    open_talk(page, "## One\n/paths\n## Two\n/paths?penalty=l2")
    expect(page.get_by_role("alert").first).to_contain_text(
        "Step 2 (“Two”): penalty must be one of"
    )
    Image.new("RGB", (30, 20)).save(image := io.BytesIO(), "PNG")
    text = f"## <img src=x onerror=boom()>\n{server.url}/geometry?lam=7.77\n## Two\n![Black](a.png)"
    open_talk(page, text, **{"a.png": image.getvalue()})
    expect(page.locator(".rl-headline")).to_have_text("<img src=x onerror=boom()>")
    page.keyboard.press("p")
    wait_for_url(page, "present=1")
    expect(page.get_by_text("Open a talk file")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.get_by_alt_text("Black")).to_have_js_property("naturalWidth", 30)
    page.keyboard.press("PageUp")
    page.keyboard.press("p")
    page.reload()
    expect(page.locator(".rl-counter")).to_have_text("1/2")
    assert value(page) == 7.77
    with page.expect_download() as saved:
        button(page, "Offline file").click()
    assert "<img src=x" not in saved.value.path().read_text(encoding="utf-8")


def test_a_list_on_the_projector_is_as_large_as_a_paragraph(new_page, server):
    page, talk = new_page(1920, 1080), pack("## Summary\nWords\n\n- An item")
    show(page, f"{server.url}/lecture?talk={talk}&present=1")
    size = "node => parseFloat(getComputedStyle(node).fontSize)"
    sizes = [page.locator(f".rl-text {tag}").evaluate(size) for tag in ("p", "li")]
    assert sizes[0] == sizes[1] >= 32


def test_in_a_frame_the_screen_says_to_click_once(page, server):
    body = f'<input autofocus><iframe src="{server.url}/lecture?present=1" width=1200 height=700>'
    page.route("**/host", lambda route: route.fulfill(content_type="text/html", body=body))
    page.goto(f"{server.url}/host")
    frame = page.frame_locator("iframe")
    hint = frame.get_by_text("Click here once")
    expect(hint).to_be_visible()
    frame.locator(".rl-headline").click()
    expect(hint).to_be_hidden()
    page.keyboard.press("o")
    expect(frame.get_by_role("dialog", name="Steps")).to_be_visible()
