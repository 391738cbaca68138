import pytest

import clue_widgets as clue
from clue_widgets.screens.address.query import from_address, to_address
from clue_widgets.session.game import game_of, record_of
from clue_widgets.ui.hosting import hosting_of
from tests.app.harness import all_state, buttons, click, field, go, menu, panel, press, text, upload
from tests.game.test_saving import FORMAT_1, TEXT


@pytest.fixture
def game():
    game = clue.Game(4, 7, bots=["novice", "novice", None, "novice"])
    game.run(turns=8)
    return game


def test_the_timeline_shows_each_moment_as_the_seat_saw_it(game):
    app = game.replay("White")
    assert buttons(app)["‹ Back"].disabled
    press(app, "Turn »")
    assert "<mark" in panel(app, "record").html
    assert "Green showed you the Rope" in text(app, "status")
    assert panel(app, "grid").html.count("clue-changed") >= 4
    press(app, "‹ Back")
    assert "showed you" not in all_state(app)
    press(app, "« Turn")
    assert "step 0 of" in text(app, "status")


def test_a_rivals_view_needs_a_reveal_until_the_game_is_over(game):
    app = game.replay("Green")
    assert "Your hand" not in all_state(app)
    press(app, "Reveal")
    assert "Your hand Revolver" in text(app, "hand")
    field(app, "Seen by").value = "Mustard"
    assert "Look at Mustard’s cards?" in text(app, "status")
    assert "Your hand" in text(game.replay("Green", reveal=True), "hand")
    game.run()
    assert "Your hand" in text(game.replay("Green"), "hand")


def test_playing_on_branches_and_keeps_the_original_and_its_marks(game):
    app, code = game.widget(), game.code
    click(app, "grid", "Plum, Green")
    menu(app, "Replay this game")
    press(app, "Next ›"), press(app, "Play on from here"), go(app, "Hall")
    assert (app.game.history, game.code) == ((clue.Roll(), clue.Move("Hall")), code)
    assert from_address(to_address(app.runner.screen), 0).games[1].record == record_of(game)
    menu(app, "Back to the original game")
    assert app.game is game
    assert '"Plum, Green: no"' in panel(app, "grid").html
    assert field(app, "Sheet").value == "hand"


def test_a_projector_link_steps_one_action_at_a_click(monkeypatch):
    monkeypatch.setenv(
        "QUERY_STRING", "projector=1&seed=7&turn=2&seat=white&rules=classic,no_blocking"
    )
    app = clue.play()
    game = app.game
    done = len(game.history)
    press(app, "Step")
    assert (game.turn, len(game.history)) == (3, done + 1)
    assert game.rules == clue.Rules.classic(blocking=False)
    assert "Your hand" in text(app, "hand")


def test_a_projector_never_plays_a_humans_seat(game):
    app = game.widget()
    menu(app, "Projector mode on")
    assert not {"Step", "Roll"} & set(buttons(app))
    assert "Your hand" not in all_state(app)
    field(app, "Seen by").value = "White"
    assert "Roll" in buttons(app)


def test_a_refused_file_leaves_the_game_on_screen(game):
    app = game.widget()
    press(app, "Menu")
    upload(app, "overlay", TEXT[:500].encode())
    assert "cut off" in text(app, "error")
    assert app.game is game
    upload(app, "overlay", TEXT.encode())
    assert (app.game.players[0], text(app, "error")) == ("Plum", "")


def test_format_1_links_open_for_good():
    game, original = from_address((FORMAT_1 / "link.txt").read_text(), 0).games
    assert (game_of(game.record).turn, game_of(original.record).is_over) == (6, True)
    assert (game.humans, game.original) == (("Plum", "Orchid", "Scarlet"), original.number)
    assert game.sheet.marks == (("Plum", "Rope", "Green", "no"),)
    assert [(guess.card, guess.chance) for guess in game.sheet.guesses] == [("Hall", 0.4)]
    assert (game.sheet.level, game.speed, game.projector) == ("check", "fast", False)
    casebook = from_address((FORMAT_1 / "table-link.txt").read_text(), 0).real_table.casebook
    assert (len(casebook.entries), casebook.disputes[0].indices) == (6, (0, 5))


def test_damaged_marks_do_not_cost_the_game(game):
    for damaged in ("marks=M1-abc", "screen=S1-abc", "more=1"):
        screen = from_address(f"game={game.code}&{damaged}", 0)
        assert screen.games[0].record == record_of(game)
        assert "cut off" in screen.alert


