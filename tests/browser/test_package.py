import subprocess
import sys

from playwright.sync_api import expect

from tests.support.browser import ROOT, serve
from tests.support.screen import show


def test_the_wheel_serves_the_app_with_its_theme_outside_the_checkout(page, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    install = ["-m", "pip", "install", "--no-deps", "--no-index", "--target", site]
    subprocess.run(
        [sys.executable, *install, *tmp_path.glob("*.whl")], check=True, capture_output=True
    )
    guide = site / "reglab/lessons/variance/en.md"
    guide.write_text(guide.read_text("utf-8").replace("\n## ", "\n## Installed: "), "utf-8")
    with serve([site / "bin" / "reglab"], cwd=tmp_path, env={"PYTHONPATH": str(site)}) as server:
        show(page, f"{server.url}/variance")
        expect(page.locator(".rl-headline")).to_contain_text("Installed: ")
        expect(page.locator(".stApp")).to_have_css("color", "rgb(27, 36, 48)")
