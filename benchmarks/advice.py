"""Times advice for a seated player, on the reference positions and in six-player openings.

    python benchmarks/advice.py

Times are CPU time on one core. Every run starts from freshly parsed notes, so nothing is cached.
"""

import json
import tracemalloc

from odds import POSITIONS, report, seconds

from clue_widgets import Game, Rules
from clue_widgets.deduce import Notes


def openings():
    """The slowest notes that a player meets: the first turns at a full table."""
    for seed in range(5):
        game = Game(players=6, seed=seed, rules=Rules(board=False))
        for _ in range(4):
            game.run(turns=1)
            yield str(game.view(game.to_act).notes)


def peak_megabytes(text):
    tracemalloc.start()
    Notes.parse(text).advise()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main():
    texts = [json.loads(line)["notes"] for line in POSITIONS.read_text().splitlines()]
    groups = {
        "reference positions": [text for text in texts if Notes.parse(text).me],
        "six-player openings": list(openings()),
    }
    Notes.parse(texts[0]).advise()
    print(f"{'milliseconds':<46}{'median':>10}{'95%':>10}{'worst':>10}")
    for group, members in groups.items():
        for label, room in (("one room", "Hall"), ("all rooms", None)):
            times = [seconds(lambda n, room=room: n.advise(room), text, 1) for text in members]
            report(f"{label}, {group}", times)
    every = [text for members in groups.values() for text in members]
    print(f"Peak memory for all rooms: {max(map(peak_megabytes, every)):.1f} MB")


if __name__ == "__main__":
    main()
