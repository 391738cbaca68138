"""Times tasks for `against.py`, with whichever version of the package is first on the path.

Each line of input is a task's name and some notes, as JSON. Each line of output is the CPU time
and the result.
"""

import json
import sys
import time
from importlib import import_module

from odds import table

from clue_widgets.deduce import Notes, OverBudget


def samples(notes):
    deals = [*notes.odds().sample(200, seed=1), *notes.odds("random").sample(200, seed=1)]
    return [[deal.envelope, *deal.hands.values()] for deal in deals]


def advice(notes, room=None):
    return {str(question.cards): question.bits for question in notes.advise(room)}


def unlimited_table(notes):
    """A commit that lists every state keeps its budget in one of these modules."""
    for name in ("diagram", "hands"):
        module = import_module(f"clue_widgets.deduce.counting.{name}")
        module.MOST_MOVES = module.MOST_NODES = 10**9
    return table(notes)


TASKS = {
    "whole table": table,
    "whole table, random refuter": lambda notes: table(notes, "random"),
    "ranked solutions": lambda notes: [(c, str(chance)) for c, chance in notes.odds().solutions],
    "400 sampled deals": samples,
    "advice, one room": lambda notes: advice(notes, "Hall"),
    "advice, all rooms": advice,
    "budget lifted": unlimited_table,
}

if __name__ == "__main__":
    for line in sys.stdin:
        task, text = json.loads(line)
        notes = Notes.parse(text)
        start = time.process_time()
        try:
            result = TASKS[task](notes)
        except OverBudget:
            result = None
        print(json.dumps([time.process_time() - start, result]), flush=True)
