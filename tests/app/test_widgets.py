import asyncio
from random import Random

import ipywidgets as widgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clue_widgets as clue
from clue_widgets.screens.picture import Button, Field, Panel
from clue_widgets.ui.board.batch import batch, canvas
from tests.app.harness import buttons, click, field, go, menu, panel, press, text, walk
from tests.hosting.visitor import enact
from tests.screens.tab import parts
from tests.screens.wandering import any_intent
from tests.support import SOLUTION, any_game, drawing, random_play, rigged


def accuse(app, *cards):
    press(app, "Accuse…")
    for card in cards:
        assert buttons(app)["Accuse"].disabled
        click(app, "stage", card)
    press(app, "Accuse")


def test_cells_and_clicks_drive_the_same_game():
    game = clue.Game(4, seed=7)
    app = game.widget()
    game.roll()
    go(app, "Hall")
    assert game.view("White").room == "Hall"
    game.suggest("Plum", "Rope")
    assert "You suggested Plum with the Rope in the Hall" in text(app, "record")


def test_an_untouched_suggestion_cannot_be_sent_and_every_pass_is_logged():
    game = rigged(Scarlet="Library")
    app = game.widget()
    press(app, "Stay and suggest")
    click(app, "stage", "Green")
    assert buttons(app)["Suggest"].disabled
    buttons(app)["Suggest"].click()
    click(app, "stage", "Rope")
    press(app, "Suggest")
    press(app, "Step")
    assert "Mustard passed. White passed. Green showed you Green." in text(app, "record")
    assert "<s>Green</s>" in panel(app, "grid").html


def test_an_accusation_asks_for_confirmation():
    game = rigged()
    app = game.widget()
    accuse(app, *SOLUTION)
    press(app, "Go back")
    assert game.history == ()
    press(app, "Accuse"), press(app, "Yes, accuse")
    assert "You win!" in text(app, "status")
    assert "It was Plum with the Rope in the Library" in text(app, "finale")


def test_an_escape_opens_the_envelope_and_play_again_deals_anew():
    game = rigged()
    app = game.widget()
    for _ in range(4):
        game.accuse("Plum", "Rope", "Hall")
    assert text(app, "finale").startswith("The murderer got away Plum Rope Library")
    press(app, "Play again")
    assert (text(app, "finale"), app.game.turn) == ("", 1)


def test_a_late_click_never_plays_a_second_move():
    game = clue.Game(4, seed=7)
    app = game.widget()
    for label in ("Roll", "Go"):
        button = buttons(app)[label]
        button.click(), button.click()
    assert len(game.history) == 2


def test_heading_toward_a_room_gets_nearer_by_the_whole_roll():
    game = rigged(dice=(2, 3))
    app = game.widget()
    go(app, "Toward Kitchen")
    assert len(game.view("Scarlet").routes["Kitchen"]) == 12 - 5


def test_every_square_on_the_canvas_has_a_control():
    game = rigged(dice=(2, 3))
    app = game.widget()
    squares = {a.to for a in game.legal_actions() if isinstance(a, clue.Move)}
    field(app, "Destination").label = "A corridor square…"
    assert {place for _, place in field(app, "Destination").options} >= set(map(str, squares))
    go(app, "Square H13")
    assert str(game.view().tokens["Scarlet"]) == "H13"


def test_a_red_card_is_read_out_and_played():
    game = drawing("call")
    app = game.widget()
    go(app, "Red card at H8")
    click(app, "stage", "Rope"), click(app, "stage", "Study")
    press(app, "Call for it")
    assert "called for the Study, and Green showed it to all" in text(app, "latest")


def test_marks_cycle():
    app = rigged().widget()
    for words in ("no", "yes", "maybe", "blank"):
        click(app, "grid", "Rope, Green")
        assert f'"Rope, Green: {words}"' in panel(app, "grid").html


@settings(max_examples=12)
@given(any_game(), st.integers(0, 999))
def test_the_screen_always_says_what_is_next(game, seed):
    seat = game.to_act
    app = game.widget()
    for _ in random_play(game, seed, 60):
        view = game.view(seat)
        assert len(text(app, "status").split()) > 4
        controls = set(buttons(app)) - {"Menu", "Rules", "Hint"}
        assert controls or "data-do" in panel(app, "showable").html
        assert ("Step" in controls) == (not view.legal_actions or seat in view.out)
    app.close()


def test_bots_play_to_the_end_when_the_human_is_out():
    async def scene():
        game = clue.Game(4, 7, bots=["novice", "novice", None, "novice"])
        app = game.widget()
        field(app, "Bots").value = "instant"
        accuse(app, "White", "Rope", "Hall")
        assert "this cannot be right" in text(app, "status")
        press(app, "Yes, accuse")
        assert "Wrong: you are out" in text(app, "latest")
        async with asyncio.timeout(60):
            while not game.is_over:
                await asyncio.sleep(0.05)
        assert f"{game.winner} wins" in text(app, "status")

    enact(scene())


