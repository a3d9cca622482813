"""The four models of a visitor's table, compared, and the downloads."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from reglab.lessons.paths.traced import ERROR_NAMES, grid_for_table
from reglab.model.progress import part_of
from reglab.scenes.marks import PENALTY_NAMES
from reglab.solvers import Path, path
from reglab.study import Problem, Tuned, coefficients_csv, path_csv, predictions_csv, script, tune
from reglab.ui.lesson_page import OnScreen
from reglab.ui.messages import literal, progress_bar
from reglab.ui.uploads import Upload


def downloads(problem: Problem, screen: OnScreen) -> None:
    penalty, mix, lam = screen.values.penalty, screen.values.mix, screen.position["lam"]

    def solved(lams: object) -> Path:
        return path(
            problem.X_train, problem.y_train, penalty, np.asarray(lams), mix, loss=problem.loss
        )

    def at_cursor(write: Callable[..., bytes]) -> bytes:
        model = solved([lam])[0]
        return write(problem, model.intercept, model.coef)

    files: dict[str, tuple[str, Callable[[], bytes | str]]] = {
        "Coefficients": ("coefficients.csv", partial(at_cursor, coefficients_csv)),
        "Path": ("path.csv", lambda: path_csv(problem, solved(screen.outline.sweeps[0].values))),
        "Predictions": ("predictions.csv", partial(at_cursor, predictions_csv)),
        "scikit-learn script": ("model.py", lambda: script(problem, penalty, lam, mix)),
    }
    st.header(f"Take away: {PENALTY_NAMES[penalty].lower()} at λ = {lam:g}", anchor=False)
    with st.container(horizontal=True):
        for label, (name, make) in files.items():
            st.download_button(label, make, name, on_click="ignore", icon=":material/download:")


def comparison(upload: Upload, mix: float) -> None:
    problem = upload.data
    st.header(f"Four models on the {len(problem.y_test):,} held-out rows", anchor=False)
    models = _tune_all(upload, mix)
    score = "accuracy" if problem.loss == "logistic" else "R²"
    summary = {
        "model": [PENALTY_NAMES[it.penalty] for it in models],
        "cross-validated λ": [it.lam for it in models],
        ERROR_NAMES[problem.loss]: [it.test_error for it in models],
        score: [it.test_score for it in models],
        "non-zero": [None if it.problem_text else it.nonzero for it in models],
    }
    _table(summary, "The four models compared")
    for model in (it for it in models if it.problem_text):
        st.info(literal(f"{PENALTY_NAMES[model.penalty]}: {model.problem_text}"))
    st.header("Their coefficients, in original units", anchor=False)
    coefs = {PENALTY_NAMES[it.penalty]: np.r_[it.intercept, it.coef] for it in models}
    _table(
        {"feature": ["(intercept)", *problem.names], **coefs}, "The coefficients of the four models"
    )


def _table(columns: dict[str, object], description: str) -> None:
    digits = st.column_config.NumberColumn(format="%.4g")
    st.dataframe(
        columns,
        hide_index=True,
        column_config=dict.fromkeys(list(columns)[1:], digits),
        placeholder="–",
        alt=description,
    )


def _tune_all(upload: Upload, mix: float) -> list[Tuned]:
    with progress_bar("Comparing the four models…", inline=True) as progress:
        for done, penalty in enumerate(PENALTY_NAMES):
            known = upload.tuned.get(penalty)
            if known is None or (penalty == "elastic_net" and known.mix != mix):
                lams = None if penalty == "none" else grid_for_table(upload.data, [penalty], mix)
                report = part_of(progress, done, len(PENALTY_NAMES))
                upload.tuned[penalty] = tune(upload.data, penalty, mix, lams, report)
    return [upload.tuned[penalty] for penalty in PENALTY_NAMES]
