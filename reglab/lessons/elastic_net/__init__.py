"""Correlated features: the lasso picks one of a group, the elastic net keeps the group."""

from reglab.language import N_, tr
from reglab.lessons.elastic_net import groups, tuning
from reglab.lessons.kit.common import seed_setting
from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.settings import Choice, Flag, Number, Values

_LEDES = {
    "groups": N_(
        "The lasso keeps about one feature of a correlated group. The elastic net keeps the group."
    ),
    "tune": N_("The elastic net has two settings, λ and the mix ρ. Cross-validation chooses both."),
}


def _tuning(values: Values) -> bool:
    return bool(values.view == "tune")


def _grouped(values: Values) -> bool:
    return not _tuning(values) or values.data == "groups"


LESSON = Lesson(
    slug="elastic_net",
    title=N_("Elastic net"),
    lede=lambda values: tr(_LEDES[values.view]),
    settings=[
        Choice(
            "view",
            N_("View"),
            "groups",
            {"groups": N_("Groups"), "tune": N_("Tune λ and mix")},
            True,
            primary=True,
        ),
        Choice(
            "data",
            N_("Data"),
            "groups",
            {"groups": N_("Correlated groups"), "diabetes": N_("Diabetes")},
            primary=True,
            when=_tuning,
        ),
        Number(
            "mix", N_("Mix ρ"), 0.8, 0.0, 1.0, 0.05, primary=True, when=lambda v: not _tuning(v)
        ),
        Number(
            "correlation",
            N_("Correlation in a group"),
            0.999,
            0.0,
            0.999,
            0.001,
            primary=True,
            when=_grouped,
        ),
        Flag("sklearn", N_("As ElasticNetCV does it"), False, primary=True, when=_tuning),
        seed_setting(),
    ],
    draw=lambda values: (tuning if _tuning(values) else groups).draw(values),
    recipes=lambda values, at: (tuning if _tuning(values) else groups).recipes(values, at),
    challenge=lambda values, scene: () if _tuning(values) else groups.challenge(scene),
    presets={
        N_("Near-copies: the lasso keeps one"): "",
        N_("Looser groups: the lasso keeps more"): "correlation=0.5",
        N_("Tune strength and mix"): "view=tune",
        N_("Reproduce ElasticNetCV"): "view=tune&data=diabetes&sklearn=1",
    },
)
