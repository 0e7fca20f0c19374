"""Move every control of every demo, and check readouts and drawings against independent mathematics."""

import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from scipy import stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KernelDensity

import bayeslab as bl
from bayeslab import datasets, demos, plots
from bayeslab.figures.classes import draw_regions
from bayeslab.figures.pen import Pen

NAMES = [name for name in demos.__all__ if name.islower()]
PEOPLE = datasets.nhanes()
WOMEN, MEN = (PEOPLE.height_cm[PEOPLE.sex == sex].to_numpy() for sex in ("female", "male"))
FEMALE, MALE = (stats.norm(*stats.norm.fit(x)) for x in (WOMEN, MEN))
CM = np.linspace(100, 240, 140_001)


def states(demo, count=8):
    """Move the widgets as a browser would: each control to its ends, then all of them at random."""
    demo._repr_mimebundle_()
    view, rng = demo.views[0], np.random.default_rng(0)
    ends = {
        n: c.options if isinstance(c, demos.Choice) else (c.low, c.high) for n, c in demo.controls.items()
    }
    moves = [{name: value} for name in ends for value in ends[name]]
    moves += [
        {name: values[rng.integers(len(values))] for name, values in ends.items()} for _ in range(count)
    ]
    for _ in range(count):
        moves.append(
            {
                n: c.nearest(rng.uniform(*ends[n]))
                for n, c in demo.controls.items()
                if isinstance(c, demos.Slider)
            }
        )
    for move in moves:
        view.buttons["Reset"].click()
        for name, value in move.items():
            view.inputs[name].value = value
        assert "bayeslab-error" not in view.marks.value, view.marks.value[-300:]
        assert not re.search(r"\bnan\b|\binf\b", view.marks.value)
        yield demo.values
    view.close()


def shows(demo, label, expected):
    """Whether a readout is `expected`, to within its last printed digit."""
    number, percent = re.search(
        r"(-?[\d.]+)(%?)$", demo.readout[label].replace(",", "").replace("−", "-")
    ).groups()
    return abs(float(number) - expected * (100 if percent else 1)) <= 0.6 * 10 ** -len(
        number.partition(".")[2]
    )


def area(demo, label, panel=0):
    """The area of a shaded mark, by the shoelace formula."""
    (mark,) = [m for m in demo.pens[panel].marks if m.label == label]
    return sum(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in (ring.T for ring in mark.parts))


@pytest.mark.parametrize("name", NAMES)
def test_every_control_moves_the_picture_and_reset_restores_it(name):
    demo = getattr(demos, name)()
    demo._repr_mimebundle_()
    view = demo.views[0]
    start = view.marks.value
    for control, widget in view.inputs.items():
        declared = demo.controls[control]
        widget.value = declared.options[1] if isinstance(declared, demos.Choice) else declared.high
        assert view.picture not in start
        view.buttons["Reset"].click()
        assert view.marks.value == start
    for _ in states(demo):
        ElementTree.fromstring(view.picture)
        for button in demo.buttons:
            demo.press(button)


def test_screening():
    for v in states(demo := demos.screening()):
        true, false = v["prior"] * v["sensitivity"], (1 - v["prior"]) * v["false_alarm"]
        assert shows(demo, "P(ill | positive)", true / (true + false))
        assert shows(demo, "healthy and positive", 10_000 * false)
        assert area(demo, "ill and positive") == pytest.approx(true)


def test_posterior_curve():
    for v in states(demo := demos.posterior_curve()):
        male, female = v["prior"] * MALE.pdf(v["x"]), (1 - v["prior"]) * FEMALE.pdf(v["x"])
        assert shows(demo, "P(male | x)", male / (male + female))


def test_shaded_error_areas_are_the_errors():
    for v in states(demo := demos.shaded_error()):
        p, t = v["prior"], v["threshold"]
        errors = {"female called male": (1 - p) * FEMALE.sf(t), "male called female": p * MALE.cdf(t)}
        least = np.trapezoid(np.minimum((1 - p) * FEMALE.pdf(CM), p * MALE.pdf(CM)), CM)
        assert shows(demo, "exact error", sum(errors.values()))
        for label, error in (errors | {"avoidable": sum(errors.values()) - least}).items():
            assert shows(demo, label, error)
            assert area(demo, label) == pytest.approx(error, abs=0.001)
        assert demo.press("Snap to the optimum").readout["avoidable"] == "0.00%"
        assert 140 < demo.values["threshold"] < 195


