"""Correlated features: the lasso picks one of a group, the elastic net keeps the group."""

from reglab.lessons.elastic_net import groups, tuning
from reglab.lessons.kit.common import seed_setting
from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.settings import Choice, Flag, Number, Values

_LEDES = {
    "groups": (
        "Given near-copies of a feature, the lasso picks one by luck. The "
        "elastic net keeps the group."
    ),
    "tune": "The elastic net has two knobs, strength and mix. Cross-validation sets both.",
}


def _tuning(values: Values) -> bool:
    return bool(values.view == "tune")


def _grouped(values: Values) -> bool:
    return not _tuning(values) or values.data == "groups"


LESSON = Lesson(
    slug="elastic_net",
    title="Elastic net",
    lede=lambda values: _LEDES[values.view],
    settings=[
        Choice(
            "view",
            "View",
            "groups",
            {"groups": "Groups", "tune": "Tune λ and mix"},
            True,
            primary=True,
        ),
        Choice(
            "data",
            "Data",
            "groups",
            {"groups": "Correlated groups", "diabetes": "Diabetes"},
            primary=True,
            when=_tuning,
        ),
        Number("mix", "Mix ρ", 0.8, 0.0, 1.0, 0.05, primary=True, when=lambda v: not _tuning(v)),
        Number(
            "correlation",
            "Correlation in a group",
            0.999,
            0.0,
            0.999,
            0.001,
            primary=True,
            when=_grouped,
        ),
        Flag("sklearn", "As ElasticNetCV does it", False, primary=True, when=_tuning),
        seed_setting(),
    ],
    draw=lambda values: (tuning if _tuning(values) else groups).draw(values),
    recipes=lambda values, at: (tuning if _tuning(values) else groups).recipes(values, at),
    presets={
        "Near-copies: the lasso wavers": "",
        "Looser groups: the lasso keeps more": "correlation=0.5",
        "Tune strength and mix": "view=tune",
        "Reproduce ElasticNetCV": "view=tune&data=diabetes&sklearn=1",
    },
)
