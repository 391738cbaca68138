"""The app's link to the browser page that holds it."""

import anywidget
import traitlets

from ..render.notebook import stylesheet
from .parts import asset


class Page(anywidget.AnyWidget):
    """An invisible widget that carries the styles and the page-wide script."""

    _esm = asset("page.js")
    _css = stylesheet() + "".join(map(asset, ["controls.css", "start.css", "table.css"]))
    calm = traitlets.Bool(False).tag(sync=True)
    """Whether the visitor has asked for reduced motion."""
