"""Lesson 07: risk, rejection, ROC and minimax."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from bayeslab.demos.common import WEIGHTED, Problem, listed, problem, rows_of, with_prior
from bayeslab.figures.classes import draw_curves, draw_densities, shade, shade_errors
from bayeslab.figures.controls import Choice, Control, LogSlider, Slider
from bayeslab.figures.live import Demo
from bayeslab.figures.pen import Pen
from bayeslab.figures.style import GREEN, GREY, INK, PURPLE, look, plain
from bayeslab.maths import risk, roc
from bayeslab.maths.classifier import BayesClassifier
from bayeslab.maths.gaussian import Gaussian

CELLS = BayesClassifier([Gaussian(4, std=1), Gaussian(6, std=1)], [0.9, 0.1], ["normal", "abnormal"])


def shaded_risk(**start: Any) -> Demo:
    """The risk of a made-up cell screening as a shaded area. Controls: miss, false_alarm, prior."""
    task = Problem(CELLS, np.linspace(0, 10, 161), "stain reading x (made-up units)")

    def stage(left: Axes, right: Axes) -> None:
        task.stage(left)
        left.set(title="Errors")
        task.stage(right, "cost × " + WEIGHTED, top=2)
        right.set(title="Errors weighted by cost: the risk")

    def draw(left: Pen, right: Pen, miss: float, false_alarm: float, prior: float) -> dict[str, str]:
        model, loss = with_prior(CELLS, prior), [[0, miss], [false_alarm, 0]]
        rule = risk.minimum_risk_rule(model, loss)
        curves = draw_densities(left, model, task.x)
        costs = curves * [[false_alarm], [miss]]
        draw_curves(right, task.x, costs)
        for pen, heights in ((left, curves), (right, costs)):
            shade_errors(pen, rule, task.x, heights, ["false alarms", "misses"])
            pen.vline(model.thresholds(), color=GREY, width=2, dash="dotted", label="least error")
            pen.vline(rule.thresholds(), width=2, label="least risk")
        return {
            "threshold": listed(list(rule.thresholds()), ".2f"),
            "error rate": f"{rule.error_rate(model):.1%}",
            "risk": f"{risk.expected_loss(rule, loss, model):.3f}",
            "risk of the least-error rule": f"{risk.expected_loss(model, loss, model):.3f}",
        }

    controls = {
        "miss": Slider("cost of a miss", 0.5, 8, 6, 0.05),
        "false_alarm": Slider("cost of an alarm", 0.5, 2, 1, 0.01),
        "prior": Slider("P(abnormal)", 0.01, 0.25, 0.1, 0.001),
    }
    return Demo("The shaded risk", stage, draw, controls, panels=(1, 1), start=start)


def reject_option(
    data: pd.DataFrame | None = None, feature: str = "height_cm", by: str = "sex", **start: Any
) -> Demo:
    """A band of doubt, and the trade between errors and rejections. Control: confidence."""
    task = problem(data, feature, by)
    model = task.model

    def stage(left: Axes, right: Axes) -> None:
        task.stage(left, top=model.priors.max())
        error, rejected = np.array(
            [risk.reject_rates(model, c) for c in 1 - 0.5 * np.linspace(0.02, 1, 40) ** 2]
        ).T
        right.plot(100 * rejected, 100 * error, color=INK)
        right.set(
            xlim=(-3, 100),
            ylim=(0, 110 * error.max() + 0.1),
            xlabel="rejected, %",
            ylabel="decided and wrong, %",
        )

    def draw(left: Pen, right: Pen, confidence: float) -> dict[str, str]:
        edges = sorted(cut for rule in risk.cautious_rules(model, confidence) for cut in task.cuts(rule))
        pieces = np.array(list(zip([task.x[0], *edges], [*edges, task.x[-1]], strict=True)))
        sure = model.predict_proba(pieces.mean(axis=1)) >= confidence
        bands = [np.array([[a, 0], [b, 0], [b, np.inf], [a, np.inf]]) for a, b in pieces[~sure.any(axis=1)]]
        left.polygons(bands, color=GREY, alpha=0.25, label="rejected")
        curves = draw_densities(left, model, task.x)
        for k, name in enumerate(task.mistakes()):
            shade(
                left,
                task.x,
                curves[k],
                list(pieces[sure[:, 1 - k]]),
                color=look(k).color,
                hatch=look(k).hatch,
                label=name,
            )
        error, rejected = risk.reject_rates(model, confidence)
        right.dots(100 * rejected, 100 * error, color=PURPLE, width=15)
        return {
            "rejected": f"{rejected:.1%}",
            "decided and wrong": f"{error:.2%}",
            "error among the decided": f"{error / (1 - rejected):.2%}"
            if rejected < 1 - 1e-9
            else "none decided",
        }

    controls = {"confidence": Slider("confidence needed", 0.5, 0.99, 0.8, 0.002)}
    return Demo("The reject option", stage, draw, controls, panels=(1.7, 1), start=start)


def roc_curve(
    data: pd.DataFrame | None = None, feature: str = "height_cm", by: str = "sex", **start: Any
) -> Demo:
    """One likelihood-ratio threshold, on the densities and on the ROC curve. Controls: threshold, case."""
    rows = rows_of(data, [feature, by])
    task = problem(rows, feature, by)
    first, second = task.model.densities
    made_up = [
        Gaussian(task.x.mean() - 0.3 * first.std, std=0.7 * first.std),
        Gaussian(task.x.mean(), std=1.6 * first.std),
    ]
    samples = {
        "the data": (task.model, rows[feature], rows[by] == task.model.classes[1]),
        "two cuts (simulated)": (
            BayesClassifier(made_up, classes=task.model.classes),
            np.concatenate([p.sample(200, seed) for seed, p in enumerate(made_up)]),
            np.arange(400) >= 200,
        ),
    }
    cases = {}
    for name, (model, x, is_second) in samples.items():
        counted = np.column_stack(roc.counted_roc(np.diff(model.discriminants(x)), is_second))
        kept = np.linspace(0, len(counted) - 1, min(len(counted), 200)).astype(int)
        cases[name] = (
            model,
            np.column_stack(roc.exact_roc(model)),
            counted[kept],
            roc.auc(model),
            np.trapezoid(*counted.T[::-1]),
        )

    def stage(left: Axes, right: Axes) -> None:
        task.stage(left, "p(x | ω)", top=max(1, min(first.std, second.std) / made_up[0].std))
        right.plot([0, 1], [0, 1], color=GREY, linewidth=1)
        right.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xlabel="false-alarm rate", ylabel="hit rate")

    def draw(left: Pen, right: Pen, threshold: float, case: str) -> dict[str, str]:
        model, exact, counted, exact_area, counted_area = cases[case]
        rule = roc.ratio_rule(model, math.log(threshold))
        curves = np.array([p.pdf(task.x) for p in model.densities])
        draw_curves(left, task.x, curves, model.classes)
        shade_errors(left, rule, task.x, curves, ["false alarms", "misses"])
        left.vline(task.cuts(rule), width=2)
        right.lines([counted], color=GREEN, width=5, alpha=0.6, label="counted")
        right.lines([exact], width=1.8, label="exact")
        false_alarms, hits = roc.operating_point(rule)
        right.dots(false_alarms, hits, color=PURPLE, width=15)
        return {
            "cut points": listed(task.cuts(rule)),
            "false-alarm rate": f"{false_alarms:.1%}",
            "hit rate": f"{hits:.1%}",
            "exact AUC": f"{exact_area:.3f}",
            "counted AUC": f"{counted_area:.3f}",
        }

    controls: dict[str, Control] = {
        "threshold": LogSlider("ratio threshold θ", 0.01, 100, 1),
        "case": Choice("classes", list(cases), "the data"),
    }
    return Demo("The ROC curve", stage, draw, controls, panels=(1.7, 1), start=start)


def minimax(
    data: pd.DataFrame | None = None, feature: str = "height_cm", by: str = "sex", **start: Any
) -> Demo:
    """The error of a fixed rule when the true prior differs. Controls: assumed, actual."""
    model = problem(data, feature, by).model
    name, safest = f"P({model.classes[1]})", risk.minimax_prior(model)
    low, high = (0.1, 0.9) if 0.1 <= safest <= 0.9 else (min(safest, 0.005), max(safest, 0.995))

    def stage(ax: Axes) -> None:
        priors = np.linspace(0, 1, 81)
        least = np.array([100 * with_prior(model, p).error_rate() for p in priors])
        ax.plot(priors, least, color=GREEN, label="Bayes error: the best rule for each prior")
        worst = max(with_prior(model, p).class_errors().max() for p in (low, high))
        ax.set(
            xlim=(-0.01, 1.01),
            ylim=(0, 105 * worst + 0.1),
            xlabel=f"actual {plain(name)}",
            ylabel="P(error), %",
        )

    def draw(pen: Pen, assumed: float, actual: float) -> dict[str, str]:
        rule, world = with_prior(model, assumed), with_prior(model, actual)
        ends, error, least = rule.class_errors(), rule.error_rate(world), world.error_rate()
        pen.line([0, 1], 100 * ends, dash="dashed", label="your fixed rule")
        pen.dots(assumed, 100 * rule.error_rate(), color=GREEN)
        pen.line(actual, [100 * least, 100 * error], color=PURPLE)
        pen.dots(actual, 100 * error, color=PURPLE, width=15, label="what you get")
        return {
            "your error": f"{error:.1%}",
            "Bayes error": f"{least:.1%}",
            "your worst case": f"{ends.max():.1%}",
        }

    controls = {
        "assumed": Slider(f"assumed {name}", low, high, 0.2, 0.005),
        "actual": Slider(f"actual {name}", 0, 1, 0.7, 0.005),
    }
    buttons = {"Snap to minimax": {"assumed": safest}}
    return Demo("A fixed rule under another prior", stage, draw, controls, buttons, start=start)
