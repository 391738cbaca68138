"""`clue-widgets links`."""

import click
from click.core import ParameterSource

from ..model.errors import ClueError


@click.command()
@click.argument("repo_url", required=False)
@click.option(
    "--ref", help="A branch, tag or commit. For --hub, use a branch.  [default: the default branch]"
)
@click.option("--seed", metavar="N", help="Add a link to this deal.")
@click.option("--players", metavar="N", help="How many play that deal.  [default: 4]")
@click.option(
    "--position", metavar="LINK", help="Add a link to a position: a shared link or a game's code."
)
@click.option("--hub", metavar="URL", help="Also print nbgitpuller links for this JupyterHub.")
@click.option(
    "--hub-parent",
    metavar="FOLDER",
    default="",
    envvar="NBGITPULLER_PARENTPATH",
    show_envvar=True,
    help="The folder that the hub pulls repositories into, if it sets one.",
)
@click.option(
    "--binder", metavar="URL", default="https://mybinder.org", show_default=True, help="BinderHub."
)
@click.option(
    "--site",
    metavar="[URL]",
    is_flag=False,
    flag_value="",
    help="Also print links to a static site: at this address, or else on GitHub Pages.",
)
def links(
    repo_url: str | None,
    ref: str | None,
    seed: str | None,
    players: str | None,
    position: str | None,
    hub: str | None,
    hub_parent: str,
    binder: str,
    site: str | None,
) -> None:
    """Print links and README badges for your own copy, on Binder, a JupyterHub or a static site.

    REPO_URL is your public copy of the repository, such as https://github.com/OWNER/REPO. Only
    --site URL can do without it. The output is Markdown. Nothing is fetched, so try a link before
    you hand it out.
    """
    from ..serve.links import (
        binder_link,
        hub_link,
        parse_parent,
        parse_server,
        parse_site,
        site_links,
        targets,
    )
    from ..serve.repositories import parse_repository

    source = click.get_current_context().get_parameter_source("hub_parent")
    if hub is None and source is ParameterSource.COMMANDLINE:
        raise ClueError("--hub-parent is for a JupyterHub's links. Name the hub with --hub.")
    if repo_url is None and not (site and hub is None and ref is None):
        raise click.UsageError("Missing argument 'REPO_URL'.")
    repository = None if repo_url is None else parse_repository(repo_url, ref)
    binder = parse_server(binder, "--binder")
    hub = None if hub is None else parse_server(hub, "--hub")
    wanted = targets(seed, players, position)
    sections = {}
    if site is not None:
        on_site = site_links(parse_site(site, repository), wanted)
        sections["Site links"] = [f"- {title}: {link}" for title, link in on_site]
    if repository:
        on_binder = [(target.title, binder_link(binder, repository, target)) for target in wanted]
        sections["Binder links"] = [f"- {title}: {link}" for title, link in on_binder]
        sections["Badges for your README"] = [
            f"- [![Binder]({binder}/badge_logo.svg)]({link}) {title}" for title, link in on_binder
        ]
    if repository and hub:
        parent = parse_parent(hub_parent)
        sections["JupyterHub links"] = [
            f"- {target.title}: {hub_link(hub, repository, target, parent)}" for target in wanted
        ]
        if repository.kind == "tag":
            click.echo(
                "Warning: nbgitpuller copies a tag once, and then fails to update it whenever the "
                "student follows another link. A branch has no such fault.",
                err=True,
            )
    click.echo("\n\n".join("\n".join([f"## {name}\n", *lines]) for name, lines in sections.items()))
