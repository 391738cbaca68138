"""A deal that is fixed in part, with the seed dealing the rest."""

import json
from collections import Counter

import pytest

import clue_widgets as clue

PLAYERS = ["Plum", "Green", "White"]
DEAL = {"envelope": ["Scarlet", "Rope"], "Plum": ["Hall"]}


def test_the_chosen_cards_are_fixed_and_the_rest_fall_evenly():
    rooms, knives = Counter(), Counter()
    for seed in range(800):
        secrets = clue.Game(PLAYERS, seed, deal=DEAL).reveal()
        assert secrets.envelope[:2] == ("Scarlet", "Rope") and "Hall" in secrets.hands["Plum"]
        rooms[secrets.envelope[2]] += 1
        knives.update(player for player, hand in secrets.hands.items() if "Knife" in hand)
    assert len(rooms) == 8 and all(70 < count < 130 for count in rooms.values())
    # Plum has five places left, and each of the others six.
    assert [knives[p] for p in PLAYERS] == pytest.approx([235, 282, 282], abs=35)


def test_text_and_other_spellings_give_the_same_deal():
    deals = [DEAL, "Envelope: miss scarlett, rope; Prof. Plum: the hall"]
    one, other = (clue.Game(PLAYERS, 1, deal=deal) for deal in deals)
    assert one.code == other.code
    assert clue.Game(PLAYERS, 1, deal={}).code == clue.Game(PLAYERS, 1).code


def test_the_piles_can_be_chosen_too():
    deal = {"face up": ["Rope"], "face down": ["Hall", "Plum"]}
    secrets = clue.Game(3, 1, clue.Rules(face_down=2), deal=deal).reveal()
    assert (secrets.face_up, secrets.face_down) == (("Rope",), ("Hall", "Plum"))


def test_a_chosen_deal_of_the_standard_game_is_saved_in_format_1(tmp_path):
    game = clue.Game(PLAYERS, 1, deal=DEAL)
    game.run(5)
    game.save(path := tmp_path / "game.json")
    assert (json.loads(path.read_text())["version"], game.code[:3]) == (1, "C1-")
    for again in (clue.load(path), clue.Game.from_code(game.code), game.at(5)):
        assert again._state == game._state


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        ({"envelope": ["Rope", "Knife"]}, "holds one weapon, not Knife and Rope"),
        ({"envelope": ["Rope"], "Plum": ["rope"]}, "the Rope twice"),
        ({"Plum": clue.Deck().rooms[:7]}, "7 cards .* room for 6"),
        ({"Plum": clue.Deck().weapons}, "every weapon, but the envelope needs one"),
        ({"face down": ["Rope"]}, "room for none"),
        ({"Mustard": ["Rope"]}, "Mustard"),
        ({"Plum": ["Ropes"]}, "did you mean Rope"),
        ({"Plum": 3}, "a list of names"),
        (["Rope"], "as a mapping"),
        ("Plum Rope", 'Write the deal as in "envelope: '),
    ],
)
def test_an_impossible_deal_is_refused_with_the_cause(deal, cause):
    with pytest.raises(clue.SetupError, match=cause):
        clue.Game(PLAYERS, 1, deal=deal)
