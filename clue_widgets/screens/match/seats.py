"""Who sits where, and what the opener can change about it."""

from typing import get_args

from ...model.options import deck_of
from ...render.cards import badge
from ...render.markup import Content, Html, tag
from ...session.match.names import spaced
from ...session.match.record import Cap, Pace
from ...session.match.view import MatchView, Occupant
from ..choices import RIVALS
from ..picker import toggles
from ..sheet.levels import LEVELS
from .invite import Invite, invitation

PACES: dict[Pace, str] = {pace: pace.capitalize() for pace in get_args(Pace)}
CAPS: dict[Cap, str] = {cap: LEVELS[cap] for cap in get_args(Cap)}


def role(seat: Occupant, match: MatchView) -> str:
    """Who plays a seat, in a word or two."""
    # In a replay, "you" is whoever's view is shown.
    person = "you" if seat == match.mine and not match.finished else seat.name
    return f"bot for {person}" if seat.bot and person else person or f"{seat.bot} bot"


def occupant(seat: Occupant, match: MatchView) -> Html:
    """A seat's character, its person or bot, and whatever else the others should know."""
    facts = {
        "you": seat == match.mine,
        "opened the table": seat.opener,
        "a bot is playing": seat.name and seat.bot,
        "moving to a new device": seat.moving,
        "away": seat.away,
        "out": match.view and seat.character in match.view.out,
        "being waited for": match.view and match.view.to_act == seat.character,
    }
    who = seat.name or (f"Bot: {seat.bot}" if seat.bot else "Free seat")
    deck = deck_of(match.rules)
    about = " · ".join(
        [deck.character(seat.character).full_name, *(fact for fact in facts if facts[fact])]
    )
    return tag(
        f"div.occupant.{'free' if seat.is_free else ''}",
        badge(seat.character, deck),
        tag("span", tag("b", tag("bdi", who, data_key=who)), tag("small", about)),
    )


def settings(match: MatchView, rival: str) -> Content:
    """How much help players get: as controls for the opener, and in words for the others."""
    chosen = match.settings
    if not match.is_opener:
        hints = f"Hints are {'on' if chosen.hints else 'off'}."
        return tag("p.minor", f"The most help on a sheet: {CAPS[chosen.sheet].lower()}. {hints}")
    return (
        toggles("cap", "The most help on a sheet", CAPS, chosen.sheet),
        toggles("hints", "Hints", {True: "Hints on", False: "Hints off"}, chosen.hints),
        toggles("rival", "New bots are", RIVALS, rival),
        toggles("pace", "Bots’ speed", PACES, chosen.speed),
    )


def seats_in_play(match: MatchView, rival: str, invite: Invite) -> Content:
    """The table once the cards are dealt."""

    def row(seat: Occupant) -> Html:
        commands = {"Give back": "give back"} if seat.bot else {"Hand to a bot": "hand over"}
        commands = commands if match.is_opener else {}
        moves = {"Cancel the move": "keep"} if seat.moving else {"Move to a new device": "move"}
        commands |= {} if match.table else moves
        buttons = (
            tag(
                "button.item",
                label,
                data_do=f"{verb}:{seat.character}",
                aria_label=f"{label}: {seat.character}",
            )
            for label, verb in commands.items()
        )
        return tag(
            "li",
            occupant(seat, match),
            tag("div.row", buttons)
            if seat.name and (match.is_opener or seat == match.mine)
            else None,
            moving_help(seat, invite) if seat.pin else None,
            data_key=seat.character,
        )

    return tag("ul.occupants", map(row, match.seats)), settings(match, rival), chosen_deal(match)


def moving_help(seat: Occupant, invite: Invite) -> Html:
    """How the new device takes a seat."""
    powers = " The opener’s controls move with it." * seat.opener
    words = tag("p", f"On the new device, open this table and enter the PIN.{powers}")
    pin = tag("p.code", f"PIN {spaced(seat.pin)}")
    return tag(
        "div.moving", tag("div", words, pin, data_reveal=True), invitation(invite, buttons=False)
    )


def claim_form(match: MatchView) -> Html | None:
    """Where a device without a seat enters a PIN, while some seat is being moved."""
    if match.mine or match.is_opener or not any(seat.moving for seat in match.seats):
        return None
    pin = tag(
        "input", name="pin", inputmode="numeric", autocomplete="off", maxlength=20, required=True
    )
    return tag(
        "form.stack.claim",
        tag("label.field", "Is your seat moving to this device? Enter its PIN.", pin),
        tag("button.submit", "Take my seat"),
        data_do="claim",
    )


def chosen_deal(match: MatchView) -> Html | None:
    """Players should know if the opener could know the cards."""
    words = "Whoever opened this table chose the deal."
    return tag("p.minor", words) if match.deal_was_chosen else None
