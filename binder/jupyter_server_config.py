"""Settings for a Jupyter server that shows the app, on Binder or on a JupyterHub."""

from clue_widgets.serve.assets import EXTENSIONS


def allow_goodbye(handler, notebook, cwd):
    """Reading the token sets its cookie, without which a closing tab cannot stop its kernel."""
    _ = handler.xsrf_token


c = get_config()  # noqa: F821
c.VoilaConfiguration.prelaunch_hook = allow_goodbye
c.VoilaConfiguration.extension_allowlist = list(EXTENSIONS)
# Over the limit, Jupyter would drop widget updates and leave the page half drawn.
c.ZMQChannelsWebsocketConnection.iopub_msg_rate_limit = 0
