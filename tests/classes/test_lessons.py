"""Each lesson's opening guess is a poll that agrees with the lesson."""

import re

import pytest

import clue_widgets as clue
from clue_widgets.lessons.build import SOURCES
from clue_widgets.session.classroom.lesson_polls import LESSONS
from tests.classes.support import EXACT, NOTES
from tests.lessons.figures import unexplained, values_in
from tests.lessons.test_guide import SECTIONS
from tests.matches.page import Page

RIGHT = ["A", "Conservatory", EXACT, None, "C", "Reject", "1.4", None, "80"]
# What a poll quotes and the lesson's text leaves to its cells.
OWN_FIGURES = {
    3: [NOTES.odds().deals, NOTES.odds().deals * EXACT],
    5: [question.bits for question in NOTES.with_entries([]).advise("Kitchen")],
    7: [36, 1 + (1 * (1 + 217 / 1296) + 2 * (1 + 3 / 36) + 3 * (1 + 1 / 36) + 4 + 5) / 36],
}


@pytest.mark.parametrize("lesson", range(1, 10))
def test_the_poll_takes_my_guess_and_has_the_lessons_answer(server, room, lesson):
    source = next(SOURCES.glob(f"0{lesson}_*.md")).read_text("utf-8")
    assert SECTIONS[lesson - 1].startswith(f"### {lesson}. {list(LESSONS)[lesson - 1]}\n")
    poll, student = room.ask_lesson(lesson), clue.attend(room.link, name="Ann")
    hint = re.search("my_guess = .*?#(.*)", source)[1]
    for guess in re.findall('"(.+?)"', hint) or [{7: 1.2, 9: 250}[lesson]]:
        student.answer(guess)
    result, right = poll.reveal(), RIGHT[lesson - 1]
    assert (result.exact.partition(":")[0] if poll.choices and right else result.exact) == right
    figures = [*values_in(source), *OWN_FIGURES.get(lesson, [])]
    assert unexplained(result.explanation, figures) == []

    path = re.search(r"\*\*Poll\.\*\* `join/(.+?)`", SECTIONS[lesson - 1])[1]
    assert Page(server.url, path).text("heading-line") == poll.question
