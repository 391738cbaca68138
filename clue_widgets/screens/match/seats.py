"""Who sits where, and what the opener can change about it."""

from ...model.cards import full_name
from ...render.cards import badge
from ...render.markup import Content, Html, tag
from ...session.driver import Speed
from ...session.match.record import Cap
from ...session.match.view import MatchView, Occupant
from ..choices import RIVALS
from ..picker import toggles
from ..sheet.levels import LEVELS

PACES: dict[Speed, str] = {"slow": "Slow", "normal": "Normal", "fast": "Fast", "instant": "Instant"}
_CAPS: dict[Cap, str] = {cap: LEVELS[cap] for cap in ("hand", "check", "logic", "odds")}


def role(seat: Occupant, match: MatchView) -> str:
    """Who plays a seat, in a word or two."""
    person = "you" if seat == match.mine else seat.name
    return f"bot for {person}" if seat.bot and person else person or seat.bot


def occupant(seat: Occupant, match: MatchView) -> Html:
    """A seat's character, its person or bot, and whatever else the others should know."""
    facts = {
        "you": seat == match.mine,
        "opened the table": seat.opener,
        "a bot is playing": seat.name and seat.bot,
        "moving to a new device": seat.moving,
        "away": seat.away and not seat.moving,
        "being waited for": match.view and match.view.to_act == seat.character,
    }
    who = seat.name or (f"Bot: {seat.bot}" if seat.bot else "Free seat")
    about = " · ".join([full_name(seat.character), *(fact for fact in facts if facts[fact])])
    return tag(
        f"div.occupant.{'free' if seat.is_free else ''}",
        badge(seat.character),
        tag("span", tag("b", tag("bdi", who)), tag("small", about)),
    )


def settings(match: MatchView, rival: str) -> Content:
    """How much help players get: as controls for the opener, and in words for the others."""
    chosen = match.settings
    if not match.is_opener:
        hints = f"Hints are {'on' if chosen.hints else 'off'}."
        return tag("p.minor", f"The sheet goes up to “{_CAPS[chosen.sheet]}”. {hints}")
    return (
        toggles("cap", "Sheets go up to", _CAPS, chosen.sheet),
        toggles("hints", "Hints", {True: "Hints on", False: "Hints off"}, chosen.hints),
        toggles("rival", "New bots are", RIVALS, rival),
        toggles("pace", "Bots’ speed", PACES, chosen.speed),
    )


def seats_in_play(match: MatchView, rival: str) -> Content:
    """The table once the cards are dealt."""

    def row(seat: Occupant) -> Html:
        commands = {"Give back": "give back"} if seat.bot else {"Hand to a bot": "hand over"}
        commands |= {} if seat.moving else {"Move to a new device": "move"}
        buttons = (
            tag(
                "button.item",
                label,
                data_do=f"{verb}:{seat.character}",
                aria_label=f"{label}: {seat.character}",
            )
            for label, verb in commands.items()
        )
        how = f"On the new device, open the table’s link and press “{claim_label(seat)}”."
        return tag(
            "li",
            occupant(seat, match),
            tag("div.row", buttons) if match.is_opener and seat.name else None,
            tag("p.minor", how) if seat.moving else None,
            data_key=seat.character,
        )

    return tag("ul.occupants", map(row, match.seats)), settings(match, rival), chosen_deal(match)


def claim_label(seat: Occupant) -> str:
    """The button that takes a seat which is moving."""
    return f"Take {seat.character}’s seat"


def chosen_deal(match: MatchView) -> Html | None:
    """Players should know if the opener could know the cards."""
    words = "Whoever opened this table chose the deal."
    return tag("p.minor", words) if match.deal_was_chosen else None
