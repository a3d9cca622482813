"""The plain page that reglab is timed against: st.slider, st.plotly_chart and scikit-learn.

It solves what the lesson named by `?work=` solves, with scikit-learn's path functions where it
has them. The sweep is cached, so the slider only redraws. It draws two small panels or, with
`?pictures=`, the traces that reglab drew for the same click.
"""

import json
import warnings
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots
from sklearn import linear_model as lm
from sklearn.datasets import load_diabetes, make_moons
from sklearn.preprocessing import PolynomialFeatures, scale

warnings.simplefilter("ignore")


def polynomial(rng, degree=12):
    x = np.linspace(-2, 2, 15)
    return scale(x[:, None] ** np.arange(1, degree + 1)), np.sin(1.7 * x) + rng.normal(0, 0.3, 15)


def diabetes(rng):
    X, y = load_diabetes(return_X_y=True)
    rows = rng.permutation(len(y))[:353]
    return scale(X[rows]), scale(y[rows])


def ridge_path(X, y, count):
    # One target for each λ solves them all in one call.
    alphas = np.geomspace(1e-5, 1e4, count)
    return lm.ridge_regression(X, np.tile(y[:, None], count), alphas, solver="svd")


def logistic_path(X, y, Cs):
    return np.array([lm.LogisticRegression(C=C).fit(X, y).coef_[0] for C in Cs])


def overfitting(rng):
    X, y = polynomial(rng, 20)
    fits = (lm.LinearRegression().fit(X[:, :d], y).coef_ for d in range(1, 21))
    return np.array([np.pad(coef, (0, 20 - len(coef))) for coef in fits])


def penalty(rng):
    return ridge_path(*polynomial(rng), 111)


def variance(rng):
    X, y = polynomial(rng)
    targets = y[:, None] + rng.normal(0, 0.3, (15, 200))
    return np.array([lm.Ridge(lam).fit(X, targets).coef_[0] for lam in np.geomspace(1e-7, 1e3, 51)])


def variance_lasso(rng):
    X, y = polynomial(rng)
    for target in y + rng.normal(0, 0.3, (30, 15)):
        coefs = lm.lasso_path(X, target, alphas=np.geomspace(1e-7, 1e3, 51) / 30)[1].T
    return coefs


def geometry(rng):
    X, y = diabetes(rng)
    return ridge_path(X[:, 7:9], y, 121)


def descent(rng):
    X, y = diabetes(rng)
    X, theta = X[:, 7:9], np.ones(2)
    for _ in range(100):
        theta -= 0.25 * (X.T @ (X @ theta - y) + 250 * theta) / len(y)
    return ridge_path(X, y, 121)


def descent_logistic(rng):
    y = np.arange(40) % 2
    return logistic_path(y[:, None] + rng.normal(0, 0.6, (40, 2)), y, np.geomspace(20, 2e-3, 121))


def validated_path(X, y):
    return lm.lasso_path(X, y, alphas=lm.LassoCV(cv=10).fit(X, y).alphas_)[1].T


def paths(rng):
    return validated_path(*diabetes(rng))


def paths_wide(rng):
    X = rng.normal(size=(50, 150))
    return validated_path(X, 1.5 * X[:, :4].sum(axis=1) + 2 * rng.normal(size=50))


def groups(rng):
    X = rng.normal(size=(50, 18))
    X[:, :12] = rng.normal(size=(50, 3)).repeat(4, axis=1) + 0.03 * X[:, :12]
    return scale(X), scale(X[:, :12].sum(axis=1) + 3 * rng.normal(size=50))


def elastic_net_tune(rng):
    X, y = groups(rng)
    ratios = [0.01, 0.14, 0.33, 0.6, 0.82, 0.94, 1]
    best = lm.ElasticNetCV(l1_ratio=ratios, alphas=21, eps=1e-4, cv=10).fit(X, y).l1_ratio_
    return lm.enet_path(X, y, l1_ratio=best, alphas=81, eps=1e-4)[1].T


def elastic_net(rng):
    for _ in range(20):
        X, y = groups(rng)
        for l1_ratio in (1, 0.67):
            lm.enet_path(X, y, l1_ratio=l1_ratio, alphas=55, eps=2e-3)
        coefs = ridge_path(X, y, 55)
    return coefs


def logistic(rng):
    X, y = make_moons(80, noise=0.3, random_state=rng.integers(1 << 30))
    X = scale(PolynomialFeatures(6, include_bias=False).fit_transform(X))
    return logistic_path(X, y, np.geomspace(1e4, 1 / 300, 66))


@st.cache_data
def sweep(work, seed):
    return globals()[work](np.random.default_rng(seed))


@st.cache_resource
def pictures(file):
    return json.loads(Path(file).read_text())


def same_picture(panels):
    figure = make_subplots(cols=len(panels))
    traces = [
        go.Scatter(trace | {key: np.array(trace[key], dtype=float) for key in "xy"})
        for panel in panels
        for trace in panel
    ]
    columns = [column for column, panel in enumerate(panels, 1) for _ in panel]
    return figure.add_traces(traces, 1, columns).update_layout(showlegend=False)


def two_panels(coefs, at):
    figure = make_subplots(cols=2)
    for line in coefs.T:
        figure.add_scatter(y=line, mode="lines", col=1, row=1)
    figure.add_scatter(x=[at, at], y=[coefs.min(), coefs.max()], mode="lines", col=1, row=1)
    return figure.add_scatter(y=coefs[at], mode="lines+markers", col=2, row=1)


st.set_page_config(layout="wide")
state = st.session_state
if st.button("New sample"):
    state.seed, state.clicks = np.random.default_rng().integers(1 << 30), state.get("clicks", 0) + 1
coefs = sweep(st.query_params["work"], state.get("seed", 0))[:, :10]
at = st.slider("λ", 0, len(coefs) - 1, len(coefs) // 2)
if "pictures" in st.query_params:
    figure = same_picture(pictures(st.query_params["pictures"])[state.get("clicks", 0) - 1])
else:
    figure = two_panels(coefs, at)
st.plotly_chart(figure, key="figure")
