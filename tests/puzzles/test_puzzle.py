"""Checking an answer, hints, drawing, and a teacher's own puzzle."""

import pickle
from datetime import date
from itertools import product
from random import Random

import pytest

import clue_widgets as clue
from clue_widgets.puzzles.hints import next_hint
from clue_widgets.puzzles.refuting import why_not
from clue_widgets.puzzles.solver import Solver
from clue_widgets.screens.picture import Intent
from tests.puzzles import pencil
from tests.puzzles.support import LEVELS, check_steps, hardest, made

SMALL = """players: Ann, Bo, Cy
suspects: Green, Plum, White
weapons: Knife, Rope, Wrench
rooms: Hall, Lounge, Study
me: Ann
hand: Green, Knife
"""
WRITTEN = f"""{SMALL}
Bo has Plum, Rope
Cy has Hall
Cy suggests Green, Knife, Hall; Ann shows Green
Bo suggests Plum, Knife, Lounge; Cy shows a card
"""


def test_a_right_answer_in_any_order_or_spelling():
    puzzle = made(3, 7)
    assert puzzle.solution == ("Plum", "Wrench", "Kitchen")
    for cards in (
        ["kitchen", "Prof. Plum", "spanner"],
        [puzzle.solution],
        ["Plum, Wrench, Kitchen"],
    ):
        verdict = puzzle.check(*cards)
        assert verdict and verdict.message == "It was Plum with the Wrench in the Kitchen."
    for cards, cause in [
        (["Plum", "Rope"], "Name one suspect"),
        (["Plun", "Rope", "Hall"], "Plum"),
    ]:
        with pytest.raises(clue.UnknownName, match=cause):
            puzzle.check(*cards)
    with pytest.raises(clue.ClueError, match="list of names"):
        puzzle.check(1, 2, 3)


def test_a_wrong_answer_is_told_why():
    verdict = made(2, 7).check("Peacock", "Rope", "Library")
    assert not verdict
    assert verdict.message.splitlines() == [
        "It cannot be Peacock with the Rope in the Library.",
        "Suppose that the Rope is in the envelope.",
        "But Cy showed the Rope (clue 5). One card in two places is impossible.",
    ]


@pytest.mark.parametrize("level", LEVELS)
def test_every_near_miss_is_refuted_soundly(level):
    for seed in range(2):
        solver = Solver(made(level, seed).notes)
        for cards in product(*solver.notes.deck.kinds):
            if len(set(cards) - set(solver.solution)) == 1:
                first, *_, last = steps = why_not(solver, solver.notes.deck.triple(*cards))
                check_steps(solver.notes, steps)
                assert set(first.marks) <= {(card, "envelope", True) for card in cards}
                assert not last.marks and hardest(steps) <= level


def follow_hints(solver, marks):
    """Each hint is sound and new, and they end at the solution."""
    steps = []
    while hint := next_hint(solver, marks):
        assert any(marks.get(spot, "") != sign for spot, sign in hint.marks.items())
        if all(hint.marks.values()):
            assert all(solver.facts[spot] == (s == "yes") for spot, s in hint.marks.items())
            claims = [(*spot, sign == "yes") for spot, sign in marks.items() if sign != "maybe"]
            check_steps(
                solver.notes, [step for step in hint.steps if step.rule != "the notes"], claims
            )
            steps += hint.steps
        marks = {spot: sign for spot, sign in (marks | hint.marks).items() if sign}
    assert all(marks[card, "envelope"] == "yes" for card in solver.solution)
    return steps


@pytest.mark.parametrize("level", LEVELS)
def test_hints_lead_to_the_solution_from_any_marks(level):
    rng = Random(level)
    for seed in range(3):
        solver = Solver(made(level, seed).notes)
        assert hardest(follow_hints(solver, {})) == level
        notes = solver.notes
        cards = [card for card in notes.deck.cards if card not in (*notes.hand, *notes.face_up)]
        spots = rng.sample(list(product(cards, notes.holders[1:])), 12)
        follow_hints(solver, {spot: rng.choice(["yes", "no", "maybe"]) for spot in spots})


