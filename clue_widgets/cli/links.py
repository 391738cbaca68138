"""`clue-widgets links`."""

import click


@click.command()
@click.argument("repo_url")
@click.option("--ref", help="A branch, tag or commit.  [default: the default branch]")
@click.option("--seed", metavar="N", help="Add a link to this deal.")
@click.option("--players", metavar="N", help="How many play that deal.  [default: 4]")
@click.option(
    "--position", metavar="LINK", help="Add a link to a position: a shared link or a game's code."
)
@click.option("--hub", metavar="URL", help="Also print nbgitpuller links for this JupyterHub.")
@click.option(
    "--binder", metavar="URL", default="https://mybinder.org", show_default=True, help="BinderHub."
)
def links(
    repo_url: str,
    ref: str | None,
    seed: str | None,
    players: str | None,
    position: str | None,
    hub: str | None,
    binder: str,
) -> None:
    """Print Binder links and README badges for your own copy.

    REPO_URL is your public copy of the repository, such as https://github.com/OWNER/REPO.
    The output is Markdown. Nothing is fetched, so try a link before you hand it out.
    """
    from ..serve.links import binder_link, hub_link, parse_repository, parse_server, targets

    repository, binder = parse_repository(repo_url, ref), parse_server(binder, "--binder")
    hub = None if hub is None else parse_server(hub, "--hub")
    wanted = targets(seed, players, position)
    on_binder = [(target.title, binder_link(binder, repository, target)) for target in wanted]
    sections = {
        "Binder links": [f"- {title}: {link}" for title, link in on_binder],
        "Badges for your README": [
            f"- [![Binder]({binder}/badge_logo.svg)]({link}) {title}" for title, link in on_binder
        ],
    }
    if hub:
        sections["JupyterHub links"] = [
            f"- {target.title}: {hub_link(hub, repository, target)}" for target in wanted
        ]
    click.echo("\n\n".join("\n".join([f"## {name}\n", *lines]) for name, lines in sections.items()))
