"""A hall of viewers over real websockets on loopback: python -m benchmarks.hall [--minutes 5]

A viewer speaks Streamlit's protocol, and is answered once the whole page has arrived.
"""

import argparse
import asyncio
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
from reglab.lessons.kit.settings import Choice, Flag, Number, Point, Subset
from tests.support.browser import serve


class Hall:
    def __init__(self, server):
        self.address = f"{server.url.replace('http', 'ws')}/_stcore/stream"
        self.url = server.url
        self.process = psutil.Process(server.pid)
        self.waits, self.errors, self.megabytes = [], 0, []

    def connect(self):
        return connect(
            self.address, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None
        )

    async def ask(self, socket, page, query, since=None):
        since, message, drawn = since or time.perf_counter(), BackMsg(), False
        message.rerun_script.page_name, message.rerun_script.query_string = page, query
        await socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(socket.recv(), 120))
            kind = reply.delta.new_element.WhichOneof("type")
            drawn |= kind == "bidi_component"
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
                await self.ask(socket, page, "")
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
    """A visible control, set to any of its values."""
    values = lesson.read(query)[0]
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
    else:
        assert isinstance(setting, Flag)
        value = not values.items[setting.id]
    return query | {setting.id: setting.dump(value)}


async def workshop(hall, minutes, viewers=50, pause=5):
    async def viewer(number):
        rng, query = random.Random(number), {}
        lesson = lesson_named(list(TITLES)[number % len(TITLES)])
        async with hall.connect() as socket:
            first = time.perf_counter() + rng.uniform(0, pause)
            for turn in range(round(minutes * 60 / pause)):
                await asyncio.sleep(first + turn * pause - time.perf_counter())
                query = change_one(lesson, query, rng)
                await hall.ask(socket, lesson.slug, urlencode(query))

    await hall.warm_up(TITLES)
    hall.process.cpu_percent()
    await asyncio.gather(*map(viewer, range(viewers)))
    hall.report(
        f"{viewers} across the lessons change a setting every {pause} s for {minutes:g} min "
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