def test_shaded_error_when_the_second_class_is_the_lower():
    demo = demos.shaded_error(PEOPLE.assign(depth=-PEOPLE.height_cm), "depth", prior=0.3, threshold=-171)
    assert shows(demo, "exact error", 0.7 * FEMALE.sf(171) + 0.3 * MALE.cdf(171))
    assert area(demo, "male called female") == pytest.approx(0.3 * MALE.cdf(171), abs=0.001)


def test_cut_points():
    x = np.linspace(-30, 30, 60_001)
    for v in states(demo := demos.cut_points()):
        first, second = stats.norm(v["mean1"], v["std1"]).pdf(x), stats.norm(v["mean2"], v["std2"]).pdf(x)
        assert shows(
            demo, "exact error", np.trapezoid(np.minimum((1 - v["prior"]) * first, v["prior"] * second), x)
        )
    decisions = [demo.press(b).readout["decisions, left to right"] for b in ("Two cuts", "One cut", "No cut")]
    assert decisions == ["ω₂ | ω₁ | ω₂", "ω₁ | ω₂", "ω₂"]


def test_fit_by_hand():
    for v in states(demo := demos.fit_by_hand()):
        assert shows(demo, "log-likelihood H", stats.norm(v["mu"], v["sigma"]).logpdf(MEN[:20]).sum())
    assert list(demo.press("Snap to the maximum").values.values()) == pytest.approx(stats.norm.fit(MEN[:20]))


def test_repeated_samples():
    for v in states(demo := demos.repeated_samples()):
        (drawn,) = [mark.parts[0][:, 0] for mark in demo.pens[0].marks if mark.kind == "dots"]
        assert len(drawn) == v["n"] and shows(demo, "its variance (truth 49)", drawn.var())
        assert float(demo.readout["average variance / truth"]) == pytest.approx(1 - 1 / v["n"], abs=0.015)


def test_mean_belief():
    mu = np.linspace(-500, 700, 600_001)
    for v in states(demo := demos.mean_belief(), count=4):
        x = WOMEN[: v["n"]]
        log_weight = (
            -(((mu - v["mu0"]) / v["sigma0"]) ** 2 + len(x) * ((mu - x.mean()) / WOMEN.std()) ** 2) / 2
        )
        weight = np.exp(log_weight - log_weight.max())
        mean = np.average(mu, weights=weight)
        assert shows(demo, "posterior mean", mean)
        assert shows(demo, "posterior spread", np.average((mu - mean) ** 2, weights=weight) ** 0.5)


@pytest.mark.parametrize(
    ("kind", "peer"),
    [
        ("full", QuadraticDiscriminantAnalysis),
        ("shared", LinearDiscriminantAnalysis),
        ("diagonal", GaussianNB),
    ],
)
def test_decision_regions(kind, peer):
    X, y = PEOPLE[["height_cm", "weight_kg"]].to_numpy(), PEOPLE.sex.to_numpy()
    fitted, rng = peer().fit(X, y), np.random.default_rng(0)
    truth = [
        rng.multivariate_normal(x.mean(0), np.cov(x.T, ddof=0), 50_000)
        for x in (X[y == "female"], X[y == "male"])
    ]
    for v in states(demo := demos.decision_regions(), count=3):

        def p_male(points, p=v["prior"]):
            weighted = fitted.predict_proba(points) * [(1 - p) / len(WOMEN), p / len(MEN)]
            return weighted[:, 1] / weighted.sum(axis=1)

        demo.set(covariance=kind)
        assert shows(demo, "P(male | query)", p_male([[v["x"], v["y"]]])[0])
        assert shows(demo, "counted on the training rows", np.mean((p_male(X) > 0.5) != (y == "male")))
        simulated = (1 - v["prior"]) * np.mean(p_male(truth[0]) > 0.5) + v["prior"] * np.mean(
            p_male(truth[1]) < 0.5
        )
        exact = float(demo.readout["exact, if the full fit and this prior hold"][:-1]) / 100
        assert exact == pytest.approx(simulated, abs=0.005)


