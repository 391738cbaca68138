"""A game is its set-up plus a list of steps. Everything else is derived by replay."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ..model.actions import Action
from ..rules.chance import Chance
from ..rules.engine import apply
from ..rules.setup import Setup
from ..rules.state import State, begin


class Step(Struct, frozen=True):
    """An action, with the outcome of each draw of luck that it caused."""

    action: Action
    luck: tuple[int, ...]


def take_step(state: State, action: Action, chance: Chance) -> tuple[State, Step]:
    """Play an action, and note how the luck fell."""
    luck = []

    def noted(name: str, outcomes: int) -> int:
        luck.append(chance(name, outcomes))
        return luck[-1]

    state, action = apply(state, action, noted)
    return state, Step(action, tuple(luck))


def replay(setup: Setup, steps: Iterable[Step]) -> Iterator[State]:
    """The state before the first step, and after each one."""
    state = begin(setup)
    yield state
    for step in steps:
        state, _ = apply(state, step.action, _as_it_fell(step.luck))
        yield state


def _as_it_fell(luck: Iterable[int]) -> Chance:
    outcomes = iter(luck)
    return lambda _name, _count: next(outcomes)
