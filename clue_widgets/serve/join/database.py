"""The SQLite file that holds matches and classes, and its schema."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import platformdirs

from ...model.errors import MatchError
from ...session.match.names import new_code

FILE_NAME = "matches.sqlite3"

_MATCHES = (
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
_CLASSES = (
    """CREATE TABLE classes (
        code TEXT PRIMARY KEY,
        changes INTEGER NOT NULL,
        changed REAL NOT NULL,
        teachers TEXT NOT NULL,
        record BLOB NOT NULL
    )""",
    """CREATE TABLE class_parts (
        code TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        kind TEXT NOT NULL,
        place INTEGER NOT NULL,
        record BLOB NOT NULL,
        PRIMARY KEY (code, kind, place)
    )""",
)
_SCHEMAS = (_MATCHES, _CLASSES)
"""What each version of the schema adds to the one before."""
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


class Overtaken(MatchError):
    """Another server on the same folder has changed the match or the class."""


def usual_folder() -> Path:
    """Where the database is kept unless another folder is named."""
    return platformdirs.user_data_path("clue-widgets", appauthor=False)


class Database:
    """It opens when first used. Call it from one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._connection: sqlite3.Connection | None = None

    def expire(self, match_seconds: float, class_seconds: float) -> None:
        """Delete all of each match and class that has not changed for so long."""
        with self.transaction() as database:
            for table, seconds in (("matches", match_seconds), ("classes", class_seconds)):
                database.execute(f"DELETE FROM {table} WHERE changed < ?", [time.time() - seconds])

    def empty_log(self) -> None:
        """What has been deleted is overwritten in the file, but would linger in SQLite's log."""
        if self._connection:
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        """Let go of the file."""
        if self._connection:
            self._connection.close()
        self._connection = None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All that is done in it is on the disk when it ends, or none of it is."""
        try:
            self._connection = self._connection or self._opened()
            with self._connection as database:
                database.execute("BEGIN IMMEDIATE")
                yield database
        except (sqlite3.Error, OSError, msgspec.MsgspecError) as error:
            # Players read this, so it does not say where the file is.
            cause = getattr(error, "strerror", None) or error
            raise MatchError(f"The server cannot use its database: {cause}.") from None

    def _opened(self) -> sqlite3.Connection:
        # It holds deals and students' answers, so it is for this user alone.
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


def unused_code(database: sqlite3.Connection) -> str:
    """A code that no match and no class has."""
    query = (
        "SELECT 1 FROM matches WHERE code = :code UNION SELECT 1 FROM classes WHERE code = :code"
    )
    while database.execute(query, {"code": (code := new_code())}).fetchone():
        pass
    return code


def _bring_up_to_date(database: sqlite3.Connection) -> None:
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(_SCHEMAS):
        raise MatchError(
            f"The database has schema {version}, which is newer. Upgrade clue-widgets."
        )
    for number, statements in enumerate(_SCHEMAS[version:], version + 1):
        for statement in (*statements, f"PRAGMA user_version = {number}"):
            database.execute(statement)
