"""Drives the widgets without a browser."""

import json
import re
from urllib.parse import urlencode

import ipywidgets as widgets

from clue_widgets.ui.widgets import HtmlPanel


def walk(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        if "clue-hidden" not in child._dom_classes:
            yield from walk(child)


def buttons(app):
    return {w.description: w for w in walk(app) if isinstance(w, widgets.Button)}


def field(app, label):
    return next(w for w in walk(app) if getattr(w, "description", "") == label)


def press(app, label):
    button = buttons(app)[label]
    assert not button.disabled
    button.click()


def panel(app, name):
    panels = (w for w in walk(app) if isinstance(w, HtmlPanel))
    return next(w for w in panels if f"clue-{name}" in w._dom_classes)


def text(app, name):
    return " ".join(re.sub("<[^>]*>", " ", panel(app, name).html).split())


def send(target, do, value="", *buffers):
    target._handle_custom_msg([do, value], list(buffers))


def go(app, destination):
    field(app, "Destination").label = destination
    press(app, "Go")


def click(app, name, label):
    """Click the element of a panel that has this text or accessible name."""
    target = panel(app, name)
    for attributes, inner in re.findall("<button([^>]*)>(.*?)</button>", target.html):
        if f'aria-label="{label}' in attributes or f">{label}<" in f">{inner}<":
            return send(target, re.search('data-do="([^"]*)"', attributes)[1])
    raise AssertionError(f"No {label} in {name}")


def menu(app, label):
    press(app, "Menu")
    click(app, "overlay", label)


def all_state(app):
    """All that the browser is sent, shown or not, with widget ids replaced by numbers."""
    made = [app, *app.tree.made]
    state = json.dumps([widget.get_state() for widget in made], default=lambda b: bytes(b).hex())
    ids = {widget.model_id: str(index) for index, widget in enumerate(made)}
    return re.sub(r"IPY_MODEL_(\w+)", lambda match: ids.get(match[1], "shared"), state)


def toggle(app, group, label):
    target = panel(app, "form")
    row = target.html.partition(f'aria-label="{group}"')[2]
    send(target, re.search(f'data-do="([^"]*)"[^>]*>{label}<', row)[1])


def submit(app, name, form, **values):
    assert f'<form data-do="{form}"' in panel(app, name).html
    send(panel(app, name), form, urlencode(values))


def upload(app, name, data):
    assert 'type="file"' in panel(app, name).html
    send(panel(app, name), "open", "", memoryview(data))
