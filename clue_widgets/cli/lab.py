"""`clue-widgets lab`."""

from pathlib import Path
from typing import Any

import click

from ..serve.notebooks import copy_out, shipped


@click.command(context_settings={"ignore_unknown_options": True})
@click.option(
    "--dir",
    "folder",
    type=click.Path(path_type=Path),
    default="clue-notebooks",
    show_default=True,
    help="Where your copy lives.",
)
@click.option("--port", type=click.IntRange(0, 65535), help="Port for JupyterLab.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.argument("lab_options", nargs=-1, type=click.UNPROCESSED)
@click.pass_context
def lab(
    context: click.Context,
    folder: Path,
    port: int | None,
    no_browser: bool,
    lab_options: tuple[str, ...],
) -> None:
    """Open your own copy of the notebooks and the lessons in JupyterLab.

    Notebooks that are already there are never overwritten. Other options go to JupyterLab.
    """
    from jupyterlab.labapp import LabApp

    report(copy_out(sorted(shipped().glob("*.ipynb")), folder))
    report(copy_out(sorted(shipped().glob("lessons/*.ipynb")), folder / "lessons"))
    before = context.find_root().params
    port = before["port"] if port is None else port
    hook = {"page_config_hook": _without_announcements}
    LabApp.serverapp_config = LabApp.serverapp_config | {"tornado_settings": hook}
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--ServerApp.ip={before['host']}",
            "--LabApp.default_url=/lab/tree/step_by_step.ipynb",
            # JupyterLab would otherwise ask the internet for news and updates.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            *([] if port is None else [f"--port={port}"]),
            *(["--no-browser"] if no_browser or before["no_browser"] else []),
            # Containers often run as root. The server still asks for its token.
            *(["--allow-root"] if "--allow-root" not in lab_options else []),
            *lab_options,
        ]
    )


def _without_announcements(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """With no news to fetch, the pop-up that asks for leave to fetch it is only in the way."""
    disabled = {*page["disabledExtensions"], "@jupyterlab/apputils-extension:announcements"}
    return page | {"disabledExtensions": sorted(disabled)}


def report(outcomes: dict[Path, str]) -> None:
    """Say which notebooks were copied, and which were left alone."""
    for path, outcome in outcomes.items():
        if outcome == "copied":
            click.echo(f"Copied {path}")
        elif outcome == "kept":
            click.echo(f"Kept your {path}. Rename it to get a fresh copy.")
