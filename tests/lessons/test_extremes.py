"""Every lesson at the ends of its settings: no traceback, NaN or empty picture."""

import json
import random

import numpy as np
import pandas as pd
import pytest

from reglab.data.tables import example_csv, load_table
from reglab.lessons import TITLES, lesson_named, your_data
from reglab.lessons.kit.lesson import LessonError
from reglab.lessons.kit.settings import Choice, Flag, MovedPoints, Number, Point, Subset, Values
from reglab.scenes.swept import LAM_LIMITS, Ragged, Swept
from reglab.study import prepare
from tests.support.problems import correlated

TABLE = load_table(example_csv(), "example.csv")
UPLOADS = [
    prepare(TABLE, target, ["area_m2", "rooms", "district"]) for target in ("rent", "balcony")
]


def extremes(setting, values):
    if isinstance(setting, Subset):
        options = list(setting.options_for(values))
        return [options[0], options[-1], ",".join(options)]
    if isinstance(setting, Choice):
        return list(setting.options_for(values))
    if isinstance(setting, Number):
        return [str(setting.low), str(setting.high), setting.dump(setting.default_for(values))]
    if isinstance(setting, MovedPoints):
        return ["", "0_0_0,1_0_1,2_0_2,3_0_3,4_0_4", "999_10_-10"]
    if isinstance(setting, Point):
        return ["0_0", "1_0", f"{setting.reach}_-{setting.reach}"]
    assert isinstance(setting, Flag)
    return ["0", "1"]


def random_query(lesson, base, rng):
    query = {}
    for setting in lesson.settings:
        query[setting.id] = rng.choice(extremes(setting, lesson.read(query, base)[0]))
    return query


def numbers(array):
    if isinstance(array, Ragged):
        return np.concatenate(array.frames)
    return np.asarray(array.values if isinstance(array, Swept) else array, dtype=float)


def check(scene):
    assert json.loads(scene.to_json())["scene"]["panels"]
    for panel in scene.panels:
        assert all(
            np.isfinite(a["range"]).all() and a["range"][0] < a["range"][1]
            for a in (panel.x, panel.y)
        )
        assert any(np.isfinite(numbers(mark["y"])).any() for mark in panel.marks), panel.title
    for part in (part for text in (*scene.readouts, scene.note) for part in text):
        shown = np.asarray(part.values if isinstance(part, Swept) else part)
        assert "nan" not in " ".join(map(str, np.unique(shown))).split()


@pytest.mark.filterwarnings("error", "ignore:path is deprecated:DeprecationWarning")  # ziamath's
@pytest.mark.parametrize("slug", [*TITLES, "your_data"])
def test_random_corners_of_the_settings(slug):
    lesson = your_data.LESSON if slug == "your_data" else lesson_named(slug)
    rng = random.Random(slug)
    for _ in range(60 if slug in ("descent", "geometry", "penalty") else 12):
        base = Values(upload=rng.choice(UPLOADS))
        query = random_query(lesson, base, rng)
        values, _, faults = lesson.read(query, base)
        pins = rng.choice([(), (), LAM_LIMITS[:1], LAM_LIMITS[1:]])
        assert not faults
        assert lesson.read(lesson.query(values), base)[0].items == values.items
        try:
            check(lesson.scene(values, pins))
        except Exception as error:
            error.add_note(f"{slug} {query} {pins} {base.upload.loss}")
            raise


def test_two_copies_of_a_feature_get_a_message():
    TABLE.frame["twice"] = 2 * TABLE.frame["area_m2"]
    upload = prepare(TABLE, "rent", ["area_m2", "twice"])
    values = lesson_named("descent").read({"data": "upload"}, Values(upload=upload))[0]
    with pytest.raises(LessonError, match="area_m2 and twice carry the same information"):
        lesson_named("descent").scene(values)


def test_what_a_table_remembers_does_not_change_its_pictures():
    def facts(upload, query):
        values = lesson_named("paths").read({"data": "upload", **query}, Values(upload=upload))[0]
        scene = lesson_named("paths").scene(values)
        return scene.facts["coef"].tolist(), list(scene.tables.values())[1:]

    used = prepare(TABLE, "rent", ["area_m2", "rooms", "floor"])
    mixes = [{"penalty": "elastic_net", "mix": mix} for mix in ("0.5", "0.51")]
    for query in ({}, {"axis": "norm"}, *mixes, {"penalty": "ridge"}, {}):
        fresh = prepare(TABLE, "rent", ["area_m2", "rooms", "floor"])
        assert facts(used, query) == facts(fresh, query)


def test_entries_and_exits_stop_where_a_model_grows_too_large_to_list():
    X, y = correlated(450, 340)
    file = pd.DataFrame(np.column_stack([X, y])).add_prefix("x").to_csv(index=False)
    upload = prepare(load_table(file.encode(), "large.csv"))
    values = lesson_named("paths").read({"data": "upload"}, Values(upload=upload))[0]
    scene = lesson_named("paths").scene(values)
    (_, coefficients), (title, table) = scene.tables.items()
    assert len(coefficients["Term"]) == 301
    sizes = np.count_nonzero(scene.facts["coef"], axis=1)
    listed = table["change"].count("enters") - table["change"].count("leaves")
    assert title.endswith("while at most 300 are in the model")
    assert 250 < listed <= 300 < sizes.max()
    assert listed in sizes


def test_the_degrees_of_freedom_axis_reports_its_progress():
    def reports(axis):
        query, shares = {"data": "upload", "compare": "1", "axis": axis}, []
        upload = prepare(TABLE, "rent", ["area_m2", "rooms", "floor"])
        values = lesson_named("paths").read(query, Values(upload=upload))[0]
        values.progress = shares.append
        lams = lesson_named("paths").scene(values).sweep("lam").values
        return shares, len(lams)

    (with_df, count), (without, _) = reports("df"), reports("lam")
    assert len(with_df) == len(without) + 2 * count
    assert np.diff(with_df).min() > -1e-12
