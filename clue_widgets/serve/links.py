"""Links that open a teacher's own copy of the repository on Binder or on a JupyterHub."""

import json
import re
from typing import NamedTuple
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlencode, urlsplit

from ..model.errors import ClueError
from ..model.names import quoted
from ..ui.address import KEYS, parse_query
from .notebooks import shipped

_EXAMPLE = "https://github.com/OWNER/REPO"
_BRANCH_PAGES = {"github.com": "/tree/", "gitlab.com": "/-/tree/"}


class Repository(NamedTuple):
    """A public git repository, and a branch, tag or commit in it."""

    url: str
    ref: str | None

    @property
    def folder(self) -> str:
        """The folder that `git clone` would make."""
        return unquote(self.url.rpartition("/")[2]).removesuffix(".git")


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


def parse_repository(text: str, ref: str | None = None) -> Repository:
    """A repository from its web address, its clone address, or the address of a branch's page."""
    text = re.sub(r"^(?:ssh://git@([^/:]+)/|git@([^/:]+):)", r"https://\1\2/", text.strip())
    address = _web_address(text, "The repository", _EXAMPLE)
    host, path = address.netloc.lower(), address.path.rstrip("/")
    if marker := _BRANCH_PAGES.get(host.removeprefix("www.")):
        host, (path, _, branch) = host.removeprefix("www."), path.partition(marker)
        path = path.removesuffix(".git")
        if ref is None and branch:
            ref = unquote(branch)
    parts = path.split("/")[1:]
    least, most = 2 if marker else 1, 2 if host == "github.com" else len(parts)
    if not (least <= len(parts) <= most and all(part.strip(".") for part in parts)):
        raise ClueError(f"{quoted(text)} is not a repository. Give one such as {_EXAMPLE}.")
    if ref is not None and not re.fullmatch(r"(?!-)(?!.*\.\.)[^\x00-\x20~^:?*\[\\]+", ref):
        raise ClueError(f"{quoted(ref)} is not the name of a branch, a tag or a commit.")
    return Repository(f"{address.scheme}://{host}{path}", ref)


def parse_server(text: str, option: str) -> str:
    """The root of a BinderHub or a JupyterHub, from the address of any of its pages."""
    address = _web_address(text.strip(), option, "https://hub.example.org")
    path = re.sub(r"/(hub|user|v2)(/.*)?$", "", address.path).rstrip("/")
    return f"{address.scheme}://{address.netloc}{path}"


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


def binder_link(binder: str, repository: Repository, target: Target) -> str:
    """A link that builds the repository on a BinderHub and opens the target."""
    address = urlsplit(repository.url)
    project = address.path.removeprefix("/")
    spec = {"github.com": f"gh/{project}", "gitlab.com": f"gl/{quote(project, safe='')}"}.get(
        address.netloc, f"git/{quote(repository.url, safe='')}"
    )
    ref = quote(repository.ref or "HEAD", safe="")
    return f"{binder}/v2/{spec}/{ref}?urlpath={quote(target.path(), safe='')}"


def hub_link(hub: str, repository: Repository, target: Target) -> str:
    """An nbgitpuller link, which copies the repository to a student's home and opens the target."""
    query = {"repo": repository.url, "targetpath": repository.folder}
    if repository.ref and repository.ref != "HEAD":
        query["branch"] = repository.ref
    query["urlpath"] = target.path(repository.folder)
    return f"{hub}/hub/user-redirect/git-pull?{urlencode(query, quote_via=quote)}"


def _web_address(text: str, what: str, example: str) -> SplitResult:
    """An address that is safe to publish, and to put in Markdown."""
    if re.match(r"[^/]*//[^/]*@", text):
        raise ClueError(f"{what} has a user name or password in it. Links are public: remove it.")
    if not re.match(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?([/?#]\S*)?\Z", text, re.IGNORECASE):
        raise ClueError(f"{what} must be a web address such as {example}, not {quoted(text)}.")
    try:
        address = urlsplit(text)
    except ValueError as error:
        raise ClueError(f"{what} is not a web address: {error}.") from None
    return address._replace(path=quote(address.path, safe="/%"))


def _query_of(position: str) -> str:
    """The app's own part of a link, leaving any token behind. A bare code is a game's."""
    position = position.strip()
    if "=" not in position:
        return urlencode({"game": position})
    pairs = parse_qsl(position.partition("#")[0].split("?", 1)[-1])
    if inner := dict(pairs).get("urlpath"):
        pairs = parse_qsl(inner.partition("?")[2])
    return urlencode([(key, value) for key, value in pairs if key in KEYS])


def _checked(query: str, options: str) -> str:
    try:
        request = parse_query(query)
    except ClueError as error:
        raise ClueError(f"Check {options}. {error}") from None
    if request.warning or not (request.sitting or request.table):
        cause = "Part of that link is damaged" if request.warning else "That names no game"
        raise ClueError(f"Check {options}. {cause}: copy a link from Menu, Share this position.")
    return query
