"""A one-screen summary of the rules in force."""

from ..model.options import Rules
from .markup import Html, tag


def rules_summary(rules: Rules) -> Html:
    """How to play under these options."""
    parts = {
        "The case": "One suspect, one weapon and one room are hidden in the envelope. The other "
        "cards are dealt out, so any card that you see is innocent. "
        + ("Hands may be uneven." if rules.deal_leftovers else "Leftovers lie face up."),
        "Move": _moving(rules) if rules.board else None,
        "Suggest": _suggesting(rules),
        "Answer": "Starting on the asker's left, each player with none of the three passes. The "
        "first who holds any shows the asker one, in private. Passes are clues too.",
        "Red cards": "End a move on a question mark to draw a red card, and do as it says."
        if rules.red_deck
        else None,
        "Accuse": _accusing(rules),
    }
    return tag("dl.rules", ((tag("dt", k), tag("dd", v)) for k, v in parts.items() if v))


def _moving(rules: Rules) -> str:
    return (
        "Roll two dice and walk up to that many squares, never diagonally, or stay. Entering a "
        "room ends the move. From a room with a secret passage you may take it instead of rolling."
        + (" Tokens block corridor squares and doors." if rules.blocking else "")
    )


def _suggesting(rules: Rules) -> str:
    if not rules.board:
        return "On your turn, name any suspect, weapon and room, even cards that you hold."
    return (
        "On entering a room, name a suspect and a weapon, even cards that you hold. Both are "
        "brought to that room. You may stay and suggest again"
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
