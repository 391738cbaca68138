"""A program's calls to a server, sent again while the server is out of reach."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import msgspec

from ...model.browser import in_browser
from ...model.errors import MatchError
from .names import device_of, new_token
from .protocol import LARGEST_CALL, PERMIT_HEADER, Answer, Busy, Call, Refusal, TooFast, raised
from .requests import Claim, Sit

T = TypeVar("T")

_ANSWER_SECONDS = 10
_RETRY_SECONDS = 0.2
_PROXY_FAILURES = (502, 503, 504)


class Unreachable(MatchError):
    """No answer came, so the call may or may not have been carried out."""


class _Response(NamedTuple):
    status: int
    body: bytes
    permit: str | None
    redirected: bool


@dataclass
class Caller:
    """Calls one match or class with one token."""

    server: str
    code: str
    token: str = field(repr=False)
    failures: int = 0
    """How many calls have gone unanswered."""

    def __post_init__(self) -> None:
        device_of(self.token)

    def call(self, request: object, patience: float = 0) -> Answer:
        """A match's answer. It is tried for `patience` seconds more if there is none."""
        call = Call(self.token, self.code, request)  # type: ignore[arg-type]
        is_newcomer, seconds = isinstance(request, Sit | Claim), getattr(request, "seconds", 0)
        return self.post("join/api", call, Answer, patience, is_newcomer, seconds)

    def post(
        self,
        path: str,
        call: object,
        kind: type[T],
        patience: float,
        is_newcomer: bool,
        seconds: float = 0,
    ) -> T:
        """The reply to a call, which the server may hold open for `seconds`."""
        try:
            body = msgspec.json.encode(call, enc_hook=str)
        except UnicodeError:
            raise MatchError("That text has an invisible character. Type it afresh.") from None
        if len(body) > LARGEST_CALL:
            raise MatchError(f"That is too large to send: the limit is {LARGEST_CALL:,} bytes.")
        deadline = time.monotonic() + patience
        while True:
            try:
                return self._post(path, body, kind, seconds)
            except TooFast:
                pass
            except Busy:
                # Whoever is in a game waits for room. A newcomer is told at once.
                if is_newcomer or time.monotonic() >= deadline:
                    raise
            except Unreachable:
                self.failures += 1
                if time.monotonic() >= deadline:
                    raise
            time.sleep(_RETRY_SECONDS)

    def permit(self, jupyter_token: str) -> str:
        """What lets a match or a class be opened. A Jupyter server gives it only to its owner."""
        headers = {"Authorization": f"token {jupyter_token}"} if jupyter_token else {}
        response = self._send("join/new", headers)
        if response.permit is not None:
            return response.permit
        if response.redirected or response.status in (302, 403):
            raise MatchError(
                f"{self.server} asks for a login. Only its owner can open a match or a class on a "
                "Jupyter server: put the token after the address, as in …/?token=abc123."
            )
        raise self._stranger(response)

    def _post(self, path: str, body: bytes, kind: type[T], seconds: float) -> T:
        response = self._send(path, {"Content-Type": "application/json"}, body, seconds)
        try:
            if response.status == 200:
                return msgspec.json.decode(response.body, type=kind)
            raise raised(msgspec.json.decode(response.body, type=Refusal))
        except msgspec.MsgspecError:
            raise self._stranger(response) from None

    def _send(
        self, path: str, headers: dict[str, str], body: bytes | None = None, seconds: float = 0
    ) -> _Response:
        if in_browser():
            raise MatchError(
                "Python in a browser cannot call a server. To join a match or a class, open its "
                "link in another tab."
            )
        # These are slow to load, and most programs never call a server.
        from http.client import HTTPException
        from urllib.error import HTTPError
        from urllib.request import Request, urlopen

        request = Request(self.server + path, body)
        for name, value in headers.items():
            request.add_unredirected_header(name, value)
        try:
            try:
                response = urlopen(request, timeout=_ANSWER_SECONDS + seconds)
            except HTTPError as refusal:
                response = refusal
            with response:
                permit, moved = response.headers[PERMIT_HEADER], response.url != request.full_url
                return _Response(response.status, response.read(), permit, moved)
        except (OSError, HTTPException, UnicodeError) as error:
            cause = getattr(error, "reason", error)
            raise Unreachable(
                f"No answer from {self.server}: {getattr(cause, 'strerror', None) or cause}. "
                "Check the address, and that clue-widgets is running there."
            ) from None

    def _stranger(self, response: _Response) -> MatchError:
        kind = Unreachable if response.status in _PROXY_FAILURES else MatchError
        return kind(
            f"{self.server} is not serving matches (status {response.status}). Give the address "
            "that clue-widgets printed, with any --prefix."
        )


_unanswered_joins: dict[tuple[str, str, object], str] = {}
"""The token of each join that may have got in, for the next try to use."""


@contextmanager
def newcomer(server: str, code: str, request: object) -> Iterator[Caller]:
    """A caller with a new token, or with that of an earlier try at this request that was lost."""
    key = server, code, request
    caller = Caller(server, code, _unanswered_joins.pop(key, "") or new_token())
    try:
        yield caller
    except Unreachable:
        _unanswered_joins[key] = caller.token
        raise
