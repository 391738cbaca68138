"""What an intent does to a match's screen, and what it asks of the match."""

from typing import Any, TypeAlias, cast, get_args
from urllib.parse import parse_qsl

from msgspec.structs import replace

from ...model.errors import ClueError
from ...session.codes import from_code
from ...session.match import requests
from ...session.match.record import Cap
from ...session.match.view import MatchView
from ...session.saving import action_words, to_json
from ...session.schema import SavedRules
from ..choices import RIVALS, RulesForm
from ..game.update import update_game
from ..gifts import Copy, Download
from ..picture import Intent
from ..play import form
from ..sheet import state as sheet
from .invite import Invite
from .seats import PACES
from .state import MatchScreen, as_open_game, with_open_game

Effect: TypeAlias = requests.Play | requests.Change | Copy | Download | None


def update_match(
    screen: MatchScreen, intent: Intent, match: MatchView, invite: Invite
) -> tuple[MatchScreen, Effect]:
    """The screen after an intent that its picture offered, and what is to be done outside it."""
    screen = replace(screen, refusal="")
    try:
        if request := _table_request(screen, intent, match):
            return screen, request
        return _applied(screen, intent, match, invite)
    except ClueError as error:
        return replace(screen, refusal=str(error)), None


def _table_request(screen: MatchScreen, intent: Intent, match: MatchView) -> requests.Change | None:
    match intent.do.split(":", 1):
        case ["size"]:
            return requests.Resize(int(intent.value))
        case ["kind", seat]:
            return requests.SetBot(seat, intent.value)
        case ["hand over", seat]:
            return requests.SetBot(seat, screen.rival)
        case ["give back", seat]:
            return requests.SetBot(seat)
        case ["remove", seat]:
            return requests.Remove(seat)
        case ["move" | "keep" as verb, seat]:
            return requests.MoveSeat(seat, cancel=verb == "keep")
        case ["cap", place]:
            return requests.Configure(sheet=get_args(Cap)[int(place)])
        case ["hints", place]:
            return requests.Configure(hints=place == "0")
        case ["pace", place]:
            return requests.Configure(speed=list(PACES)[int(place)])
        case ["option" | "preset" | "deck_size" | "face_down" | "edition", *_]:
            return requests.SetRules(SavedRules.of(RulesForm.of(match.rules).after(intent).rules()))
        case ["start"]:
            return requests.Start(screen.rival)
        case ["rematch", *lobby]:
            return requests.Rematch(bool(lobby))
    return None


def _applied(
    screen: MatchScreen, intent: Intent, match: MatchView, invite: Invite
) -> tuple[MatchScreen, Effect]:
    shown, screen = screen, replace(screen, overlay="")
    match intent.do.split(":", 1):
        case ["sit"]:
            given = dict(parse_qsl(intent.value))
            name, character = (
                given.get(k, "")[: requests.LONGEST_TEXT] for k in ("name", "character")
            )
            return replace(screen, name=name), requests.Sit(name, character)
        case ["claim"]:
            return screen, requests.Claim(dict(parse_qsl(intent.value)).get("pin", ""))
        case ["leave"]:
            return replace(screen, had_seat=False), requests.Leave()
        case ["toggle", "public_sheet"] if not screen.public_sheet:
            level = match.settings.sheet if match.settings.sheet != "check" else "hand"
            return replace(screen, public_sheet=True, sheet=sheet.Sheet(level)), None
        case ["rival", place]:
            return replace(shown, rival=list(RIVALS)[int(place)]), None
        case ["toggle", name]:
            return replace(screen, **{name: not getattr(screen, name)}), None
        case ["copy"]:
            return shown, Copy(invite.link)
        case ["overlay", name]:
            return replace(_unselected(screen), overlay=cast(Any, name)), None
        case ["close"]:
            return _unselected(screen), None
        case ["download", "previous"]:
            return screen, Download("clue-game.json", to_json(from_code(match.previous)))
        case ["download", "game"] if match.finished:
            return screen, Download("clue-game.json", to_json(match.finished))
        case ["download", "notes"] if match.view:
            return screen, Download("case-notes.txt", str(match.view.notes))
    return _in_game(screen, intent, match)


def _in_game(screen: MatchScreen, intent: Intent, match: MatchView) -> tuple[MatchScreen, Effect]:
    assert match.view
    if match.finished:
        game, views = as_open_game(screen, match, match.finished)
        return with_open_game(screen, update_game(game, intent, views)[0]), None
    if intent.do.partition(":")[0] in sheet.VERBS:
        return replace(screen, sheet=sheet.update_sheet(screen.sheet, intent, match.view)), None
    result = form.update_form(screen.form, intent, match.view)
    if isinstance(result, form.Act):
        return _unselected(screen), requests.Play(result.revision, *action_words(result.action))
    return replace(screen, form=result), None


def _unselected(screen: MatchScreen) -> MatchScreen:
    return replace(screen, sheet=replace(screen.sheet, selected=None))
