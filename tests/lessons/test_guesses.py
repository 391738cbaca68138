import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clue_widgets as clue
from clue_widgets.lessons import check_guess
from clue_widgets.session.classroom.lesson_polls import LESSONS

NUMBERS = range(1, len(LESSONS) + 1)


@pytest.mark.parametrize(
    ("lesson", "guess", "start", "end"),
    [
        (1, "a", "Well guessed.", "“A”, and that is the answer."),
        (1, "equal", "A surprise", "“Equal”, and the answer is “A”."),
        (2, "the conservatory", "Well guessed.", "that is the answer."),
        (2, "no", "A surprise", "the answer is “Conservatory”."),
        (3, "2/5", "Too low by 3.3 percentage points.", "40.0%, and the answer is 43.3%."),
        (3, "211/487", "Well guessed.", "43.3%."),
        (4, "same", "It depends. You guessed “Same”.", "which card to show."),
        (4, "It depends", "Well guessed", "which card to show."),
        (5, "A", "A surprise", "the answer is “C”."),
        (6, "bo first", "A surprise", "the answer is “Reject”."),
        (7, 1, "Too low by 0.43 turns.", "the answer is 1.43 turns."),
        (7, "1,500", "Too high by 0.07 turns.", "1.43 turns."),
        (8, "fewer", "It depends.", "who is at the table."),
        (9, "1,000 turns", "Too high by 920 turns.", "1,000, and the answer is 80 turns."),
        (9, 80, "Well guessed.", "80 turns."),
    ],
)
def test_a_guess_is_set_beside_the_answer(lesson, guess, start, end):
    said = repr(check_guess(lesson, guess))
    assert said.startswith(start) and said.endswith(end)


@pytest.mark.parametrize("lesson", NUMBERS)
def test_a_blank_or_unreadable_guess_learns_nothing(lesson):
    for blank in ["", ..., None]:
        assert check_guess(lesson, blank) == check_guess(1, "")
    for odd in ["<b>perhaps</b>", -1, float("nan"), 10**5000, "9e99", [], print]:
        result = check_guess(lesson, odd)
        assert result.heading == "Not understood." and "answer is" not in result.message
        assert "<b>perhaps" not in result._repr_html_()


@settings(max_examples=40, deadline=None)
@given(st.sampled_from([1, 3, 4, 7, 9]), st.text() | st.floats() | st.integers())
def test_no_guess_raises(lesson, guess):
    assert check_guess(lesson, guess).heading.endswith(".")


@pytest.mark.parametrize("lesson", [0, 10, "3", None])
def test_an_unknown_lesson_is_explained(lesson):
    with pytest.raises(clue.ClueError, match="numbered 1 to 9"):
        check_guess(lesson, "")
