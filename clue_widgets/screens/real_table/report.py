"""What the real-table screen says about its notes: the entries, the disputes and the advice."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ...deduce import Notes
from ...deduce.casebook import Casebook, Dispute
from ...model.cards import Card, Deck, Triple
from ...model.errors import ClueError
from ...model.names import listed
from ...render.markup import Content, Html, tag
from ...render.odds import advice_table

_QUESTIONS, _DISPUTES_SHOWN, _NUMBERS_SHOWN = 3, 3, 12


class _Known(NamedTuple):
    deck: Deck
    players: tuple[str, ...]
    holders: tuple[str, ...]
    seat: str | None
    seen: Mapping[Card, str]
    notes: Notes


def knowledge(notes: Notes) -> _Known:
    """Notes in the shape that a sheet needs."""
    return _Known(notes.deck, notes.players, notes.holders, notes.me, {}, notes)


def entry_list(casebook: Casebook, cited: Collection[int]) -> Content:
    """Every entry, latest first. `cited` holds the turns that an open proof rests on."""
    tones = {turn - 1: "cited" for turn in cited} | dict.fromkeys(casebook.set_aside, "aside-entry")
    rows = [_row(casebook, i, tones.get(i, "")) for i in reversed(range(len(casebook.entries)))]
    return tag("div.caption", "Entries"), tag("ol.log", rows) if rows else "None yet."


def alert(casebook: Casebook) -> Content:
    """Why entries are set aside, latest first, each with the entries that could be at fault."""
    if not casebook.disputes:
        return None

    def account(dispute: Dispute) -> Html:
        *others, own = dispute.indices
        fix = (
            f"Fix {'any one' if others else 'it'}. Until then the sheet leaves out entry {own + 1}."
        )
        return tag(
            "div.dispute",
            tag("p", tag("b", dispute.message), " ", dispute.reason, " ", fix, data_reveal=True),
            tag("ol.log", (_row(casebook, index) for index in dispute.indices)),
            data_key=f"{dispute.indices} {dispute.message} {dispute.reason}",
        )

    earlier = casebook.set_aside[:-_DISPUTES_SHOWN]
    return (
        map(account, reversed(casebook.disputes[-_DISPUTES_SHOWN:])),
        tag("p", f"Also set aside: {_entries(earlier)}.") if earlier else None,
        tag("button.close", "Change the set-up", data_do="setup"),
    )


def caveat(casebook: Casebook) -> Html | None:
    """The warning that goes with any odds or proof while an entry is set aside."""
    if not casebook.disputes:
        return None
    disputed = sorted({index for dispute in casebook.disputes for index in dispute.indices})
    return tag(
        "p.caveat",
        tag("b", "This sheet rests on disputed entries, and may be wrong."),
        f" Check {_entries(disputed)} and the set-up before you trust it.",
    )


def ending(casebook: Casebook) -> str | None:
    """Why the writer has no more turns, if that is so."""
    me = casebook.base.me
    accusations = [entry for entry in casebook.entries if entry.verb == "accuses"]
    if won := next((entry for entry in accusations if entry.right), None):
        winner = "you" if won.player == me else won.player
        return f"The game is over: {winner} won. It was {Triple(*won.cards).phrase}."
    if any(entry.player == me for entry in accusations):
        return "Your accusation was wrong, so you have no more turns."
    return None


def advice(casebook: Casebook, room: str | None) -> Content:
    """What a player who is still in the game should do next."""
    notes = casebook.notes
    wait = tag("p", "Make no accusation while entries are disputed.") if casebook.disputes else None
    if notes.facts().solution:
        return wait or tag("p", "Nothing is left to ask: go and accuse.")
    try:
        ranked = notes.advise(room)
    except ClueError as error:
        return wait, tag("p.refusal", str(error))
    return wait, advice_table(ranked, ranked[:_QUESTIONS])


def _entries(indices: Collection[int]) -> str:
    numbers = [str(index + 1) for index in indices]
    if len(numbers) > _NUMBERS_SHOWN:
        numbers[_NUMBERS_SHOWN - 1 :] = [f"{len(numbers) - _NUMBERS_SHOWN + 1} more"]
    return f"{'entries' if numbers[1:] else 'entry'} {listed(numbers)}"


def _row(casebook: Casebook, index: int, tone: str = "") -> Html:
    number = index + 1
    return tag(
        f"li.{tone}",
        tag("span.turn", str(number)),
        tag("div", "Set aside: " * (tone == "aside-entry"), str(casebook.entries[index])),
        (
            tag(
                "button.close",
                verb,
                data_do=f"{verb.lower()}:{index}",
                aria_label=f"{verb} entry {number}",
            )
            for verb in ("Edit", "Delete")
        ),
    )
