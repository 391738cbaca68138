"""Whether Python is running in a browser, as on the site and in JupyterLite."""

import sys


def in_browser() -> bool:
    """If so, it can start no process or thread, and open no socket."""
    return sys.platform == "emscripten"
