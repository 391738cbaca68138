"""Times the puzzle generator against paring bots' games, and tries shallow guesses on both.

    python -m benchmarks.puzzles [--seeds 200] [--peer 20]

The peer plays a game of novices, takes a seat's notes as soon as they leave one envelope, and drops
each line that is not needed. It plays more games until one is of the level. Times are CPU time.
"""

import argparse
import time
from itertools import count
from statistics import median

import clue_widgets as clue
from clue_widgets.puzzles.levels import LEVELS
from tests.puzzles.support import guess_rates

RULES = clue.Rules(board=False)


def pared_game(level, seeds):
    for seed in seeds:
        game = clue.Game(4, seed, RULES, "novice")
        game.run()
        notes = game.view(game.players[0]).notes
        whole = clue.Puzzle.from_notes(
            notes := notes.with_entries(e for e in notes.entries if e.verb == "suggests")
        )
        if whole.is_unique:
            needed = (entry for entry in notes.entries if entry.number not in whole.unneeded)
            if (puzzle := clue.Puzzle.from_notes(notes.with_entries(needed))).level == level:
                return puzzle
    raise AssertionError


def passed_on_most(puzzles):
    """How often the card with most passes is the answer. That is evidence, and not position."""
    hits = 0
    for notes, solution in ((puzzle.notes, puzzle.solution) for puzzle in puzzles):
        for kind, answer in zip(notes.deck.kinds, solution, strict=True):
            hidden = [card for card in kind if card not in (*notes.hand, *notes.face_up)]
            passes = {c: sum(len(e.passed) for e in notes.entries if c in e.cards) for c in hidden}
            best = [card for card in hidden if passes[card] == max(passes.values())]
            hits += (answer in best) / len(best)
    return hits / (3 * len(puzzles))


def timed(make, number):
    puzzles, times = [], []
    for seed in range(number):
        start = time.process_time()
        puzzles.append(make(seed))
        times.append(1000 * (time.process_time() - start))
    return puzzles, times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--peer", type=int, default=20)
    options, games, groups = parser.parse_args(), count(), {"peer": []}
    print("level  median ms  worst ms  clues: least median most  peer's median ms  ratio")
    for level in LEVELS:
        ours, times = timed(lambda seed, level=level: clue.puzzle(level, seed), options.seeds)
        theirs, slow = timed(lambda _, level=level: pared_game(level, games), options.peer)
        groups[f"level {level}"] = ours
        groups["peer"] += theirs
        clues = [len(puzzle.notes.entries) for puzzle in ours]
        print(
            f"{level:5}{median(times):11.0f}{max(times):10.0f}{min(clues):14}{median(clues):7.0f}"
            f"{max(clues):5}{median(slow):18.0f}{median(slow) / median(times):7.1f}"
        )
    rates = {
        name: guess_rates(puzzles) | {"passed on most": passed_on_most(puzzles)}
        for name, puzzles in groups.items()
    }
    print(f"\n{'cards guessed rightly':22}" + "".join(f"{name:>9}" for name in rates))
    for guess in rates["peer"]:
        print(f"{guess:22}" + "".join(f"{each[guess]:9.0%}" for each in rates.values()))


if __name__ == "__main__":
    main()
