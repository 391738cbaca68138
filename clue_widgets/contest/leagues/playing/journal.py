"""Keeps each game as it ends, so that an interrupted league can go on."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec

from ....files.text import write_bytes
from ....model.errors import ClueError
from .outcome import Outcome

_PACKAGE = Path(__file__).parents[3]
_LAYERS = ("model", "rules", "deduce", "bots", "session", "contest")
"""The parts of this package that decide how a game goes."""


class _Header(msgspec.Struct):
    seed: int


class Journal:
    """A file of JSON lines: the seed, and then an Outcome for each game.

    It is named after everything that the games depend on, so it is never found by another league.
    With no folder it keeps nothing.
    """

    def __init__(self, folder: Path | None, settings: Iterable[object], seed: int) -> None:
        self.seed = seed
        """That of the interrupted league, if there is one."""
        self.outcomes: list[Outcome] = []
        self._path = folder and folder / f"{_digest(settings)}.jsonl"
        if not self._path:
            return
        try:
            header, *lines = self._path.read_bytes().split(b"\n")
            self.seed = msgspec.json.decode(header, type=_Header).seed
        except (OSError, ValueError, msgspec.DecodeError):
            write_bytes(self._path, msgspec.json.encode(_Header(seed)), ClueError)
        else:
            self.outcomes = list(_whole(lines))

    def add(self, outcome: Outcome) -> None:
        """Each line begins with its line break, so one that was cut short spoils no other."""
        if self._path:
            try:
                with self._path.open("ab", buffering=0) as file:
                    file.write(b"\n" + msgspec.json.encode(outcome))
            except OSError as error:
                raise ClueError(f"Cannot write {str(self._path)!r}: {error.strerror}.") from None

    def delete(self) -> None:
        """The league is over."""
        if self._path:
            self._path.unlink(missing_ok=True)


def _whole(lines: Iterable[bytes]) -> Iterator[Outcome]:
    for line in lines:
        with suppress(ValueError, msgspec.DecodeError):
            yield msgspec.json.decode(line, type=Outcome)


def _digest(settings: Iterable[object]) -> str:
    digest = blake2b(ascii(list(settings)).encode(), digest_size=16)
    for layer in _LAYERS:
        for path in sorted((_PACKAGE / layer).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()
