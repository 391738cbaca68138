"""A repository and a place in its history, read from an address that a teacher pastes."""

import re
from typing import Literal, NamedTuple
from urllib.parse import SplitResult, parse_qs, quote, unquote, urlsplit

from ..model.errors import ClueError
from ..model.names import quoted

Kind = Literal["branch", "tag", "commit"]

_EXAMPLE = "https://github.com/OWNER/REPO"
_KNOWN_HOSTS = ("github.com", "gitlab.com")
_KINDS: dict[str, Kind] = {"heads": "branch", "tags": "tag"}
# Git and the hosts shorten a hash to seven digits at the least.
_HASH = re.compile("[0-9a-f]{7,64}", re.IGNORECASE)
_FULL_HASH = re.compile("[0-9a-f]{40}", re.IGNORECASE)
_FULL_NAME = re.compile("refs/(heads|tags)/(.+)")
_NOT_IN_A_NAME = re.compile(r"[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|^[-/.]|/\.|[/.]$|\.lock(/|$)|^$")

_FILE_PAGES = ("blob", "blame", "edit", "raw")
# What follows a repository's path on GitHub, GitLab and Gitea, and the kind of name that is next.
_PAGES: dict[str, Kind | None] = {
    **dict.fromkeys(["tree", "commit", "commits", *_FILE_PAGES]),
    "releases/tag": "tag",
    "src/branch": "branch",
    "src/tag": "tag",
    "src/commit": "commit",
}


class Repository(NamedTuple):
    """A public git repository, and a branch, tag or commit in it."""

    url: str
    ref: str | None
    kind: Kind | None = None
    """None for a name that could be a branch's or a tag's."""

    @property
    def folder(self) -> str:
        """The folder that `git clone` would make."""
        return unquote(self.url.rpartition("/")[2]).removesuffix(".git")

    @property
    def abbreviated(self) -> bool:
        """Whether the ref is only the start of a commit's hash."""
        return self.kind == "commit" and not _FULL_HASH.fullmatch(self.ref or "")


def parse_repository(text: str, ref: str | None = None) -> Repository:
    """A repository from its clone address or the address of a page in it, which `ref` overrides."""
    text = re.sub(r"^(?:ssh://git@([^/:]+)/|git@([^/:]+):)", r"https://\1\2/", text.strip())
    address = web_address(text, "The repository", _EXAMPLE)
    host = address.netloc.lower()
    path, page, rest = _split(address.path.rstrip("/"), host)
    if known := host.removeprefix("www.") in _KNOWN_HOSTS:
        host, path = host.removeprefix("www."), path.removesuffix(".git")
    parts = path.split("/")[1:]
    least, most = 2 if known else 1, 2 if host == "github.com" else len(parts)
    if "-" in parts or not (least <= len(parts) <= most and all(part.strip(".") for part in parts)):
        raise ClueError(f"{quoted(text)} is not a repository. Give one such as {_EXAMPLE}.")
    url = f"{address.scheme}://{host}{path}"
    if ref is not None:
        return Repository(url, *_named(ref))
    if not page:
        return Repository(url, None)
    # GitLab's own links say whether a name is a branch's or a tag's.
    kind = _PAGES.get(page) or _KINDS.get(parse_qs(address.query).get("ref_type", [""])[0])
    return Repository(url, *_named(*_ref_on_page(page, rest, kind)))


def web_address(text: str, what: str, example: str) -> SplitResult:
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


def _split(path: str, host: str) -> tuple[str, str, str]:
    """The repository's own path, the kind of page in it if there is one, and what follows."""
    pages = "|".join(_PAGES)
    if "/-/" in path:  # GitLab, on any host.
        pattern = f"(.*?)/-/({pages}|tags|releases)/(.+)"
    elif host.removeprefix("www.") == "bitbucket.org":
        pattern = f"(/[^/]+/[^/]+)/({pages}|src|branch)/(.+)"
    else:
        pattern = rf"((?:/[^/]+){{2,}}?)/({pages})/(?!.*\.git$)(.+)"
    found = re.fullmatch(pattern, path)
    if not found:
        return path, "", ""
    return found[1], "releases/tag" if found[2] in ("tags", "releases") else found[2], found[3]


def _ref_on_page(page: str, rest: str, kind: Kind | None) -> tuple[str, Kind | None]:
    """The ref in a page's address, where nothing but a slash parts it from a folder or a file."""
    if page == "commit" and (found := re.match(r"[0-9a-f]{4,64}(?=$|[/.])", rest, re.IGNORECASE)):
        return found[0], "commit"
    if full := _FULL_NAME.fullmatch(rest):
        kind, rest = _KINDS[full[1]], full[2]
    first, _, more = rest.partition("/")
    if kind == "commit" or _FULL_HASH.fullmatch(first):
        return first, kind
    advice = "Add --ref with the name of the branch or tag."
    if page in _FILE_PAGES:
        raise ClueError(
            "That address is not a repository but a file in one, and where the branch's name "
            f"ends in {quoted(unquote(rest))} can be ambiguous. {advice}"
        )
    if more and page != "releases/tag":
        raise ClueError(
            f"That address is ambiguous: {quoted(unquote(rest))} could be one name, or a branch "
            f"such as {quoted(unquote(first))} and then a folder. {advice}"
        )
    return unquote(rest), kind


def _named(ref: str, kind: Kind | None = None) -> tuple[str, Kind | None]:
    """A ref's short name, which is all that nbgitpuller knows it by, and its kind."""
    if _NOT_IN_A_NAME.search(ref):
        raise ClueError(f"{quoted(ref)} is not the name of a branch, a tag or a commit.")
    if full := _FULL_NAME.fullmatch(ref):
        return _named(full[2], _KINDS[full[1]])
    return ref, kind or ("commit" if _HASH.fullmatch(ref) else None)
