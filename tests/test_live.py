"""The live-figure mechanism: state, errors, text, stills and clean-up."""

import io
import re
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
from ipywidgets.widgets.widget import Widget, _instances
from matplotlib import pyplot

from bayeslab import datasets, demos, plots
from bayeslab.figures import style, view

AWKWARD = {"female": "女生 $5 <b> & $x^$", "male": "_男生 −1"}


def shown(demo):
    demo._repr_mimebundle_()
    return demo.views[-1]


def fragile():
    def draw(pen, x):
        pen.dots(x, 1 / x)
        pen.text(1, 1, "<i>&$")
        return {"<x>": x}

    return demos.Demo(
        "<T>", lambda ax: ax.set(xlim=(0, 4), ylim=(0, 2)), draw, {"x": demos.Slider("x", 0, 4, 1)}
    )


def test_each_demo_has_its_own_state():
    one, other = demos.shaded_error(), demos.shaded_error(prior=0.8)
    picture = shown(other).marks.value
    shown(one).inputs["prior"].value = 0.1
    assert one.values["prior"] == 0.1 and other.views[0].marks.value == picture
    assert other.set(prior=0.3).views[0].inputs["prior"].value == 0.3
    assert other.reset().values["prior"] == 0.8


def test_a_move_sends_the_picture_and_nothing_else(monkeypatch):
    """Sending the value back, even one rounding away, would pull the handle out of the hand."""
    page, sent = shown(demos.shaded_error()), []
    monkeypatch.setattr(Widget, "_send", lambda widget, *_, **__: sent.append(widget))
    page.inputs["prior"].set_state({"value": 0.1 + 0.2})
    assert sent == [page.marks]


def test_a_failure_shows_in_the_output_and_clears():
    page = shown(demo := fragile())
    page.inputs["x"].value = 0
    assert "ZeroDivisionError" in page.marks.value and demo.values == {"x": 1}
    page.inputs["x"].value = 2
    assert "ZeroDivisionError" not in page.marks.value
    with pytest.raises(ZeroDivisionError):
        demo.set(x=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: demos.shaded_error(prior=2), "prior must be one number from 0.01 to 0.99"),
        (lambda: demos.shaded_error(priors=0.5), r"Its controls are \['prior', 'threshold'\]"),
        (lambda: demos.shaded_error(feature="age"), r"no column \['age'\]"),
        (lambda: demos.shaded_error(datasets.penguins(), "bill_length_mm", "species"), "two classes"),
        (lambda: demos.shaded_error([170, 160]), "Pass a DataFrame"),
        (lambda: demos.decision_regions(covariance="tied"), "must be one of"),
        (lambda: demos.mean_belief(n=2.5), "whole number"),
        (lambda: demos.screening().press("Go"), "no button"),
        (lambda: demos.screening().save("figure"), ".svg, .pdf or .png"),
    ],
)
def test_bad_calls(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_marks_land_where_matplotlib_would_put_them():
    demo = fragile().set(x=2)
    figure = demo.staged()
    x, y = figure.axes[0].transData.transform([2, 0.5])
    drawn = map(int, re.search(r'd="M(\d+) (\d+)h0', shown(demo).picture).groups())
    assert list(drawn) == pytest.approx([10 * x, 10 * (figure.bbox.height - y)], abs=1)


def test_text_stays_text():
    page = ElementTree.fromstring(f"<p>{shown(fragile()).marks.value}</p>")
    assert list(page.itertext()) == ["<i>&$", "<x>", "1.0"]


@pytest.mark.skipif(len(style.fonts()) < 2, reason="no Chinese font is installed")
def test_chinese_and_symbols_draw_as_written(tmp_path):
    """A missing glyph is a warning, and so an error here. `$x^$` would be an error if read as a formula."""
    people = datasets.nhanes()
    label = "身高 $x^$"
    people = people.assign(sex=people.sex.map(AWKWARD), **{label: people.height_cm - 170})
    made = [
        make(people, label)
        for make in (demos.shaded_error, demos.roc_curve, demos.minimax, demos.parzen_windows)
    ]
    made += [
        demos.decision_regions(people, [label, "weight_kg"]),
        demos.mean_belief(label=label).titled(label),
    ]
    for demo in made:
        assert "<b> &" not in shown(demo).marks.value
    for suffix in ("svg", "pdf"):
        made[0].save(tmp_path / f"figure.{suffix}")
    for ax in (made[4].staged().axes[0], plots.histograms(people, label)):
        ax.figure.savefig(io.BytesIO())
        legend = ax.get_legend() or ax.figure.legends[0]
        assert sum("生" in text.get_text() for text in legend.get_texts()) == 2
    pyplot.close("all")


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")])
def test_save_writes_the_present_state(tmp_path, suffix, start):
    demo, path = demos.shaded_error(), tmp_path / f"slide.{suffix}"
    demo.set(threshold=180).save(path)
    assert path.read_bytes().startswith(start)
    if suffix == "png":

        def yellow():
            return (np.abs(pyplot.imread(path)[..., :3] - [0.94, 0.89, 0.26]).max(axis=-1) < 0.02).sum()

        before = yellow()
        demo.press("Snap to the optimum").save(path)
        assert before > 5 * yellow()


def test_running_a_cell_again_releases_its_widgets(monkeypatch):
    spaces = {"user_ns": {"Out": {1: "mine"}}, "user_ns_hidden": {}}

    def run(cell, number):
        request = {"metadata": {"cellId": cell}, "header": {"msg_id": number}}
        monkeypatch.setattr(view, "get_ipython", lambda: SimpleNamespace(parent_header=request, **spaces))
        return [shown(fragile()) for _ in range(2)]

    elsewhere, first = run("a", 1), run("b", 2)
    count = len(_instances)
    spaces["user_ns"]["Out"][2] = spaces["user_ns"]["_2"] = first[0].demo
    second = run("b", 3)
    assert spaces["user_ns"] == {"Out": {1: "mine"}}
    assert len(_instances) == count
    assert [page.box.comm is None for page in elsewhere + first + second] == [0, 0, 1, 1, 0, 0]
