"""A table's large arrays are freed at once: the server runs no collection between clicks."""

import gc
import weakref

import pytest
from streamlit.testing.v1 import AppTest

from reglab.study import prepare
from reglab.ui import table_input


@pytest.fixture(autouse=True)
def no_collection():
    gc.disable()
    yield
    gc.enable()


def test_the_last_problem_is_gone_before_the_next_is_prepared(monkeypatch):
    problems, alive = [], []

    def watched(*arguments):
        alive.append(sum(problem() is not None for problem in problems))
        problem = prepare(*arguments)
        problems.append(weakref.ref(problem))
        return problem

    monkeypatch.setattr(table_input, "prepare", watched)
    app = AppTest.from_string("from pages.your_data import render; render()", default_timeout=60)
    app.run().button[0].click().run()
    next(it for it in app.slider if it.label == "Test share").set_value(30).run()
    assert not app.exception
    assert alive == [0, 0]
