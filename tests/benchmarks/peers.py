"""One two-panel figure (weighted densities, shaded error, posterior) and its slider, built each way."""

import ipywidgets as widgets
import numpy as np
from scipy import stats

X = np.linspace(140, 200, 201)
FEMALE, MALE = stats.norm(161, 6.8).pdf(X), stats.norm(175, 7.2).pdf(X)


def slider():
    return widgets.FloatSlider(0.5, min=0.01, max=0.99, step=0.005, layout={"width": "440px"})


def curves(prior):
    female, male = (1 - prior) * FEMALE, prior * MALE
    return female, male, np.minimum(female, male), male / (female + male)


def interact():
    from matplotlib import pyplot

    def draw(prior):
        female, male, error, posterior = curves(prior)
        _, (left, right) = pyplot.subplots(1, 2, figsize=(11, 4.3))
        left.plot(X, female, label="female")
        left.plot(X, male, label="male")
        left.fill_between(X, error, alpha=0.4, label="error")
        left.set(ylim=(0, 0.06), xlabel="height (cm)", ylabel="weighted density")
        left.legend(loc="upper right")
        right.plot(X, posterior)
        right.set(ylim=(0, 1), xlabel="height (cm)", ylabel="posterior")
        pyplot.show()

    widgets.interact(draw, prior=slider())


def bqplot():
    import bqplot as bq

    def panel(top, label, *styles):
        scales = {"x": bq.LinearScale(), "y": bq.LinearScale(min=0, max=top)}
        lines = [bq.Lines(x=X, y=0 * X, scales=scales, **style) for style in styles]
        axes = [
            bq.Axis(scale=scales["x"], label="height (cm)"),
            bq.Axis(scale=scales["y"], side="left", label=label),
        ]
        return bq.Figure(marks=lines, axes=axes, layout={"width": "470px", "height": "370px"})

    left = panel(
        0.06, "weighted density", {"colors": ["orange"]}, {}, {"fill": "bottom", "fill_opacities": [0.4]}
    )
    right = panel(1, "posterior", {})

    def draw(_=None):
        for line, y in zip(left.marks + right.marks, curves(prior.value), strict=True):
            line.y = y

    prior = slider()
    prior.observe(draw, "value")
    draw()
    return widgets.VBox([prior, widgets.HBox([left, right])])


def floor():
    """The least that any widget can cost: a slider and one line of text."""
    prior, text = slider(), widgets.HTML("0.5")
    prior.observe(lambda change: setattr(text, "value", f"{change.new:.3f}"), "value")
    return widgets.VBox([prior, text])
