"""Importing this module says what to install, if PettingZoo is missing."""

from ..model.errors import ClueError


class MissingExtra(ClueError, ModuleNotFoundError):
    """Also an ImportError, which is what a program expects of an optional library."""


try:
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise MissingExtra(
        'The environment needs PettingZoo. In your clone, run: pip install ".[env]"',
        name=error.name,
    ) from None
