"""How each lesson is laid out: its core, its exercises, and what it keeps out of sight."""

import re

import pytest

from clue_widgets.lessons.exercises import exercises_of
from clue_widgets.lessons.exercises.functions import Calculation
from tests.lessons.running import NAMES, read
from tests.lessons.timing import core, minutes

OPENER, *LESSONS = NAMES
FOLD = re.compile(r"<details>\n<summary><b>(.*?)</b></summary>\n\n(.*?)\n\n</details>", re.DOTALL)
TRIED, RAN = "Open this once you have tried it", "Open this once you have run the cells above"
# The answers to each lesson's case for paper and to its surprises, in the words of their folds.
FOLDED = {
    1: ["3 × 3 × 3", "5/9", "not equally good", "45 envelopes"],
    2: ["| T | T | T |", "Conservatory is in the envelope", "both of his cards"],
    3: ["2/5", "211/487", "34%", "135/659"],
    4: ["1/2, 1", "2/3", "lazy", "124/415", "no answer until"],
    5: ["three questions", "1.5", "0.54", "best of the three"],
    6: ["bias", "5/11", "3/7", "5/12"],
    7: ["2.25", "1.43", "do not cancel"],
    8: ["crush", "60.0%", "Bluffing pays"],
    9: ["2/3", "about 80", "partly cancel"],
}


def cells_of(name):
    return read("lessons", name).cells


def text_of(cells):
    return "\n\n".join(cell.source for cell in cells)


def labels(cells):
    return re.findall(r'^check\("(.+?)"', text_of(cells), re.MULTILINE)


@pytest.mark.parametrize("name", NAMES)
def test_a_student_copy_has_short_cells_and_no_trace_of_its_answers(name):
    cells = cells_of(name)
    text = text_of(cells)
    assert "**Objective.**" in cells[0].source
    assert not re.search(r"# (begin |end )?solution|\*\*Solution", text)
    assert set(re.findall(r"^answer = (.*)", text, re.MULTILINE)) <= {"..."}
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code)
    assert max(len(cell.source.splitlines()) for cell in code) <= 14


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_its_parts_in_order(name):
    text, lesson = text_of(cells_of(name)), int(name[:2])
    parts = ["## Guess first", "my_guess =", f"check_guess({lesson}, my_guess)"]
    parts += ["## What to remember", "## Homework", f"homework({lesson}, ", "## Going further"]
    places = list(map(text.index, parts))
    assert places == sorted(places) and places[1] < text.index("**On paper**") < places[3]
    asked = re.findall(r"^\*\*(\d\.\d)\*\*", text, re.MULTILINE)
    assert asked == labels(cells_of(name)) and sorted(asked) == list(exercises_of(lesson))


@pytest.mark.parametrize("name", NAMES)
def test_the_core_fits_the_class(name):
    assert sum(map(minutes, core(cells_of(name)))) <= (15 if name == OPENER else 50)


def test_the_course_begins_with_a_game_and_both_ends_close_with_a_puzzle():
    opener, last = cells_of(OPENER), cells_of("08_detective")
    assert "game.widget()" in text_of(opener) and "homework" not in text_of(opener)
    assert all(cells[-1].source.endswith("puzzle.widget()") for cells in (opener, last))


@pytest.mark.parametrize("name", LESSONS)
def test_exercises_stand_beside_their_ideas(name):
    cells = cells_of(name)
    first = next(number for number, cell in enumerate(cells) if labels([cell]))
    assert len(text_of(cells[:first])) < len(text_of(cells)) * 0.4
    for section in re.split(r"^###? ", text_of(cells), flags=re.MULTILINE):
        assert not section.startswith("Exercises") and section.count('\ncheck("') <= 2


@pytest.mark.parametrize("name", LESSONS)
def test_the_core_asks_for_a_function(name):
    exercises = exercises_of(int(name[:2]))
    assert any(isinstance(exercises[label], Calculation) for label in labels(core(cells_of(name))))


@pytest.mark.parametrize("name", LESSONS)
def test_an_answer_is_in_a_fold_and_nowhere_else_in_the_core(name):
    text = text_of(core(cells_of(name)))
    folded, in_sight = " ".join(body for _, body in FOLD.findall(text)), FOLD.sub("", text)
    for answer in FOLDED[int(name[:2])]:
        assert answer in folded and answer.casefold() not in in_sight.casefold()


@pytest.mark.parametrize("name", LESSONS)
def test_a_fold_follows_each_question_and_gives_nothing_away(name):
    cells = cells_of(name)
    folds = [fold for cell in cells for fold in FOLD.findall(cell.source)]
    assert len(folds) == text_of(cells).count("<details>")
    assert {summary for summary, _ in folds} == {TRIED, RAN}
    for section in re.split(r"^###? ", text_of(cells), flags=re.MULTILINE):
        for question, summary in [("**On paper**", TRIED), ("check_guess(", RAN)]:
            assert question not in section or summary in section.partition(question)[2]


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_that_uses_suggestions_states_their_rule(name):
    text = text_of(cells_of(name))
    if first := re.search("suggest", text):
        paragraph = text[first.start() :].partition("\n\n")[0]
        assert "**passes**" in paragraph and "holds none" in paragraph
        assert "must **show**" in paragraph or not re.search(
            r"\bshows?\b", text_of(core(cells_of(name)))
        )


def test_the_table_that_shows_a_survivorship_effect_explains_it():
    cells = cells_of("08_detective")
    place = next(n for n, cell in enumerate(cells) if cell.source.endswith("\nfirst"))
    assert "survivorship bias" in cells[place + 1].source


def test_only_a_smooth_quantity_is_drawn_as_a_line():
    text = text_of(cell for name in NAMES for cell in cells_of(name))
    assert re.findall(r'plots\.curves\(.*?x="(.*?)"', text, re.DOTALL) == ["chance of yes"]
    assert re.search(r'plots\.distributions\(.*roll.*x="total"', text)
