"""Clue as a PettingZoo environment. It needs the `env` extra."""

from . import requirement  # noqa: F401  It must come first, to say what is missing.
from .environment import ClueEnv
from .observation import observe
from .policy import PolicyBot

__all__ = ["PolicyBot", "env", "observe", "raw_env"]

# PettingZoo's `env` is a `raw_env` in wrappers that catch mistakes. This one catches its own.
env = raw_env = ClueEnv
