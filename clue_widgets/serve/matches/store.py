"""Matches in SQLite. Each method is one transaction, which is on the disk when it returns."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec
import platformdirs
from msgspec.structs import replace

from ...model.errors import MatchError
from ...session.match.names import new_code
from ...session.match.record import MatchRecord
from ...session.match.requests import Play

SCHEMA_VERSION = 1
FILE_NAME = "matches.sqlite3"

_SCHEMA = (
    """CREATE TABLE matches (
        code TEXT PRIMARY KEY,
        changes INTEGER NOT NULL,
        changed REAL NOT NULL,
        is_over INTEGER NOT NULL,
        record BLOB NOT NULL
    )""",
    "CREATE INDEX matches_by_age ON matches (changed)",
    """CREATE TABLE actions (
        code TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        action BLOB NOT NULL,
        PRIMARY KEY (code, revision)
    ) WITHOUT ROWID""",
    """CREATE TABLE screens (
        code TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        owner TEXT NOT NULL,
        has_seat INTEGER NOT NULL,
        changed REAL NOT NULL,
        screen BLOB NOT NULL,
        PRIMARY KEY (code, owner)
    )""",
)
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
_SCREENS_KEPT = 50
"""For each match, players' first. Anyone with the code can watch, so there must be a bound."""


class Kept(NamedTuple):
    """A match as it is stored."""

    record: MatchRecord
    changes: int
    actions: list[Play]


class Overtaken(MatchError):
    """Another server on the same folder has changed the match."""


def usual_folder() -> Path:
    """Where matches are kept unless another folder is named."""
    return platformdirs.user_data_path("clue-widgets", appauthor=False)


class Store:
    """The database, which opens when first used. Call it from one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._database: sqlite3.Connection | None = None

    def add(self, record: MatchRecord, most_open: int, open_seconds: float) -> Kept | None:
        """Store a new match under an unused code, unless too many are open."""
        with self._transaction() as database:
            query = "SELECT count(*) FROM matches WHERE changed > ? AND NOT is_over"
            if database.execute(query, [time.time() - open_seconds]).fetchone()[0] >= most_open:
                return None
            while True:
                record = replace(record, code=new_code())
                row = record.code, time.time(), msgspec.json.encode(record)
                query = "INSERT OR IGNORE INTO matches VALUES (?, 0, ?, 0, ?)"
                if database.execute(query, row).rowcount:
                    return Kept(record, 0, [])

    def load(self, code: str) -> Kept | None:
        """The match with a code."""
        with self._transaction() as database:
            query = "SELECT record, changes FROM matches WHERE code = ?"
            if not (row := database.execute(query, [code]).fetchone()):
                return None
            query = "SELECT action FROM actions WHERE code = ? ORDER BY revision"
            actions = [
                msgspec.json.decode(a, type=Play) for (a,) in database.execute(query, [code])
            ]
            return Kept(msgspec.json.decode(row[0], type=MatchRecord), row[1], actions)

    def update(self, record: MatchRecord, changes: int, is_over: bool) -> None:
        """Store a changed record, and drop the actions of any game before its present one."""
        with self._transaction() as database:
            _count_change(database, record.code, changes, is_over)
            row = msgspec.json.encode(record), record.code
            database.execute("UPDATE matches SET record = ? WHERE code = ?", row)
            query = "DELETE FROM actions WHERE code = ? AND revision < ?"
            database.execute(query, [record.code, record.first_revision])

    def append(self, code: str, changes: int, action: Play, is_over: bool) -> None:
        """Store an action."""
        with self._transaction() as database:
            _count_change(database, code, changes, is_over)
            row = code, action.revision, msgspec.json.encode(action)
            database.execute("INSERT INTO actions VALUES (?, ?, ?)", row)

    def screen(self, code: str, owner: str) -> bytes | None:
        """Where someone was."""
        with self._transaction() as database:
            query = "SELECT screen FROM screens WHERE code = ? AND owner = ?"
            return next((row[0] for row in database.execute(query, [code, owner])), None)

    def keep_screen(self, code: str, owner: str, has_seat: bool, screen: bytes) -> None:
        """Store where someone is."""
        with self._transaction() as database:
            row = code, owner, has_seat, time.time(), screen
            database.execute("REPLACE INTO screens VALUES (?, ?, ?, ?, ?)", row)
            database.execute(
                """DELETE FROM screens WHERE rowid IN (SELECT rowid FROM screens WHERE code = ?
                ORDER BY has_seat DESC, changed DESC LIMIT -1 OFFSET ?)""",
                [code, _SCREENS_KEPT],
            )

    def expire(self, seconds: float) -> None:
        """Delete all of each match that has not changed for so long."""
        with self._transaction() as database:
            database.execute("DELETE FROM matches WHERE changed < ?", [time.time() - seconds])

    def close(self) -> None:
        """Let go of the file."""
        if self._database:
            self._database.close()
        self._database = None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self._database = self._database or self._opened()
            with self._database as database:
                database.execute("BEGIN IMMEDIATE")
                yield database
        except (sqlite3.Error, OSError, msgspec.MsgspecError) as error:
            # Players read this, so it does not say where the file is.
            cause = getattr(error, "strerror", None) or error
            raise MatchError(f"The server cannot use its store of matches: {cause}.") from None

    def _opened(self) -> sqlite3.Connection:
        # It holds the deals of games under way, so it is for this user alone.
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(0o600)
        database = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        try:
            with database:
                database.execute("BEGIN IMMEDIATE")
                _bring_up_to_date(database)
            for pragma in _PRAGMAS:
                database.execute(f"PRAGMA {pragma}")
        except BaseException:
            database.close()
            raise
        return database


def _bring_up_to_date(database: sqlite3.Connection) -> None:
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise MatchError(
            f"The matches are stored in schema {version}, which is newer. Upgrade clue-widgets."
        )
    if version == 0:
        for statement in _SCHEMA:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _count_change(database: sqlite3.Connection, code: str, changes: int, is_over: bool) -> None:
    query = (
        "UPDATE matches SET changes = ?, changed = ?, is_over = ? WHERE code = ? AND changes = ?"
    )
    if not database.execute(query, [changes + 1, time.time(), is_over, code, changes]).rowcount:
        raise Overtaken("Another server has changed this match, so that was not done. Try again.")
