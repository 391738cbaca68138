"""Everything that can be done with the game on screen: play, project, replay, review, keep."""

import copy
from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets as widgets

from ...deduce import ENVELOPE
from ...session.game import Game
from ...session.saving import to_json
from ..address import SPEEDS, Setting, for_a_visitor, game_query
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

_GUESSES_CARRIED = 100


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
        shelf = self._shell.shelf
        shelf.take(sitting)
        if sitting is not self.sitting:
            shelf.put(self.sitting, self.setting)
        self.close()
        self.sitting, game = sitting, sitting.game
        self._set_speed(setting.speed)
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
        if self._host:
            self._shell.remember()

    def _set_speed(self, speed: str) -> None:
        # Seats that are neither a human's nor a bot's are being played from cells.
        game = self.sitting.game
        unmanned = set(game.players) - self.sitting.humans - set(game.bots)
        self._speed.value = "paused" if unmanned else speed

    def _settle_guesses(self) -> None:
        if self.sitting.game.is_over:
            secrets = self.sitting.game.reveal()
            held = {**secrets.hands, ENVELOPE: secrets.envelope}
            self.sitting.pad.settle(lambda guess: guess.card in held[guess.holder])

    def _play_again(self) -> None:
        old, game = self.sitting, self.sitting.game
        # A class keeps its running score from one short game to the next.
        pad = Pad(guesses=old.pad.guesses[-_GUESSES_CARRIED:])
        self.sit(Sitting(Game(game.players, None, game.rules, game.bots), old.humans, pad))

    def _branch(self) -> None:
        old = self.sitting
        self.sit(Sitting(self._on_show(), old.humans, copy.deepcopy(old.pad), original=old))

    @property
    def _replay_on(self) -> Replayer | None:
        return self._replayer if self._replayer and self._replayer.is_on else None

    def _on_show(self) -> Game:
        """The game, or in a replay a copy of it at the moment on show."""
        game, replay = self.sitting.game, self._replay_on
        return game.at(action=replay.moment) if replay else game

    def _show_review(self) -> None:
        self.suspend()
        exits = [Choice("Replay", self.replay), Choice("Back to the game", self.resume, "primary")]
        self._review = self._review or ReviewScreen(self._shell.kit, exits)
        self._shell.show(self._review.widget)
        self._review.show(self.sitting, self.setting.sheet in PENCIL_LEVELS)

    def _toggle_projector(self) -> None:
        self.suspend()
        self._chooser.start(self.sitting.game, None, [self.sitting.own_seat])
        self._projecting = not self._projecting
        self._set_speed("paused" if self._projecting else "normal")
        self.resume()

    def _share_deal(self) -> None:
        """A link to a game that its receiver can play from the start."""
        game = self.sitting.game.at(0)
        game = game if self.sitting.humans else for_a_visitor(game)
        self._shell.page.share(game_query(Sitting.of(game), Setting()), game.code)

    def _share_position(self) -> None:
        game = self._on_show()
        setting = self.setting._replace(speed="paused") if self._replay_on else self.setting
        self._shell.page.share(game_query(Sitting.of(game), setting), game.code)

    def _menu(self) -> None:
        shell, game, original = self._shell, self.sitting.game, self.sitting.original
        commands: dict[str, Callable[[], object] | None] = {
            "New game": shell.show_start,
            "Replay this game": self.replay,
            "Share this deal": self._share_deal,
            "Share this position": self._share_position,
            "Download the game": lambda: shell.page.download(
                "clue-game.json", to_json(game._story())
            ),
            "Open a saved game": OPEN,
            "Download my case notes": lambda: shell.page.download(
                "case-notes.txt", str(self._screen.view.notes)
            ),
            f"Projector mode {'off' if self._projecting else 'on'}": self._toggle_projector,
        }
        if original:
            commands["Back to the original game"] = partial(self.sit, original)
        commands |= shell.shelf.commands(self.sit, but=original)
        self._screen.note.open_menu(Menu(commands), shell.open_file)
