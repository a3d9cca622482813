"""Time the pages in Chromium against a plain Streamlit page: python -m benchmarks.pages

Each time runs from the input event to the end of the first frame in which the picture has changed.
"""

import json
import sys
import time
from functools import partial
from itertools import cycle, islice
from statistics import median

from benchmarks.report import heading, row
from reglab.lessons import TITLES
from tests.support.browser import ROOT, STREAMLIT, chromium, serve
from tests.support.screen import centre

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
# A page, a control, the choices that it takes in turn, and the plain page's work if not the usual.
# A number is a share of a slider's length, and None a click on the control itself.
CONTROLS = [
    ("overfitting", "New sample", [None]),
    ("overfitting", "Points", [0.3, 0.1]),
    ("overfitting", "View", ["Side by side", "One fit"]),
    ("penalty", "New sample", [None]),
    ("penalty", "Penalty", ["Lasso", "Ridge"]),
    ("penalty", "Polynomial degree", [0.4, 0.7]),
    ("variance", "Noise", [0.6, 0.2]),
    ("variance?penalty=lasso", "New sample", [None], "variance_lasso"),
    ("geometry", "Penalty", ["Ridge", "Lasso"]),
    ("geometry", "View", ["Sparsity map", "Constraint"]),
    ("descent", "Penalty", ["Ridge", "Lasso"]),
    ("descent", "Method", ["Accelerated", "Gradient"]),
    ("descent", "View", ["One step", "Race", "Path"]),
    ("descent?data=blobs", "Penalty", ["Ridge", "Lasso"], "descent_logistic"),
    ("paths", "New sample", [None]),
    ("paths", "Ridge beside lasso", [None]),
    ("paths?data=wide", "New sample", [None], "paths_wide"),
    ("elastic_net", "Mix ρ", [0.5, 0.8]),
    ("elastic_net?view=tune", "New sample", [None], "elastic_net_tune"),
    ("logistic", "New sample", [None]),
    ("logistic", "Polynomial degree", [0.6, 0.9]),
]
TRIALS = 6
CURVE = ".js-plotly-plot .js-line"

_ARM = """() => {
  const paths = () => document.querySelectorAll('.js-plotly-plot .trace path');
  const picture = () =>
    [...paths()].map((p) => p.getAttribute('d') + p.getAttribute('transform')).join();
  const before = picture();
  window.lag = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('The picture did not change')), 30000);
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

_TRACES = """() => [...document.querySelectorAll('.rl-plot')].map((plot) => plot.data.map((trace) =>
  ({ ...trace, uid: null, x: [...trace.x], y: [...trace.y] })))"""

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


def sliders(page, ours, plain, links):
    heading("Page", "Slider, ms", "Plain", "×", "Frames a second")
    for link in links:
        open_page(page, f"{plain.url}/?work={link.partition('?')[0]}")
        theirs = slider_lag(page, page.get_by_role("slider"))
        open_page(page, f"{ours.url}/{link}")
        mine = slider_lag(page, page.locator(".rl input[type=range]").last)
        row([f"/{link[:26]}", *compared(mine, theirs), f"{page.evaluate(_PLAY):.0f}"])


def compared(mine, theirs):
    return [f"{mine:.0f}", f"{theirs:.0f}", f"{theirs / mine:.1f}"]


def target(page, label, choice):
    """Where to click to make this choice. A menu is opened first."""
    if isinstance(choice, float):
        track = page.get_by_test_id("stSlider").filter(has_text=label).bounding_box()
        thumb = page.get_by_role("slider", name=label).bounding_box()
        return track["x"] + choice * track["width"], thumb["y"] + thumb["height"] / 2
    if choice is None:
        return centre(page.get_by_text(label, exact=True).first)
    menu = page.get_by_role("combobox", name=label)
    if not menu.count():
        return centre(page.get_by_role("radio", name=choice, exact=True))
    menu.click()
    page.wait_for_timeout(300)
    return centre(page.get_by_role("option", name=choice, exact=True))


def change_the_problem(page):
    """So that the server has not seen the setting that follows."""
    button = page.get_by_role("button", name="New sample")
    nudge = partial(page.locator(".rl-handle").first.press, "ArrowUp")
    lag(page, button.click if button.count() else nudge)


def control_lag(page, label, choices, prepare=lambda page: None):
    """The median time, and the traces of each panel after each choice."""
    lags, pictures = [], []
    for choice in islice(cycle(choices), TRIALS):
        prepare(page)
        lags.append(lag(page, partial(page.mouse.click, *target(page, label, choice))))
        pictures.append(page.evaluate(_TRACES))
    return median(lags), pictures


def controls(page, ours, plain, slugs):
    heading("Page", "Control", "ms", "Plain", "×", "Plain, two panels", "×")
    for number, (link, label, choices, *work) in enumerate(CONTROLS):
        slug, _, query = link.partition("?")
        if slug not in slugs:
            continue
        fresh = f"seed={100 * number}&centre=1.{number}1_0&start=0.{number}1_0"
        open_page(page, f"{ours.url}/{slug}?{fresh}&{query}")
        mine, pictures = control_lag(page, label, choices, change_the_problem)
        (plain.log.parent / f"{number}.json").write_text(json.dumps(pictures))
        theirs = []
        for picture in (f"&pictures={plain.log.parent}/{number}.json", ""):
            open_page(page, f"{plain.url}/?work={work[0] if work else slug}{picture}")
            theirs += compared(mine, control_lag(page, "New sample", [None])[0])[1:]
        row([f"/{link}", label, f"{mine:.0f}", *theirs])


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
            sliders(page, ours, plain, sys.argv[1:] or [*TITLES, *VIEWS])
            controls(page, ours, plain, sys.argv[1:] or TITLES)
            page.close()
        heading("From starting the server to the first picture", "s", "Plain", "×")
        for path, lesson in (("", "geometry"), ("descent", "descent"), ("paths", "paths")):
            pairs = [
                (cold_start(browser, path), cold_start(browser, f"?work={lesson}", **PLAIN))
                for _ in range(3)
            ]
            mine, theirs = map(median, zip(*pairs, strict=True))
            row([f"/{path}", f"{mine:.1f}", f"{theirs:.1f}", f"{theirs / mine:.2f}"])


if __name__ == "__main__":
    main()