def test_a_hint_comes_in_three_steps_and_the_next_goes_on_from_it():
    puzzle = clue.puzzle(3, 7)
    where, rule, deduction, following = (puzzle.hint() for _ in range(4))
    assert [each.stage for each in (where, rule, deduction, following)] == [1, 2, 3, 1]
    assert where.startswith("Look at clue") and rule.startswith(f"{where}\nCrossing off.")
    assert deduction.startswith(rule) and "passed on" in deduction and following != where
    assert not any(card in rule for card in puzzle.solution)
    said = [puzzle.hint() for _ in range(60)]
    assert "Counting across hands." in "".join(said) and "have the answer" in said[-1]


def test_a_hint_starts_from_the_marks_given_and_from_the_widgets():
    puzzle = clue.puzzle(3, 7)
    passes = {("kitchen", player): False for player in ("Bo", "Cy", "Di")}
    assert puzzle.hint(passes) == "Look at the row for the Kitchen."
    assert puzzle.hint({("Plum", "Bo"): True}).startswith("Look again at your mark for Plum")
    with pytest.raises(clue.ClueError, match="Give marks as in"):
        puzzle.hint(["Rope"])
    with pytest.raises(clue.UnknownName, match="did you mean Rope"):
        puzzle.hint({("Roap", "Bo"): True, ("Ropes", "Bo"): True})

    puzzle = clue.puzzle(3, 7)
    app = puzzle.widget()
    for column in range(3):
        app.runner.send(Intent(f"cell:12,{column}"))
    assert puzzle.hint() == "Look at the row for the Kitchen."
    app.close()


def test_a_true_mark_that_does_not_follow_is_questioned():
    solver = Solver(made(3, 7).notes)
    hint = next_hint(solver, {("Peacock", "Cy"): "yes"})
    assert hint.marks == {("Peacock", "Cy"): ""} and "either way" in hint.steps[0].text


def test_it_draws_itself_without_its_answer():
    puzzle = clue.puzzle(3, 7)
    app = puzzle.widget()
    states = repr([widget.get_state() for widget in app.tree.made])
    for shown in (puzzle._repr_html_(), app._repr_mimebundle_()["text/html"], states, str(puzzle)):
        assert "Peacock, Rope, Hall" in shown and "Cy and Di pass." in shown
        assert "Plum, Wrench, Kitchen" not in shown and "Plum with" not in shown
    assert puzzle._repr_html_().count("✕") == 6 * 4 and "✓" not in puzzle._repr_html_()
    assert repr(puzzle) == "<Puzzle of level 3, seed 7>"
    assert "It was Plum with the Wrench" in puzzle.proof._repr_html_()
    assert pickle.loads(pickle.dumps(puzzle)).link() == "http://127.0.0.1:8866/?puzzle=3&seed=7"
    app.close()


def test_the_puzzle_of_the_day():
    week = [clue.Puzzle.of_the_day(date(2027, 1, day)) for day in range(4, 11)]
    assert [each.level for each in week] == [1, 1, 2, 2, 3, 3, 4]
    assert week[0] == clue.puzzle(1, 20270104)
    with pytest.raises(clue.SetupError, match=r"datetime\.date"):
        clue.Puzzle.of_the_day("today")


def test_a_written_puzzle_is_reported_on():
    puzzle = clue.Puzzle.from_notes(WRITTEN)
    assert (puzzle.is_unique, puzzle.level, puzzle.unneeded) == (True, 1, (3,))
    assert puzzle.solution == ("White", "Wrench", "Study") and puzzle.seed is None
    assert puzzle.report.endswith("Level 1: crossing off and last options. Clue 3 is not needed.")
    assert puzzle.report in repr(puzzle) and puzzle.report in puzzle._repr_html_()


def test_of_two_equal_clues_one_is_needed_and_a_spare_one_can_make_it_easier():
    notes = made(4, 7).notes
    assert clue.Puzzle.from_notes(notes).report.endswith("a case split. Every clue is needed.")
    assert clue.Puzzle.from_notes(notes.add(notes.entries[0].text)).unneeded == (11,)
    easier = clue.Puzzle.from_notes(notes.has("Cy", "Kitchen", "Candlestick"))
    assert easier.report.endswith("Clue 11 is not needed, though without it the level is 4.")


