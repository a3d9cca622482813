"""A notebook that a real kernel has run, as nbconvert's HTML."""

from copy import deepcopy

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect
from plotly.offline import get_plotlyjs

from tests.support.browser import ROOT

LINKS = [f"weight_decay?panels=shares&lam={lam}" for lam in (1, 10, 100)]
MESSAGE = "run its cell again"


@pytest.fixture(scope="module")
def notebooks():
    """After one run from the top, and after running the last cell and then the first again."""
    cells = [nbformat.v4.new_code_cell(f"import reglab\nreglab.scene({it!r})") for it in LINKS]
    notebook = nbformat.v4.new_notebook(cells=cells)
    client, states = NotebookClient(notebook, resources={"metadata": {"path": ROOT}}), []
    with client.setup_kernel():
        for order in ([0, 1, 2], [2], [0]):
            for index in order:
                client.execute_cell(notebook.cells[index], index)
            states.append(nbformat.reads(nbformat.writes(notebook), 4))
    return states


def show(page, notebook, tmp_path):
    body, _ = HTMLExporter(template_name="basic").from_notebook_node(notebook)
    (tmp_path / "page.html").write_text(f"<!doctype html><meta charset=utf-8>{body}", "utf-8")
    page.goto((tmp_path / "page.html").as_uri())


def expect_pictures(page, count):
    for index in range(count):
        frame = page.frame_locator("iframe").nth(index)
        expect(frame.locator(".rl-plot .trace").first).to_be_attached()
        expect(frame.get_by_role("slider", name="λ")).to_have_attribute(
            "aria-valuetext", str(10**index)
        )
        expect(page.locator("p", has_text=MESSAGE).nth(index)).to_be_hidden()


def test_a_saved_notebook_holds_one_copy_of_plotly(browser, notebooks):
    for notebook in notebooks:
        outputs = [it.data["text/html"] for cell in notebook.cells for it in cell.outputs]
        assert sum(get_plotlyjs() in it for it in outputs) == 1
        assert sum(map(len, outputs)) < 2 * len(get_plotlyjs())


@pytest.mark.parametrize("state", [1, 2])  # The copy is below the pictures, or above them.
def test_every_picture_draws(page, notebooks, state, tmp_path):
    show(page, notebooks[state], tmp_path)
    expect_pictures(page, len(LINKS))


def test_without_the_copy_a_picture_says_what_to_do_and_then_recovers(page, notebooks, tmp_path):
    notebook = deepcopy(notebooks[0])
    removed = notebook.cells.pop()
    show(page, notebook, tmp_path)
    for index in range(2):
        expect(page.locator("p", has_text=MESSAGE).nth(index)).to_be_visible()
        expect(page.locator("iframe").nth(index)).to_be_hidden()
    copy = removed.outputs[0].data["text/html"]
    page.evaluate("(html) => document.body.insertAdjacentHTML('beforeend', html)", copy)
    expect_pictures(page, 2)


def test_a_picture_that_loads_out_of_sight_draws_when_it_is_reached(page, notebooks):
    """JupyterLab does not lay out the cells that are far from the window."""
    copy, picture = (it.data["text/html"] for it in notebooks[0].cells[-1].outputs)
    style = "content-visibility: auto; margin-top: 9000px"
    page.set_content(f'{copy}<section style="{style}">{picture}</section>')
    page.locator("section").evaluate("(node) => node.scrollIntoView()")
    expect(page.frame_locator("iframe").locator(".rl-plot .trace").first).to_be_attached()
