"""A student's code, compiled and ready to travel. Only a worker ever runs it."""

import builtins
import marshal
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple

from ....bots import Bot
from ....model.errors import ClueError
from ....model.names import listed

USUAL_NAME = "MyBot"
EXAMPLE = f"class {USUAL_NAME}(clue.Bot)"

_ADVICE = {
    SystemExit: "Take out the call of exit().",
    EOFError: "Take out input(): nobody is there to answer.",
    ImportError: "Import only what is installed, or a .py file that is handed in beside this one.",
    NameError: "Define or import that name in this file, before it is used.",
    FileNotFoundError: "Hand that file in beside this one, and open it by its name alone.",
    BaseException: "Correct that line, and try the bot with clue.check_bot.",
}
_NO_PACKAGE = "Begin the file with: import clue_widgets as clue"
_NO_RESULT = "A league skips the lines that play games, so do without the result of a contest."


class Step(NamedTuple):
    """One top-level statement."""

    file: str
    line: int
    code: bytes
    """As `marshal` writes it."""


class Module(NamedTuple):
    """What is run of one file."""

    path: str
    steps: tuple[Step, ...]
    results: frozenset[str]
    """The names that only its contests would have made."""


@dataclass(frozen=True)
class Program:
    """A bot's file, and the files beside it that it imports."""

    file: str
    main: Module
    neighbours: Mapping[str, Module]
    chosen: str | None = None
    """The class that was asked for, as in "ada.py:Sly"."""

    def run(self, announce: Callable[[str], None]) -> Bot | type[Bot]:
        """The bot, from a new copy of every module. A ClueError tells its author what failed."""
        importer = _Importer(self, announce)
        try:
            module = importer.run(self.main)
        except BaseException as error:
            raise ClueError(self._explained(error)) from None
        importer.announce = lambda _line: None  # A method may import a neighbour in mid-game.
        return self._bot_in(vars(module))

    def _explained(self, error: BaseException) -> str:
        files = {s.file for module in (self.main, *self.neighbours.values()) for s in module.steps}
        own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in files]
        where = f"{own[-1].filename}, line {own[-1].lineno}" if own else self.file
        text = traceback.format_exception_only(error)[-1].strip()[:250].rstrip(".")
        return f"{where}: {text}. {self._advice(error)}"

    def _advice(self, error: BaseException) -> str:
        if isinstance(error, NameError) and error.name == "clue":
            return _NO_PACKAGE
        if isinstance(error, NameError) and error.name in self.main.results:
            return _NO_RESULT
        return next(words for kind, words in _ADVICE.items() if isinstance(error, kind))

    def _bot_in(self, names: Mapping[str, Any]) -> Bot | type[Bot]:
        bots = {k: v for k, v in names.items() if isinstance(v, type) and issubclass(v, Bot)}
        own = {bot: name for name, bot in bots.items() if bot.__module__ == names["__name__"]}
        name = self.chosen or USUAL_NAME
        if isinstance(found := names.get(name), Bot):
            return found
        if name in bots and (self.chosen or bots[name] in own or not own):
            return bots[name]
        if isinstance(found, type) and name not in bots:
            raise ClueError(
                f"In {self.file}, {name} must extend Bot: write class {name}(clue.Bot)."
            )
        if self.chosen:
            raise ClueError(f"{self.file} has no bot called {name}. Name one of its classes.")
        last = [bot for bot in own if not any(bot in other.__mro__[1:] for other in own)]
        if len(last) == 1:
            return last[0]
        if last:
            raise ClueError(
                f"{self.file} has several bots: {listed(own[bot] for bot in last)}. Call the one "
                f"that is to play {USUAL_NAME}, or end with a line {USUAL_NAME} = {own[last[-1]]}."
            )
        raise ClueError(f"{self.file} defines no bot. Write one that begins {EXAMPLE}.")


class _Importer:
    """Keeps a bot's neighbours apart from `sys.modules`, so that each may have a helpers.py."""

    def __init__(self, program: Program, announce: Callable[[str], None]) -> None:
        self._program, self.announce = program, announce
        self._modules: dict[str, ModuleType] = {}
        # A notebook has display() without importing it.
        self._builtins = vars(builtins) | {"__import__": self._import, "display": print}

    def run(self, source: Module) -> ModuleType:
        """The module, which is run the first time that it is asked for."""
        if source.path not in self._modules:
            # Dataclasses look a class's module up by name.
            name = f"clue_entry_{len(self._modules)}"
            module = self._modules[source.path] = sys.modules[name] = ModuleType(name)
            vars(module).update(__file__=source.path, __builtins__=self._builtins)
            for step in source.steps:
                self.announce(f"{step.file}, line {step.line}")
                exec(marshal.loads(step.code), vars(module))
        return self._modules[source.path]

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        if not level and name in self._program.neighbours:
            return self.run(self._program.neighbours[name])
        return __import__(name, globals, locals, fromlist, level)
