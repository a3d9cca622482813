"""Time the pages in Chromium against a plain Streamlit page: python -m benchmarks.pages

Each time runs from the input event to the end of the first frame in which the picture has changed.
"""

import sys
import time
from statistics import median

from benchmarks.report import heading, row
from reglab.lessons import TITLES
from tests.support.browser import ROOT, STREAMLIT, chromium, serve

PLAIN = {
    "command": (*STREAMLIT, "app.py", "--browser.gatherUsageStats", "false"),
    "cwd": ROOT / "benchmarks/plain",
}
VIEWS = [
    "geometry?view=surface",
    "descent?view=race&methods=gradient,proximal,accelerated,projected,coordinate,stochastic",
    "paths?data=wide&compare=1",
    "logistic?data=cancer",
]
CURVE = ".js-plotly-plot .js-line"

_ARM = """() => {
  const paths = () => document.querySelectorAll('.js-plotly-plot .trace path');
  const picture = () =>
    [...paths()].map((p) => p.getAttribute('d') + p.getAttribute('transform')).join();
  const before = picture();
  window.lag = new Promise((resolve) => {
    let start;
    const started = (event) => { start ??= event.timeStamp; };
    for (const type of ['keydown', 'click'])
      addEventListener(type, started, { capture: true, once: true });
    const observer = new MutationObserver(() => {
      if (!start || !paths().length || picture() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - start);
        port2.postMessage(0);
      });
    });
    const attributeFilter = ['d', 'transform'];
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter });
  });
}"""

# At 4× a sweep asks for a new position on every screen refresh.
_PLAY = """async () => {
  const sweep = document.querySelector('.rl-sweep');
  const slider = sweep.querySelector('[type=range]');
  for (let i = 0; i < 2; i++) sweep.querySelector('[aria-label^=Speed]').click();
  slider.value = 0;
  slider.dispatchEvent(new Event('input'));
  sweep.querySelector('.rl-play').click();
  const times = [];
  while (slider.value !== slider.max) times.push(await new Promise(requestAnimationFrame));
  return (1000 * (times.length - 1)) / (times.at(-1) - times[0]);
}"""


def open_page(page, url):
    page.goto(url)
    page.wait_for_selector(CURVE, state="attached")
    page.wait_for_timeout(700)


def lag(page, action):
    page.evaluate(_ARM)
    action()
    elapsed = page.evaluate("window.lag")
    page.wait_for_timeout(450)  # so that one input's round trip is not charged to the next
    return elapsed


def slider_lag(page, slider):
    slider.focus()
    keys = ["ArrowLeft", "ArrowRight"] * 5
    return median(lag(page, lambda key=key: page.keyboard.press(key)) for key in keys)


def control_lag(page, url):
    """Each setting is new to the server: a new sample, or another penalty on a new problem."""
    button = page.get_by_role("button", name="New sample")
    if button.count():
        return median(lag(page, button.click) for _ in range(7))
    lags = []
    for trial in range(5):
        open_page(page, f"{url}?centre=1.{trial}1_0.5&start=0.{trial}1_0.5")
        lags.append(lag(page, page.get_by_role("radio", name="Ridge", exact=True).click))
    return median(lags)


def interactions(page, ours, plain, links):
    heading("Page", "Slider, ms", "Plain", "×", "Frames a second", "Control, ms", "Plain", "×")
    for link in links:
        open_page(page, f"{plain.url}/?lesson={link.partition('?')[0]}")
        theirs = [slider_lag(page, page.get_by_role("slider"))]
        theirs += [control_lag(page, "")] if link in TITLES else []
        open_page(page, f"{ours.url}/{link}")
        mine = [slider_lag(page, page.locator(".rl input[type=range]").last)]
        frames = page.evaluate(_PLAY)
        mine += [control_lag(page, f"{ours.url}/{link}")] if link in TITLES else []
        cells = [
            [f"{a:.0f}", f"{b:.0f}", f"{b / a:.1f}"] for a, b in zip(mine, theirs, strict=True)
        ]
        row(
            [
                f"/{link[:26]}",
                *cells[0],
                f"{frames:.0f}",
                *(cells[1] if link in TITLES else [""] * 3),
            ]
        )


def cold_start(browser, path, **server):
    with browser.new_context() as context, serve(**server) as started:
        page = context.new_page()
        page.goto(f"{started.url}/{path}", wait_until="commit")
        page.wait_for_selector(CURVE, state="attached")
        return time.perf_counter() - started.started


def main():
    with chromium() as browser:
        with serve() as ours, serve(**PLAIN) as plain:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            interactions(page, ours, plain, sys.argv[1:] or [*TITLES, *VIEWS])
            page.close()
        heading("From starting the server to the first picture", "s", "Plain", "×")
        for path, lesson in (("", "geometry"), ("descent", "descent"), ("paths", "paths")):
            pairs = [
                (cold_start(browser, path), cold_start(browser, f"?lesson={lesson}", **PLAIN))
                for _ in range(3)
            ]
            mine, theirs = map(median, zip(*pairs, strict=True))
            row([f"/{path}", f"{mine:.1f}", f"{theirs:.1f}", f"{theirs / mine:.2f}"])


if __name__ == "__main__":
    main()
