"""From a user's table to compared models and downloads."""

from reglab.study.downloads import coefficients_csv, path_csv, predictions_csv
from reglab.study.preparation import prepare
from reglab.study.problem import Problem
from reglab.study.scripting import script
from reglab.study.target import default_target, target_classes
from reglab.study.tuning import Tuned, tune

__all__ = [
    "Problem",
    "Tuned",
    "coefficients_csv",
    "default_target",
    "path_csv",
    "predictions_csv",
    "prepare",
    "script",
    "target_classes",
    "tune",
]
