"""A demo in a notebook: ipywidgets controls, and the website's renderer through anywidget."""

import json
import math
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from threading import Event, Thread, current_thread
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from lib.hosts.bundles import bundled
from lib.hosts.kernel_status import never_busy_for
from lib.hosts.shown import Bundle, still_bundle
from lib.scene import Count, Slider, progress
from lib.scene.drawing import Json
from lib.scene.session import Session
from lib.scene.text_forms import text_form, with_settings

_WIDGET = "application/vnd.jupyter.widget-view+json"
_PLAYING = "playing" if hasattr(widgets.Play, "playing") else "_playing"  # as ipywidgets 7 has it


class View(anywidget.AnyWidget):
    """The picture. `shown` is JSON text, which traitlets and the kernel pass on unexamined."""

    _esm = bundled("widget.js")
    _css = bundled("widget.css")
    name = traitlets.Unicode().tag(sync=True)
    title = traitlets.Unicode().tag(sync=True)
    shown = traitlets.Unicode().tag(sync=True)


def _same(a: Any, b: Any) -> bool:
    return math.isclose(a, b, abs_tol=1e-11) if isinstance(a, float) else bool(a == b)


@cache
def _without_echo(kind: Any) -> Any:
    """An echo of the reader's own move would only stand in the queue ahead of its frame."""
    return type(kind.__name__, (kind,), {"value": deepcopy(kind.value).tag(echo_update=False)})


class _Player:
    """Play and Step for a slider.

    Play only ticks. Linked to the slider, it would send a copy of each move, ahead of the move.
    """

    def __init__(self, slider: widgets.IntSlider, per_second: float) -> None:
        self.slider = slider
        interval = round(1000 / per_second)
        self.clock = _without_echo(widgets.Play)(
            value=1, max=10**9, interval=interval, show_repeat=False
        )
        self.clock.observe(self._tick, "value")
        step = widgets.Button(description="Step", layout={"width": "auto"})
        step.on_click(self._step)
        self.buttons = [self.clock, step]

    def _tick(self, change: Any) -> None:
        if change.new == 0:  # Stop was pressed. Leaving 0 lets the next press be heard too.
            self.slider.value, self.clock.value = 0, 1
        elif getattr(self.clock, _PLAYING):
            self._step()
            setattr(self.clock, _PLAYING, self.slider.value < self.slider.max)

    def _step(self, _: object = None) -> None:
        self.slider.value = (self.slider.value + 1) % (self.slider.max + 1)


def _slider_readout(control: object) -> Json:
    """A slider shows its own value if it can. A label beside it costs a message at each move."""
    if isinstance(control, Count) or (isinstance(control, Slider) and not control.unit):
        digits = control.digits if isinstance(control, Slider) else 0
        return {"readout_format": f".{digits}f", "layout": {"width": "340px"}}
    return {"readout": False, "layout": {"width": "260px"}}


class _Control:
    """The ipywidgets for one control. `send` hears of the reader's moves."""

    def __init__(self, control: object, view: Json, send: Callable[[Json], None]) -> None:
        name, label, kind = view["name"], view["label"], view["kind"]
        named = {"description": label, "style": {"description_width": "initial"}}
        self.view = {"shown": True}
        if kind == "button":
            self.input = widgets.Button(description=label, layout={"width": "auto"})
            self.input.on_click(lambda _: send({"type": "press", "name": name}))
        elif kind == "choice":
            self.input = widgets.Dropdown(options=view["options"], **named)
        elif kind == "toggle":
            self.input = _without_echo(widgets.Checkbox)(indent=False, **named)
        elif kind == "text":
            self.input = _without_echo(widgets.Text)(**named)
        else:
            slider = _without_echo(widgets.IntSlider if kind == "play" else widgets.FloatSlider)
            limits = {part: view[part] for part in ("min", "max", "step")}
            self.input = slider(**_slider_readout(control), **limits, **named)
        self.labels = [widgets.Label()] if "text" in view and not self.input.readout else []
        parts = [self.input, *self.labels]
        if kind == "play":
            parts += _Player(self.input, view["perSecond"]).buttons
        width = "auto" if kind in ("button", "play") else "350px"
        self.box = widgets.HBox(parts, layout={"width": width, "flex_flow": "row wrap"})
        self.show(view)
        if kind != "button":
            self.input.observe(
                lambda change: send({"type": "set", "name": name, "value": change.new}), "value"
            )

    def show(self, view: Json) -> None:
        if view == self.view:
            return
        if view["kind"] == "play":
            self.input.max = view["max"]
        # Sending a slider its own value, rounded, would tug at it while it is dragged.
        if "value" in view and not _same(self.input.value, view["value"]):
            self.input.value = view["value"]
        for label in self.labels:
            label.value = view["text"]
        self.box.layout.display = None if view["shown"] else "none"
        self.view = view


