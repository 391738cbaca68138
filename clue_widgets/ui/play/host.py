"""Runs one game on one screen: hands each human their view, and paces the bots."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...model import events
from ...model.actions import Action
from ...model.cards import full_name
from ...model.errors import ClueError
from ...model.prose import headline
from ...model.view import View
from ..address import SPEEDS
from ..clock import Clock, Timer
from ..parts import Choice
from ..sitting import Sitting
from .curtain import Curtain
from .news import news
from .prompt import Prompt, onlooker
from .screen import Cue, PlayScreen
from .seats import SeatChooser

_TRAVEL_SECONDS, _GLANCE_SECONDS, _READING_SECONDS, _BREATH_SECONDS = 0.5, 0.75, 1.6, 0.02


class Settings(NamedTuple):
    """What the host asks the app for."""

    speed: Callable[[], str]
    pause: Callable[[], None]
    calm: Callable[[], bool]
    projector: Callable[[], SeatChooser | None]
    """In projector mode, whose knowledge to show."""
    endings: Sequence[Choice]
    """What to offer once the game is over."""


class Host:
    """Holds the Game, so that the screen is given only Views."""

    def __init__(
        self, sitting: Sitting, screen: PlayScreen, clock: Clock, settings: Settings
    ) -> None:
        self._sitting = sitting
        self._game = sitting.game
        self._screen = screen
        self._settings = settings
        self._curtain = Curtain(sitting.game, sitting.humans)
        self._timer = Timer(clock)
        self._active = False

    def resume(self) -> None:
        """Take the screen, and let the bots play."""
        self._active = True
        self._screen.on_action = self._act
        self.refresh()

    def suspend(self) -> None:
        """Leave the screen alone and hold the bots, while something else is shown."""
        self._active = False
        self._timer.cancel()

    def viewer(self) -> str | None:
        """The seat whose cards are on the screen."""
        chooser = self._settings.projector()
        return chooser.seat if chooser else self._curtain.viewer()

    def refresh(self) -> None:
        """Draw the game as it stands, and start the clock if a bot is next."""
        self._timer.cancel()
        if not self._active:
            return
        view, chooser = self._game.view(self.viewer()), self._settings.projector()
        speed = self._settings.speed()
        travel = 0 if self._settings.calm() else _TRAVEL_SECONDS * min(SPEEDS[speed], 1)
        if view.is_over:
            prompt: Prompt | None = Prompt(*self._verdict(view), choices=self._settings.endings)
        else:
            prompt = self._projecting(view, chooser) if chooser else self._handing_over(view)
        covered = not chooser and self._curtain.waiting_for() is not None
        tray = [chooser.widget] if chooser else []
        cue = Cue(self._sitting.roles(), prompt, covered=covered, travel=travel, tray=tray)
        if not (prompt or self._curtain.needs_human()):
            cue = cue._replace(prompt=onlooker(view, view.seat in self._sitting.humans))
            if speed == "paused":
                cue = cue._replace(choices=[Choice("Step", self._step, "primary wide repeatable")])
            else:
                self._timer.start(_pause_after(view) * SPEEDS[speed] + _BREATH_SECONDS, self._step)
        self._screen.show(view, cue)

    def _projecting(self, view: View, chooser: SeatChooser) -> Prompt | None:
        if self._curtain.needs_human() and view.seat != view.to_act and not chooser.gate():
            detail = f"A person plays {view.to_act}. To move, choose them under “Seen by”."
            return Prompt(headline(view), detail, news(view))
        return chooser.gate()

    def _handing_over(self, view: View) -> Prompt | None:
        if awaited := self._curtain.waiting_for():
            why = headline(view) if awaited == view.to_act else f"{awaited} has something to read."
            lift = Choice(f"I am {awaited}: show my cards", self._lift, "primary wide")
            detail = f"{why} Everyone else, look away."
            return Prompt(f"Pass the screen to {full_name(awaited)}", detail, choices=[lift])
        acting = view.legal_actions and self._curtain.needs_human()
        if self._curtain.has_news(view.seat) and not acting:
            done = Choice("Done: hide my cards", self._hide, "primary wide")
            first = "Keep it to yourself" if view.seat in view.out else "Mark your sheet"
            detail = f"{first}, then hide your cards and pass the screen on."
            return Prompt(f"For {view.seat}’s eyes only", detail, news(view), [done])
        return None

    def _verdict(self, view: View) -> tuple[str, str]:
        if view.winner is None:
            return "Nobody wins", "Everyone accused wrongly, so the murderer got away."
        if view.winner == self._sitting.own_seat:
            return "You win!", f"You solved the case in turn {view.turn}."
        return (
            f"{full_name(view.winner)} wins",
            f"{view.winner} solved the case in turn {view.turn}.",
        )

    def _act(self, action: Action) -> None:
        if self._active and self._curtain.needs_human() and self.viewer() == self._game.to_act:
            self._curtain.mark_read()
            try:
                self._game.apply(action)
            except ClueError as error:
                self._screen.refuse(str(error))

    def _step(self) -> None:
        if self._game.is_over or self._curtain.needs_human():
            return
        try:
            self._game.step()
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
