"""Each page and the offline file in Firefox and WebKit, which is what an iPhone runs."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from reglab.cli import main
from reglab.lessons import TITLES

pytestmark = pytest.mark.slow

FIREFOX, GECKODRIVER = (
    shutil.which("firefox-esr") or shutil.which("firefox"),
    shutil.which("geckodriver"),
)
MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
WEBKIT_DRIVER, XVFB = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")

_PICTURE = """return [...document.querySelectorAll('.rl-box .trace path')]
  .map((it) => it.getAttribute('transform') ?? it.getAttribute('d')).join()"""
_WATCH = """window.faults = [];
addEventListener('error', (event) => faults.push(event.message));
addEventListener('unhandledrejection', (event) => faults.push(String(event.reason)));"""


def firefox():
    if not (FIREFOX and GECKODRIVER):
        pytest.skip("needs Firefox and geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER)) as driver:
        yield driver


def webkit():
    if not (MINI_BROWSER and WEBKIT_DRIVER and XVFB):
        pytest.skip("needs Debian's webkit2gtk-driver and xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(MINI_BROWSER)
    options.add_argument("--automation")
    command = [XVFB, "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(WEBKIT_DRIVER, env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}
    for driver in request.param():
        driver.set_window_size(1366, 850)
        yield driver


def wait(driver, condition):
    return WebDriverWait(driver, 60, poll_frequency=0.05).until(lambda _: condition())


def move_a_slider(driver):
    before = wait(driver, lambda: driver.execute_script(_PICTURE))
    driver.execute_script(_WATCH)
    slider = driver.find_element("css selector", ".rl-sweep:not([hidden]) input[type=range]")
    slider.send_keys(Keys.END if slider.get_property("value") == "0" else Keys.HOME)
    wait(driver, lambda: driver.execute_script(_PICTURE) != before)
    assert driver.execute_script("return faults") == []
    return slider


def test_every_page_follows_a_slider(driver, server):
    driver.get(server.url)
    move_a_slider(driver)
    for slug in (*TITLES, "lecture"):
        # As the Back button would go there, which spares loading the app again.
        driver.execute_script(
            "document.querySelector('.rl').dataset.old = 1;"
            "history.pushState({}, '', arguments[0]);"
            "dispatchEvent(new PopStateEvent('popstate'));",
            f"/{slug}?guide=0&at=2",
        )
        wait(
            driver, lambda: driver.find_elements("css selector", ".rl[data-scene]:not([data-old])")
        )
        slider = move_a_slider(driver)
    slider.send_keys(*[Keys.RIGHT, Keys.LEFT] * 70)  # WebKit limits writes to the address.
    assert driver.execute_script("return faults") == []


def test_the_offline_file_follows_a_slider(driver, tmp_path):
    (tmp_path / "talk.md").write_text("## One\n/descent\n## Two\n/geometry")
    main(["export", str(tmp_path / "talk.html"), "--talk", str(tmp_path / "talk.md")])
    driver.get((tmp_path / "talk.html").as_uri())
    move_a_slider(driver).send_keys(Keys.PAGE_DOWN)
    wait(driver, lambda: driver.find_element("css selector", ".rl-headline").text == "Two")
