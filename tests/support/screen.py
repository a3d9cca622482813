"""Reading and driving the player in a Playwright page."""

import re
import time
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

_PICTURE = """() => [...document.querySelectorAll('.rl-box .trace path')]
  .map((p) => p.getAttribute('transform') ?? p.getAttribute('d'))
  .join()"""

# Text that overlaps other text, or leaves its panel or the window.
_CROWDING = """() => {
  const faults = [];
  const boxOf = (node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    const { left, right, top, bottom, height } = range.getBoundingClientRect();
    const slack = node.closest('.ytitle') ? [(right - left) * 0.2, 0] : [1, height * 0.2];
    return { left: left + slack[0], right: right - slack[0], top: top + slack[1],
             bottom: bottom - slack[1], text: node.textContent, node };
  };
  const selector = '.rl-plot text, .rl-overlay text, .rl-title, .rl-legend, .rl-readouts > span,' +
    '.rl-headline';
  const boxes = [...document.querySelectorAll(selector)]
    .filter((node) => node.textContent.trim() && node.getBoundingClientRect().width).map(boxOf);
  boxes.forEach((a, i) => {
    const frame = (a.node.closest('.rl-box') ?? document.body).getBoundingClientRect();
    const outside = a.left < frame.left - 1 || a.right > frame.right + 1;
    const below = a.node.closest('.rl-box') &&
      (a.top < frame.top - 1 || a.bottom > frame.bottom + 1);
    if (outside || below) faults.push(`cut off: ${a.text}`);
    for (const b of boxes.slice(i + 1)) {
      if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
        faults.push(`${a.text} overlaps ${b.text}`);
    }
  });
  return faults;
}"""


# Python has answered, and Plotly has drawn its next frame.
_SETTLED = """async () => {
  const settled = () => document.querySelector('.rl[data-scene]:not(.rl-behind)') &&
    !document.body.matches('.rl-unsettled:not(.rl-offline)') &&
    !document.querySelector('.rl-playing, .rl [aria-busy]');
  if (!settled()) return false;
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  return Boolean(settled());
}"""
_CLASSES = """() => [...document.querySelectorAll('body, .stApp, .rl')]
  .map((it) => [it.className, { ...it.dataset }])"""


def show(page, url):
    page.goto(url)
    settle(page)


def settle(page):
    deadline = time.monotonic() + 60
    while not page.evaluate(_SETTLED):
        assert time.monotonic() < deadline, page.evaluate(_CLASSES)
        page.wait_for_timeout(30)


def go_to(page, course, title):
    page.get_by_test_id("stHeader").get_by_text(course).click()
    page.get_by_role("menuitem", name=title, exact=True).click()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def preset(page, name):
    button(page, "Presets").click()
    page.get_by_role("menuitem", name=name).click()


def pixel(page, x, y, panel=0):
    """Where a value of a linear panel lies in the window."""
    plot, area = (page.locator(it).nth(panel) for it in (".rl-plot", ".rl-area"))
    (left, right), (low, high) = plot.evaluate(
        "it => [it.layout.xaxis.range, it.layout.yaxis.range]"
    )
    box = area.bounding_box()
    across, up = (x - left) / (right - left), (high - y) / (high - low)
    return box["x"] + across * box["width"], box["y"] + up * box["height"]


def swipe(page, start, *moves):
    session = page.context.new_cdp_session(page)
    points = [{"x": start[0] + x, "y": start[1] + y} for x, y in ((0, 0), *moves)]
    for index, point in enumerate(points):
        kind = "touchMove" if index else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        page.wait_for_timeout(20)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def slider(page, name="λ"):
    return page.locator(".rl").get_by_role("slider", name=re.compile(f"^{name}"))


def value(page, name="λ"):
    return float(slider(page, name).get_attribute("aria-valuetext"))


def picture(page):
    return page.evaluate(_PICTURE)


def crowding(page):
    return page.evaluate(_CROWDING)


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query, keep_blank_values=True))


def wait_for_query(page, **expected):
    """Until the address has exactly these parameters."""
    deadline = time.monotonic() + 20
    while query(page) != expected and time.monotonic() < deadline:
        page.wait_for_timeout(30)
    assert query(page) == expected


def wait_for_url(page, text):
    expect(page).to_have_url(re.compile(re.escape(text) + "(&|$)"))


def scene_id(page):
    return page.locator(".rl").get_attribute("data-scene")


def changing_scene(page, action):
    before = scene_id(page)
    action()
    expect(page.locator(".rl")).not_to_have_attribute("data-scene", before)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).select_option(label=option)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def bottom(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]
