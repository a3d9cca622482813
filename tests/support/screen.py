"""Reading and driving the player in a Playwright page."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

_PICTURE = """() => [...document.querySelectorAll('.rl-plot .trace path')]
  .map((p) => p.style.display === 'none' ? '' : p.getAttribute('transform') ?? p.getAttribute('d'))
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


def show(page, url):
    page.goto(url)
    page.wait_for_selector(".rl[data-scene]")


def slider(page, name="λ"):
    return page.locator(".rl").get_by_role("slider", name=re.compile(f"^{name}"))


def value(page, name="λ"):
    return float(slider(page, name).get_attribute("aria-valuetext"))


def picture(page):
    return page.evaluate(_PICTURE)


def crowding(page):
    return page.evaluate(_CROWDING)


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def wait_for_url(page, text):
    expect(page).to_have_url(re.compile(re.escape(text) + "(&|$)"))


def scene_id(page):
    return page.locator(".rl").get_attribute("data-scene")


def changing_scene(page, action):
    before = scene_id(page)
    action()
    expect(page.locator(".rl")).not_to_have_attribute("data-scene", before)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def bottom(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]
