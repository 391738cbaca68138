"""Everyone shows, cards face down, and tables of two to ten."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clue_widgets as clue
from clue_widgets import events
from clue_widgets.session.game import record_of
from clue_widgets.session.saving import from_json, to_json
from clue_widgets.session.wire import decode_view, encode_view
from tests.support import MANOR, any_edition_game, put, random_play, rigged, told


def test_everyone_who_can_shows_and_only_the_asker_sees_what():
    game = rigged(clue.Rules(board=False, everyone_shows=True))
    game.suggest("Mustard", "Knife", "Hall")
    assert game.to_act == "Mustard"
    game.show("Knife")
    assert (game.to_act, game.legal_actions()) == ("Green", (clue.Show("Hall"),))
    game.show("Hall")
    assert (game.turn, game.to_act) == (2, "Mustard")
    lines = [game.view(seat).notes.entries[0].text for seat in ("Scarlet", "Green", None)]
    assert [line.partition("; ")[2] for line in lines] == [
        "Mustard shows Knife; Green shows Hall",
        "Mustard shows a card; Green shows Hall",
        "Mustard shows a card; Green shows a card",
    ]
    assert game.view().notes.facts()["Knife", "White"] is False


def test_face_down_cards_lie_in_rooms_and_whoever_enters_looks_once():
    game = clue.Game(2, 1, clue.Rules(face_down=4))
    player, secrets = game.to_act, game.reveal()
    assert [len(hand) for hand in secrets.hands.values()] == [7, 7]
    assert set(game.view().face_down_rooms) == {"Kitchen", "Study", "Conservatory", "Lounge"}
    card = secrets.face_down[game.view().face_down_rooms.index("Study")]
    put(game, **{player: "Kitchen"})
    game.take_passage()
    assert game.view(player).seen[card] == "face down"
    assert game.view(player).notes.entries[0].text == f"face down has {card}"
    other = next(each for each in game.players if each != player)
    assert card not in game.view(other).seen and len(told(game, events.Searched, other)) == 1
    game.suggest("Plum", "Rope")
    while game.to_act != player:
        game.show(game.legal_actions()[0].card) if game.view().suggestion else game.stay()
    game.stay()
    assert len(told(game, events.Found, player)) == 1


@pytest.mark.parametrize(
    ("players", "options", "cause"),
    [
        (1, {}, "2 to 6 players"),
        (7, {}, "The manor edition takes up to 10"),
        (11, {"edition": MANOR}, "2 to 10 players"),
        (2, {"face_down": 10}, "9 rooms"),
        (2, {"face_down": -1}, "number of cards"),
        (2, {"face_down": True}, "number of cards"),
        (6, {"face_down": 13, "board": False}, "Put fewer face down"),
        (4, {"edition": "manor"}, r"Edition.named\(\"manor\"\)"),
        (4, {"edition": MANOR, "orchid": True}, "no spare suspect"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(players, options, cause):
    with pytest.raises(clue.SetupError, match=cause):
        clue.Game(players, 1, clue.Rules(**options))


@settings(max_examples=60)
@given(any_edition_game(), st.integers(0, 10**6))
def test_any_game_keeps_its_cards_its_notes_true_and_its_saves_whole(game, seed):
    for _ in random_play(game, seed, 60):
        assert [p for p in game.players if game.view(p).legal_actions] == [game.to_act]
    secrets, seat = game.reveal(), game.players[seed % len(game.players)]
    piles = {**secrets.hands, "envelope": secrets.envelope, "face down": secrets.face_down}
    dealt = [card for pile in (*piles.values(), secrets.face_up) for card in pile]
    assert sorted(dealt) == sorted(game.view().deck.cards)
    for view in (game.view(seat), game.view()):
        notes = view.notes
        assert clue.Notes.parse(str(notes)) == notes
        assert all((card in piles[holder]) == has for (card, holder), has in notes.facts().items())
        assert decode_view(encode_view(view)) == view
    assert clue.Game.from_code(game.code)._state == game._state
    assert from_json(to_json(record_of(game)))[0] == record_of(game)
