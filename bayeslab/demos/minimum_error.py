"""Lesson 02: the minimum-error decision."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from bayeslab.demos.common import WEIGHTED, listed, prior_slider, problem, with_prior
from bayeslab.figures.classes import draw_densities, shade, shade_errors
from bayeslab.figures.controls import Slider
from bayeslab.figures.live import Demo
from bayeslab.figures.pen import Pen
from bayeslab.figures.style import GREEN, YELLOW, look, plain
from bayeslab.maths.classifier import BayesClassifier
from bayeslab.maths.gaussian import Gaussian
from bayeslab.maths.threshold import best_threshold, lower_class, threshold_errors


def shaded_error(
    data: pd.DataFrame | None = None, feature: str = "height_cm", by: str = "sex", **start: Any
) -> Demo:
    """The error of a threshold as a shaded area. Controls: prior, threshold."""
    task = problem(data, feature, by)
    low, high = task.x[[0, -1]]
    lower = lower_class(task.model)

    def stage(left: Axes, right: Axes) -> None:
        task.stage(left)
        right.set(
            xlim=(low, high), ylim=(0, 100), xlabel=f"threshold: {plain(task.label)}", ylabel="P(error), %"
        )

    def draw(left: Pen, right: Pen, prior: float, threshold: float) -> dict[str, str]:
        model = with_prior(task.model, prior)
        best = best_threshold(model, low, high)
        x = np.sort(np.concatenate([task.x, [threshold, threshold], task.cuts(model)]))
        curves = np.exp(model.discriminants(x)).T
        for k, name in enumerate(task.mistakes()):
            wrong_side = (threshold, high) if k == lower else (low, threshold)
            shade(left, x, curves[k], [wrong_side], color=look(k).color, hatch=look(k).hatch, label=name)
        lost = np.where(np.arange(len(x)) <= x.searchsorted(threshold), curves[1 - lower], curves[lower])
        left.area(x, lost, curves.min(axis=0), color=YELLOW, alpha=1, label="avoidable")
        draw_densities(left, model, task.x)
        left.vline(threshold, width=2)

        kinds, least = threshold_errors(model, threshold), model.error_rate()
        right.line(task.x, 100 * sum(threshold_errors(model, task.x)))
        right.line([low, high], 100 * least, color=GREEN, width=1.5, dash="dotted")
        right.line(threshold, [100 * least, 100 * sum(kinds)], color=YELLOW, width=8)
        right.dots(best, 100 * sum(threshold_errors(model, best)), color=GREEN, width=17, label="best")
        right.dots(threshold, 100 * sum(kinds), width=11)
        return {name: f"{p:.2%}" for name, p in zip(task.mistakes(), kinds, strict=True)} | {
            "exact error": f"{sum(kinds):.2%}",
            "avoidable": f"{max(0, sum(kinds) - least):.2%}",
            "best threshold": listed([best]),
        }

    def snap(prior: float, threshold: float) -> dict[str, float]:
        return {"threshold": best_threshold(with_prior(task.model, prior), low, high)}

    controls = {
        "prior": prior_slider(task.model),
        "threshold": Slider("threshold", low, high, task.model.densities[1 - lower].mean),
    }
    return Demo("The shaded error", stage, draw, controls, {"Snap to the optimum": snap}, (1.7, 1), start)


def cut_points(**start: Any) -> Demo:
    """Two Gaussians with two, one or no cut points. Controls: mean1, std1, mean2, std2, prior."""
    x = np.linspace(-10, 10, 321)

    def stage(ax: Axes) -> None:
        ax.set(
            xlim=(-10, 10),
            ylim=(-0.05, 0.48),
            xlabel="feature x (no unit); the strip shows the decision",
            ylabel=WEIGHTED,
        )

    def draw(pen: Pen, mean1: float, std1: float, mean2: float, std2: float, prior: float) -> dict[str, str]:
        model = BayesClassifier(
            [Gaussian(mean1, std=std1), Gaussian(mean2, std=std2)], [1 - prior, prior], ["ω₁", "ω₂"]
        )
        shade_errors(pen, model, x, draw_densities(pen, model, x), ["ω₁ called ω₂", "ω₂ called ω₁"])
        regions = model.regions()
        for low, high, name in regions:
            low, high = np.clip([low, high], -10, 10)
            pen.area([low, high], 0, -0.05, color=look(model.classes.index(name)).color, alpha=1)
            if high - low > 0.8:
                pen.text((low + high) / 2, -0.035, name, color="white")
        pen.vline(model.thresholds(), width=1.5, dash="dotted", label="cut point")
        return {
            "cut points": listed(list(model.thresholds()), ".2f"),
            "decisions, left to right": " | ".join(name for _, _, name in regions),
            "exact error": f"{model.error_rate():.2%}",
        }

    controls = {
        "mean1": Slider("mean μ₁", -4, 4, 0, 0.04),
        "mean2": Slider("mean μ₂", -4, 4, 2, 0.04),
        "std1": Slider("spread σ₁", 0.8, 3, 1, 0.01),
        "std2": Slider("spread σ₂", 0.8, 3, 2.5, 0.01),
        "prior": Slider("P(ω₂)", 0.05, 0.95, 0.5, 0.005),
    }
    presets = {
        "Two cuts": {"mean1": 0, "std1": 1, "mean2": 2, "std2": 2.5, "prior": 0.5},
        "One cut": {"mean1": 0, "std1": 1, "mean2": 2, "std2": 1, "prior": 0.5},
        "No cut": {"mean1": 0, "std1": 1, "mean2": 0, "std2": 2, "prior": 0.8},
    }
    return Demo("Two, one or no cut points", stage, draw, controls, presets, start=start)
