"""Classes in SQLite. Each method is one transaction, which is on the disk when it returns."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ....screens.classroom.entrance import KnownClass
from ....session.classroom.record import (
    AttemptRecord,
    ClassRecord,
    PollRecord,
    PuzzleRecord,
    TablesRecord,
)
from ..database import Database, Overtaken, unused_code

_LISTED = 12
_PARTS = {
    "polls": PollRecord,
    "tables": TablesRecord,
    "puzzles": PuzzleRecord,
    "attempts": AttemptRecord,
}
"""The fields that have a row for each item, so that an answer rewrites only its own poll."""


class KeptClass(NamedTuple):
    """A class as it is stored."""

    record: ClassRecord
    changes: int


class ClassStore:
    """The database's classes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, record: ClassRecord, most_open: int, open_seconds: float) -> KeptClass | None:
        """Store a new class under an unused code, unless too many are open."""
        with self._database.transaction() as database:
            query = "SELECT count(*) FROM classes WHERE changed > ?"
            if database.execute(query, [time.time() - open_seconds]).fetchone()[0] >= most_open:
                return None
            record = replace(record, code=unused_code(database))
            row = record.code, time.time(), " ".join(record.teachers), _head(record)
            database.execute("INSERT INTO classes VALUES (?, 0, ?, ?, ?)", row)
            return KeptClass(record, 0)

    def load(self, code: str) -> KeptClass | None:
        """The class with a code."""
        with self._database.transaction() as database:
            query = "SELECT record, changes FROM classes WHERE code = ?"
            if not (row := database.execute(query, [code]).fetchone()):
                return None
            record = msgspec.json.decode(row[0], type=ClassRecord)
            query = "SELECT record FROM class_parts WHERE code = ? AND kind = ? ORDER BY place"
            for name, kind in _PARTS.items():
                rows = database.execute(query, [code, name])
                parts = tuple(msgspec.json.decode(part, type=kind) for (part,) in rows)
                record = replace(record, **{name: parts})
            return KeptClass(record, row[1])

    def update(self, before: KeptClass, after: ClassRecord) -> None:
        """Store what has changed."""
        with self._database.transaction() as database:
            query = "UPDATE classes SET changes = ?, changed = ? WHERE code = ? AND changes = ?"
            row = before.changes + 1, time.time(), after.code, before.changes
            if not database.execute(query, row).rowcount:
                raise Overtaken("Another server has changed this class. Try again.")
            if (head := _head(after)) != _head(before.record):
                query = "UPDATE classes SET teachers = ?, record = ? WHERE code = ?"
                database.execute(query, [" ".join(after.teachers), head, after.code])
            for name in _PARTS:
                old, new = getattr(before.record, name), getattr(after, name)
                if len(new) < len(old):
                    query = "DELETE FROM class_parts WHERE code = ? AND kind = ? AND place >= ?"
                    database.execute(query, [after.code, name, len(new)])
                for place, part in enumerate(new):
                    if place >= len(old) or part is not old[place]:
                        values = after.code, name, place, msgspec.json.encode(part)
                        database.execute("REPLACE INTO class_parts VALUES (?, ?, ?, ?)", values)

    def delete(self, code: str) -> None:
        """Delete a class, and every match that has been one of its tables."""
        with self._database.transaction() as database:
            database.execute("DELETE FROM classes WHERE code = ?", [code])
            query = (
                "DELETE FROM matches WHERE json_extract(CAST(record AS TEXT), '$.classroom') = ?"
            )
            database.execute(query, [code])
        self._database.empty_log()

    def taught_by(self, device: str) -> Sequence[KnownClass]:
        """A browser's classes, the latest first."""
        query = """SELECT code, :now - changed,
            (SELECT count(*) FROM json_each(CAST(record AS TEXT), '$.students'))
            FROM classes WHERE instr(teachers, :device) ORDER BY changed DESC LIMIT :most"""
        with self._database.transaction() as database:
            rows = database.execute(query, {"now": time.time(), "device": device, "most": _LISTED})
            return [KnownClass(*row) for row in rows]


def _head(record: ClassRecord) -> bytes:
    return msgspec.json.encode(replace(record, **dict.fromkeys(_PARTS, ())))