class DemoWidget(widgets.VBox):  # type: ignore[misc]
    """What `lib.demo` returns in a notebook."""

    _ipython_display_ = None  # ipywidgets 7 would show itself by this, with no still or metadata

    def __init__(self, session: Session) -> None:
        self.session, self.frame = session, session.respond()
        self.count, self.showing = 0, False
        self.view = View(name=session.kind.name, title=session.kind.title)
        self.view.on_msg(self._receive)
        self.pieces: list[memoryview] = []
        self.working: Thread | None = None
        self.stop = Event()
        self.inputs = {
            view["name"]: _Control(session.kind.controls.get(view["name"]), view, self.respond)
            for view in self.frame["controls"]
            if "form" not in view  # the view draws those
        }
        self._show()
        boxes = [control.box for control in self.inputs.values()]
        super().__init__([self.view, widgets.HBox(boxes, layout={"flex_flow": "row wrap"})])
        never_busy_for(part.model_id for box in [self, *boxes] for part in box.children)

    def _receive(self, _: object, events: list[Json], buffers: list[memoryview]) -> None:
        """A file comes ahead of its event, in pieces, as the server limits a message's size."""
        if buffers:
            self.pieces += buffers
            return
        if events == [{"type": "stop"}]:
            self.stop.set()
            return
        data, self.pieces = b"".join(self.pieces), []
        for event in events:
            if event["type"] == "file":
                event["data"] = data if event["sent"] and len(data) == event["size"] else None
        self.respond(*events)

    def respond(self, *events: Json) -> None:
        if self.working and self.working is not current_thread():
            self.stop.set()  # these events make its answer stale
            self.working.join()
        if self.showing:
            return  # a control that is only being brought up to date
        if any("form" in view for view in self.frame["controls"]):
            self._answer_in_a_thread(events)
        else:
            self._answer(events)

    def _answer_in_a_thread(self, events: tuple[Json, ...]) -> None:
        """Wait for the answer, unless it proves long: a kernel that waits cannot hear of Stop."""
        self.stop, wait_no_more = Event(), Event()

        def report(text: str) -> bool:
            self.view.send({"progress": text})
            wait_no_more.set()
            return self.stop.is_set()

        def work() -> None:
            progress.listener.set(report)
            try:
                self._answer(events)
            finally:
                wait_no_more.set()

        self.working = Thread(target=work, daemon=True)
        self.working.start()
        wait_no_more.wait()

    def _answer(self, events: tuple[Json, ...]) -> None:
        try:
            self.frame = self.session.respond(events)
        except Exception as error:  # Jupyter would hide it in the log
            self._show(f"{type(error).__name__}: {error}")
        else:
            for download in self.frame.pop("downloads", ()):
                self.view.send(download)
            self._show()

    def _show(self, error: str = "") -> None:
        self.count += 1
        shown = {"drawing": self.frame["drawing"], "error": error, "count": self.count}
        shown["controls"] = self.frame["controls"]
        self.view.shown = json.dumps(shown, separators=(",", ":"))
        self.showing = True
        try:
            for view in self.frame["controls"]:
                if "form" not in view:
                    self.inputs[view["name"]].show(view)
        finally:
            self.showing = False

    def __repr__(self) -> str:
        return text_form(self.session.kind.title, with_settings(self.frame))

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        data, metadata = still_bundle(repr(self), with_settings(self.frame))
        # Colab shows an anywidget, even inside a box, only if the output has anywidget's metadata.
        view, for_colab = self.view._repr_mimebundle_() or ({}, {})
        return {_WIDGET: view[_WIDGET] | {"model_id": self.model_id}} | data, metadata | for_colab
