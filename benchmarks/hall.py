"""A hall of viewers over real websockets on loopback: python -m benchmarks.hall [--minutes 5]

A viewer speaks Streamlit's protocol, and is answered once the whole page has arrived.
"""

import argparse
import asyncio
import json
import random
import time
from functools import partial
from urllib.parse import urlencode

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.report import heading, row
from reglab.lessons import TITLES, lesson_named
from reglab.lessons.kit.settings import Choice, Flag, Number, Point, Seed, Subset
from tests.support.browser import serve

HELD = 8  # positions that a held slider passes


class Hall:
    def __init__(self, server):
        self.address = f"{server.url.replace('http', 'ws')}/_stcore/stream"
        self.url = server.url
        self.process = psutil.Process(server.pid)
        self.waits, self.errors, self.megabytes = [], 0, []
        self.hosts = {}  # each socket's id of the component that sends requests

    def connect(self):
        return connect(
            self.address, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None
        )

    async def ask(self, socket, page, query, since=None, still=False):
        """The first request is the address. Later ones come from the player, as in a browser."""
        since, message, drawn = since or time.perf_counter(), BackMsg(), False
        message.rerun_script.page_name, message.rerun_script.query_string = page, query
        if socket in self.hosts:
            request = {"id": since, "page": page, "query": query, "was": None, "still": still}
            request |= {"ahead": [], "have": [f"{page} None en"]}
            state = message.rerun_script.widget_states.widgets.add(id=self.hosts[socket])
            state.json_value = json.dumps({"request": request})
        await socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(socket.recv(), 120))
            kind = reply.delta.new_element.WhichOneof("type")
            component = reply.delta.new_element.bidi_component
            drawn |= component.component_name == "reglab_player"
            if component.component_name == "reglab_host":
                self.hosts[socket] = component.id
            self.errors += kind == "exception"
            if reply.WhichOneof("type") == "script_finished":
                break
        self.errors += not drawn
        self.waits.append(time.perf_counter() - since)
        self.megabytes.append(self.process.memory_info().rss >> 20)

    async def warm_up(self, pages):
        """The lecturer has had each page open."""
        async with self.connect() as socket:
            for page in pages:
                await self.ask(socket, page, "guide=0")
        self.waits.clear()
        self.megabytes.clear()

    def report(self, name):
        middle, slow = np.percentile(self.waits, [50, 95])
        memory = " → ".join(str(part.max()) for part in np.array_split(self.megabytes, 5))
        row([name, len(self.waits), f"{middle:.2f}", f"{slow:.2f}", self.errors, memory])


async def crowd(hall, viewers=200, seconds=20):
    everyone_in = asyncio.Barrier(viewers)

    async def viewer(delay):
        await asyncio.sleep(delay)
        since = time.perf_counter()
        async with hall.connect() as socket:
            await hall.ask(socket, "descent", "penalty=ridge&lam=123&step=40", since)
            await everyone_in.wait()

    await hall.warm_up(["descent"])
    await asyncio.gather(*map(viewer, np.random.default_rng(0).uniform(0, seconds, viewers)))
    hall.report(f"{viewers} open one link within {seconds} s")


def change_one(lesson, query, rng):
    """A visible control set to any of its values, after those that a held slider passes."""
    values, passed = lesson.read(query)[0], []
    setting = rng.choice(
        [it for it in lesson.settings if it.when(values) and not isinstance(it, Point)]
    )
    if isinstance(setting, Choice):
        options = list(setting.options_for(values))
        value = (
            rng.sample(options, rng.randint(1, len(options)))
            if isinstance(setting, Subset)
            else rng.choice(options)
        )
    elif isinstance(setting, Number):
        value = round(
            setting.low
            + setting.step * rng.randrange(int((setting.high - setting.low) / setting.step)),
            6,
        )
        if not isinstance(setting, Seed):
            way = np.linspace(values.items[setting.id], value, HELD + 2)[1:-1] - setting.low
            stops = (round(setting.low + round(it / setting.step) * setting.step, 6) for it in way)
            passed = [query | {setting.id: setting.dump(stop)} for stop in dict.fromkeys(stops)]
    else:
        assert isinstance(setting, Flag)
        value = not values.items[setting.id]
    return passed, query | {setting.id: setting.dump(value)}


async def workshop(hall, minutes, viewers=50, pause=5):
    async def viewer(number):
        rng, query = random.Random(number), {"guide": "0"}
        lesson = lesson_named(list(TITLES)[number % len(TITLES)])
        async with hall.connect() as socket:
            first = time.perf_counter() + rng.uniform(0, pause)
            for turn in range(round(minutes * 60 / pause)):
                await asyncio.sleep(first + turn * pause - time.perf_counter())
                passed, query = change_one(lesson, query, rng)
                began = time.perf_counter()
                # The hand takes a second. What it passes while a request is out is skipped.
                while (elapsed := time.perf_counter() - began) < 1 and passed:
                    index = int(elapsed * len(passed))
                    await hall.ask(socket, lesson.slug, urlencode(passed[index]), still=True)
                    await asyncio.sleep(began + (index + 1) / len(passed) - time.perf_counter())
                await hall.ask(socket, lesson.slug, urlencode(query))

    await hall.warm_up(TITLES)
    hall.process.cpu_percent()
    await asyncio.gather(*map(viewer, range(viewers)))
    hall.report(
        f"{viewers} change a setting or hold a slider every {pause} s for {minutes:g} min "
        f"({hall.process.cpu_percent():.0f}% of a core)"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("only", nargs="*", help="of crowd and workshop")
    options = parser.parse_args()
    scenarios = {
        "crowd": crowd,
        "workshop": partial(workshop, minutes=options.minutes),
    }
    heading("Viewers", "Requests", "Median, s", "95%, s", "Errors", "Server MB, by fifths")
    for name in options.only or scenarios:
        with serve() as server:
            asyncio.run(scenarios[name](Hall(server)))


if __name__ == "__main__":
    main()
