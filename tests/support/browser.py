"""A real server on loopback and a real Chromium, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
STREAMLIT = (sys.executable, "-m", "streamlit", "run")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass
class Server:
    url: str
    pid: int
    log: Path
    started: float


@contextmanager
def serve(command=(*STREAMLIT, "app.py"), prefix="", cwd=ROOT, env=None):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    flags = ["--server.address", "127.0.0.1", "--server.port", str(port)]
    flags += ["--server.headless", "true", "--server.baseUrlPath", prefix]
    url = f"http://127.0.0.1:{port}{prefix}"
    with TemporaryDirectory() as folder, (log := Path(folder, "log")).open("w") as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            [*command, *flags], cwd=cwd, env=os.environ | (env or {}), stdout=output, stderr=output
        )
        try:
            _wait_for(f"{url}/_stcore/health", process, log)
            yield Server(url, process.pid, log, started)
        finally:
            process.kill()
            process.wait()


def _wait_for(url, process, log):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), _DIRECT.open(url, timeout=2):
            return
        time.sleep(0.02)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


@contextmanager
def chromium():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*quiet, "--disable-quic"]
        )
        yield browser
        browser.close()
