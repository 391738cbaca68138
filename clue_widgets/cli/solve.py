"""`clue-widgets solve`: the detective sheet for a file of case notes."""

import json
import sys

import click

from ..deduce import ENVELOPE, Notes, OverBudget
from ..deduce.counting.sheet import facts_sheet
from ..deduce.notation.reader import MOST_BYTES
from ..files.text import decode
from ..model.edition import Edition
from ..model.errors import NotesError
from .editions import edition_option


@click.command()
@click.argument("file")
@click.option("--why", metavar="CARD", help="Explain where this card is, or may be.")
@click.option("--holder", metavar="NAME", help='With --why: explain this player, or "envelope".')
@click.option(
    "--refuter",
    type=click.Choice(["random"]),
    help="Assume that a player with several of the cards shows one at random.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the exact counts as JSON.")
@click.option("--dimacs", is_flag=True, help="Print the notes as a formula for a SAT solver.")
@edition_option
def solve(
    file: str,
    why: str | None,
    holder: str | None,
    refuter: str | None,
    as_json: bool,
    dimacs: bool,
    edition: Edition | None,
) -> None:
    """Print the exact odds for the case notes in FILE (- reads standard input)."""
    if (why is not None) + as_json + dimacs > 1:
        raise click.UsageError("Use only one of --why, --json and --dimacs.")
    if holder is not None and why is None:
        raise click.UsageError("--holder goes with --why CARD.")
    if refuter and (why is not None or dimacs):
        raise click.UsageError("--refuter goes with the sheet or --json.")
    notes = _read(file, edition)
    if why is not None:
        _print(_explanation(notes, why, holder))
    elif dimacs:
        _print(notes.dimacs().rstrip("\n"))
    elif as_json:
        _print(json.dumps(_counts(notes, weighted=bool(refuter))))
    else:
        try:
            _print(str(notes.odds("random" if refuter else None)))
        except OverBudget:
            _print(facts_sheet(notes))
            raise


def _read(file: str, edition: Edition | None) -> Notes:
    if file != "-":
        return Notes.read(file, edition)
    data = sys.stdin.buffer.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise NotesError(f"The input is too large: the limit is {MOST_BYTES:,} bytes.")
    return Notes.parse(decode(data, NotesError), edition)


def _explanation(notes: Notes, card: str, holder: str | None) -> str:
    """The proof for the cell asked about; by default, the card's holder if that is certain."""
    if holder is None:
        facts, named = notes.facts(), notes.deck.card(card)
        holder = next((at for at in notes.holders if named in facts.held(at)), ENVELOPE)
    proof = notes.why(card, holder)
    cited = [f"turn {entry.turn}, line {entry.line}: {entry}" for entry in proof.entries]
    return "\n".join([str(proof), *[""] * bool(cited), *cited])


def _counts(notes: Notes, weighted: bool) -> dict[str, object]:
    odds, holders = notes.odds(), notes.holders
    cards = [card for card in notes.deck.cards if card not in notes.face_up]
    counts = {card: {at: odds.count(card, at) for at in holders} for card in cards}
    answer = {"deals": odds.deals, "counts": counts, "assumption": odds.assumption}
    if weighted:
        chance = notes.odds("random").probability
        answer["random_refuter"] = {
            card: {at: chance(card, at) for at in holders} for card in cards
        }
    return answer


def _print(text: str) -> None:
    """Print, even where the terminal's encoding lacks a letter of someone's name."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))
