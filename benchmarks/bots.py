"""How strong the bots are, which of the sleuth's ideas pay, and how long a decision takes.

python benchmarks/bots.py tables [--games 1000] [--seed 90210]
python benchmarks/bots.py variants
python benchmarks/bots.py ideas
python benchmarks/bots.py speed
"""

import argparse
import statistics
import time
import tracemalloc

import clue_widgets as clue
from clue_widgets.bots.hints import hint


class Bluffer(clue.Logician):
    """A logician that, half the time, names its own suspect, its own weapon or its own room."""

    name = "bluffer"

    def move(self, view, rng):
        lingers = view.phase is clue.Phase.START and view.room in view.hand and rng.random() < 0.5
        if lingers and view.may_stay_and_suggest and not view.notes.facts().solution:
            return clue.Stay()
        return super().move(view, rng)

    def suggest(self, view, rooms, rng):
        cards = list(super().suggest(view, rooms, rng))
        for index, kind in enumerate(("suspect", "weapon")):
            own = [card for card in view.hand if card.kind == kind]
            if own and rng.random() < 0.5:
                cards[index] = rng.choice(own)
        return cards


class WithoutReading(clue.Sleuth):
    def hunches(self, view):
        return {}


class WithoutPlanning(clue.Sleuth):
    """Walks as a logician does, until the odds are good enough to make for the centre."""

    def move(self, view, rng):
        outlook = self._outlook(view)
        if self._is_sure_enough(view, outlook, outlook.safety):
            return super().move(view, rng)
        return clue.Logician.move(self, view, rng)


class WithoutChoosingQuestions(clue.Sleuth):
    """Asks as a logician does, unless there is a rival to pull."""

    def suggest(self, view, rooms, rng):
        asker = clue.Sleuth if self.threats(view) else clue.Logician
        return asker.suggest(self, view, rooms, rng)


class WithoutWatchingTheRace(clue.Sleuth):
    """Neither pulls a rival away nor hurries because of one."""

    def threats(self, view):
        return {}


class WithoutGambling(clue.Sleuth):
    def _is_sure_enough(self, view, outlook, safety=1.0):
        return outlook.chance == 1


class WithExactAdvice(clue.Sleuth):
    """Asks whatever has the most bits by `advise`, unless there is a rival to pull."""

    def suggest(self, view, rooms, rng):
        if self.threats(view):
            return super().suggest(view, rooms, rng)
        return view.notes.advise(view.room, weights=self.hunches(view))[0].cards


class WithCarefulShowing(clue.Sleuth):
    def show(self, view, cards, rng):
        return hint(view).action.card


IDEAS = (
    *(clue.Sleuth, WithoutReading, WithoutPlanning, WithoutChoosingQuestions),
    *(WithoutWatchingTheRace, WithoutGambling, WithExactAdvice, WithCarefulShowing),
)


MANOR = clue.Edition.named("manor")
VARIANTS = (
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
    row = result.standings[bot.name]
    return f"{row.rate:.1%} ({row.interval[0]:.1%} to {row.interval[1]:.1%})"


def variants(options):
    print("| Game | Seats | Fair share | Sleuth against logicians |")
    for title, seats, rules in VARIANTS:
        rate = measured(clue.Sleuth, clue.Logician, seats, options, rules)
        print(f"| {title} | {seats} | {1 / seats:.1%} | {rate} |", flush=True)


def tables(options):
    print("| Bot | Seats | Against novices | Against logicians | Against bluffers |")
    for bot, seats in ((clue.Sleuth, 4), (clue.Sleuth, 3), (clue.Sleuth, 6)):
        cells = [measured(bot, r, seats, options) for r in (clue.Novice, clue.Logician, Bluffer)]
        print(f"| {bot.name} | {seats} | {' | '.join(cells)} |", flush=True)
    for bot, rival in (
        (clue.Novice, clue.RandomBot),
        (clue.Logician, clue.Novice),
        (Bluffer, clue.Logician),
    ):
        print(f"{bot.name} against three of {rival.name}: {measured(bot, rival, 4, options)}")


def ideas(options):
    print("| Sleuth | Against three novices | Against three logicians |")
    for bot in IDEAS:
        cells = [measured(bot, rival, 4, options) for rival in (clue.Novice, clue.Logician)]
        print(f"| {bot.name} | {' | '.join(cells)} |", flush=True)


def speed(options):
    print("| Game | Seats | Decision: median, 95th percentile, worst (ms) | Hint | Peak MB |")
    usual = (("Standard", seats, clue.Rules()) for seats in (3, 6))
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
        cells = title, seats, spread(decisions), spread(hints), f"{peak:.0f}"
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


def timed(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - start)


def spread(times):
    figures = statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times)
    return ", ".join(f"{figure:.0f}" for figure in figures)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (tables, variants, ideas, speed)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=90210)
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    parts[given.part](given)
