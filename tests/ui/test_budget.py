"""The memory budget, and the freeing of tables."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from streamlit.testing.v1 import AppTest

from reglab.ui import budget, uploads
from reglab.ui.budget import Budget, OverBudget
from reglab.ui.table import source as sources
from reglab.ui.table.source import Source


@pytest.fixture
def server(monkeypatch):
    """A budget of 100 MB, and the set of visitors who are connected."""
    small, connected = Budget(100), set()
    monkeypatch.setattr(budget, "keep", small.keep)
    monkeypatch.setattr(uploads, "_visits", {})
    monkeypatch.setattr(uploads, "_is_connected", connected.__contains__)
    return connected


@pytest.mark.parametrize(
    ("megabytes", "visitor", "waits"), [(40, "ben", False), (41, "ben", True), (1, "ann", True)]
)
def test_work_waits_for_room_and_for_the_same_visitors_work(megabytes, visitor, waits):
    shared = Budget(100)

    def work():
        with shared.reserve(megabytes, visitor):
            return "done"

    with ThreadPoolExecutor() as pool:
        with shared.reserve(60, "ann"):
            second = pool.submit(work)
            assert bool(wait([second], 0.3 if waits else 20).not_done) == waits
        assert second.result(20) == "done"


def test_a_page_says_that_it_waits_and_gives_up_in_the_end(monkeypatch):
    monkeypatch.setattr(budget, "_LONGEST_WAIT", 1.6)
    page = "from reglab.ui.budget import reserve\nwith reserve(1, 'ann'): pass"
    with budget.reserve(1, "ann"):
        app = AppTest.from_string(page, default_timeout=30).run()
    assert "Waiting" in app.toast[0].value
    assert "your own computer" in app.exception[0].message


def test_work_that_cannot_fit_beside_the_tables_is_refused():
    shared = Budget(100)
    assert shared.keep("ann", 30) and not shared.keep("ben", 21)
    with pytest.raises(OverBudget, match="your own computer"), shared.reserve(71):
        pass
    with shared.reserve(70, "ann"), shared.reserve(70, "ann"):
        assert shared.keep("ann", 0) and shared.keep("ben", 50)


def test_a_table_makes_room_only_once_its_visitor_has_gone(server):
    server.add("ann")
    uploads.admit(first := Source("a", b"", visitor="ann"), 40)
    with pytest.raises(OverBudget):
        uploads.admit(Source("b", b"", visitor="ben"), 40)
    server.clear()
    first = weakref.ref(first)
    uploads.admit(Source("b", b"", visitor="ben"), 40)
    assert first() is None


def test_a_table_outlasts_a_short_disconnection_only(server, monkeypatch):
    uploads.admit(table := Source("a", b"", visitor="ann"), 1)
    table = weakref.ref(table)
    uploads.free_the_departed()
    assert table() is not None
    monkeypatch.setattr(uploads, "_GONE", -1)
    uploads.free_the_departed()
    assert table() is None


def your_data_page():
    from reglab.ui.player import receive
    from reglab.ui.table.page import render

    receive("your_data")
    render()


def test_a_session_holds_no_table_of_its_own(server, monkeypatch):
    """The server runs no collection of its own between clicks."""
    made, alive, prepare = [], [], sources.prepare_sheet

    def watched(*arguments, **options):
        alive.append(sum(it() is not None for it in made))
        data = prepare(*arguments, **options)
        made.append(weakref.ref(data))
        return data

    monkeypatch.setattr(sources, "prepare_sheet", watched)
    app = AppTest.from_function(your_data_page, default_timeout=60)
    gc.disable()
    try:
        app.run().button[0].click().run()
        next(it for it in app.slider if it.label == "Test share").set_value(30).run()
        assert not app.exception and alive == [0, 0]
        uploads.forget(next(iter(uploads._visits)))
        assert made[-1]() is None
    finally:
        gc.enable()
    assert "removed while you were away" in app.run().info[0].value


def test_a_widget_that_is_mounted_afresh_starts_at_the_visitors_choice(server):
    """The browser falls back on the default, and would report it as a change."""
    app = AppTest.from_function(your_data_page, default_timeout=60).run().button[0].click().run()
    target = app.selectbox[0].options[1]
    app.selectbox[0].select(target).run()
    next(it for it in app.slider if it.label == "Test share").set_value(30).run()
    app.run()
    assert {it.label: list(it.proto.default) for it in app.slider} == {
        "Polynomial degree": [1],
        "Test share": [30],
    }
    assert app.selectbox[0].options[app.selectbox[0].proto.default] == target
