"""How strong the bots are, which of the sleuth's ideas pay, and how long a decision takes.

python -m benchmarks.bots rivals [--games 2000] [--seed 90210]
python -m benchmarks.bots strangers
python -m benchmarks.bots order
python -m benchmarks.bots variants
python -m benchmarks.bots ideas
python -m benchmarks.bots speed
"""

import argparse
import statistics
import time
import tracemalloc

import clue_widgets as clue
from benchmarks.players import IDEAS, Bluffer, WorstCase
from clue_widgets.bots.hints import hint

DEFAULT = clue.Rules()
CONTEST = clue.Rules(board=False, deal_leftovers=True, accuse_anywhere=True)
MANOR = clue.Edition.named("manor")
VARIANTS = (
    ("Standard", 3, DEFAULT),
    ("Standard", 6, DEFAULT),
    ("Manor, 30 cards", 3, clue.Rules(edition=MANOR)),
    ("Manor, 30 cards", 6, clue.Rules(edition=MANOR)),
    ("Manor, 30 cards", 10, clue.Rules(edition=MANOR)),
    ("Everyone shows", 4, clue.Rules(everyone_shows=True)),
    ("Four cards face down", 2, clue.Rules(face_down=4)),
)


def measured(bot, rival, seats, options, rules=None):
    result = clue.tournament(
        [bot, *[rival] * (seats - 1)],
        options.games,
        seed=options.seed,
        rules=rules,
        workers=options.workers,
        time_limit=60,
        progress=False,
    )
    assert not result.forfeits, result
    mine = result.standings[bot.name]
    return f"{mine.rate:.1%} ({mine.interval[0]:.1%} to {mine.interval[1]:.1%})"


def rivals(options):
    print("| Three rivals | Rules | The sleuth's share |")
    tables = [(clue.Inquisitor, "Contest", CONTEST)]
    tables += [
        (r, "Default", DEFAULT) for r in (clue.Inquisitor, Bluffer, clue.Logician, clue.Novice)
    ]
    for rival, title, rules in tables:
        row(rival.name, title, measured(clue.Sleuth, rival, 4, options, rules))


def strangers(options):
    print("| Bot | Three rivals | Contest rules | Default rules |")
    under_both(clue.Sleuth, WorstCase, options)


def order(options):
    print("| Bot | Three rivals | Contest rules | Default rules |")
    under_both(clue.Inquisitor, clue.Logician, options)
    under_both(clue.Logician, clue.Novice, options)
    under_both(clue.Novice, clue.RandomBot, options)


def under_both(bot, rival, options):
    row(bot.name, rival.name, *(measured(bot, rival, 4, options, r) for r in (CONTEST, DEFAULT)))


def variants(options):
    print("| Game | Seats | Rivals | Fair share | The sleuth's share |")
    for title, seats, rules in VARIANTS:
        for rival in (clue.Logician, clue.Novice) if rules is DEFAULT else (clue.Logician,):
            rate = measured(clue.Sleuth, rival, seats, options, rules)
            row(title, seats, rival.name, f"{1 / seats:.1%}", rate)


def ideas(options):
    print("| Sleuth | Rules | Against three inquisitors |")
    for title, rules in (("Contest", CONTEST), ("Default", DEFAULT)):
        for bot in IDEAS[title]:
            row(bot.name, title, measured(bot, clue.Inquisitor, 4, options, rules))


def speed(options):
    print("| Game | Seats | Decision: median, 95th percentile, worst (ms) | Hint | Peak MB |")
    usual = ("Contest rules", 4, CONTEST), ("Standard", 4, DEFAULT)
    boardless = "Manor, no board", 6, clue.Rules(edition=MANOR, board=False)
    clue.Game(3, 0, bots="sleuth").run()  # This loads NumPy.
    for title, seats, rules in (*usual, *VARIANTS, boardless):
        decisions, hints = [], []
        for seed in range(options.seed, options.seed + 5):
            game = clue.Game(seats, seed, rules, "sleuth")
            while not game.is_over:
                decisions.append(timed(game.step))
            game = clue.Game(seats, seed, rules, "logician")
            while not game.is_over:
                hints.append(timed(hint, game.view(game.to_act)))
                game.step()
        tracemalloc.start()
        clue.Game(seats, options.seed, rules, "sleuth").run()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        row(title, seats, spread(decisions), spread(hints), f"{peak:.0f}")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def timed(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - start)


def spread(times):
    figures = statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times)
    return ", ".join(f"{figure:.0f}" for figure in figures)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (rivals, strangers, order, variants, ideas, speed)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=90210)
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    parts[given.part](given)
