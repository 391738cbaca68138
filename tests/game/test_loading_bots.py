"""A saved game holds its bots' names, and never their code."""

import pickle

import pytest

import clue_widgets as clue
from clue_widgets import Game
from clue_widgets.session.game import record_of
from tests.matches.conftest import server  # noqa: F401

pytestmark = pytest.mark.filterwarnings("error")

SMALL = clue.Rules(board=False, deck=clue.Deck(4, 4, 4))


class Sly(clue.Logician):
    pass


class Shy(clue.Novice):
    pass


class Other(clue.Novice):
    pass


@pytest.fixture(params=["file", "code"])
def reopen(request, tmp_path):
    def reopen(game, **options):
        if request.param == "code":
            return Game.from_code(game.code, **options)
        game.save(tmp_path / "game.json")
        return clue.load(tmp_path / "game.json", **options)

    return reopen


def begun(bots=(None, Sly, "logician", Sly)):
    game = Game(4, 1, SMALL, bots)
    game.run(turns=1)
    return game


def kinds(game):
    return [type(game.bots[p]) if p in game.bots else None for p in game.players]


def test_a_warning_names_the_seats_and_the_bot_at_the_callers_line(reopen):
    with pytest.warns(UserWarning) as caught:
        game = reopen(begun())
    (warning,) = caught
    assert 'A novice plays Mustard and Green in place of "Sly".' in str(warning.message)
    assert 'bots={"Mustard": YourBot, "Green": YourBot}' in str(warning.message)
    assert warning.filename == __file__
    assert [bot.name for bot in game.bots.values()] == ["novice", "logician", "novice"]


def test_a_finished_game_says_that_it_matters_only_after_rewinding(reopen):
    game = begun()
    game.run()
    with pytest.warns(UserWarning, match="^If you rewind this finished game, a novice plays"):
        assert reopen(game).winner == game.winner


def test_house_bots_come_back_with_no_warning(reopen):
    game = begun([None, "random", clue.Logician, clue.Novice()])
    assert kinds(reopen(game)) == kinds(game)


def test_given_its_bots_a_game_goes_on_as_it_would_have(reopen):
    game = begun()
    again = reopen(game, bots=Sly)
    game.run(), again.run()
    assert again.code == game.code and again.bots["Mustard"] is not again.bots["Green"]


@pytest.mark.parametrize(
    ("bots", "seated"),
    [
        (Sly, [None, Sly, clue.Logician, Sly]),
        (Sly(), [None, Sly, clue.Logician, Sly]),
        ([Sly], [None, Sly, clue.Logician, Sly]),
        ({"Sly": Other}, [None, Other, clue.Logician, Other]),
        ({"Col. Mustard": Shy, "Sly": Other}, [None, Shy, clue.Logician, Other]),
        ({"Sly": None, "Scarlet": Sly, "logician": "novice"}, [Sly, None, clue.Novice, None]),
        ([Sly, None, None, "novice"], [Sly, None, None, clue.Novice]),
        ([Sly] * 4, [Sly] * 4),
        ("novice", [clue.Novice] * 4),
    ],
)
def test_each_form_of_bots(reopen, bots, seated):
    assert kinds(reopen(begun(), bots=bots)) == seated


def test_one_bot_takes_every_seat_if_the_game_names_none_of_a_users(reopen):
    assert kinds(reopen(begun([None, "novice", None, None]), bots=Sly)) == [Sly] * 4


@pytest.mark.parametrize("bots", [Sly, [Sly], {"Mustard": Sly}])
def test_only_the_bots_that_are_left_out_are_warned_of(reopen, bots):
    with pytest.warns(UserWarning, match='^A novice plays Green in place of "Shy". '):
        game = reopen(begun([None, Sly, "logician", Shy]), bots=bots)
    assert kinds(game)[:3] == [None, Sly, clue.Logician]


@pytest.mark.parametrize(
    ("bots", "advice"),
    [
        (Other, 'No bot called "Other" .* saved with "Sly" and "logician". Say where it sits'),
        ([Sly, Other], 'No bot called "Other"'),
        ([Sly, Sly()], 'More than one of these bots is called "Sly"'),
        ([None, Sly], "for each of the 4 seats"),
        ([Sly] * 5, "for each of the 4 seats"),
        ({"Slyy": Sly}, 'no player "Slyy".* saved with "Sly"'),
        ({"Sly": 3}, "not a bot"),
        ("Sly", 'no bot "Sly"'),
        (3, "not a bot"),
    ],
)
def test_what_is_unclear_is_refused(reopen, bots, advice):
    with pytest.raises(clue.ClueError, match=advice):
        reopen(begun(), bots=bots)


def test_a_full_list_of_the_saved_bots_must_be_in_their_order(reopen):
    game = Game(2, 1, SMALL, [Sly, Shy])
    assert kinds(reopen(game, bots=[Sly, Shy])) == [Sly, Shy]
    assert kinds(reopen(game, bots={"Scarlet": Shy, "Mustard": Sly})) == [Shy, Sly]
    with pytest.raises(clue.SetupError, match='List them as "Sly" and "Shy"'):
        reopen(game, bots=[Shy, Sly])


def test_saving_again_keeps_the_name_of_the_bot_that_was_missing(reopen):
    with pytest.warns(UserWarning):
        game = reopen(begun())
    game.step()
    for each in (game, game.at(0), pickle.loads(pickle.dumps(game))):
        assert kinds(reopen(each, bots=Sly)) == [None, Sly, clue.Logician, Sly]


def test_a_users_bot_is_not_taken_for_the_house_bot_of_the_same_name(reopen):
    class Namesake(clue.Novice):
        name = "logician"

    game = begun([None, Namesake, "logician", None])
    with pytest.warns(UserWarning, match=r'Mustard in place of "logician \(custom\)"\. '):
        reopen(game)
    assert kinds(reopen(game, bots=Namesake)) == kinds(game)


def test_a_bot_with_an_empty_name_keeps_its_seat(reopen):
    bot = Sly()
    bot.name = ""
    assert record_of(reopen(begun([None, bot, None, None]), bots=Sly)).bots == {"Mustard": "Sly"}


def test_a_saved_name_is_only_text(reopen):
    bot = Sly()
    bot.name = "sly.py:Sly\x1b[2J" + "!" * 500
    with pytest.warns(UserWarning, match=r'"sly.py:Sly\\x1b\[2J!{1,60}…"'):
        assert isinstance(reopen(begun([bot, None, None, None])).bots["Scarlet"], clue.Novice)


def test_a_server_seats_novices_and_tells_the_teacher(server):  # noqa: F811
    room, notice = clue.Classroom.open(server.url), 'Mustard and Green in place of "Sly"'
    with pytest.warns(UserWarning, match=notice) as caught:
        room.show(begun(), "Scarlet")
        room.vote()
        game = room.game()
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert clue.Match.open(server.url, 4, game.bots, rules=SMALL).seats["Green"] == "novice"
