"""A policy as a Bot."""

import inspect
from collections.abc import Callable
from random import Random
from typing import SupportsIndex, TypeAlias

import numpy as np

from ..bots import Bot
from ..model.actions import Action
from ..model.errors import SetupError
from ..model.names import quoted
from ..model.view import View
from .encoding import legal_action
from .observation import observe

Policy: TypeAlias = Callable[..., SupportsIndex]

_ADVICE = "Write def policy(observation), or def policy(observation, rng), and return a number."


class PolicyBot(Bot):
    """Plays a policy: a function from an observation to the number of an action.

    If the policy has a parameter `rng`, that is a NumPy Generator seeded by the game.
    """

    def __init__(self, policy: Policy, name: str | None = None) -> None:
        if not callable(policy):
            raise SetupError(f"{quoted(policy)} is not a policy. {_ADVICE}")
        if not (name is None or (isinstance(name, str) and name.strip())):
            raise SetupError(f'Give the name as text, such as "Ann\'s", not {quoted(name)}.')
        self._policy, self._takes_rng = policy, _takes_rng(policy)
        own_name = getattr(policy, "__name__", type(policy).__name__)
        if name:
            self.name = name
        elif type(self) is PolicyBot and own_name.isidentifier():
            self.name = own_name

    def choose(self, view: View, rng: Random) -> Action:
        """The action that the policy picks from this view's observation."""
        luck = {"rng": np.random.default_rng(rng.getrandbits(64))} if self._takes_rng else {}
        return legal_action(view, self._policy(observe(view), **luck))


def _takes_rng(policy: Policy) -> bool:
    """Whether the policy asks for `rng`. One that could not be called is a SetupError."""
    try:
        signature = inspect.signature(policy)
    except ValueError:  # Compiled code may have no signature.
        return False
    takes_rng = "rng" in signature.parameters
    try:
        signature.bind("observation", **({"rng": None} if takes_rng else {}))
    except TypeError:
        raise SetupError(f"This policy takes {signature}. {_ADVICE}") from None
    return takes_rng
