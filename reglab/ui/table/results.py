"""The downloads of the model on screen, and the four models of a visitor's table compared."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from reglab.language import tr
from reglab.model.progress import part_of
from reglab.scenes.marks import PENALTY_NAMES
from reglab.solvers import Path, path
from reglab.study import (
    PreparedTable,
    Tuned,
    coefficients_csv,
    path_csv,
    predictions_csv,
    script_zip,
    tune,
)
from reglab.study.grids import tuning_grid, unit_free
from reglab.ui.budget import OverBudget
from reglab.ui.lesson_page import OnScreen
from reglab.ui.messages import literal, progress_bar
from reglab.ui.uploads import Upload, upload_of

_COMPARED = ("none", "ridge", "lasso", "elastic_net")


def show(upload: Upload, screen: OnScreen) -> None:
    _downloads(upload, screen)
    try:
        _comparison(upload.data, _tune_all(upload, screen.values.mix))
    except OverBudget as refusal:
        st.error(str(refusal))
    st.markdown(tr("Your table is now also a choice of data in *Paths*, *Geometry* and *Descent*."))


def _downloads(upload: Upload, screen: OnScreen) -> None:
    penalty, lam = screen.values.penalty, screen.position["lam"]
    lams = screen.outline.sweeps[0].values
    rho, _ = unit_free(upload.data, penalty, screen.values.mix)

    def solved(data: PreparedTable, lams: object) -> Path:
        return path(data.X_train, data.y_train, penalty, np.asarray(lams), rho, loss=data.loss)

    def at_cursor(write: Callable[..., bytes], data: PreparedTable) -> bytes:
        model = solved(data, [lam])[0]
        return write(data, model.intercept, model.coef)

    files: list[tuple[str, str, Callable[[PreparedTable], bytes]]] = [
        (tr("Coefficients"), "coefficients.csv", partial(at_cursor, coefficients_csv)),
        (tr("Path"), "path.csv", lambda data: path_csv(data, solved(data, lams))),
        (tr("Predictions"), "predictions.csv", partial(at_cursor, predictions_csv)),
        (tr("Script and table"), "model.zip", lambda data: script_zip(data, penalty, lam, rho)),
    ]
    title = tr("Download the model: {penalty} at λ = {lam:g}")
    st.header(title.format(penalty=tr(PENALTY_NAMES[penalty]), lam=lam), anchor=False)
    with st.container(key="downloads", horizontal=True):
        for label, name, write in files:
            make = partial(_download, upload.visitor, upload.id, write)
            st.download_button(label, make, name, on_click="ignore", icon=":material/download:")


def _download(visitor: str, upload_id: str, write: Callable[[PreparedTable], bytes]) -> bytes:
    upload = upload_of(visitor)
    if upload is None or upload.id != upload_id:
        raise LookupError("the table has changed since the button was drawn")
    with upload.fitting():
        return write(upload.data)


def _comparison(data: PreparedTable, models: list[Tuned]) -> None:
    title = tr("Four models on the {count:,} test rows").format(count=len(data.y_test))
    st.header(title, anchor=False)
    names = [tr(PENALTY_NAMES[it.penalty]) for it in models]
    classes = data.loss == "logistic"
    summary = {
        tr("Model"): names,
        tr("Cross-validated λ"): [it.lam for it in models],
        tr("Log-loss") if classes else tr("Mean squared error"): [it.test_error for it in models],
        tr("Accuracy") if classes else "R²": [it.test_score for it in models],
        tr("Non-zero coefficients"): [None if it.failure else it.nonzero for it in models],
    }
    _table(summary, title)
    for name, model in zip(names, models, strict=True):
        if model.failure:
            st.info(literal(tr("{model}: {why}").format(model=name, why=model.failure)))
    title = tr("Their coefficients, in original units")
    if data.log_target:
        title = tr("Their coefficients, for the logarithm of the target")
    st.header(title, anchor=False)
    coefs = {name: np.r_[it.intercept, it.coef] for name, it in zip(names, models, strict=True)}
    _table({tr("Feature"): [tr("(intercept)"), *data.names], **coefs}, title)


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
    models = []
    with progress_bar(tr("Comparing the four models…"), inline=True) as progress:
        for done, penalty in enumerate(_COMPARED):
            asked = mix if penalty == "elastic_net" else 0.5
            known = upload.tuned.get(penalty)
            if known is None or known[0] != asked:
                with upload.fitting():
                    report = part_of(progress, done, len(_COMPARED))
                    lams = None
                    if penalty != "none":
                        lams = tuning_grid(upload.data, penalty, asked, progress=report)
                    model = tune(upload.data, penalty, asked, lams, part_of(report, 99, 100))
                    known = upload.tuned[penalty] = asked, replace(model, path=None)
            models.append(known[1])
    return models
