"""Settings that several lessons declare alike."""

from typing import Any

from reglab.language import N_, tr
from reglab.lessons.kit.settings import Choice, Number, Options, Seed, Values, translated
from reglab.scenes.marks import PENALTY_NAMES

PENALTY_OPTIONS = {key: name for key, name in PENALTY_NAMES.items() if key != "none"}
UPLOAD = "upload"


def penalty_setting(default: Any, options: Any = PENALTY_OPTIONS, **more: Any) -> Choice:
    return Choice("penalty", N_("Penalty"), default, options, buttons=True, primary=True, **more)


def mix_setting(**more: Any) -> Number:
    more.setdefault("when", lambda values: values.penalty == "elastic_net")
    return Number(
        "mix", N_("Mix ρ"), 0.5, 0.0, 1.0, 0.05, help=N_("0 is ridge, 1 is lasso."), **more
    )


def seed_setting(default: int = 0, **more: Any) -> Seed:
    return Seed("seed", N_("Seed"), default, 0, 9999, **more)


def with_upload(options: Options, values: Values, least_features: int = 1) -> Options:
    usable = values.upload is not None and len(values.upload.names) >= least_features
    return translated(options) | ({UPLOAD: tr("Your table")} if usable else {})
