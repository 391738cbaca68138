"""Steps through a game, forward and back, as any seat saw it."""

from collections.abc import Callable, Sequence
from functools import partial

import anywidget
import traitlets

from ...model.prose import headline, tell
from ...session.history import Timeline
from ..parts import ButtonBar, Choice, Kit, asset
from ..sitting import Sitting
from .news import news
from .prompt import Prompt
from .screen import Cue, PlayScreen
from .seats import SeatChooser


class Slider(anywidget.AnyWidget):
    """The browser's own range input, which keyboards and screen readers know."""

    _esm = asset("timeline.js")
    value = traitlets.Int(0).tag(sync=True)
    last = traitlets.Int(0).tag(sync=True)


class Replayer:
    """Drives the play screen from a timeline. It never changes the game."""

    def __init__(
        self,
        kit: Kit,
        screen: PlayScreen,
        exits: Sequence[Choice],
        calm: Callable[[], bool],
    ) -> None:
        self._screen = screen
        self._exits = exits
        self._calm = calm
        self._playing: tuple[Sitting, Timeline] | None = None
        self._slider = kit.make(Slider, "timeline")
        self._slider.observe(kit.clock.guard(lambda _change: self._draw()), "value")
        self._seats = SeatChooser(kit, self._draw)
        self._steps = ButtonBar(kit, "stepper")
        self._tray = (self._slider, self._steps.widget, self._seats.widget)

    @property
    def moment(self) -> int:
        """How many actions have been played at the point on show."""
        return max(0, min(self._slider.value, self._slider.last))

    @property
    def is_on(self) -> bool:
        """Whether the replay has the screen."""
        return self._playing is not None

    def start(self, sitting: Sitting, seat: str | None, allowed: Sequence[str | None]) -> None:
        """Show the game from its start."""
        self._playing = None
        timeline = sitting.game._timeline()
        self._slider.last, self._slider.value = len(timeline.tables) - 1, 0
        self._seats.start(sitting.game, seat, allowed)
        self._playing = (sitting, timeline)
        self._draw()

    def stop(self) -> None:
        """Leave the screen alone."""
        self._playing = None

    def _go(self, moment: int) -> None:
        self._slider.value = moment

    def _draw(self) -> None:
        if not self._playing:
            return
        (sitting, timeline), moment, last = self._playing, self.moment, self._slider.last
        seat = self._seats.seat
        view = timeline.view(moment, seat)
        before = timeline.view(moment - 1, seat) if moment else None
        fresh = view.events[len(before.events) if before else 0 :]
        targets = {
            "« Turn": timeline.after_turn((before or view).turn - 1),
            "‹ Back": max(moment - 1, 0),
            "Next ›": min(moment + 1, last),
            "Turn »": timeline.after_turn(view.turn),
        }
        self._steps.offer(
            Choice(label, None if to == moment else partial(self._go, to), "repeatable")
            for label, to in targets.items()
        )
        title = f"Replay: turn {fresh[-1].turn if fresh else view.turn}, step {moment} of {last}"
        detail = " ".join(tell(event, seat) for event in fresh) or headline(view)
        exits = [c for c in self._exits if not (view.is_over and c.key == "branch")]
        prompt = self._seats.gate() or Prompt(title, detail, news(view), exits)
        travel = 0 if self._calm() else 0.25
        cue = Cue(sitting.roles(), prompt, travel=travel, tray=self._tray, before=before)
        self._screen.show(view, cue)
