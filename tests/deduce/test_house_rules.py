"""The notation for cards face down, for everyone showing, and for editions."""

from fractions import Fraction

import pytest

import clue_widgets as clue
from clue_widgets import Notes
from tests.support import MANOR, STARSHIP

TWO = """players: Ann, Bo
me: Ann
hand: Green, White, Rope, Knife, Study, Lounge, Hall
face down: 4
Ann suggests Plum, Wrench, Kitchen; nobody shows
"""
FOUR = "players: Ann, Bo, Cy, Di\nhand sizes: 5, 5, 4, 4\n"
EVERYONE = FOUR + "answers: everyone\n"


def test_a_card_that_nobody_shows_may_be_face_down():
    odds = Notes.parse(TWO).odds()
    chances = [odds.probability(card) for card in ("Plum", "Wrench", "Kitchen")]
    assert (odds.deals, chances) == (3414, [Fraction(n, 569) for n in (305, 305, 229)])
    assert odds.probability("Plum", "face down") == Fraction(264, 569)


def test_a_proof_can_rest_on_the_face_down_pile():
    notes = Notes.parse(TWO + "face down has Scarlet, Mustard, Revolver, Library")
    proof = notes.why("Plum")
    assert (proof.verdict, proof.lines) == (True, (1, 2)) and "face-down pile" in str(proof)


def test_where_everyone_shows_all_the_others_have_passed():
    notes = Notes.parse(EVERYONE + "Ann suggests Plum, Rope, Hall; Di shows a card; Bo shows Rope")
    assert notes.entries[0].text.endswith("Hall; Bo shows Rope; Di shows a card")
    assert notes.facts()["Hall", "Cy"] is False
    assert notes.odds().probability("Plum", "Di") > Fraction(1, 2)
    built = Notes("Ann, Bo, Cy, Di", hand_sizes=[5, 5, 4, 4], everyone_shows=True)
    replies = {"Bo": "Rope", "Di": None}
    assert built.suggests("Ann", "Plum", "Rope", "Hall", refuter=replies) == notes


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (FOUR + "Ann suggests Plum, Rope, Hall; Bo shows Rope; Di shows a card", 3, "everyone"),
        (EVERYONE + "Ann suggests Plum, Rope, Hall; Bo shows Rope; Bo shows Hall", 4, "twice"),
        (EVERYONE + "Ann suggests Plum, Rope, Hall; Bo shows Rope; Di shows Rope", 4, "Rope"),
        (FOUR + "answers: some", 3, "answers: everyone"),
        (FOUR + "face down has Rope", 3, "face down: 4"),
        ("players: Ann, Bo\nface down: Rope", 2, "number of cards"),
        ("players: Ann, Bo\nface down: 19", 2, "0 to 18"),
        (TWO + "face down suggests Plum, Rope, Hall; nobody shows", 6, "not a player"),
        ("players: Ann, Bo, Cy\nedition: castle", 2, "castle"),
    ],
)
def test_a_mistake_is_refused_with_its_line(text, line, cause):
    with pytest.raises(clue.NotesError, match=cause) as refusal:
        Notes.parse(text)
    assert line in refusal.value.lines


def test_notes_take_an_edition_s_cards_and_spellings():
    named = Notes.parse("players: Ann, Bo, Cy\nedition: manor\nBo has saber, Judge Slate")
    assert named == Notes("Ann, Bo, Cy", edition=MANOR).has("Bo", "Sabre", "Slate")
    assert Notes.parse(str(named)).has("Cy", "Armory").facts()["Armoury", "Cy"]
    own = Notes.parse("players: Ann, Bo\nAnn lacks Terra\nBo lacks Earth", STARSHIP)
    assert "one planet" in str(own.why("Mars")) or "a planet" in str(own.why("Mars"))
    assert Notes.parse(str(own)) == own
