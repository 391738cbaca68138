"""Matches in SQLite. Each method is one transaction, which is on the disk when it returns."""

import sqlite3
import time
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ....session.match.record import MatchRecord
from ....session.match.requests import Play
from ..database import Database, Overtaken, unused_code

_SCREENS_KEPT = 50
"""For each match, players' first. Anyone with the code can watch, so there must be a bound."""


class Kept(NamedTuple):
    """A match as it is stored."""

    record: MatchRecord
    changes: int
    actions: list[Play]


class MatchStore:
    """The database's matches."""

    def __init__(self, database: Database) -> None:
        self._transaction = database.transaction

    def add(self, record: MatchRecord, most_open: int, open_seconds: float) -> Kept | None:
        """Store a new match under an unused code, unless too many are open."""
        with self._transaction() as database:
            query = "SELECT count(*) FROM matches WHERE changed > ? AND NOT is_over"
            if database.execute(query, [time.time() - open_seconds]).fetchone()[0] >= most_open:
                return None
            record = replace(record, code=unused_code(database))
            row = record.code, time.time(), msgspec.json.encode(record)
            database.execute("INSERT INTO matches VALUES (?, 0, ?, 0, ?)", row)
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


def _count_change(database: sqlite3.Connection, code: str, changes: int, is_over: bool) -> None:
    query = (
        "UPDATE matches SET changes = ?, changed = ?, is_over = ? WHERE code = ? AND changes = ?"
    )
    if not database.execute(query, [changes + 1, time.time(), is_over, code, changes]).rowcount:
        raise Overtaken("Another server has changed this match, so that was not done. Try again.")
