"""A live figure: a stage that matplotlib draws once, and marks that a pen draws anew on every change."""

import io
import os
import textwrap
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from bayeslab.figures.controls import Action, Control
from bayeslab.figures.pen import Pen, artist
from bayeslab.figures.style import GREY, course_style, plain
from bayeslab.figures.view import View

SIZE = (11, 4.3)  # inches: with its controls, this shape fits a 16:9 screen


class Demo:
    """A figure that follows its controls. Put it last in a cell to show it.

    stage(*axes) sets each panel's limits and labels, and plots whatever stands still.
    draw(*pens, **values) draws whatever moves, and may return a readout {label: text}.
    controls names a Slider, LogSlider or Choice for each of draw's keywords.
    buttons gives each button's new values, or a function from the present values to new ones.
    panels gives the panels' relative widths. start overrides the controls' starting values.
    """

    def __init__(
        self,
        title: str,
        stage: Callable[..., Any],
        draw: Callable[..., Mapping[str, Any] | None],
        controls: Mapping[str, Control],
        buttons: Mapping[str, Action] | None = None,
        panels: Sequence[float] = (1,),
        start: Mapping[str, Any] | None = None,
    ) -> None:
        self.title, self.controls, self.panels = title, dict(controls), panels
        self._stage, self._draw, self._heading = stage, draw, ""
        self._values: dict[str, Any] = {}
        self.views: list[View] = []
        self.set(**{name: control.value for name, control in controls.items()} | dict(start or {}))
        self.buttons: dict[str, Action] = {**(buttons or {}), "Reset": self.values}

    @property
    def values(self) -> dict[str, Any]:
        """The controls' present values."""
        return dict(self._values)

    def set(self, /, **changes: Any) -> Self:
        """Move controls from code. After an error nothing has changed."""
        if unknown := changes.keys() - self.controls.keys():
            raise ValueError(
                f"This demo has no control {sorted(unknown)}. Its controls are {list(self.controls)}."
            )
        values = self._values | {
            name: self.controls[name].check(name, value) for name, value in changes.items()
        }
        pens = [Pen() for _ in self.panels]
        readout = self._draw(*pens, **values) or {}
        self.readout = {str(label): str(text) for label, text in readout.items()}
        self._values, self.pens = values, pens
        for view in self.views:
            view.refresh()
        return self

    def press(self, button: str) -> Self:
        """Press a button from code."""
        if button not in self.buttons:
            raise ValueError(f"This demo has no button {button!r}. Its buttons are {list(self.buttons)}.")
        action = self.buttons[button]
        return self.set(**(action(**self._values) if callable(action) else action))

    def reset(self) -> Self:
        """Go back to the starting values."""
        return self.press("Reset")

    def titled(self, text: str) -> Self:
        """Write a line under the axes, such as the source of the data. Call it before showing the demo."""
        self._heading = text
        return self

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the present state, with its settings and readout, as .svg, .pdf or .png."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".svg", ".pdf", ".png"):
            raise ValueError(f"Cannot tell the format of {str(path)!r}. End the name in .svg, .pdf or .png.")
        Path(path).expanduser().write_bytes(self.still(self.staged(), suffix[1:], dpi=200))

    def staged(self) -> Figure:
        """A new figure with everything that stands still, laid out for good."""
        with course_style():
            figure = Figure(figsize=SIZE, dpi=72, layout="constrained")
            FigureCanvasAgg(figure)
            axes = figure.subplots(1, len(self.panels), width_ratios=self.panels, squeeze=False)[0]
            self._stage(*axes)
            if self._heading:
                figure.supxlabel(plain(self._heading), size="small", color=GREY)
            legend = {
                label: handle
                for ax in axes
                for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
            }
            legend |= {
                plain(mark.label): artist(mark._replace(parts=[]))
                for pen in self.pens
                for mark in pen.marks
                if mark.label
            }
            for columns in range(len(legend), 0, -1):  # as few rows as fit
                box = figure.legend(legend.values(), legend, loc="outside upper center", ncols=columns)
                if box.get_window_extent().width < 0.99 * figure.bbox.width or columns == 1:
                    break
                box.remove()
            for ax in axes:
                ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
            figure.get_layout_engine().execute(figure)  # type: ignore[union-attr]
            figure.set_layout_engine(None)
        return figure

    def still(self, figure: Figure, format: str, dpi: int, note: str = "") -> bytes:
        """Paint the marks and a caption on a staged figure, and return it as a file's bytes."""
        lines = _wrapped(self._settings()) + _wrapped([*self._results(), note])
        with course_style():
            for pen, ax in zip(self.pens, figure.axes, strict=False):
                pen.paint(ax)
            figure.text(0.5, -0.01, plain("\n".join(lines)), ha="center", va="top", size=13, linespacing=1.4)
            box = Bbox.from_extents(0, -0.1 - 0.27 * len(lines), *SIZE)
            figure.savefig(file := io.BytesIO(), format=format, dpi=dpi, bbox_inches=box)
        return file.getvalue()

    def _settings(self) -> list[str]:
        return [
            f"{self.controls[name].label} = {value if isinstance(value, str) else format(value, '.4g')}"
            for name, value in self._values.items()
        ]

    def _results(self) -> list[str]:
        return [f"{label}: {text}" for label, text in self.readout.items()]

    def __repr__(self) -> str:
        return "\n  ".join([self.title, ", ".join(self._settings()), *self._results()])

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget for a running notebook, a picture for a saved one, and the numbers for nbval."""
        figure = self.staged()
        view = View(self, figure)
        bundle = view.box._repr_mimebundle_()
        bundle["image/png"] = self.still(figure, "png", dpi=80, note="(run this cell for the sliders)")
        bundle["text/plain"] = repr(self)
        return bundle, {"bayeslab": {"live": True}}


def _wrapped(items: list[str]) -> list[str]:
    """Lines of a caption, broken only between items."""
    lines = textwrap.wrap(
        "     ".join(item.replace(" ", "\xa0") for item in items), 105, break_on_hyphens=False
    )
    return [line.replace("\xa0", " ") for line in lines]