def test_conics():
    z = np.random.default_rng(0).normal(size=(100_000, 2))
    for v in states(demo := demos.conics(), count=4):
        both = v["correlation"] * v["std_x"] * v["std_y"]
        second = stats.multivariate_normal([v["gap"], 0], [[v["std_x"] ** 2, both], [both, v["std_y"] ** 2]])
        ratio = second.pdf(z) / stats.multivariate_normal([0, 0]).pdf(z)
        simulated = np.minimum(1 - v["prior"], v["prior"] * ratio).mean()
        assert float(demo.readout["exact error"][:-1]) / 100 == pytest.approx(simulated, abs=0.003)
    for shape in ["Line", "Circle", "Ellipse", "Parabola", "Hyperbola"]:
        assert demo.press(shape).readout["boundary"] == shape.lower()
    assert demo.press("Circle").set(gap=0, prior=0.9).readout["boundary"] == "none"
    assert demo.set(std_x=2, std_y=0.5, prior=0.5).readout["boundary"] == "two crossing lines"
    assert demo.set(std_y=1).readout["boundary"] == "two parallel lines"


def test_the_drawn_boundary_is_where_the_discriminants_are_equal():
    """A textbook parabola on a square window, which a transposed grid would turn on its side."""
    model = bl.BayesClassifier(
        [bl.Gaussian([3, 6], cov=np.diag([0.5, 2])), bl.Gaussian([3, -2], cov=2 * np.eye(2))]
    )
    draw_regions(pen := Pen(), model, (-4, 10), (-4, 10))
    x, y = np.vstack(pen.marks[-1].parts).T
    assert np.ptp(x) > 12
    assert y == pytest.approx(3.514213 - 1.125 * x + 0.1875 * x**2, abs=0.01)
    assert Path(pen.marks[0].parts[0]).contains_points([(3, 6), (6, 3)]).tolist() == [True, False]


def test_the_static_boundary_of_three_classes():
    birds, features = datasets.penguins(), ["bill_length_mm", "flipper_length_mm"]
    model = bl.BayesClassifier.fit(birds[features], birds.species)
    ax = plots.regions(model, birds, by="species")
    (line,) = [line for line in ax.lines if line.get_label() == "boundary"]
    points = pd.DataFrame(line.get_xydata()).dropna().to_numpy()
    leaders = np.sort(model.predict_proba(points))[:, 1:]
    assert len(points) > 100 and np.quantile(np.ptp(leaders, axis=1), 0.95) < 0.02
    plots.pyplot.close(ax.figure)


def test_shaded_risk():
    x = np.linspace(-5, 15, 20_001)
    for v in states(demo := demos.shaded_risk()):
        costs = (
            v["false_alarm"] * (1 - v["prior"]) * stats.norm(4).pdf(x),
            v["miss"] * v["prior"] * stats.norm(6).pdf(x),
        )
        risk = np.trapezoid(np.minimum(*costs), x)
        assert shows(demo, "risk", risk)
        assert area(demo, "misses", 1) + area(demo, "false alarms", 1) == pytest.approx(risk, abs=0.001)


def test_reject_option():
    joint = np.array([len(WOMEN) * FEMALE.pdf(CM), len(MEN) * MALE.pdf(CM)]) / len(PEOPLE)
    for v in states(demo := demos.reject_option()):
        doubt = joint.max(axis=0) < v["confidence"] * joint.sum(axis=0)
        wrong = np.trapezoid(joint.min(axis=0) * ~doubt, CM)
        assert shows(demo, "rejected", np.trapezoid(joint.sum(axis=0) * doubt, CM))
        assert shows(demo, "decided and wrong", wrong)
        assert area(demo, "female called male") + area(demo, "male called female") == pytest.approx(
            wrong, abs=0.001
        )


