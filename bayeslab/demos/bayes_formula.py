"""Lesson 01: Bayes' formula."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from bayeslab.demos.common import listed, prior_slider, problem, with_prior
from bayeslab.figures.classes import draw_curves, draw_densities
from bayeslab.figures.controls import Slider
from bayeslab.figures.live import Demo
from bayeslab.figures.pen import Pen
from bayeslab.figures.style import GREY, INK, look
from bayeslab.maths.bayes import posterior


def screening(**start: Any) -> Demo:
    """A screening test as areas. Controls: prior, sensitivity, false_alarm."""

    def stage(everyone: Axes, positives: Axes) -> None:
        everyone.set(xlim=(0, 1), ylim=(0, 1), title="10,000 people: shaded if positive")
        everyone.set(xlabel="share of people (ill on the left)", ylabel="share who test positive")
        positives.set(
            xlim=(0, 1), ylim=(0, 1), xticks=[], title="Only the positives", ylabel="share of positives"
        )

    def draw(
        everyone: Pen, positives: Pen, prior: float, sensitivity: float, false_alarm: float
    ) -> dict[str, str]:
        ill = posterior([prior, 1 - prior], [sensitivity, false_alarm])[0]
        everyone.area([0, prior], 1, color=look(1).color, alpha=0.15)
        everyone.area([prior, 1], 1, color=look(0).color, alpha=0.1)
        everyone.area([0, prior], sensitivity, color=look(1).color, alpha=1, label="ill and positive")
        everyone.area([prior, 1], false_alarm, color=look(0).color, hatch="/", label="healthy and positive")
        everyone.vline(prior, width=0.8)
        positives.area([0.1, 0.9], ill, color=look(1).color, alpha=1)
        positives.area([0.1, 0.9], 1, ill, color=look(0).color, hatch="/")
        return {
            "ill, of 10,000": f"{10_000 * prior:,.0f}",
            "ill and positive": f"{10_000 * prior * sensitivity:,.0f}",
            "healthy and positive": f"{10_000 * (1 - prior) * false_alarm:,.0f}",
            "P(ill | positive)": f"{ill:.1%}",
        }

    controls = {
        "prior": Slider("prior P(ill)", 0.002, 0.5, 0.02, 0.002),
        "sensitivity": Slider("sensitivity", 0.5, 1, 0.9, 0.002),
        "false_alarm": Slider("false alarms", 0, 0.5, 0.1, 0.002),
    }
    return Demo("A screening test", stage, draw, controls, panels=(2.6, 1), start=start)


def posterior_curve(
    data: pd.DataFrame | None = None, feature: str = "height_cm", by: str = "sex", **start: Any
) -> Demo:
    """The posteriors along one feature. Controls: prior, x."""
    task = problem(data, feature, by)
    low, high = task.x[[0, -1]]

    def stage(left: Axes, right: Axes) -> None:
        task.stage(left)
        task.stage(right, "posterior P(ω | x)")
        right.set(ylim=(-0.02, 1.04))
        right.axhline(0.5, color=GREY, linewidth=1)

    def draw(left: Pen, right: Pen, prior: float, x: float) -> dict[str, str]:
        model = with_prior(task.model, prior)
        draw_densities(left, model, task.x)
        draw_curves(right, task.x, model.predict_proba(task.x).T)
        weighted, here = np.exp(model.discriminants(x)[0]), model.predict_proba(x)[0]
        for pen, heights in ((left, weighted), (right, here)):
            pen.vline(x, color=INK, width=1.5, dash="dotted", label="the value x")
            for k in (0, 1):
                pen.dots(x, heights[k], color=look(k).color)
        readout = {f"P({name} | x)": f"{p:.3f}" for name, p in zip(model.classes, here, strict=True)}
        return readout | {"posteriors equal at": listed(task.cuts(model))}

    controls = {"prior": prior_slider(task.model), "x": Slider(task.label, low, high, (low + high) / 2)}
    usual = {"x": 170} if feature == "height_cm" and low <= 170 <= high else {}
    return Demo("From prior to posterior", stage, draw, controls, panels=(1, 1), start=usual | start)
