"""Numbers computed elsewhere: the mpmath cases in cases.json, and textbook examples."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_iris

import bayeslab as bl
from scripts import build_cases

CASES = json.loads((Path(__file__).parent / "cases.json").read_text(encoding="utf-8"))
PARABOLA = bl.BayesClassifier(
    [bl.Gaussian([3, 6], cov=np.diag([0.5, 2])), bl.Gaussian([3, -2], cov=2 * np.eye(2))]
)


def cases(kind):
    chosen = [pytest.param(c["input"], c["expected"], id=c["id"]) for c in CASES if c["kind"] == kind]
    assert chosen
    return pytest.mark.parametrize(("given", "expected"), chosen)


def close(value):
    return pytest.approx(value, rel=1e-9, abs=0)


def classifier(densities, weights):
    return bl.BayesClassifier(densities, np.divide(weights, sum(weights)))


@cases("bayes_1d")
def test_one_feature(given, expected):
    densities = [bl.Gaussian(m, std=s) for m, s in zip(given["means"], given["sds"], strict=True)]
    model = classifier(densities, given["priors"])
    assert model.thresholds().tolist() == close(expected["thresholds"])
    assert [name for _, _, name in model.regions()] == expected["regions"]
    assert model.error_rate() == close(expected["error"])


@cases("bayes_2d")
def test_two_features(given, expected):
    densities = [bl.Gaussian(m, cov=c) for m, c in zip(given["means"], given["covs"], strict=True)]
    model = classifier(densities, given["priors"])
    assert model.error_rate() == close(expected["error"])
    assert model.class_errors().tolist() == close(expected["class_errors"])


@cases("posterior_mean")
def test_posterior_mean(given, expected):
    x = given["data"] if "data" in given else [given["xbar"]] * given["n"]
    belief = bl.mean_posterior(x, sigma=given["sigma"], mu0=given["mu0"], sigma0=given["sigma0"])
    assert belief.mean == close(expected["mean"])
    assert belief.std**2 == close(expected["var"])
    assert bl.predictive(belief, given["sigma"]).std ** 2 == close(expected["predictive_var"])


def test_every_kind_of_case_is_covered():
    assert {c["kind"] for c in CASES} == {"bayes_1d", "bayes_2d", "posterior_mean"}


def test_stored_cases_are_the_generators_output():
    """Of the two-feature cases, which are slow, only a few of different shapes are computed again."""
    sample = {
        "bayes_2d/dhs-example-1-parabola",
        "bayes_2d/height-weight",
        "bayes_2d/identical",
        "bayes_2d/opposite-correlation-0.999",
        "bayes_2d/tail-1e-98",
    }
    assert sample <= {c["id"] for c in CASES}
    rebuilt = [build_cases.solved(c) if c["kind"] != "bayes_2d" or c["id"] in sample else c for c in CASES]
    stored = build_cases.CASES.read_text(encoding="utf-8")
    assert stored.split("\n") == build_cases.file_text(rebuilt).split("\n"), "run scripts/build_cases.py"


def test_textbook_parabola():
    x1 = np.linspace(-2, 8, 11)
    on_boundary = np.c_[x1, 3.514213 - 1.125 * x1 + 0.1875 * x1**2]
    assert PARABOLA.predict_proba(on_boundary) == pytest.approx(0.5, abs=1e-6)
    assert bl.chernoff_bound(PARABOLA) == pytest.approx(0.008191, abs=5e-7)


def test_cell_screening():
    posteriors = bl.posterior([0.9, 0.1], [0.2, 0.4])
    assert posteriors == close([9 / 11, 2 / 11])
    assert bl.conditional_risk(posteriors, [[0, 6], [1, 0]]) == close([12 / 11, 9 / 11])


def test_iris_training_errors():
    X, y = load_iris(return_X_y=True)

    def missed(kind):
        return (np.flatnonzero(bl.BayesClassifier.fit(X, y, kind).predict(X) != y) + 1).tolist()

    assert missed("full") == missed("shared") == [71, 84, 134]
    assert len(missed("diagonal")) == 6
