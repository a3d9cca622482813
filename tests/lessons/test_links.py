import re
import threading
from dataclasses import replace
from pathlib import Path

import pytest

import reglab
from reglab.lessons import TITLES, lesson_named
from reglab.lessons.kit.links import public_link
from reglab.lessons.kit.store import SceneStore

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("slug", TITLES)
@pytest.mark.parametrize("text", ["nan", "-inf", "1e400", "99999999999", "<b>", "1_2_3_4", "٣x"])
def test_a_malformed_value_falls_back_to_its_default(slug, text):
    lesson = lesson_named(slug)
    query = dict.fromkeys([setting.id for setting in lesson.settings], text)
    values, _, faults = lesson.read(query)
    assert values.items == lesson.read({})[0].items and len(faults) == len(query)


def test_a_link_cannot_ask_for_more_points_than_the_page_allows():
    moved = ",".join(f"{index}_0_0" for index in range(61))
    with pytest.raises(ValueError, match="moved must be at most 60 points"):
        reglab.scene(f"overfitting?moved={moved}")


@pytest.mark.parametrize("slug", TITLES)
def test_the_documented_parameters_and_defaults_are_the_real_ones(slug):
    """Links leave defaults out, so changing one would change what old links show."""
    section = (DOCS / "links.md").read_text("utf-8").split(f"## /{slug}\n")[1].split("\n## ")[0]
    documented = dict(re.findall(r"^\| `(\w+)` \| `?([^|`]*)", section, re.MULTILINE))
    lesson = lesson_named(slug)
    values = lesson.read({})[0]
    defaults = ((it, values.items[it.id]) for it in lesson.settings)
    real = {it.id: "" if default is None else it.dump(default) for it, default in defaults}
    real |= {sweep.id: f"{sweep.start:g}" for sweep in lesson.scene(values).sweeps}
    assert {id: text.strip() for id, text in documented.items()} == real


@pytest.mark.parametrize(
    ("address", "prefix", "root"),
    [
        ("http://localhost:8501/lecture", "", "http://localhost:8501"),
        ("https://demo.example/~/+/paths", "", "https://demo.example"),
        ("https://demo.example/", "/~/+", "https://demo.example"),
        ("https://uni.example/course/reglab/descent/", "", "https://uni.example/course/reglab"),
        ("https://uni.example/course/reglab", "", "https://uni.example/course/reglab"),
        ("https://uni.example/reglab/double_/double_descent", "", "https://uni.example/reglab"),
        ("https://uni.example/double_", "", "https://uni.example"),
        ("https://uni.example/week3.html", "reglab", "https://uni.example/reglab"),
    ],
)
def test_the_public_link(address, prefix, root):
    link = public_link(address, prefix, "paths", {"lam": "1e-07", "terms": "3,4"})
    assert link == f"{root}/paths?lam=1e-07&terms=3,4"


def test_the_store_computes_once_for_a_crowd_and_forgets_when_full():
    real, drawn = lesson_named("geometry"), []
    lesson = replace(real, draw=lambda values: drawn.append(values.centre) or real.draw(values))
    first, *others = (real.read({"centre": f"{n / 10}_1"})[0] for n in range(6))
    store = SceneStore(megabytes=1)
    crowd = [threading.Thread(target=store.get, args=(lesson, first, [100])) for _ in range(8)]
    for thread in crowd:
        thread.start()
    for thread in crowd:
        thread.join()
    assert len(drawn) == 1
    for values in (*others, first):
        store.get(lesson, values)
    assert drawn.count(first.centre) == 2