@pytest.mark.parametrize(
    "query",
    [
        "game=C1-abc",
        "seed=1&rules=redd",
        "deck=3x3",
        "deck=9x9x9",
        "turn=9999",
        "seed=1&sheet=x",
        "projector=1&seat=Bo",
        "table=x",
        "bots=os.py:X",
    ],
)
def test_a_bad_query_is_a_clue_error(query):
    with pytest.raises(clue.ClueError):
        from_address(query, 0)


def test_links_lead_to_a_new_binder_or_through_the_hub():
    voila = {"VOILA_BASE_URL": "/user/x/", "SCRIPT_NAME": "/user/x/voila/render/clue.ipynb"}
    hub = voila | {"JUPYTERHUB_BASE_URL": "/"}
    binder = hub | {
        "BINDER_LAUNCH_HOST": "https://binder.example/",
        "BINDER_REQUEST": "v2/gh/o/r/HEAD",
    }
    assert hosting_of({}) == {}
    assert hosting_of(hub)["path"] == "/hub/user-redirect/voila/render/clue.ipynb"
    assert (
        hosting_of(binder)["binder"]
        == "https://binder.example/v2/gh/o/r/HEAD?urlpath=voila%2Frender%2Fclue.ipynb"
    )


@pytest.fixture
def page(monkeypatch, game):
    """Opens the app as Voila would, and notes each link that it shares."""
    monkeypatch.setenv("VOILA_BASE_URL", "/")

    def open_at(query=f"game={game.code}"):
        monkeypatch.setenv("QUERY_STRING", query)
        app = clue.play()
        app.shared = []
        app.hand_over = lambda share: app.shared.append(*from_address(share.address, 0).games)
        return app

    return open_at


def test_a_replaced_game_and_table_notes_wait_through_a_reload(page, game):
    app = page()
    click(app, "grid", "Plum, Green")
    press(app, "Menu")
    upload(app, "overlay", b"players: Ann, Bo, Cy\nBo has Rope")
    app = page(app.page.address)
    menu(app, "Leave the table")
    click(app, "extras", "Back to the game")
    menu(app, "New game")
    press(app, "Play")
    app = page(app.page.address)
    menu(app, "Earlier game 1: at turn 9")
    assert app.game.code == game.code
    assert '"Plum, Green: no"' in panel(app, "grid").html
    menu(app, "New game")
    click(app, "extras", "Help me at a real table")
    assert "Bo has Rope" in text(app, "entries")


def test_a_branch_keeps_the_marks_and_is_kept_when_left(page):
    app = page()
    click(app, "grid", "Plum, Green")
    menu(app, "Replay this game")
    press(app, "Next ›"), press(app, "Play on from here")
    assert '"Plum, Green: no"' in panel(app, "grid").html
    menu(app, "Back to the original game")
    menu(app, "Earlier game 1: at turn 1")
    assert app.game.history == (clue.Roll(),)


def test_sharing_in_a_replay_shares_the_moment_on_show(page):
    app = page()
    menu(app, "Replay this game")
    press(app, "Next ›")
    menu(app, "Share this position")
    assert game_of(app.shared[0].record).history == (clue.Roll(),)


def test_the_projector_takes_the_start_form_and_shares_a_playable_deal(page):
    app = page("")
    press(app, "More options"), press(app, "Classic rules")
    field(app, "Seed").value = "5"
    click(app, "extras", "Teach with a projector")
    assert (app.game.rules, len(app.game.bots)) == (clue.Rules.classic(), 4)
    menu(app, "Share this deal")
    (shared,) = app.shared
    assert (shared.humans, shared.projector, shared.record.seed) == (("Scarlet",), False, 5)


def test_a_reveal_does_not_outlast_the_projector_or_leak_after_a_replay():
    game = clue.Game(4, 7)
    app = game.widget(["Scarlet", "Mustard"])
    menu(app, "Projector mode on")
    field(app, "Seen by").value = "Mustard"
    press(app, "Reveal")
    menu(app, "Projector mode off")
    assert field(app, "Bots").value == "paused"
    menu(app, "Projector mode on")
    assert "Your hand" not in all_state(app)
    app = game.replay()
    press(app, "Back to the game")
    assert "Your hand" not in all_state(app)
