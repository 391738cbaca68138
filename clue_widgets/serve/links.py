"""Links that open a teacher's own copy of the repository on Binder, a JupyterHub or a site."""

import json
import posixpath
import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from ..model.errors import ClueError
from ..model.names import quoted
from ..screens.address.query import KEYS, LONGEST_QUERY, from_address, to_address
from ..screens.state import Screen
from .notebooks import shipped
from .repositories import Repository, web_address


class Target(NamedTuple):
    """A notebook, opened in JupyterLab or, if there is a query, played as the app."""

    title: str
    notebook: str
    query: str | None = None

    def path(self, folder: str = "") -> str:
        """Its address on a Jupyter server that has the repository in this folder."""
        file = quote("/".join(filter(None, [folder, "notebooks", self.notebook])))
        if self.query is None:
            return f"lab/tree/{file}"
        return f"voila/render/{file}?{self.query}".removesuffix("?")


def parse_server(text: str, option: str) -> str:
    """The root of a BinderHub or a JupyterHub, from the address of any of its pages."""
    address = web_address(text.strip(), option, "https://hub.example.org")
    path = re.sub(r"/(hub|user|v2)(/.*)?$", "", address.path).rstrip("/")
    return f"{address.scheme}://{address.netloc}{path}"


def parse_parent(text: str) -> str:
    """A hub's NBGITPULLER_PARENTPATH, as a path from the top of a student's files."""
    path = posixpath.normpath(text)
    if path.partition("/")[0] in ("", ".."):
        raise ClueError(
            "--hub-parent (or NBGITPULLER_PARENTPATH) must be a folder as JupyterLab's file "
            f"browser shows it, such as courses/logic, not {quoted(text)}. Links cannot leave "
            "the server's root folder, so leave that part of the path out."
        )
    return "" if path == "." else path


def targets(seed: str | None, players: str | None, position: str | None) -> list[Target]:
    """The app, any deal or position asked for, and each notebook of the course."""
    found = [Target("Play Clue", "clue.ipynb", "")]
    if deal := {key: value for key, value in (("seed", seed), ("players", players)) if value}:
        query = _checked(urlencode(deal), "--seed and --players")
        found.append(
            Target(f"Play deal {seed}" if seed else "Play a new deal", "clue.ipynb", query)
        )
    if position is not None:
        query = _checked(_query_of(position), "--position")
        found.append(Target("Play the position", "clue.ipynb", query))
    found.append(Target("A game, step by step", "step_by_step.ipynb"))
    for lesson in sorted(shipped().glob("lessons/*.ipynb")):
        heading = re.match("# (.+)", "".join(json.loads(lesson.read_bytes())["cells"][0]["source"]))
        found.append(Target(heading[1] if heading else lesson.stem, f"lessons/{lesson.name}"))
    return found


def parse_site(text: str, repository: Repository | None) -> str:
    """A site's address as typed or, with no text, where GitHub Pages puts the repository's."""
    if text.strip():
        address = web_address(text.strip(), "--site", "https://example.org/clue/")
        if address.hostname in ("github.com", "www.github.com"):
            raise ClueError("That is a repository, not a site. Put it before --site.")
        path = address.path if address.path.endswith(".html") else f"{address.path.rstrip('/')}/"
        return f"{address.scheme}://{address.netloc}{path}"
    if not (repository and urlsplit(repository.url).netloc == "github.com"):
        raise ClueError(
            "Only a repository on github.com has a known site. Give the site's address, as in "
            "--site https://example.org/clue/"
        )
    owner, name = repository.url.split("/")[-2:]
    host = f"{owner.lower()}.github.io"
    return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"


def site_links(site: str, wanted: Iterable[Target]) -> list[tuple[str, str]]:
    """The title and link of each target that is not a notebook, and of the site's other screens."""
    queries = [(each.title, each.query) for each in wanted if each.query is not None]
    queries += [
        ("Puzzles", to_address(Screen("puzzle"))),
        ("Help at a real table", to_address(Screen("real table"))),
        ("Teach with a projector", "projector=1"),
    ]
    # A host refuses a long query, but is not sent what follows a #.
    return [
        (title, f"{site}?{'more=1#' * (len(query) > LONGEST_QUERY)}{query}".removesuffix("?"))
        for title, query in queries
    ]


def binder_link(binder: str, repository: Repository, target: Target) -> str:
    """A link that builds the repository on a BinderHub and opens the target."""
    address = urlsplit(repository.url)
    project = address.path.removeprefix("/")
    spec = {"github.com": f"gh/{project}", "gitlab.com": f"gl/{quote(project, safe='')}"}.get(
        address.netloc, f"git/{quote(repository.url, safe='')}"
    )
    if spec.startswith("git/") and repository.abbreviated:
        raise ClueError(
            f"{quoted(repository.ref)} looks like a shortened hash, which Binder can look up only "
            f"on github.com and gitlab.com. Give --ref all 40 digits. {_unless_misread(repository)}"
        )
    ref = quote(repository.ref or "HEAD", safe="")
    return f"{binder}/v2/{spec}/{ref}?urlpath={quote(target.path(), safe='')}"


def hub_link(hub: str, repository: Repository, target: Target, parent: str = "") -> str:
    """An nbgitpuller link, which copies the repository to a student's home and opens the target."""
    reason = "--hub links use nbgitpuller, which takes only a branch or a tag"
    if repository.kind == "commit":
        raise ClueError(
            f"{reason}, and {quoted(repository.ref)} looks like a commit. Push a branch at that "
            f"commit and name it with --ref, or leave out --hub. {_unless_misread(repository)}"
        )
    if repository.ref and repository.ref.startswith("refs/"):
        raise ClueError(f"{reason}, and {quoted(repository.ref)} is neither. Check --ref.")
    query = {"repo": repository.url, "targetpath": repository.folder}
    if repository.ref and repository.ref != "HEAD":
        query["branch"] = repository.ref
    # nbgitpuller puts the parent before `targetpath` by itself, but follows `urlpath` as it is.
    query["urlpath"] = target.path(posixpath.join(parent, repository.folder))
    return f"{hub}/hub/user-redirect/git-pull?{urlencode(query, quote_via=quote)}"


def _unless_misread(repository: Repository) -> str:
    """What to do about a name that only looks like a hash."""
    return (
        f"If {quoted(repository.ref)} is the name of a branch, put refs/heads/ before it in --ref, "
        "or refs/tags/ for a tag."
    )


def _query_of(position: str) -> str:
    """The app's own part of a link, leaving any token behind. A bare code is a game's."""
    position = position.strip()
    if "=" not in position:
        return urlencode({"game": position})
    pairs = parse_qsl(position.split("?", 1)[-1].replace("#", "&"))
    if inner := dict(pairs).get("urlpath"):
        pairs = parse_qsl(inner.partition("?")[2])
    # Binder and a hub's login drop what follows a #, so the whole link goes in its query.
    whole = bool(position.partition("#")[2])
    return urlencode([(k, v) for k, v in pairs if k in KEYS and not (whole and k == "more")])


def _checked(query: str, options: str) -> str:
    try:
        screen = from_address(query, 0)
    except ClueError as error:
        raise ClueError(f"Check {options}. {error}") from None
    if screen.alert or screen.showing == "start":
        cause = "Part of that link is damaged" if screen.alert else "That names no game"
        raise ClueError(f"Check {options}. {cause}: copy a link from Menu, Share this position.")
    return query
