"""Whatever names are accepted, what we write is read back."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clue_widgets import ClueError, Deck, Notes, NotesError
from clue_widgets.deduce.notation.words import caseless
from tests.deduce.cases import SEEDS, examples
from tests.deduce.names import OWN_WORDS, some_notes


def parts(notes):
    """All that notes say, without the case of letters or the form of accents."""
    lines = [
        (e.player, e.verb, e.cards, e.refuter, e.shown, e.passed, e.right) for e in notes.entries
    ]
    table = notes.players, notes.me, notes.deck.kinds, notes.hand, notes.face_up
    return caseless(str([table, list(notes.hand_sizes.values()), lines]))


@examples(300)
@given(SEEDS)
def test_names_from_the_grammars_own_words_round_trip(seed):
    notes = some_notes(seed)
    for written in (notes, notes.with_entries([])):
        again = Notes.parse(str(written))
        assert again == written
        assert parts(again) == parts(written)


def test_each_of_the_grammars_words_names_a_player_and_a_card_or_is_refused():
    refused = set()
    for word in map(str.title, OWN_WORDS):
        try:
            notes = Notes(
                ["A", word if word != "A" else "C", "B"], deck=Deck(3, [word, "X", "Y"], 3)
            )
        except NotesError as error:
            assert "has a meaning in notes" in str(error)
            refused.add(word.lower().removeprefix("the "))
            continue
        a, named, b = notes.players
        notes = notes.suggests(a, "Scarlet", word, "Kitchen", refuter=named)
        notes = notes.suggests(b, "White", word, "Kitchen", refuter=named, shown=word)
        notes = notes.suggests(named, "White", word, "Ballroom", refuter=None)
        assert Notes.parse(str(notes)).entries == notes.entries
    assert refused == {"a card", "envelope", "no body", "no one", "nobody", "none", "noone"}


AWKWARD = ["1", "2nd Ann", "I", "Salt and Pepper", "Has", "<b>x</b>", "J.R.", "In", "a card", "Zoë"]
AWKWARD += ["Jean - Luc", "The Attic", "With Love", "Wrong", "Dr. No", "O’Hara", "Bo Jr.", "hand"]


@examples(150)
@given(st.permutations(AWKWARD), st.permutations(AWKWARD), SEEDS)
def test_awkward_names_round_trip_or_are_refused_at_once(players, cards, seed):
    try:
        notes = Notes(players[:3], deck=Deck(cards[:3], cards[3:6], cards[6:9]))
    except NotesError:
        assert "a card" in cards[:9]
        return
    rng = random.Random(seed)
    deal = notes.odds().sample(1, rng)[0]
    for seat, asker in enumerate(notes.players):
        refuter = notes.players[(seat + 1) % 3]
        shown = rng.choice(deal.hands[refuter])
        named = [shown if shown in kind else rng.choice(kind) for kind in notes.deck.kinds]
        notes = notes.suggests(asker, *named, refuter=refuter, shown=rng.choice([shown, None]))
        notes = notes.has(asker, *deal.hands[asker]).accuses(asker, *deal.envelope, right=True)
    assert Notes.parse(str(notes)).entries == notes.entries


@pytest.mark.parametrize(
    ("players", "typed", "clean"),
    [
        ("A, B, C", "C suggests Plum, Card, Hall; B shows a card", "B shows a card"),
        ("A, B, C", "A suggests Plum, Card, Hall; B shows a card", "B shows a card"),
        (
            "A, B, C",
            "c suggested Plum with the card in the hall - b showed a card.",
            "B shows a card",
        ),
        ("A, B, C", "A suggested Plum, Card, Hall: B showed A the Card", "B shows Card"),
        ("A, B, C", "C suggests Plum, Card, Hall\nA passes\nB shows a card", "B shows a card"),
        ("One, Any, C", "C suggested Plum, Card, Hall, Any showed one card", "Any shows a card"),
        ("No, One, C", "C suggested Plum, Card, Hall - no one showed", "nobody shows"),
        ("No, One, C", "C suggested Plum, Card, Hall - No passed, One showed", "One shows a card"),
        ("Shows, B, C", "C suggests Plum, Card, Hall - Shows shows Plum", "Shows shows Plum"),
        ("Shows, B, C", "C suggests Plum, Card, Hall - Shows passes, B shows Plum", "B shows Plum"),
        (
            "Passes, B, C",
            "B suggests Plum, Card, Hall - C passes, Passes shows",
            "Passes shows a card",
        ),
    ],
)
def test_such_names_can_be_typed_freely(players, typed, clean):
    notes = Notes.parse(f"players: {players}\nweapons: Card, Rope, Axe\n{typed}")
    assert [entry.text.partition("; ")[2] for entry in notes.entries] == [clean]


@pytest.mark.parametrize(
    ("players", "weapons", "cause"),
    [
        ("Nobody, Bo, Cy", ["Rope", "Axe", "Saw"], '"Nobody" has a meaning in notes'),
        ("Ann, Bo, Cy", ["Rope", "Axe", "A Card"], '"a card" has a meaning in notes'),
        ("Bo, Bo has, Cy", ["Rope", "Axe", "Has Rope"], 'could be about "Bo" or "Bo has"'),
        ("me：too, Bo, Cy", ["Rope", "Axe", "Saw"], "has a colon"),
        ("Ann, Bo, Cy", ["Rope", "Axe", "Τι\u037e"], "semicolon"),
    ],
)
def test_a_name_that_cannot_work_is_refused_with_the_reason(players, weapons, cause):
    with pytest.raises(ClueError, match=cause):
        Notes(players, deck=Deck(weapons=weapons))


def test_a_player_or_a_room_called_orchid_does_not_change_the_edition():
    for notes in (Notes("Orchid, Bo, Cy"), Notes("Ann, Bo", deck=Deck(rooms=["Orchid House"]))):
        assert Notes.parse(str(notes)).deck == notes.deck


def test_names_in_lower_case_come_back_as_they_were():
    notes = Notes("ann, bo, ılgın, di", hand_sizes=[5, 5, 4, 4])
    assert Notes.parse(str(notes)).players == ("ann", "bo", "ılgın", "di")
    assert Notes.parse("players: ılgın, bo\nılgın has rope").entries[0].player == "ılgın"


def test_names_in_a_string_may_have_a_line_each():
    assert Notes("Ann\nBo, Cy\r\n").players == ("Ann", "Bo", "Cy")
