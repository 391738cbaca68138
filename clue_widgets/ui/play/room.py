"""Everything that can be done with the game on screen: play, project, replay, review, keep."""

import copy
from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets as widgets

from ...deduce import ENVELOPE
from ...session.game import Game
from ...session.saving import to_json
from ..address import SPEEDS, Setting, game_query
from ..menu import OPEN, Menu
from ..parts import Choice, restyle
from ..sheet.levels import PENCIL_LEVELS
from ..sheet.pad import Pad
from ..shell import Shell
from ..sitting import Sitting
from .host import Host, Settings
from .replay import Replayer
from .review import ReviewScreen
from .screen import PlayScreen
from .seats import SeatChooser


class GameRoom:
    """One play screen, reused for each game so that playing on adds no widgets."""

    def __init__(self, shell: Shell, sitting: Sitting, setting: Setting) -> None:
        kit = shell.kit
        self._shell = shell
        self.sitting = sitting
        self._host: Host | None = None
        self._unwatch: Callable[[], None] = lambda: None
        self._projecting = False
        self._level_in_play: str | None = None
        """While a replay is on, the sheet's level to go back to."""
        speeds = [(speed.capitalize(), speed) for speed in SPEEDS]
        self._speed = kit.field(widgets.Dropdown, "Bots", self._changed, options=speeds)
        self._screen = PlayScreen(
            kit, [self._speed, kit.button("Menu", self._menu)], self._remember
        )
        self._chooser = SeatChooser(kit, self._changed)
        self._replayer: Replayer | None = None
        self._review: ReviewScreen | None = None
        self.sit(sitting, setting)

    @property
    def setting(self) -> Setting:
        """How the game is being shown."""
        seat = self._chooser.seat if self._projecting else None
        level = self._level_in_play or self._screen.sheet.level.value
        return Setting(level, self._speed.value, self._projecting, seat)

    def sit(self, sitting: Sitting, setting: Setting | None = None) -> None:
        """Put a game on the screen, shown as the last one was unless a setting is given."""
        setting = setting or self.setting._replace(seat=None)
        self.close()
        self.sitting, game = sitting, sitting.game
        # Seats that are neither a human's nor a bot's are being played from cells.
        unmanned = set(game.players) - sitting.humans - set(game.bots)
        self._speed.value = "paused" if unmanned else setting.speed
        self._screen.sheet.forget()
        self._screen.sheet.level.value = setting.sheet
        self._projecting = setting.projector
        self._chooser.start(game, setting.seat, [setting.seat, sitting.own_seat])
        settings = Settings(
            speed=lambda: self._speed.value,
            pause=partial(setattr, self._speed, "value", "paused"),
            calm=lambda: self._shell.page.calm,
            projector=lambda: self._chooser if self._projecting else None,
            endings=[
                Choice("Play again", self._play_again, "primary wide"),
                Choice("Review", self._show_review),
                Choice("Replay", self.replay),
            ],
        )
        clock = self._shell.kit.clock
        self._host = Host(sitting, self._screen, clock, settings)
        self._unwatch = game.watch(clock.guard(self._changed))
        self.resume()

    def resume(self) -> None:
        """Go back to the game itself."""
        assert self._host
        self.suspend()
        self._screen.sheet.pad = self.sitting.pad
        restyle(self._screen.widget, "projector", self._projecting)
        self._settle_guesses()
        self._host.resume()
        self._shell.show(self._screen.widget)
        self._remember()

    def suspend(self) -> None:
        """Hold the game while something else is shown."""
        self._screen.note.close()
        if self._host:
            self._host.suspend()
        if self._replayer:
            self._replayer.stop()
        if level := self._level_in_play:
            self._screen.sheet.level.value, self._level_in_play = level, None
        self._speed.disabled = False

    def close(self) -> None:
        """Let go of the game."""
        self.suspend()
        self._screen.close()
        self._unwatch()
        self._host, self._unwatch = None, lambda: None

    def replay(self, seat: str | None = None, allowed: Sequence[str | None] | None = None) -> None:
        """Show the timeline, by default as the seat that is on screen saw the game."""
        assert self._host
        if allowed is None:
            seat = self._host.viewer()
            allowed = [seat, self.sitting.own_seat]
        self.suspend()
        exits = [
            Choice("Play on from here", self._branch, key="branch"),
            Choice("Back to the game", self.resume, "primary"),
        ]
        self._replayer = self._replayer or Replayer(
            self._shell.kit, self._screen, exits, lambda: self._shell.page.calm
        )
        sheet = self._screen.sheet
        # Pencil marks were not made at the moment on show, so a replay has a blank pad.
        sheet.pad = Pad(guesses=self.sitting.pad.guesses)
        self._level_in_play = sheet.level.value
        if sheet.level.value in PENCIL_LEVELS:
            sheet.level.value = "logic"
        self._speed.disabled = True
        self._replayer.start(self.sitting, seat, allowed)
        self._shell.show(self._screen.widget)

    def _changed(self) -> None:
        if self._host:
            self._settle_guesses()
            self._host.refresh()
            self._remember()

    def _remember(self) -> None:
        if self._host and self._shell.page.site:
            self._shell.page.remember(game_query(self.sitting, self.setting))

    def _settle_guesses(self) -> None:
        if self.sitting.game.is_over:
            secrets = self.sitting.game.reveal()
            held = {**secrets.hands, ENVELOPE: secrets.envelope}
            self.sitting.pad.settle(lambda guess: guess.card in held[guess.holder])

    def _play_again(self) -> None:
        game = self.sitting.game
        self.sit(Sitting(Game(game.players, None, game.rules, game.bots), self.sitting.humans))

    def _branch(self) -> None:
        assert self._replayer
        old, moment = self.sitting, self._replayer.moment
        branch = Sitting(old.game.at(action=moment), old.humans, original=old)
        if moment == len(old.game.history):
            branch.pad = copy.deepcopy(old.pad)
        self.sit(branch)

    def _show_review(self) -> None:
        self.suspend()
        exits = [Choice("Replay", self.replay), Choice("Back to the game", self.resume, "primary")]
        self._review = self._review or ReviewScreen(self._shell.kit, exits)
        self._shell.show(self._review.widget)
        self._review.show(self.sitting)

    def _toggle_projector(self) -> None:
        self.suspend()
        self._projecting = not self._projecting
        self._speed.value = "paused" if self._projecting else "normal"
        self.resume()

    def _share(self, game: Game) -> None:
        self._shell.page.share(game_query(Sitting.of(game), self.setting), game.code)

    def _menu(self) -> None:
        assert self._host
        game, page, host = self.sitting.game, self._shell.page, self._host
        commands: dict[str, Callable[[], object] | None] = {"New game": self._shell.show_start}
        if original := self.sitting.original:
            commands["Back to the original game"] = partial(self.sit, original)
        commands |= {
            "Replay this game": self.replay,
            f"Projector mode {'off' if self._projecting else 'on'}": self._toggle_projector,
            "Share this deal": lambda: self._share(game.at(0)),
            "Share this position": lambda: self._share(game),
            "Download the game": lambda: page.download("clue-game.json", to_json(game._story())),
            "Open a saved game": OPEN,
            "Download my case notes": lambda: page.download(
                "case-notes.txt", str(game.view(host.viewer()).notes)
            ),
        }
        self._screen.note.open_menu(Menu(commands), self._shell.open_file)
