"""The server's peak memory under five loads: python -m benchmarks.uploads [NAME…]

Each runs on a bare `streamlit run app.py` with `fastReruns = true`, as on Community Cloud. Every
lesson has been opened first, and one viewer asks for new samples all the while. A load of 40 MB
files is refused at once, so it is repeated with the largest file that this server takes.
"""

import argparse
import asyncio
import time
from collections import Counter
from contextlib import asynccontextmanager
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.hall import Hall
from benchmarks.report import heading, row
from benchmarks.tables import make_file
from reglab.lecture.packing import pack
from reglab.lessons import TITLES
from tests.support.browser import chromium, serve

# Rows × features. The default budget allows a million cells.
FILES = {"40 MB": (44_000, 100), "9 MB": (10_000, 100), "5 MB": (5_500, 100)}
SETTINGS = {
    "STREAMLIT_RUNNER_FAST_RERUNS": "true",
    "STREAMLIT_SERVER_ENABLE_XSRF_PROTECTION": "false",  # These visitors have no cookies.
}


class Visitor:
    """Speaks Streamlit's protocol on /your_data."""

    def __init__(self, hall, socket):
        self.hall, self.socket, self.session, self.widgets = hall, socket, "", {}

    async def rerun(self, query="", state=None):
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = "your_data", query
        if state:
            state(message.rerun_script.widget_states.widgets.add())
        await self.socket.send(message.SerializeToString())

    async def outcome(self, until="script_finished"):
        """Reads the page to its end, or to the first element of that kind."""
        result = "nothing"
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 400))
            element = reply.delta.new_element
            kind = element.WhichOneof("type")
            self.session = reply.new_session.initialize.session_id or self.session
            if kind in ("file_uploader", "slider"):
                self.widgets[kind] = getattr(element, kind).id
            if kind == "exception":
                return f"error ({element.exception.type})"
            if kind == "heading" and element.heading.body.startswith("Their coefficients"):
                result = "fitted"
            elif kind == "alert" and "own computer" in element.alert.body:
                result = "refused"
            ended = reply.HasField("script_finished")
            if kind == until or (ended and reply.script_finished == reply.FINISHED_SUCCESSFULLY):
                return result

    async def send(self, data):
        """Whether the web server took the file."""
        address = f"{self.hall.url}/_stcore/upload_file/{self.session}/file"
        with requests.Session() as http:
            http.trust_env = False
            try:
                answer = await asyncio.to_thread(http.put, address, files={"file": ("t.csv", data)})
            except requests.ConnectionError:
                return False

        def state(widget):
            widget.id = self.widgets["file_uploader"]
            info = widget.file_uploader_state_value.uploaded_file_info.add()
            info.file_id, info.name, info.size = "file", "t.csv", len(data)

        if answer.ok:
            await self.rerun(state=state)
        return answer.ok

    async def upload(self, data):
        return await self.outcome() if await self.send(data) else "refused"


@asynccontextmanager
async def arrival(hall):
    async with hall.connect() as socket:
        visitor = Visitor(hall, socket)
        await visitor.rerun()
        await visitor.outcome()
        yield visitor


async def at_once(hall, count, data):
    together = asyncio.Barrier(count)

    async def visit():
        async with arrival(hall) as visitor:
            await together.wait()
            outcome = await visitor.upload(data)
            await together.wait()
            return outcome

    return await asyncio.gather(*(visit() for _ in range(count)))


async def in_turn(hall, count, data):
    return [outcome for _ in range(count) for outcome in await at_once(hall, 1, data)]


async def clicks(hall, count, data):
    """Each click moves the test share, and so prepares and fits the table afresh."""
    async with arrival(hall) as visitor:
        if not await visitor.send(data):
            return ["refused"]
        await visitor.outcome(until="progress")
        for click in range(count):

            def state(widget, share=25 + 5 * click):
                widget.id = visitor.widgets["slider"]
                widget.double_array_value.data.append(share)

            await visitor.rerun(state=state)
            await asyncio.sleep(0.7)
        return [await visitor.outcome()]


async def offline_talk(hall, steps):
    links = cycle(["descent", "geometry", "variance", "logistic", "paths", "elastic_net"])
    talk = "".join(f"## Step {n}\n/{next(links)}?seed={n}\n" for n in range(steps))

    def download():
        with chromium() as browser:
            page = browser.new_page()
            page.set_default_timeout(600_000)
            page.goto(f"{hall.url}/lecture?talk={pack(talk)}")
            with page.expect_download() as saved:
                page.get_by_role("button", name="Offline file").first.click()
            return [f"file of {saved.value.path().stat().st_size >> 20} MB"]

    return await asyncio.to_thread(download)


def loads():
    for size in ("40 MB", "9 MB"):
        yield "three", f"Three {size} files at once", partial(at_once, count=3), FILES[size]
        yield "four", f"Four {size} files in turn", partial(in_turn, count=4), FILES[size]
    yield "thirty", "Thirty 5 MB files at once", partial(at_once, count=30), FILES["5 MB"]
    yield "wide", "Three 200 × 5,000 files at once", partial(at_once, count=3), (200, 5_000)
    yield "clicks", "Five clicks during the fit of 9 MB", partial(clicks, count=5), FILES["9 MB"]
    yield "talk", "A 60-step talk's offline file", partial(offline_talk, steps=60), None


async def measure(hall, name, load):
    await hall.warm_up(TITLES)
    start, task = time.perf_counter(), asyncio.create_task(load(hall))
    async with hall.connect() as socket:
        for seed, slug in enumerate(cycle(TITLES)):
            await hall.ask(socket, slug, f"seed={seed}")
            if (await asyncio.wait([task], timeout=0.5))[0]:
                break
    outcomes = ", ".join(f"{count} {it}" for it, count in Counter(await task).items())
    status = Path(f"/proc/{hall.process.pid}/status").read_text()
    peak = int(status.partition("VmHWM:")[2].split()[0]) >> 10
    waits = f"{np.median(hall.waits):.2f} / {max(hall.waits):.1f}"
    row([name, outcomes, f"{time.perf_counter() - start:.0f}", peak, waits, hall.errors])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="of three, four, thirty, wide, clicks and talk")
    only = parser.parse_args().only
    heading("Load", "Outcome", "Seconds", "Peak, MB", "Lesson, median / longest s", "Its errors")
    for key, name, load, shape in loads():
        if key in only or not only:
            load = partial(load, data=make_file(*shape, "logistic", False)) if shape else load
            with serve(env=SETTINGS) as server:
                asyncio.run(measure(Hall(server), name, load))


if __name__ == "__main__":
    main()
