"""Times odds and advice over whole 30-card games, and measures the error of estimated advice.

    python benchmarks/manor.py [--seed NUMBER]

Times are CPU time on one core. Every run starts from freshly parsed notes, so nothing is cached.
A refusal would stop the benchmark.
"""

import argparse
import random
import resource
import statistics
import time
from contextlib import suppress
from itertools import islice
from unittest.mock import patch

from odds import report, seconds, table
from positions import RULES, positions

from clue_widgets.deduce import Notes, OverBudget
from clue_widgets.deduce.advising import methods, unions

EARLY = 12
"""The opening is up to this many suggestions."""
MIDDLE = 30
"""Advice is timed up to here. Later it is quick."""
ADVISED = 400
CHECKED = 4
"""For each rule, how many estimates are compared with exact advice on a larger budget."""


def advise(notes, one_room=False):
    room = notes.deck.rooms[3] if one_room else None
    return notes.advise(room, asker=notes.me or notes.players[0])


def time_odds(games):
    times = {position: seconds(table, position.text, 1) for position in games}
    report(f"whole table, all {len(games):,} positions", [times[each] for each in games])
    for rules in RULES:
        for seated, view in ((True, "seated"), (False, "spectator")):
            group = [times[p] for p in games if (p.rules, p.seated) == (rules, seated)]
            report(f"  {rules}, {view} ({len(group)})", group)
    early = [position for position in games if position.suggestions <= EARLY]
    report(f"  first {EARLY} suggestions ({len(early)})", [times[p] for p in early])
    wide = [position for position in early if position.players >= 8]
    report(f"  those with 8 to 10 players ({len(wide)})", [times[p] for p in wide])
    slowest = sorted(times, key=times.get)[-20:]
    for label, task in {
        "random refuter": lambda notes: table(notes, "random"),
        "ranked solutions": lambda notes: notes.odds().solutions,
        "1,000 sampled deals": lambda notes: notes.odds().sample(1000, seed=0),
    }.items():
        report(f"{label}, the 20 slowest", [seconds(task, p.text, 1) for p in slowest])


def time_advice(games):
    """Returns the advice for one room, by position."""
    for one_room, label in ((False, "all rooms"), (True, "one room")):
        found, times, exact = {}, [], []
        for position in games:
            notes, start = Notes.parse(position.text), time.process_time()
            advice = advise(notes, one_room)
            times.append(time.process_time() - start)
            exact.append(advice.exact)
            if one_room:
                found[position] = advice
        share = statistics.mean(exact)
        report(f"advice, {label} ({len(games)}, {share:.0%} exact)", times)
    return found


def estimated(position):
    """The estimate for one room, even if exact advice is affordable."""
    with patch.multiple(methods, Answers=refuse, Placings=refuse):
        return advise(Notes.parse(position.text), one_room=True)


def at_length(position):
    """Exact advice for one room on a larger budget. None if even that is too small."""
    with (
        patch.multiple(methods, MOST_WORK=4e9, deals_of=refuse),
        patch.multiple(unions, MOST_PAIRS=10**9, MOST_SETS=10**6),
        suppress(OverBudget),
    ):
        return advise(Notes.parse(position.text), one_room=True)


def refuse(*_):
    raise OverBudget


def report_errors(label, pairs):
    """How far estimates are from exact advice, and what following their favourite loses."""
    errors, losses = [], []
    for estimate, advice in pairs:
        exact = {question.cards: question.bits for question in advice}
        errors += [abs(q.bits - exact[q.cards]) for q in estimate if not q.exact]
        losses.append(advice[0].bits - exact[estimate[0].cards])
    if errors:
        figures = statistics.mean(errors), max(errors), statistics.mean(losses), max(losses)
        print(f"{f'{label} ({len(losses)})':<46}" + "".join(f"{x:10.4f}" for x in figures))


def check_estimates(found):
    print(f"{'bits':<46}{'error':>10}{'worst':>10}{'loss':>10}{'worst':>10}")
    for rules in RULES:
        own = {position: advice for position, advice in found.items() if position.rules == rules}
        report_errors(
            f"{rules}, forced", [(estimated(p), a) for p, a in own.items() if a.exact and a[0].bits]
        )
        pairs = ((advice, at_length(p)) for p, advice in own.items() if not advice.exact)
        within_reach = (pair for pair in pairs if pair[1])
        report_errors(f"{rules}, past the budget", islice(within_reach, CHECKED))


def report_memory():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Peak memory of the whole process so far: {peak / 1024:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0, help="picks other games")
    seed = parser.parse_args().seed
    games = list(positions(seed))
    print(f"{'milliseconds':<46}{'median':>10}{'95%':>10}{'worst':>10}")
    time_odds(games)
    report_memory()
    undecided = [position for position in games if position.suggestions <= MIDDLE]
    found = time_advice(random.Random(seed).sample(undecided, ADVISED))
    report_memory()
    check_estimates(found)


if __name__ == "__main__":
    main()
