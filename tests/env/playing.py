"""Policies that use only the arrays, and a loop that plays them."""

import numpy as np

import clue_widgets as clue
from tests.support import MANOR, STARSHIP

NO_BOARD = clue.Rules(board=False)
SMALL = clue.Rules(board=False, deck=clue.Deck(3, 3, 3))
TOO_LARGE_FOR_NOTES = clue.Rules(
    board=False, deck=clue.Deck(3, 3, [f"Cell {number}" for number in range(31)])
)
VARIED = {
    "default": {},
    "classic": {"players": 3, "rules": clue.Rules.classic(orchid=True)},
    "red": {"players": 6, "rules": clue.Rules(red_deck=True, reveal_wrong_accuser=True)},
    "face down": {"players": 2, "rules": clue.Rules(face_down=4)},
    "manor": {"players": 10, "rules": clue.Rules(edition=MANOR, everyone_shows=True)},
    "starship": {"players": 3, "rules": clue.Rules(edition=STARSHIP, board=False, face_down=1)},
    "small": {"players": 6, "rules": SMALL, "bots": {"Scarlet": "logician"}},
    "large": {"players": 3, "rules": TOO_LARGE_FOR_NOTES},
    "bots": {"bots": ["novice", None, clue.Logician, clue.RandomBot()], "turn_cap": 12},
}


def any_legal(observation, rng):
    return rng.choice(np.flatnonzero(observation["action_mask"]))


def careful(encoding):
    """Names cards that could be in the envelope, enters such rooms, and accuses when sure."""

    def policy(observation, rng):
        in_envelope = encoding.parts(observation)["possible"][-1]
        left = {card for card, could in zip(encoding.cards, in_envelope, strict=True) if could}
        solved = len(left) == 3

        def worth(number):
            match encoding.actions[number]:
                case clue.Accuse(suspect, weapon, room):
                    return 9 if solved and left == {suspect, weapon, room} else -9
                case clue.Suggest(suspect, weapon, room):
                    return len({suspect, weapon, room} & left)
                case clue.Move(to):
                    return to == "Centre" if solved else to in left
                case action:
                    return -(action == clue.Stay())

        return max(rng.permutation(np.flatnonzero(observation["action_mask"])), key=worth)

    return policy


def play(env, policy, seed=0):
    """Play to the end, and return each agent's total reward."""
    rng, totals = np.random.default_rng(seed), dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        totals[agent] += reward
        env.step(None if terminated or truncated else policy(observation, rng))
    return totals


def act(env, *actions):
    for action in actions:
        env.step(env.encoding.number(action))


def same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[key], other[key]) for key in one)