def test_a_failing_bot_expects_error_on_the_page_and_in_the_log(caplog):
    class Broken(clue.Bot):
        def choose(self, view, rng):
            raise RuntimeError("<b>oops</b>")

    async def scene():
        game = clue.Game(4, 7, bots={"Green": Broken, "Scarlet": "novice", "Mustard": "novice"})
        app = game.widget()
        field(app, "Bots").value = "instant"
        press(app, "Stay here")
        await asyncio.sleep(0.2)
        assert "RuntimeError: &lt;b&gt;oops" in text(app, "error")
        assert (game.turn, field(app, "Bots").value) == (2, "paused")

    enact(scene())
    assert "oops" in caplog.text


def test_the_start_screen_sets_up_seats_rules_and_seed():
    app = clue.play()
    click(app, "portraits", "Professor Plum")
    field(app, "Seats").label = "3"
    press(app, "More options"), press(app, "Classic rules")
    field(app, "Dr. Orchid replaces Mrs. White").value = True
    field(app, "Seat 2").label = "Green"
    field(app, "Seat 3 is").value = "human"
    field(app, "Seed").value = "<seven>"
    press(app, "Play")
    assert "not &quot;&lt;seven&gt;&quot;" in text(app, "refused")
    field(app, "Seed").value = " 7 "
    press(app, "Play")
    game = app.game
    assert (game.players, list(game.bots)) == (("Plum", "Green", "Orchid"), ["Green"])
    assert (game.rules, game.reveal().seed) == (clue.Rules.classic(orchid=True), 7)
    menu(app, "New game"), click(app, "extras", "Back to the game")
    assert app.game is game


def test_the_start_screen_offers_a_small_deck_without_the_board():
    app = clue.play()
    press(app, "More options")
    field(app, "Red bonus cards on the question marks").value = True
    field(app, "Use the board (off makes a short game)").value = False
    field(app, "Deck").label = "3 × 3 × 3"
    press(app, "Play")
    assert app.game.rules == clue.Rules(board=False, deck=clue.Deck(3, 3, 3))


@pytest.mark.parametrize(
    ("query", "players"),
    [("seed=7", 4), ("players=6&seed=1&token=x", 6), ("players=plum,green,white", 3)],
)
def test_a_link_goes_straight_to_the_first_move(monkeypatch, query, players):
    monkeypatch.setenv("QUERY_STRING", query)
    app = clue.play()
    assert "Roll" in buttons(app)
    assert len(app.game.players) == players


@pytest.mark.parametrize(
    "query", ["seed=x", "seed=-1", "seed=" + "9" * 5000, "players=1", "players=%3Cb%3E"]
)
def test_a_bad_link_gets_a_message_and_the_start_screen(monkeypatch, query):
    monkeypatch.setenv("QUERY_STRING", query)
    app = clue.play()
    assert "That link cannot be played" in text(app, "refused")
    assert "<b>" not in panel(app, "refused").html
    assert "Play" in buttons(app)


@pytest.mark.parametrize("seed", range(3))
def test_the_widgets_mirror_the_picture_whatever_is_done(seed):
    app, rng = clue.play(), Random(seed)
    for _ in range(60):
        app.runner.send(any_intent(app.runner.picture, rng))
        wanted = [
            part for part in parts(app.runner.picture) if isinstance(part, Panel | Button | Field)
        ]
        live = [w for w in walk(app) if not isinstance(w, widgets.Box | canvas.Canvas)]
        for part, widget in zip(wanted, live, strict=True):
            if isinstance(part, Panel):
                assert widget.html == part.html
            elif isinstance(part, Button):
                assert (widget.description, widget.disabled) == (part.label, not part.do)
            else:
                assert part.value == {"True": "on", "False": ""}.get(v := str(widget.value), v)
        hidden = set(app.tree.made) - set(live)
        assert not any(getattr(widget, "html", "") for widget in hidden)
    app.close()


def test_closing_leaves_no_widget_and_no_watcher():
    game = rigged()
    before = set(widgets.widgets.widget._instances)
    app = game.widget()
    assert len(list(walk(app))) > 20
    app.close()
    assert set(widgets.widgets.widget._instances) <= before
    assert game._watchers == {}


def test_a_failed_drawing_does_not_leave_the_canvas_on_hold():
    with pytest.raises(ZeroDivisionError), batch():
        _ = 1 / 0
    assert not canvas._CANVAS_MANAGER._caching
