"""A one-screen summary of the rules in force."""

from ..model.names import capitalised, counted, listed
from ..model.options import Rules, deck_of, face_down_rooms
from .markup import Html, tag


def rules_summary(rules: Rules) -> Html:
    """How to play under these options."""
    three = listed(f"one {noun.name}" for noun in deck_of(rules).nouns)
    shows = "Every player" if rules.everyone_shows else "The first"
    parts = {
        "The case": f"{capitalised(three)} are hidden in the envelope. The other "
        "cards are dealt out, so any card that you see is innocent. "
        + ("Hands may be uneven." if rules.deal_leftovers else "Leftovers lie face up."),
        "Face down": _face_down(rules) if rules.face_down else None,
        "Move": _moving(rules) if rules.board else None,
        "Suggest": _suggesting(rules),
        "Answer": "Starting on the asker's left, each player with none of the three passes. "
        f"{shows} who holds any shows the asker one, in private. Passes are clues too.",
        "Red cards": "End a move on a question mark to draw a red card, and do as it says."
        if rules.red_deck
        else None,
        "Accuse": _accusing(rules),
    }
    return tag("dl.rules", ((tag("dt", k), tag("dd", v)) for k, v in parts.items() if v))


def _face_down(rules: Rules) -> str:
    opening = f"The deal sets {counted(rules.face_down, 'card')} aside, in no hand."
    if not rules.board:
        return f"{opening} Nobody sees them, so in the end you may have to guess."
    rooms = listed((deck_of(rules).card(room).phrase for room in face_down_rooms(rules)), "or")
    return f"{opening} Enter {rooms} to look at the one that lies there."


def _moving(rules: Rules) -> str:
    room = deck_of(rules).nouns[2]
    return (
        "Roll two dice and walk up to that many squares, never diagonally, or stay. Entering "
        f"{room.one} ends the move. From one with a secret passage you may take it instead of "
        "rolling." + (" Tokens block corridor squares and doors." if rules.blocking else "")
    )


def _suggesting(rules: Rules) -> str:
    suspect, weapon, room = nouns = deck_of(rules).nouns
    if not rules.board:
        return f"On your turn, name any {listed(n.name for n in nouns)}, even cards that you hold."
    return (
        f"On entering {room.one}, name {suspect.one} and {weapon.one}, even cards that you hold. "
        "Both are brought there. You may stay and suggest again"
        + ("." if rules.stay_and_suggest else " only if a rival pulled you in.")
    )


def _accusing(rules: Rules) -> str:
    if rules.accuse_anywhere:
        when = "On your turn, also straight after suggesting, name all three cards."
    elif rules.board:
        when = "When you know all three cards, go to the centre and name them."
    else:
        when = "When you know all three cards, name them instead of suggesting."
    fate = "your cards are turned face up" if rules.reveal_wrong_accuser else "you still answer"
    return f"{when} If you are right, you win. If not, you take no more turns, and {fate}."
