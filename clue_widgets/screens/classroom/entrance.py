"""A teacher's way into a class, with whatever the address brings along, and the way out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...model.names import counted
from ...model.seeds import fresh_seed
from ...render.markup import Html, tag
from ...session.classroom.lesson_polls import lesson_poll
from ...session.classroom.record import ClassGame
from ...session.classroom.requests import Arrange, Ask, AskCell, Change, GivePuzzle, ShowGame
from ...session.match.names import spaced
from ..gifts import join_path
from ..match.lobby import banner
from ..picture import Box, box, panel
from ..puzzle.link import asked_puzzle


class KnownClass(NamedTuple):
    """A class that a browser teaches."""

    code: str
    idle_seconds: float
    students: int


def requests_in(asked: Mapping[str, str]) -> list[Change]:
    """What "join/class" is asked for: a lesson's poll, a puzzle, or a game and perhaps a cell."""
    if lesson := asked.get("lesson", "").strip():
        return [
            Ask(*lesson_poll(int(lesson) if lesson.isdecimal() and len(lesson) < 9 else lesson))
        ]
    if asked.get("puzzle"):
        return [GivePuzzle(asked_puzzle(asked, fresh_seed()))]
    if "game" not in asked:
        return []
    shown = ShowGame(ClassGame(asked["game"], asked.get("seat")))
    if "invite" in asked:
        return [shown, Arrange(showing="invite")]
    return [shown, AskCell(asked["card"], asked.get("holder", ""))] if "card" in asked else [shown]


def class_chooser(known: Sequence[KnownClass], server: str, asked: Mapping[str, str]) -> Box:
    """A new class, or one that this browser has taught."""

    def link(to: str, *words: str) -> Html:
        return tag("a.item", *words, href=f"{server}join/{join_path('class', {**asked, 'to': to})}")

    def about(each: KnownClass) -> str:
        minutes = max(int(each.idle_seconds // 60), 1)
        size, unit = next(
            (s, u) for s, u in ((1440, "day"), (60, "hour"), (1, "minute")) if minutes >= s
        )
        return (
            f"{counted(each.students, 'student')}, last used {counted(minutes // size, unit)} ago"
        )

    earlier = (link(c.code, f"Class {spaced(c.code)}", tag("small", about(c))) for c in known)
    choices = link("new", "Open a new class"), tag("div.caption", "Or go back to"), earlier
    return box("app", box("start", banner(), panel("entrance classes", choices)))


def farewell(words: str, server: str) -> Box:
    """What is left when a class is no longer there for this device."""
    onward = tag("a", "Enter another code", href=f"{server}join")
    return box("app", box("start", banner(), panel("entrance", tag("h2", words), onward)))
