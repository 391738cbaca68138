"""The class plays a seat."""

import pytest

import clue_widgets as clue
from tests.classes.support import SHORT, projector, rows_of, words


@pytest.mark.parametrize("rules", [SHORT, clue.Rules()], ids=["short", "board"])
def test_the_winner_is_played_beside_each_choices_worth(server, room, students, rules, tmp_path):
    room.show(clue.Game(3, 7, rules, "novice"), "Mustard")
    poll, before = room.vote(), room.game()
    view = before.view("Mustard")
    worth = {str(question.cards): question.bits for question in view.notes.advise(view.room)}
    screen = projector(server, room)
    assert len(poll.choices) == 5 and "Bits" not in words(screen)
    worst = min(poll.choices, key=worth.get)
    for student, choice in zip(
        students, [worst, worst, max(poll.choices, key=worth.get)], strict=True
    ):
        student.answer(choice)

    result = poll.reveal()
    assert result.bits == {choice: worth[choice] for choice in poll.choices}
    assert max(result.bits.values()) == pytest.approx(max(worth.values()))
    assert (result.played, result.scores) == (worst, {})
    after = room.game()
    assert after.history[len(before.history)] == clue.Suggest(*worst.split(", "))
    assert after.view().phase is not clue.Phase.REFUTE and "You suggested" in result.explanation
    assert f"{worst} ▶ played 2 {worth[worst]:.2f}" in screen.settle().text("result")
    poll.reveal()
    assert room.game().history == after.history
    room.to_csv(tmp_path / "votes.csv")
    assert float(rows_of(tmp_path / "votes.csv")[0]["bits"]) == pytest.approx(worth[worst])


def test_a_tie_no_votes_and_a_game_that_has_moved_on(room, students):
    room.show(clue.Game(3, 7, SHORT, "novice"), "White")
    empty = room.vote().reveal()
    assert (empty.played, room.game().history) == (None, ()) and "Nobody voted" in empty.explanation
    best, *_, worst = sorted(empty.bits, key=empty.bits.get, reverse=True)
    tied = room.vote()
    students[0].answer(worst)
    students[1].answer(best)
    assert tied.reveal().played == best and "tied" in tied.reveal().explanation

    stale = room.vote()
    students[0].answer(stale.choices[0])
    room.show(clue.Game(3, 8, SHORT), "White")
    assert (stale.reveal().played, room.game().history) == (None, ())
    room.show(clue.Game(3, 8, SHORT))
    with pytest.raises(clue.MatchError, match="needs a seat"):
        room.vote()


def test_the_class_accuses_once_it_is_certain(room, students):
    small = clue.Rules(board=False, deck=clue.Deck(4, 4, 4))
    room.show(clue.Game(3, 2, small, "random"), "Scarlet")
    for _ in range(40):
        if not (poll := room.vote()):
            break
        view = room.game().view("Scarlet")
        students[0].answer(
            next(str(q.cards) for q in view.notes.advise() if str(q.cards) in poll.choices)
        )
        poll.reveal()
    assert room.game().winner == "Scarlet"
