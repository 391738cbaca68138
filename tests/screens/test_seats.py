"""Seats, the one driver of a game's bots, and a view's wire form."""

import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clue_widgets as clue
from clue_widgets.screens.picture import Intent
from clue_widgets.screens.play.form import MoveForm
from clue_widgets.screens.play.layout import Surroundings, play_picture
from clue_widgets.screens.play.prompt import Mover
from clue_widgets.screens.sheet.state import Sheet
from clue_widgets.session.seat import LocalSeat
from clue_widgets.session.wire import decode_view, encode_view
from tests.game.test_saving import FORMAT_1
from tests.hosting.visitor import enact
from tests.screens.tab import Tab
from tests.support import any_game, random_play, rigged


def test_a_seat_refuses_a_stale_or_repeated_action_and_tells_of_changes():
    game, heard = rigged(), []
    seat = LocalSeat(game, "Scarlet")
    stop = seat.watch(lambda: heard.append(seat.revision))
    seat.apply(clue.Roll(), 0)
    for revision in (0, 2):
        with pytest.raises(clue.IllegalMove, match="moved on"):
            seat.apply(clue.Stay(), revision)
    stop()
    seat.apply(clue.Stay(), 1)
    assert (game.history, heard) == ((clue.Roll(), clue.Stay()), [1])


@pytest.mark.parametrize("player", ["Scarlet", None])
def test_a_seat_cannot_play_for_another_or_learn_their_hand_by_trying(player):
    game = rigged(Scarlet="Library")
    game.suggest("Mustard", "Knife")
    with pytest.raises(clue.IllegalMove) as refusal:
        LocalSeat(game, player).apply(clue.Show("Rope"), 2)
    assert (
        str(refusal.value) == "This seat has no move to make. Waiting for Mustard to show a card."
    )


def test_a_click_on_a_picture_that_the_game_has_outrun_plays_nothing():
    game = rigged()
    tab = Tab(game=game, humans=["Scarlet"])
    stay = Intent(tab.buttons()["Stay here"])
    game._watchers.clear()
    game.roll()
    tab.runner.send(stay)
    assert game.history == (clue.Roll(),) and "moved on" in tab.text("status")


def timers():
    """Those that are waiting, and those that are due but have not yet run."""
    loop = asyncio.get_running_loop()
    waiting = (each for each in (*loop._scheduled, *loop._ready) if not each.cancelled())
    return [each for each in waiting if isinstance(each, asyncio.TimerHandle)]


def test_one_driver_moves_the_bots_however_many_screens_watch():
    async def scene():
        game, idle = clue.Game(4, 7, bots="novice"), len(timers())
        tabs = [Tab(game=game) for _ in range(3)]
        assert len(timers()) == idle + 1
        tabs[0].choose("Bots", "Paused")
        assert [tab.chosen("Bots") for tab in tabs] == ["Paused"] * 3 and len(timers()) == idle
        tabs[1].choose("Bots", "Instant").runner.close()
        tabs[2].press("Menu", "Replay this game")
        while game.turn < 3:
            assert len(timers()) == idle + 1
            await asyncio.sleep(0.01)
        tabs[0].runner.close()
        assert len(timers()) == idle

    enact(scene())


def test_the_bots_wait_for_a_person_at_any_screen():
    async def scene():
        game, idle = clue.Game(4, 7, bots="novice"), len(timers())
        player = Tab(game=game, humans=["White"]).press("Menu", "Replay this game")
        Tab(game=game).choose("Bots", "Instant")
        assert len(timers()) == idle
        player.press("Back to the game", "Stay here")
        assert len(timers()) == idle + 1

    enact(scene())


@settings(max_examples=25)
@given(any_game(), st.integers(0, 10**6), st.integers(0, 80))
def test_a_view_from_the_wire_is_the_same_view_and_gives_the_same_picture(game, seed, actions):
    list(random_play(game, seed, actions))
    for player in (None, *game.players):
        view = game.view(player)
        sent = decode_view(encode_view(view))
        assert sent == view and encode_view(sent) == encode_view(view)
        assert sent._repr_html_() == view._repr_html_()
        assert [card.kind for card in sent.seen] == [card.kind for card in view.seen]
        if view.legal_actions:
            pictures = [
                play_picture(Mover(each, 0, MoveForm()), Sheet("odds"), Surroundings({}))
                for each in (sent, view)
            ]
            assert pictures[0] == pictures[1]


def test_a_board_of_ones_own_travels_with_the_view():
    view = clue.Game(3, 1, clue.Rules(board=clue.Board.read(FORMAT_1 / "board.toml"))).view("White")
    assert decode_view(encode_view(view)) == view


@pytest.mark.parametrize("data", [b"", b"{}", b"[1]", b"\xff"])
def test_what_is_not_a_view_is_refused(data):
    with pytest.raises(clue.ClueError, match="not a view"):
        decode_view(data)
