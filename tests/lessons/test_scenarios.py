from itertools import product
from random import Random
from statistics import fmean, stdev

import pytest

import clue_widgets as clue
from clue_widgets.lessons import clauses, turns_to


@pytest.mark.parametrize(
    "lines",
    [
        ["Bo suggests Mustard, Knife, Kitchen; nobody shows"],
        ["Ann suggests White, Knife, Kitchen; Cy shows Knife", "Bo has Ballroom"],
        ["Cy suggests White, Knife, Kitchen; Bo shows a card", "envelope lacks Ballroom"],
        ["Bo accuses White, Knife, Kitchen; wrong", "Bo reveals Mustard, Ballroom"],
        ["Bo accuses White, Knife, Kitchen; right"],
    ],
)
def test_the_clauses_keep_just_the_deals_that_fit(lines):
    everything = clue.Notes("Ann, Bo, Cy", deck=clue.Deck(3, 3, 3))
    notes = clue.Notes("Ann, Bo, Cy", "Ann", "Scarlet, Candlestick", deck=everything.deck)
    notes = notes.add(*lines)
    formula = [[statement.split(" ", 2) for statement in clause] for clause in clauses(notes)]
    kept = sum(
        all(any((world[c] == at) == (verb == "has") for at, verb, c in each) for each in formula)
        for world in worlds(everything)
    )
    assert kept == notes.odds().deals


def worlds(notes):
    for envelope in product(*notes.deck.kinds):
        rest = [card for card in notes.deck.cards if card not in envelope]
        for holders in product(notes.players, repeat=len(rest)):
            if holders.count("Ann") == holders.count("Bo") == 2:
                yield dict(zip(rest, holders, strict=True)) | dict.fromkeys(envelope, "envelope")


@pytest.mark.parametrize("passages", [True, False])
def test_the_expected_turns_match_walks_with_real_dice(passages):
    board, turns, rng = clue.Board.standard(), turns_to("study", passages=passages), Random(1)

    def walk(here):
        if here == "Study":
            return 0
        far_end = board.plan.passages.get(here)
        if passages and far_end and 1 + turns[far_end] <= turns[here] + 1e-9:
            return 1 + walk(far_end)
        roll = rng.randint(1, 6) + rng.randint(1, 6)
        near = [place for place, route in board.routes(here).items() if len(route) <= roll]
        return 1 + walk(min([here, *near], key=turns.get))

    lengths = [walk("Hall") for _ in range(2000)]
    assert fmean(lengths) == pytest.approx(turns["Hall"], abs=4 * stdev(lengths) / 2000**0.5)


def test_bad_arguments_are_explained():
    with pytest.raises(clue.UnknownName, match="did you mean Study"):
        turns_to("Studdy")
    with pytest.raises(clue.ClueError, match="not the square"):
        turns_to("H13")
    with pytest.raises(clue.ClueError, match="True or False"):
        turns_to("Study", passages="no")
    with pytest.raises(clue.ClueError, match=r"Notes\.parse"):
        clauses("Bo has Rope")
