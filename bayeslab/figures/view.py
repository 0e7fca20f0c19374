"""A demo on the page: its controls, the stage as an image, and over it the marks and the readout.

A move costs one message to the browser, holding a few kilobytes of inline SVG. The browser sends the next
move only when the last is done, so frames never queue up.
"""

import io
from collections.abc import Callable
from functools import partial
from html import escape
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure

from bayeslab.figures.style import course_style
from bayeslab.figures.svg import SCALE, Panel

if TYPE_CHECKING:
    from bayeslab.figures.live import Demo

CSS = files(__package__).joinpath("view.css").read_text(encoding="utf-8")

# For each notebook cell: its latest run, and that run's views.
_shown: dict[str, tuple[str, list["View"]]] = {}


class View:
    def __init__(self, demo: "Demo", figure: Figure) -> None:
        self.demo, self.following = demo, False
        self.marks = widgets.HTML().add_class("bayeslab-marks")
        with course_style():
            figure.savefig(stage := io.BytesIO(), format="svg", dpi=200)
        self.panels = [Panel(ax, f"p{self.marks.model_id}-{k}") for k, ax in enumerate(figure.axes)]
        width, height = figure.get_size_inches() * 72 * SCALE
        self.opening = (
            f'<svg viewBox="0 0 {width:.0f} {height:.0f}" style="aspect-ratio: {width / height:.5f}" '
            f'role="img" aria-label="{escape(demo.title)}">'
        )

        self.inputs = {name: control.widget(demo.values[name]) for name, control in demo.controls.items()}
        for name, widget in self.inputs.items():
            widget.observe(partial(self._moved, name), "value")
        self.buttons = {label: widgets.Button(description=label) for label in demo.buttons}
        for label, button in self.buttons.items():
            button.on_click(partial(self._pressed, label))
        buttons = widgets.Box(list(self.buttons.values())).add_class("bayeslab-buttons")
        controls = widgets.Box([*self.inputs.values(), buttons]).add_class("bayeslab-controls")
        picture = widgets.Box([widgets.Image(value=stage.getvalue(), format="svg+xml"), self.marks])
        style = widgets.HTML(f"<style>{CSS}</style>", layout={"display": "none"})
        picture.add_class("bayeslab-picture")
        self.box = widgets.VBox([style, controls, picture]).add_class("bayeslab-demo")
        self.refresh()
        demo.views.append(self)
        self._replace_earlier_run()

    def refresh(self) -> None:
        """Show the demo's present state."""
        marks = "".join(panel.write(pen) for panel, pen in zip(self.panels, self.demo.pens, strict=False))
        readout = "".join(
            f"<div>{escape(label)}<b>{escape(text)}</b></div>" for label, text in self.demo.readout.items()
        )
        self.picture = f"{self.opening}{marks}</svg>"
        self.marks.value = f'{self.picture}<div class="bayeslab-readout">{readout}</div>'
        self.following = True
        try:
            for name, value in self.demo.values.items():
                if _rounded(self.inputs[name].value) != value:  # never answer the hand with its own value
                    self.inputs[name].value = self.demo.controls[name].nearest(value)
        finally:
            self.following = False

    def _moved(self, name: str, change: Any) -> None:
        if not self.following:
            self._attempt(lambda: self.demo.set(**{name: _rounded(change.new)}))

    def _pressed(self, label: str, _: Any) -> None:
        self._attempt(lambda: self.demo.press(label))

    def _attempt(self, action: Callable[[], Any]) -> None:
        """Jupyter hides an exception raised in a widget's callback, so show it under the picture."""
        try:
            action()
        except Exception as error:
            message = escape(f"{type(error).__name__}: {error}")
            self.marks.value = f'{self.picture}<div class="bayeslab-error" role="alert">{message}</div>'

    def _replace_earlier_run(self) -> None:
        """Running a cell again clears its output, but its widgets would live on in the kernel."""
        request = getattr(get_ipython(), "parent_header", None) or {}
        if cell := request.get("metadata", {}).get("cellId"):
            run, views = _shown.get(cell, ("", []))
            if run != request["header"]["msg_id"]:
                while views:
                    views[-1].close()
                    _forget(views.pop().demo)
            _shown[cell] = (request["header"]["msg_id"], [*views, self])

    def close(self) -> None:
        """Release the widgets. The demo itself can be shown again."""
        self.demo.views.remove(self)
        _close(self.box)


def _forget(demo: "Demo") -> None:
    """IPython keeps every cell's result as Out[n] and _n, and with it a replaced demo's data."""
    shell: Any = get_ipython()
    results = shell.user_ns.get("Out", {})
    for number in [number for number, result in results.items() if result is demo]:
        del results[number]
        for names in (shell.user_ns, shell.user_ns_hidden):
            names.pop(f"_{number}", None)


def _rounded(value: Any) -> Any:
    """A browser reaches 0.3 as 0.30000000000000004."""
    return float(f"{value:.12g}") if isinstance(value, float) else value


def _close(widget: Any) -> None:
    for part in [
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ]:
        if part is not None:
            _close(part)
    widget.close()
