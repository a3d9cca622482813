"""Time the pages in Chromium against a plain Streamlit page: python -m benchmarks.pages

Each time runs from the input event to the end of the first frame in which the picture has changed.
"""

import json
import sys
import time
from functools import partial
from itertools import cycle, islice
from statistics import geometric_mean, median

from benchmarks.report import heading, row
from reglab.lessons import TITLES
from tests.support.browser import ROOT, STREAMLIT, chromium, serve
from tests.support.proxy import Proxy
from tests.support.screen import centre

PLAIN = {
    "command": (*STREAMLIT, "app.py", "--browser.gatherUsageStats", "false"),
    "cwd": ROOT / "benchmarks/plain",
}
PLAIN_WORK = (
    "overfitting",
    "penalty",
    "variance",
    "geometry",
    "descent",
    "paths",
    "elastic_net",
    "logistic",
)
SWEEP_NAMES = {"overfitting": "Degree", "double_descent": "Features"}
VIEWS = [
    "geometry?view=surface",
    "descent?view=race&methods=gradient,proximal,accelerated,projected,coordinate,stochastic",
    "paths?data=wide&compare=1",
    "logistic?data=cancer",
]
# A page, a control, the choices that it takes in turn, and the plain page's work if not the usual.
# None is a click on the control itself.
CONTROLS = [
    ("overfitting", "New sample", [None]),
    ("overfitting", "View", ["Side by side", "One fit"]),
    ("penalty", "New sample", [None]),
    ("penalty", "Penalty", ["Lasso", "Ridge"]),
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
    ("elastic_net?view=tune", "New sample", [None], "elastic_net_tune"),
    ("logistic", "New sample", [None]),
    ("elastic_net", "New sample", [None]),
]
HELD = [
    ("overfitting", "Noise"),
    ("overfitting", "Points"),
    ("penalty", "Polynomial degree"),
    ("variance", "Noise"),
    ("geometry?controls=lam,correlation", "Correlation"),
    ("geometry?controls=lam,elongation", "Elongation"),
    ("descent", "Learning rate"),
    ("descent?view=arrows", "Learning rate"),
    ("paths?penalty=elastic_net&controls=lam,mix", "Mix ρ"),
    ("elastic_net", "Mix ρ"),
    ("elastic_net", "Correlation"),
    ("logistic", "Polynomial degree"),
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
    for (const type of ['keydown', 'click', 'input'])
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

# Screen refreshes in which the picture changed, each second, while a hand is on a slider that it
# moves at every refresh. One that needs Python goes along once, so that no position is remembered.
_HOLD = """async ([slider, once, panel]) => {
  const [low, high, step] = [slider.min || 0, slider.max, slider.step || 1].map(Number);
  const count = Math.round((high - low) / step);
  let [changed, pictures, frames] = [false, 0, 0];
  const observer = new MutationObserver(() => { changed = true; });
  const watched = { subtree: true, childList: true, attributeFilter: ['d', 'transform'] };
  for (const it of panel.querySelectorAll('.rl-plot, .rl-layer')) observer.observe(it, watched);
  const [start, seconds] = [performance.now(), once ? Math.min(count / 15, 2.5) : 2];
  const refresh = () => new Promise(requestAnimationFrame);
  for (let now = start; now < start + 1000 * seconds; now = await refresh()) {
    const before = slider.value;
    const index = once ? Math.round(count * (now - start) / 1000 / seconds) : ++frames % count;
    slider.value = low + step * index;
    if (slider.value !== before) slider.dispatchEvent(new Event('input', { bubbles: true }));
    pictures += changed;
    changed = false;
  }
  observer.disconnect();
  return 1000 * pictures / (performance.now() - start);
}"""


def full_page(server, link):
    return f"{server.url}/{link}{'&' if '?' in link else '?'}guide=0"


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


def frame_rate(page, slider, once=False, panel=0):
    figure = page.locator(".rl figure").nth(panel)
    return page.evaluate(_HOLD, [slider.element_handle(), once, figure.element_handle()])


def sliders(page, phone, ours, plain, links):
    heading("Page", "Slider, ms", "Plain", "×", "First panel", "Last panel", "Slow phone")
    for link in links:
        slug = link.partition("?")[0]
        open_page(page, full_page(ours, link))
        slider = page.get_by_role("slider", name=SWEEP_NAMES.get(slug, "λ"), exact=True)
        mine = slider_lag(page, slider)
        rates = [frame_rate(page, slider), frame_rate(page, slider, panel=-1)]
        open_page(phone, full_page(ours, link))
        session = phone.context.new_cdp_session(phone)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        slider = phone.get_by_role("slider", name=SWEEP_NAMES.get(slug, "λ"), exact=True)
        rates.append(frame_rate(phone, slider))
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        phone.goto("about:blank")
        open_page(page, f"{plain.url}/?work={slug if slug in PLAIN_WORK else 'penalty'}")
        theirs = slider_lag(page, page.get_by_role("slider"))
        row([f"/{link[:26]}", *compared(mine, theirs), *(round(rate) or "–" for rate in rates)])


def held_sliders(page, ours, slugs):
    heading("Page", "Held slider", "Pictures a second")
    for link, label in (it for it in HELD if it[0].partition("?")[0] in slugs):
        open_page(page, full_page(ours, link))
        rate = frame_rate(page, page.get_by_role("slider", name=label), once=True)
        row([f"/{link.partition('controls')[0].rstrip('?&')}", label, f"{rate:.1f}"])


def compared(mine, theirs):
    return [f"{mine:.0f}", f"{theirs:.0f}", f"{theirs / mine:.1f}"]


def click(page, label, choice):
    """The action that makes this choice, with what comes before it done."""
    if choice is None:
        return partial(page.mouse.click, *centre(page.get_by_text(label, exact=True).first))
    menu = page.get_by_role("combobox", name=label)
    if menu.count():
        return partial(menu.select_option, label=choice)
    return partial(page.mouse.click, *centre(page.get_by_role("radio", name=choice, exact=True)))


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
        lags.append(lag(page, click(page, label, choice)))
        pictures.append(page.evaluate(_TRACES))
    return median(lags), pictures


def controls(page, ours, plain, slugs):
    heading("Page", "Control", "ms", "Plain", "×")
    ratios = []
    for number, (link, label, choices, *work) in enumerate(CONTROLS):
        slug, _, query = link.partition("?")
        if slug not in slugs:
            continue
        fresh = f"seed={100 * number}&centre=1.{number}1_0&start=0.{number}1_0"
        open_page(page, f"{ours.url}/{slug}?{fresh}&{query}")
        mine, pictures = control_lag(page, label, choices, change_the_problem)
        (plain.log.parent / f"{number}.json").write_text(json.dumps(pictures))
        picture = f"pictures={plain.log.parent}/{number}.json"
        open_page(page, f"{plain.url}/?work={work[0] if work else slug}&{picture}")
        theirs = control_lag(page, "New sample", [None])[0]
        ratios.append(theirs / mine)
        row([f"/{link}", label, *compared(mine, theirs)])
    if ratios:
        row(["Geometric mean", "", "", "", f"{geometric_mean(ratios):.1f}"])


def first_visit(browser, path, command):
    """Megabytes over the wire, the socket's included, until the first picture."""
    with browser.new_context() as context, serve(command) as server, Proxy(server) as proxy:
        page = context.new_page()
        page.goto(f"{proxy.url}/{path}", wait_until="commit")
        page.wait_for_selector(CURVE, state="attached")
        return proxy.received / 1e6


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
            phone = browser.new_page(viewport={"width": 390, "height": 844})
            sliders(page, phone, ours, plain, sys.argv[1:] or [*TITLES, *VIEWS])
            held_sliders(page, ours, sys.argv[1:] or TITLES)
            controls(page, ours, plain, sys.argv[1:] or TITLES)
            page.close()
            phone.close()
        heading("MB before the first picture", "`make run` and `reglab`", "`streamlit run app.py`")
        for path in ("", "descent", "descent?guide=0"):
            sizes = (first_visit(browser, path, (*STREAMLIT, it)) for it in ("serve.py", "app.py"))
            row([f"/{path}", *(f"{size:.1f}" for size in sizes)])
        heading("From starting the server to the first picture", "s", "Plain", "×")
        for path, lesson in (("", "penalty"), ("descent?guide=0", "descent")):
            pairs = [
                (cold_start(browser, path), cold_start(browser, f"?work={lesson}", **PLAIN))
                for _ in range(3)
            ]
            mine, theirs = map(median, zip(*pairs, strict=True))
            row([f"/{path}", f"{mine:.1f}", f"{theirs:.1f}", f"{theirs / mine:.2f}"])


if __name__ == "__main__":
    main()