def test_a_revealed_hand_is_needed_if_its_player_could_not_have_passed():
    def unneeded(cards):
        lines = f"Bo reveals Plum, Rope\nAnn suggests {cards}, Study; nobody shows\n"
        return clue.Puzzle.from_notes(SMALL + lines).unneeded

    assert (unneeded("White, Wrench"), unneeded("Plum, Wrench")) == ((1,), ())


def test_notes_with_several_solutions_name_two():
    puzzle = clue.Puzzle.from_notes(WRITTEN.replace("Cy has Hall\n", ""))
    assert (puzzle.is_unique, puzzle.solution, puzzle.level) == (False, None, None)
    assert all(f"White with the Wrench in the {r}" in puzzle.report for r in ("Hall", "Study"))
    assert "more than one solution" in puzzle._repr_html_()
    for use in (puzzle.hint, puzzle.widget, puzzle.link, lambda: puzzle.check("Plum, Rope, Hall")):
        with pytest.raises(clue.NotesError, match="Add a clue"):
            use()


def test_what_is_no_puzzle():
    with pytest.raises(clue.Contradiction):
        clue.Puzzle.from_notes(WRITTEN + "Bo lacks Plum")
    with pytest.raises(clue.NotesError, match="up to 200 clues, not 204"):
        clue.Puzzle.from_notes(WRITTEN + "Bo has Plum\n" * 200)
    for make in (clue.Puzzle, lambda: clue.Puzzle.from_notes(7)):
        with pytest.raises(clue.ClueError, match="notes"):
            make()


def game_notes(seed):
    """The notes of a seat, or of a spectator, at the first turn that leaves one envelope."""
    options = [{}, {"everyone_shows": True}, {"face_down": 2}, {"reveal_wrong_accuser": True}]
    rules = clue.Rules(board=False, deck=clue.Deck(4, 4, 5), **options[seed % 4])
    game = clue.Game(
        3 + seed % 2, seed, rules, ["random", "novice", "novice", "novice"][: 3 + seed % 2]
    )
    while not (notes := game.view(game.players[1] if seed % 3 else None).notes).facts().solution:
        game.run(turns=1)
    return notes


def graded(notes):
    """The level, once the pencil rules, the proof and the hints are seen to agree on it."""
    puzzle = clue.Puzzle.from_notes(notes)
    assert puzzle.level == next((n for n in LEVELS[:3] if pencil.solves(notes, n)), 4)
    check_steps(notes, puzzle.proof.steps)
    assert hardest(puzzle.proof.steps) == puzzle.level == hardest(follow_hints(Solver(notes), {}))
    return puzzle.level


def test_the_notes_of_games_under_any_rules():
    levels = set()
    for notes in map(game_notes, range(24)):
        puzzle = clue.Puzzle.from_notes(notes)
        pared = notes.with_entries(e.text for e in notes.entries if e.number not in puzzle.unneeded)
        assert pared.facts().solution == puzzle.solution
        assert clue.Puzzle.from_notes(pared).unneeded == ()
        levels |= {graded(notes), graded(pared)}
    assert len(levels) >= 3


def test_every_kind_of_line_in_words():
    lines = """answers: everyone
    Cy suggests Green, Rope, Hall; Ann shows Green; Bo shows a card
    Ann suggests White, Wrench, Study; nobody shows
    Bo accuses Plum, Rope, Hall; wrong
    Bo reveals Plum, Rope
    Cy lacks Wrench
    Cy lacks White, Study
    envelope has White"""
    assert str(clue.Puzzle.from_notes(SMALL + lines)).splitlines()[1:-1] == [
        "You, Bo and Cy hold 2 cards each.",
        "Your hand: Green, Knife.",
        "1. Cy suggests Green, Rope, Hall. You show Green. Bo shows a card.",
        "2. You suggest White, Wrench, Study. Bo and Cy pass. Nobody shows a card.",
        "3. Bo accuses Plum, Rope, Hall. That is wrong.",
        "4. Bo reveals a whole hand: Plum, Rope.",
        "5. Cy lacks Wrench.",
        "6. Cy has none of White, Study.",
        "7. The envelope has White.",
    ]
