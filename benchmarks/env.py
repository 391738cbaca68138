"""Steps a second in the PettingZoo environment, beside the bare Game playing the same actions.

python benchmarks/env.py [--games 20]

The actions are those of logicians, chosen beforehand, so no policy is timed. A step of the
environment includes the observation and its mask. Times are CPU time. PettingZoo's Connect Four is
timed too if it can be imported, which needs pygame.
"""

import argparse
import time
from importlib import import_module

import numpy as np

import clue_widgets as clue
from clue_widgets.env import env

TABLES = {
    "Standard": (4, clue.Rules()),
    "No board": (4, clue.Rules(board=False)),
    "Red deck": (6, clue.Rules(red_deck=True)),
    "Manor": (10, clue.Rules(edition=clue.Edition.named("manor"))),
}


def recorded(seats, rules, games):
    for seed in range(games):
        game = clue.Game(seats, seed, rules, "logician")
        game.run()
        yield game.history


def bare_game(seats, rules, histories):
    for seed, history in enumerate(histories):
        game = clue.Game(seats, seed, rules)
        for action in history:
            game.legal_actions()
            game.apply(action)


def environment(made, numbers, observe):
    for seed, history in enumerate(numbers):
        made.reset(seed=seed)
        for number in history:
            made.last(observe)
            made.step(number)
        assert all(made.terminations.values()), "The environment played another game."


def seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def connect_four(games=200):
    try:
        made = import_module("pettingzoo.classic.connect_four.connect_four").env()
    except ImportError as error:
        return f"Connect Four was not timed: {error}."
    rng, steps, start = np.random.default_rng(0), 0, time.process_time()
    for seed in range(games):
        made.reset(seed=seed)
        while not any(made.terminations.values()):
            made.step(rng.choice(np.flatnonzero(made.last()[0]["action_mask"])))
            steps += 1
    return f"Connect Four, at random: {steps / (time.process_time() - start):,.0f} steps a second."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    games = parser.parse_args().games
    print(
        "| Game | Seats | Actions | Observed numbers | Environment | Not observing | Bare `Game` |"
    )
    print(f"|---|{'---:|' * 6}")
    for name, (seats, rules) in TABLES.items():
        made, histories = env(seats, rules=rules), list(recorded(seats, rules, games))
        numbers = [list(map(made.encoding.number, history)) for history in histories]
        times = [seconds(environment, made, numbers, observe) for observe in (True, False)]
        times.append(seconds(bare_game, seats, rules, histories))
        rates = [round(sum(map(len, histories)) / each, -2) for each in times]
        figures = seats, len(made.encoding.actions), made.encoding.size, *rates
        print(f"| {name} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |")
    print(f"\n{connect_four()}")
