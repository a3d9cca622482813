"""A lesson's widgets, derived from its settings."""

import math
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

import numpy as np
import streamlit as st

from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.settings import (
    Choice,
    Flag,
    Number,
    Point,
    Rate,
    Seed,
    Setting,
    Subset,
    Values,
)
from reglab.ui.visit import Visit

_RATE_DIGITS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
_SLIDER_WIDTH = 150


class Controls:
    def __init__(self, lesson: Lesson, visit: Visit, values: Values, lam: float) -> None:
        self.lesson, self.visit, self.values, self.lam = lesson, visit, values, lam

    def draw(self) -> None:
        """The primary settings in a row, then the rest behind one button."""
        shown = [setting for setting in self.lesson.settings if setting.when(self.values)]
        for setting in shown:
            if isinstance(setting, Seed):
                self._new_sample(setting)
            elif setting.primary:
                self._widget(setting)
        rest = [s for s in shown if isinstance(s, Seed) or not s.primary]
        if rest:
            with st.popover("More", key="more"):
                for setting in rest:
                    self._widget(setting, tucked=True)

    def draw_presets(self) -> None:
        if self.lesson.presets:
            st.menu_button("Presets", self.lesson.presets, key="preset", on_click=self._preset)

    def set(self, setting: Setting, value: Any) -> None:
        self.visit.change({**dict.fromkeys(setting.resets), setting.id: setting.dump(value)})

    def _preset(self) -> None:
        query = self.lesson.presets[st.session_state["preset"]]
        self.visit.jump(dict(parse_qsl(query, keep_blank_values=True)))

    def _new_sample(self, seed: Seed) -> None:
        following = (self.values.items[seed.id] + 1) % (int(seed.high) + 1)
        st.button("New sample", on_click=self.set, args=(seed, following))

    def _widget(self, setting: Setting, tucked: bool = False) -> None:
        value = self.values.items[setting.id]
        if isinstance(setting, Point):
            untouched = value == setting.default_for(self.values)
            forget = {setting.id: None}
            st.button(setting.label, on_click=self.visit.change, args=(forget,), disabled=untouched)
            return
        key = f"{self.lesson.slug}-{setting.id}"
        value = list(value) if isinstance(setting, Subset) else value
        # A widget in a closed popover is built when that opens, from the latest run alone. So it is
        # told its value on every run, or it would start at its minimum and report that.
        if tucked or st.session_state.get(key) != value:
            st.session_state[key] = value
        self._kind(setting, tucked)(
            key=key, help=setting.help, on_change=lambda: self.set(setting, st.session_state[key])
        )

    def _kind(self, setting: Setting, tucked: bool) -> Callable[..., object]:
        label = setting.label
        if isinstance(setting, Choice):
            return self._choice(setting, tucked)
        if isinstance(setting, Flag):
            return lambda **common: st.toggle(label, **common)
        if isinstance(setting, Rate):
            return lambda **common: self._rate(setting, **common)
        assert isinstance(setting, Number)
        low, high, step = setting.low, setting.high, setting.step
        if isinstance(setting, Seed):
            return lambda **common: st.number_input(label, low, high, step=step, **common)
        width: Any = "stretch" if tucked else _SLIDER_WIDTH
        return lambda **common: st.slider(
            label, low, high, step=step, format="%g", width=width, **common
        )

    def _choice(self, setting: Choice, tucked: bool) -> Callable[..., object]:
        options = setting.options_for(self.values)
        fitted = min(max(7 * max(map(len, options.values()), default=0) + 58, 88), 220)
        kind: Callable[..., object] = st.selectbox
        style: dict[str, Any] = {"width": "stretch" if tucked else fitted}
        if isinstance(setting, Subset):
            kind, style = st.pills, {"selection_mode": "multi"}
        elif setting.buttons:
            kind, style = st.segmented_control, {"required": True}
        return lambda **common: kind(
            setting.label, options, format_func=options.get, **style, **common
        )

    def _rate(self, setting: Rate, key: str, **common: Any) -> None:
        ladder = (float(f"{digit}e{power}") for power in range(-6, 3) for digit in _RATE_DIGITS)
        usable = (rate for rate in ladder if setting.low <= rate <= setting.high)
        rates = sorted({*usable, self.values.items[setting.id]})
        limit = setting.limit(self.values, self.lam)
        label = setting.label
        if math.isfinite(limit):
            label += f" · limit {limit:.3g}"
            share = np.interp(math.log(limit), np.log(rates), np.linspace(0, 1, len(rates)))
            st.html(f"<style>.st-key-{key} {{ --limit: {share:.3f}; }}</style>")
        st.select_slider(label, rates, format_func="{:g}".format, key=key, width=190, **common)
