"""Match.open and join."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import clue_widgets as clue
from clue_widgets.session.match import calls, remote
from tests.app.harness import all_state, buttons, press, text
from tests.browser.servers import eventually, free_port
from tests.game.test_saving import FORMAT_1
from tests.matches.hosting import hosting

SHORT = clue.Rules(board=False)


class Forgetful(clue.Novice):
    pass


def test_two_students_and_two_bots_play_an_ordinary_game(server, tmp_path):
    match = clue.Match.open(
        server.url, players=4, bots=[None, None, "logician", clue.Novice], seed=3
    )
    assert match.link == f"{server.url}join/{match.code}" and match.token not in repr(match)
    ann = clue.join(match.link, name="Ann")
    assert match.seats == {
        "Scarlet": "Ann",
        "Mustard": None,
        "White": "logician",
        "Green": "novice",
    }
    with pytest.raises(clue.MatchError, match="not started: it has 1 free seat"):
        _ = ann.view
    bo = clue.join(match.link, name="Bo")
    assert ann.view.hand == clue.Game(4, seed=3).view("Scarlet").hand
    for asker in (match, ann):
        with pytest.raises(clue.MatchError, match="until it is over"):
            asker.game()
    with ThreadPoolExecutor() as threads:
        views = list(
            threads.map(lambda seat, bot: seat.play(bot), [ann, bo], [clue.Sleuth, Forgetful])
        )
    game = match.game()
    assert game.is_over and views == [game.view("Scarlet"), game.view("Mustard")]
    assert (game.reveal().seed, bo.game().history) == (3, game.history)
    game.save(tmp_path / "game.json")
    assert clue.load(tmp_path / "game.json").history == game.history


def test_the_servers_bots_play_as_they_do_in_a_game_of_the_same_seed(server):
    rules = clue.Rules.classic(red_deck=True, board=clue.Board.standard())
    match = clue.Match.open(server.url, ["Plum", "Green", "White"], "novice", 5, rules)
    here = clue.Game(["Plum", "Green", "White"], 5, rules, "novice")
    here.run()
    eventually(lambda: server.registry._live[match.code].view(None).finished)
    assert match.game().history == here.history


@pytest.mark.parametrize(
    "rules",
    [
        clue.Rules(board=clue.Board.read(FORMAT_1 / "board.toml")),
        clue.Rules(board=False, deck=clue.Deck(["Zed", "Yan", "Xi"], ["Pen", "Plum"], 3)),
    ],
)
def test_a_board_or_a_deck_of_ones_own(server, rules):
    match = clue.Match.open(server.url, 3, [None, "novice", "novice"], 1, rules)
    seat = clue.join(match.link, name="Ann")
    assert seat.wait(10**400).rules == rules
    widget = seat.widget()
    assert seat.view.hand[0] in text(widget, "hand")
    widget.close()


def test_a_deal_that_nobody_chose_has_64_bits_and_a_rematch_has_others(server):
    match = clue.Match.open(server.url, 3, [None, "random", "random"], rules=SHORT)
    seat, seeds = clue.join(match.link, name="Ann"), []
    for _ in range(3):
        with pytest.raises(clue.MatchError, match="until this game is over"):
            match.rematch()
        assert seat.play("logician").seat == "Scarlet"
        seeds.append(match.game().reveal().seed)
        match.rematch()
    assert len(set(seeds)) == 3 and max(seeds) > 2**50


def test_a_move_out_of_turn_or_against_the_rules_changes_nothing(table):
    _, seats = table
    with pytest.raises(clue.IllegalMove, match=r"no move to make\. Waiting for White to roll"):
        seats["Green"].apply(clue.Roll())
    with pytest.raises(clue.IllegalMove, match="Roll the dice before"):
        seats["White"].apply(clue.Move("Hall"))
    with pytest.raises(clue.IllegalMove, match="not an action"):
        seats["White"].apply("roll")
    with pytest.raises(TimeoutError, match="Waiting for White") as waited:
        seats["Green"].wait(0.05)
    assert isinstance(waited.value, clue.ClueError) and len(seats["Green"].view.events) == 1
    assert seats["White"].apply(clue.Roll()).dice == (1, 5)
    assert seats["White"].apply(clue.Move("the hall")).room == "Hall"


def test_an_action_is_played_on_the_view_that_it_was_chosen_from(table):
    match, seats = table
    white, twin = seats["White"], clue.join(match.link, token=seats["White"].token)
    for action, refusal in ((clue.Roll(), "played already"), (clue.Stay(), "moved on")):
        assert twin.view.legal_actions
        white.apply(clue.Move("Hall") if action == clue.Stay() else action)
        with pytest.raises(clue.IllegalMove, match=refusal):
            twin.apply(action)
    assert [type(event).__name__ for event in twin.view.events] == ["Began", "Rolled", "Moved"]


def test_an_action_whose_answer_is_lost_is_sent_again_and_acts_once(table, monkeypatch):
    white, send, losses = table[1]["White"], calls.Caller._send, []

    def lossy(*arguments):
        response = send(*arguments)
        if losses and losses.pop():
            raise calls.Unreachable("Lost.")
        return response

    monkeypatch.setattr(calls.Caller, "_send", lossy)
    assert white.view.dice is None
    losses.append(True)
    assert white.apply(clue.Roll()).dice == (1, 5)
    monkeypatch.setattr(remote, "PATIENCE_SECONDS", 0)
    losses.append(True)
    with pytest.raises(clue.MatchError, match="safe to apply the same action again"):
        white.apply(clue.Stay())
    assert [type(e).__name__ for e in white.apply(clue.Stay()).events][1:] == ["Rolled", "Stayed"]


def test_a_join_whose_answer_is_lost_does_not_strand_the_seat(server, monkeypatch):
    match, send = clue.Match.open(server.url), calls.Caller._send

    def lossy(*arguments):
        send(*arguments)
        raise calls.Unreachable("Lost.")

    with monkeypatch.context() as outage, pytest.raises(clue.MatchError, match="Lost"):
        outage.setattr(calls.Caller, "_send", lossy)
        outage.setattr(remote, "PATIENCE_SECONDS", 0)
        clue.join(match.link, name="Ann")
    assert clue.join(match.link, name="Ann").character == "Scarlet"


def test_a_token_comes_back_to_its_seat_after_a_restart_and_wait_outlasts_it(tmp_path):
    with ThreadPoolExecutor() as threads:
        with hosting(tmp_path) as server:
            match = clue.Match.open(server.url, 3, [None, None, "novice"], 2, SHORT)
            ann = clue.join(match.link, name="Ann")
            waiting = threads.submit(ann.wait, 30)
        with hosting(tmp_path, server.port):
            bo = clue.join(match.link, name="Bo")
            match.hand_to_bot("Bo")
            assert waiting.result().legal_actions
            again = clue.join(match.link, token=bo.token)
            assert (again.name, again.character, again.view.hand) == ("Bo", "Mustard", bo.view.hand)


def test_the_opener_hands_a_seat_to_a_bot_gives_it_back_and_moves_it(table):
    match, seats = table
    match.hand_to_bot("Cy", "logician")
    assert seats["Green"].wait(30).events[1].player == "White"
    with pytest.raises(clue.IllegalMove, match="no move"):
        seats["White"].apply(clue.Roll())
    match.give_back("White")
    hand, pin = seats["Green"].view.hand, match.move_seat("di")
    for guess, refusal in (
        ({"name": "Di"}, "is taken"),
        ({"pin": "000000"}, "with that PIN"),
        ({"pin": ""}, "with that PIN"),
    ):
        with pytest.raises(clue.MatchError, match=refusal):
            clue.join(match.link, **guess)
    assert seats["Green"].move_seat() == pin
    moved = clue.join(match.link, pin=f"{pin[:3]} {pin[3:]}")
    assert (moved.name, moved.view.hand) == ("Di", hand)
    with pytest.raises(clue.MatchError, match="holds no seat"):
        _ = seats["Green"].view
    with pytest.raises(clue.MatchError, match="with that PIN"):
        clue.join(match.link, pin=pin)


def test_neither_a_link_nor_a_seat_gives_the_openers_powers(table):
    match, seats = table
    for ask in ("start", "rematch"):
        with pytest.raises(clue.MatchError, match="Only whoever opened"):
            getattr(clue.Match(match.link, seats["White"].token), ask)()
    for token, refusal in ((seats["White"].token, "Only whoever"), ("0" * 32, "holds no seat")):
        for ask in ("move_seat", "hand_to_bot", "give_back"):
            with pytest.raises(clue.MatchError, match=refusal):
                getattr(clue.Match(match.link, token), ask)("Ann")
    with pytest.raises(clue.MatchError, match="holds no seat"):
        clue.join(match.link, token=match.token)


def test_many_who_join_at_once_get_one_seat_each(server):
    match = clue.Match.open(server.url, 6)

    def attempt(number):
        try:
            return clue.join(match.link, name=f"Student {number}").character
        except clue.MatchError as error:
            return str(error)[:18]

    with ThreadPoolExecutor(12) as threads:
        outcomes = sorted(threads.map(attempt, range(12)))
    assert outcomes == sorted([*clue.Deck().suspects, *["This table is full"] * 6])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"name": " ann "}, "The name Ann is taken"),
        ({"name": "ＡＮＮ"}, "The name Ann is taken"),
        ({"name": "A\u200dnn"}, "The name Ann is taken"),
        ({"name": "Bo", "character": "Miss Scarlet"}, "Ann has taken Scarlet"),
        ({"name": "Bo", "character": "Plumb"}, "did you mean Plum"),
        ({"name": "  "}, "Give a name"),
        ({"name": "\u3164"}, "Give a name"),
        ({"name": "x" * 25}, "up to 24 characters"),
        ({"name": "Bo\u202e"}, "invisible"),
        ({"name": "\ud800"}, "invisible"),
        ({"name": "Bo", "character": "\ud800"}, "invisible"),
        ({"name": "Bo", "character": "x" * 501}, "length <= 500"),
        ({"name": 7}, "as text"),
        ({}, "or token="),
        ({"token": "short"}, "not a token"),
    ],
)
def test_each_mistake_in_joining_has_its_own_message(server, given, message):
    match = clue.Match.open(server.url)
    clue.join(match.link, name="Ann")
    with pytest.raises(clue.ClueError, match=message):
        clue.join(match.link, **given)
    assert list(match.seats.values()) == ["Ann", None, None, None]


def test_a_link_as_people_paste_it_and_names_in_any_script(server):
    match = clue.Match.open(server.url, 5)
    spaced = f"{server.url}join/{match.code[:4]}%20{match.code[4:]}"
    links = [f" {match.link}/\n", f"{match.link}/table?x=1#y", match.link[len("http://") :], spaced]
    names = ["Zoe\u0308", "李 明", "O'Neil; DROP--", "👩\u200d🔬"]
    assert [clue.join(*pair).name for pair in zip(links, names, strict=True)] == ["Zoë", *names[1:]]


def test_each_mistake_in_an_address_or_a_set_up_has_its_own_message(server):
    big = clue.Deck(6, 6, [f"Room {number}" for number in range(29)])
    attempts = {
        "whole link": lambda: clue.join("23456789", name="Ann"),
        "8 digits": lambda: clue.join(f"{server.url}join/234", name="Ann"),
        "no table or class with the code 0000 0000": lambda: clue.join(
            f"{server.url}join/00000000", "Ann"
        ),
        "No answer from": lambda: clue.Match.open(f"http://127.0.0.1:{free_port()}"),
        "not serving matches": lambda: clue.Match.open(f"{server.url}elsewhere"),
        "not a server’s address": lambda: clue.Match.open("file:///etc"),
        "that no token has": lambda: clue.Match.open(f"{server.url}?token=a%0Ab"),
        "2 to 6 players": lambda: clue.Match.open(server.url, 9),
        r"play\(Forgetful\)": lambda: clue.Match.open(server.url, bots={"Green": Forgetful}),
        "no sheet level": lambda: clue.Match.open(server.url, sheet="all"),
        "up to 40 cards": lambda: clue.Match.open(
            server.url, rules=clue.Rules(board=False, deck=big)
        ),
    }
    for message, attempt in attempts.items():
        with pytest.raises(clue.ClueError, match=message):
            attempt()


def test_clicks_in_a_widget_and_cells_drive_the_same_seat(table):
    match, seats = table
    white, widget = seats["White"], seats["White"].widget()
    assert white.view.phase is clue.Phase.START
    press(widget, "Roll")
    eventually(lambda: "Go" in buttons(widget))
    white.apply(clue.Move("Hall"))
    eventually(lambda: "suggest in the Hall" in text(widget, "status"))
    assert white.token not in all_state(widget) and widget.tree.board
    assert clue.join(match.link, token=white.token).widget() is widget
    watching = match.widget()
    assert "White’s turn · Cy" in text(watching, "status") and "Your hand" not in all_state(
        watching
    )
    for each in (widget, watching):
        each.close()
