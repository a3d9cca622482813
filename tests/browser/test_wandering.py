"""A long, seeded walk. After each action the address, the controls, the picture and the script
agree, and only what was touched has changed."""

import random
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from reglab.lecture.controls import preset_changes
from reglab.lessons import LESSONS, lesson_named
from reglab.lessons.kit.settings import Choice, Number, Point, Seed, Subset
from reglab.scenes.figures import figure_of
from reglab.scenes.swept import frame_of
from tests.support.screen import button, centre, go_to, query, settle, show, value

ACTIONS = 220
PAGES = [it for it in LESSONS if it.slug in ("overfitting", "penalty", "geometry", "descent")]

_CONTROLS = """() => [...document.querySelectorAll('.rl-controls [name]')]
  .filter((it) => !['radio', 'checkbox'].includes(it.type) || it.checked)
  .map((it) => [it.name, it.ariaValueText ?? it.value])"""
_POINTS = "plot => plot.data.map((it) => Array.from(it.y, (y) => (isNaN(y) ? null : y)))"


class Walk:
    def __init__(self, page, proxy, servers):
        self.page, self.proxy, self.servers, self.random = page, proxy, servers, random.Random(1)
        self.entries = []  # the addresses that Back leads to

    @property
    def lesson(self):
        return lesson_named(urlsplit(self.page.url).path.strip("/"))

    def state(self):
        values, position, faults = self.lesson.read(query(self.page))
        assert not faults
        return values.items | position

    def settle(self):
        settle(self.page)
        self.page.keyboard.press("Shift")  # Writes at once what would follow in a moment.

    # Each action returns the names that it may change, or None if it leads somewhere else.

    def setting(self):
        values, page = self.lesson.read(query(self.page))[0], self.page
        visible = [
            it for it in self.lesson.settings if it.when(values) and not isinstance(it, Point)
        ]
        it = self.random.choice(visible)
        inputs, tucked = page.locator(f".rl-controls [name={it.id}]"), not it.primary
        if isinstance(it, Seed):
            button(page, "New sample").click()
            return {it.id, *it.resets}
        if tucked:
            button(page, "More").click()
        if type(it) is Choice and not it.buttons:
            inputs.select_option(self.random.choice(list(it.options_for(values))))
        elif isinstance(it, Number):
            box = inputs.bounding_box()
            self.drag(
                (box["x"] + self.random.uniform(0.2, 0.8) * box["width"], centre(inputs)[1]), 0
            )
        elif isinstance(it, Subset):
            inputs.nth(self.random.randrange(1, max(inputs.count(), 2)) % inputs.count()).click()
        else:
            inputs.nth(self.random.randrange(inputs.count())).click()
        if tucked:
            page.keyboard.press("Escape")
        return {it.id, *it.resets}

    def sweep(self):
        sliders = self.page.locator(".rl-sweep input[type=range]")
        if sliders.count():
            self.drag(centre(sliders.nth(self.random.randrange(sliders.count()))), 0)
        return set(self.lesson.sweeps)

    def handle(self):
        handles = self.page.locator(".rl-handle")
        if handles.count():
            self.drag(centre(handles.nth(self.random.randrange(handles.count()))), 40)
        return {it.id for it in self.lesson.settings if isinstance(it, Point)}

    def drag(self, start, up):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        x, y = self.random.uniform(-40, 40), self.random.uniform(-up, up)
        self.page.mouse.move(start[0] + x, start[1] + y, steps=3)
        self.page.mouse.up()

    def preset(self):
        name, text = self.random.choice(list(self.lesson.presets.items()))
        button(self.page, "Presets").click()
        self.page.get_by_role("menuitem", name=name, exact=True).click()
        self.settle()
        changes, now = preset_changes(self.lesson, text), self.state()
        named = self.lesson.read({id: it for id, it in changes.items() if it is not None})
        assert all(now[id] == (named[0].items | named[1])[id] for id in changes if changes[id])
        return set(changes)

    def menu(self):
        button(self.page, self.random.choice(["Presets", "Share"])).click()
        self.page.wait_for_timeout(100)
        self.page.mouse.click(*centre(self.page.locator(".rl-stage")))
        expect(self.page.locator("button[aria-expanded=true]")).to_have_count(0)
        return set()

    def reload(self):
        self.page.reload()
        return set()

    def outage(self):
        self.proxy.cut()
        expect(self.page.get_by_text("Offline.")).to_be_visible()
        touched = self.random.choice([self.sweep, self.setting, self.handle])()
        self.proxy.restore(self.random.choice(self.servers))
        return touched

    def back(self):
        if not self.entries:
            return set()
        address = self.entries.pop()
        self.page.go_back()
        self.arrive(urlsplit(address).path)
        assert self.page.url == address
        return None

    def other_page(self):
        other = self.random.choice([it for it in PAGES if it.slug != self.lesson.slug])
        self.entries.append(self.page.url)
        go_to(self.page, other.course, other.title)
        self.arrive(f"/{other.slug}")
        if query(self.page).get("guide", "0") != "0":
            button(self.page, "Full page").click()
            self.entries.clear()  # The walk stays out of the guide.

    def arrive(self, path):
        expect(self.page.locator("h1")).to_have_text(lesson_named(path[1:]).title)
        self.page.wait_for_function("() => !document.querySelector('[data-stale=true] .rl')")
        self.settle()

    def check(self):
        page, lesson = self.page, self.lesson
        values, position, _ = lesson.read(query(page))
        on_screen = {}
        for id, text in page.evaluate(_CONTROLS):
            on_screen[id] = f"{on_screen[id]},{text}" if id in on_screen else text
        for it in (it for it in lesson.settings if it.when(values) and not isinstance(it, Point)):
            if not (isinstance(it, Seed) and it.id not in on_screen):
                unticked = "" if isinstance(it, Subset) else "0"
                assert it.parse(on_screen.get(it.id, unticked), values) == values.items[it.id]
        if page.locator(".rl-failure").inner_text():
            return
        scene = lesson.scene(values, [position["lam"]] if "lam" in position else [])
        at = scene.indices(position)
        exact = {sweep.id: float(sweep.values[at[sweep.id]]) for sweep in scene.sweeps}
        for sweep in scene.sweeps:
            assert value(page, sweep.name) == exact[sweep.id] == position.get(sweep.id, sweep.start)
        drawn = page.locator(".rl-plot").first.evaluate(_POINTS)
        for trace, heights in zip(figure_of(scene.panels[0]).traces, drawn, strict=True):
            if "z" not in trace:
                true = np.clip(np.ravel(frame_of(trace["y"], at)).astype(float), -1e37, 1e37)
                np.testing.assert_allclose(np.array(heights, float), true, rtol=1e-4, atol=1e-6)
        section = page.locator(".st-key-scripts details")
        if section.get_attribute("open") is None:
            section.locator("summary").evaluate("it => it.click()")
        script = lesson.recipes(values, exact)[0].script()
        expect(section.get_by_test_id("stCode").first).to_have_text(script)

    def take(self, action):
        before, address, count = self.state(), self.page.url, self.page.evaluate("history.length")
        touched = action()
        self.settle()
        if touched is not None:
            after = self.state()
            changed = {id for id in before | after if before.get(id) != after.get(id)}
            told = bool(self.page.locator(".rl-notice").inner_text())
            assert changed <= touched or told, changed - touched
            assert self.page.evaluate("history.length") <= count + 1
            self.entries += [address] * (self.page.url != address)
        self.check()


@pytest.mark.slow
def test_a_long_walk_leaves_everything_in_agreement(page, proxy, server, other_server):
    show(page, f"{proxy.url}/penalty?guide=0")
    walk = Walk(page, proxy, [server, other_server])
    weights = {
        walk.setting: 40,
        walk.sweep: 14,
        walk.handle: 12,
        walk.preset: 9,
        walk.menu: 5,
        walk.back: 9,
        walk.other_page: 6,
        walk.reload: 2,
        walk.outage: 2,
    }
    actions = walk.random.choices(list(weights), list(weights.values()), k=ACTIONS)
    assert set(actions) == set(weights)
    for number, action in enumerate(actions):
        address = page.url
        try:
            walk.take(action)
        except Exception as error:
            error.add_note(f"Action {number}, {action.__name__}, from {address} to {page.url}")
            raise
