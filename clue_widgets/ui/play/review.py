"""The review of a finished game, as a screen."""

from collections.abc import Sequence

import ipywidgets as widgets

from ...model.errors import ClueError
from ...render.markup import tag
from ...session.review_page import review_page
from ..parts import ButtonBar, Choice, Kit
from ..sitting import Sitting


class ReviewScreen:
    """Shows the review for any one player."""

    def __init__(self, kit: Kit, exits: Sequence[Choice]) -> None:
        self._sitting: Sitting | None = None
        self._by_hand = True
        self._player = kit.field(widgets.Dropdown, "For", self._draw, options=[])
        self._page = kit.panel("report")
        heading, buttons = kit.panel("brand"), ButtonBar(kit, "row")
        heading.show(tag("h1", "Review"))
        buttons.offer(exits)
        bar = kit.box("bar", heading, kit.box("tools", self._player, buttons.widget))
        self.widget = kit.box("column reviewing", bar, self._page)

    def show(self, sitting: Sitting, by_hand: bool) -> None:
        """Review a game, for its first human or else its winner. `by_hand` is the sheet's level."""
        self._by_hand = by_hand
        game, self._sitting = sitting.game, None
        humans = [player for player in game.players if player in sitting.humans]
        self._player.options = game.players
        self._player.value = [*humans, game.winner or game.players[0]][0]
        self._sitting = sitting
        self._draw()

    def _draw(self) -> None:
        if sitting := self._sitting:
            player = self._player.value
            kept_a_sheet = self._by_hand and player in sitting.humans
            marks = sitting.pad.marks.get(player, {}) if kept_a_sheet else None
            self._page.show(tag("p", "Going through the game…"))
            try:
                self._page.show(review_page(sitting.game.review(player, marks)))
            except ClueError as error:
                self._page.show(tag("p.refusal", f"This game cannot be reviewed. {error}"))
