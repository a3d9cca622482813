"""Ridge shrinks most where the data says least, and so do other ways to regularize."""

from reglab.language import N_, tr
from reglab.lessons.kit.challenge import verdict
from reglab.lessons.kit.common import seed_setting
from reglab.lessons.kit.lesson import LAM, Lesson
from reglab.lessons.kit.settings import Choice, Number, Values
from reglab.lessons.weight_decay import copies, directions, filters, stopping
from reglab.lessons.weight_decay.problem import STEPS, has_two_features
from reglab.lessons.weight_decay.script import recipes
from reglab.scenes.scene import Scene
from reglab.scenes.swept import Text

_VIEWS = {
    "directions": (
        N_("Directions"),
        directions.draw,
        N_("Ridge and early stopping shrink most along the direction of least spread."),
    ),
    "filters": (
        N_("Three methods"),
        filters.draw,
        N_("Each method keeps the directions with a large spread, and shrinks or drops the rest."),
    ),
    "stopping": (
        N_("When to stop"),
        stopping.draw,
        N_("The training error falls at every step. Stop where the validation error is lowest."),
    ),
    "noise": (
        N_("Input noise"),
        copies.draw,
        N_("Each step adds a noisy copy of the data. The fit has no penalty, but nears ridge."),
    ),
    "dropout": (
        N_("Dropout"),
        copies.draw,
        N_("Each step adds a copy with some inputs set to zero. The fit nears ridge."),
    ),
}


def _challenge(values: Values, scene: Scene) -> Text:
    """Find the λ at which ridge keeps half along the direction of least spread."""
    share = scene.facts["shares"][:, -1]
    return verdict(
        abs(share - 0.5) <= 0.03,
        tr("Right. Ridge keeps half along a direction when λ equals its spread s²."),
        [
            (share > 0.5, tr("Ridge still keeps more than half. A larger λ keeps less.")),
            (share < 0.5, tr("Ridge keeps less than half. A smaller λ keeps more.")),
        ],
    )


LESSON = Lesson(
    slug="weight_decay",
    title=N_("Weight decay"),
    lede=lambda values: tr(_VIEWS[values.view][2]),
    settings=[
        Choice(
            "view", N_("View"), "directions", {k: v[0] for k, v in _VIEWS.items()}, primary=True
        ),
        Number(
            "correlation",
            N_("Correlation"),
            0.85,
            0.0,
            0.95,
            0.05,
            primary=True,
            help=N_("Among all students. A sample of 40 has a little more or less."),
            when=has_two_features,
        ),
        Number(
            "components",
            N_("Directions kept"),
            10,
            1,
            30,
            help=N_("How many directions principal-component regression keeps."),
            primary=True,
            when=lambda values: values.view == "filters",
        ),
        seed_setting(),
    ],
    draw=lambda values: _VIEWS[values.view][1](values),
    recipes=recipes,
    presets={
        N_("Uncorrelated features"): "correlation=0",
        N_("Nearly the same feature twice"): "correlation=0.95",
        N_("Three methods, one shape"): "view=filters",
        N_("Trained too long"): "view=stopping&step=100&lam=1",
        N_("Strong input noise"): "view=noise&lam=40",
        N_("Drop half of the inputs"): "view=dropout&lam=40",
    },
    sweeps={**LAM, "step": (0, STEPS)},
    challenge=_challenge,
)
