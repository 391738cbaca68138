"""Runs one game on one screen: hands each human their view, and paces the bots."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from ..model import events
from ..model.actions import Action
from ..model.cards import full_name
from ..model.errors import ClueError
from ..model.prose import headline
from ..model.view import View
from ..session.game import Game
from .clock import Clock, Timer
from .curtain import Curtain
from .news import news
from .parts import Choice
from .prompt import Prompt
from .screen import Cue, PlayScreen

PAUSED = "Paused"
SPEEDS = {PAUSED: 1.0, "Slow": 1.8, "Normal": 1.0, "Fast": 0.35, "Instant": 0.0}
"""How long the bots take at each setting, as a multiple of normal."""

_TRAVEL_SECONDS, _GLANCE_SECONDS, _READING_SECONDS, _BREATH_SECONDS = 0.5, 0.75, 1.6, 0.02


class Settings(NamedTuple):
    """What the host asks the app for."""

    speed: Callable[[], str]
    pause: Callable[[], None]
    calm: Callable[[], bool]
    endings: Callable[[], Sequence[Choice]]
    """What to offer once the game is over."""


class Host:
    """The only part of the app that holds the Game. The screen is given Views."""

    def __init__(
        self,
        game: Game,
        humans: Collection[str],
        screen: PlayScreen,
        clock: Clock,
        settings: Settings,
    ) -> None:
        self.game = game
        self.humans = frozenset(humans)
        self._screen = screen
        self._settings = settings
        self._curtain = Curtain(game, humans)
        self._timer = Timer(clock)
        self._active = False
        self._unwatch = game.watch(clock.guard(self.refresh))

    def resume(self) -> None:
        """Take the screen, and let the bots play."""
        self._active = True
        self._screen.on_action = self._act
        self.refresh()

    def suspend(self) -> None:
        """Leave the screen alone and hold the bots, while something else is shown."""
        self._active = False
        self._timer.cancel()

    def close(self) -> None:
        """Let go of the game."""
        self.suspend()
        self._unwatch()

    def refresh(self) -> None:
        """Draw the game as it stands, and start the clock if a bot is next."""
        self._timer.cancel()
        if not self._active:
            return
        view = self.game.view(self._curtain.viewer())
        speed = self._settings.speed()
        travel = 0 if self._settings.calm() else _TRAVEL_SECONDS * min(SPEEDS[speed], 1)
        cue = Cue(self._roles(), self._interruption(view), travel=travel)
        if self._curtain.waiting_for():
            cue = cue._replace(covered=True)
        elif not (cue.prompt or self._curtain.needs_human()):
            if view.legal_actions:
                cue = cue._replace(prompt=Prompt("You are out", headline(view), news(view)))
            if speed == PAUSED:
                cue = cue._replace(choices=[Choice("Step", self._step, "primary wide repeatable")])
            else:
                self._timer.start(_pause_after(view) * SPEEDS[speed] + _BREATH_SECONDS, self._step)
        self._screen.show(view, cue)

    def _interruption(self, view: View) -> Prompt | None:
        if view.is_over:
            return Prompt(*self._verdict(view), choices=self._settings.endings())
        if awaited := self._curtain.waiting_for():
            why = headline(view) if awaited == view.to_act else f"{awaited} has something to read."
            lift = Choice(f"I am {awaited}: show my cards", self._lift, "primary wide")
            detail = f"{why} Everyone else, look away."
            return Prompt(f"Pass the screen to {full_name(awaited)}", detail, choices=[lift])
        if self._curtain.has_news(view.seat) and not (
            view.legal_actions and self._curtain.needs_human()
        ):
            done = Choice("Done: hide my cards", self._hide, "primary wide")
            detail = "Mark your sheet, then hide your cards and pass the screen on."
            return Prompt(f"For {view.seat}’s eyes only", detail, news(view), [done])
        return None

    def _verdict(self, view: View) -> tuple[str, str]:
        if view.winner is None:
            return "Nobody wins", "Everyone accused wrongly, so the murderer got away."
        if view.winner == view.seat:
            return "You win!", f"You solved the case in turn {view.turn}."
        return (
            f"{full_name(view.winner)} wins",
            f"{view.winner} solved the case in turn {view.turn}.",
        )

    def _roles(self) -> dict[str, str]:
        human = "you" if len(self.humans) == 1 else "human"
        bots = {player: type(bot).__name__.lower() for player, bot in self.game.bots.items()}
        return {p: human if p in self.humans else bots.get(p, "bot") for p in self.game.players}

    def _act(self, action: Action) -> None:
        if self._curtain.needs_human() and self._curtain.viewer() == self.game.to_act:
            self._curtain.mark_read()
            try:
                self.game.apply(action)
            except ClueError as error:
                self._screen.refuse(str(error))

    def _step(self) -> None:
        if self.game.is_over or self._curtain.needs_human():
            return
        try:
            self.game.step()
        except Exception:
            self._settings.pause()
            raise

    def _lift(self) -> None:
        self._curtain.lift()
        self.refresh()

    def _hide(self) -> None:
        self._curtain.mark_read()
        self.refresh()


def _pause_after(view: View) -> float:
    """Seconds to leave the latest event on show, at normal speed."""
    quick = isinstance(view.events[-1], events.Rolled | events.Moved | events.Stayed)
    return _GLANCE_SECONDS if quick else _READING_SECONDS