def test_roc_curve():
    for v in states(demo := demos.roc_curve()):
        rates = [float(demo.readout[label][:-1]) / 100 for label in ("false-alarm rate", "hit rate")]
        assert (area(demo, "false alarms"), 1 - area(demo, "misses")) == pytest.approx(rates, abs=0.007)
        (curve,) = [mark.parts[0] for mark in demo.pens[1].marks if mark.label == "exact"]
        assert np.trapezoid(curve[:, 1], curve[:, 0]) == pytest.approx(
            float(demo.readout["exact AUC"]), abs=0.003
        )
        if v["case"] == "the data":
            assert shows(
                demo,
                "hit rate",
                np.trapezoid(MALE.pdf(CM) * (MALE.pdf(CM) > v["threshold"] * FEMALE.pdf(CM)), CM),
            )
            assert shows(demo, "counted AUC", roc_auc_score(PEOPLE.sex == "male", PEOPLE.height_cm))
    assert " and " in demo.set(case="two cuts (simulated)", threshold=1).readout["cut points"]


def test_minimax():
    for v in states(demo := demos.minimax()):
        says_male = v["assumed"] * MALE.pdf(CM) > (1 - v["assumed"]) * FEMALE.pdf(CM)
        lost = np.where(says_male, (1 - v["actual"]) * FEMALE.pdf(CM), v["actual"] * MALE.pdf(CM))
        assert shows(demo, "your error", np.trapezoid(lost, CM))
    demo.press("Snap to minimax")
    assert demo.set(actual=0).readout["your error"] == demo.set(actual=1).readout["your error"]


def test_learning_curves_tell_the_lessons_story():
    kinds = ["spherical", "shared", "diagonal", "full"]
    for v in states(demo := demos.learning_curves()):
        assert (demo.readout["full"] == "too few rows") == (v["n"] <= v["d"])
        errors = {kind: float(text[:-1]) for kind, text in demo.readout.items() if "%" in text}
        assert min(errors.values()) > errors["Bayes error (exact)"] - 1  # the simulation's own noise
    assert (
        min(kinds, key=demo.set(n=10, d=8).readout.get) == "spherical"
        and max(kinds, key=demo.readout.get) == "full"
    )
    assert min(kinds, key=demo.set(n=500).readout.get) == "full"


def test_shrinkage_is_best_between_the_ends():
    demo = demos.shrinkage()
    none, some, whole = (demo.set(amount=a).readout["exact error under the truth"] for a in (0.005, 0.65, 1))
    assert some < whole < none
    assert demo.set(amount=0.005).pens[0].marks[0].parts[0][-4:, 1].round(2).astype(bool).tolist() == [
        1,
        0,
        0,
        0,
    ]


def test_parzen_windows():
    rows = PEOPLE.sort_values("sex", kind="stable")
    train, test = rows.iloc[::2], rows.iloc[1::2]
    for v in states(demo := demos.parzen_windows(), count=3):
        scores = [
            KernelDensity(bandwidth=v["bandwidth"], leaf_size=600)
            .fit(train[train.sex == sex][["weight_kg"]])
            .score_samples(group[["weight_kg"]])
            for sex, group in test.groupby("sex")
        ]
        assert shows(demo, "held-out mean ln p", np.concatenate(scores).mean())


@pytest.mark.parametrize("feature", ["height_cm", "weight_kg", "sprint_50m_s"])
@pytest.mark.parametrize("rows", [40, 736])
def test_demos_take_the_users_data(feature, rows):
    survey = bl.read_survey(datasets.SIMULATED_CLASS)
    survey = survey.dropna().head(rows) if rows < 100 else survey
    tables = [
        demos.posterior_curve,
        demos.shaded_error,
        demos.reject_option,
        demos.roc_curve,
        demos.minimax,
        demos.parzen_windows,
    ]
    made = [make(survey, feature) for make in tables]
    made += [make(survey[feature].dropna()) for make in (demos.fit_by_hand, demos.mean_belief)]
    made.append(demos.decision_regions(survey.assign(other=np.arange(len(survey)) % 7), [feature, "other"]))
    for demo in made:
        for _ in states(demo, count=1):
            for button in demo.buttons:
                demo.press(button)
