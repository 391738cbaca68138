"""A browser tab with no browser and no widgets: a front end that only keeps what it is given."""

import re
from html import unescape
from urllib.parse import urlencode

from clue_widgets.screens.address.query import to_address
from clue_widgets.screens.openings import at_game, at_link
from clue_widgets.screens.picture import BoardPicture, Box, Button, Field, Intent, Panel
from clue_widgets.screens.runner import Runner
from clue_widgets.session.game import record_of


def parts(picture):
    yield picture
    for child in picture.children if isinstance(picture, Box) else ():
        yield from parts(child)


class Tab:
    def __init__(self, address="", game=None, humans=()):
        self.runner = Runner(self, game)
        self.runner.open(at_game(record_of(game), humans) if game else at_link(address, 1))

    def show(self, picture):
        self.picture = picture

    def hand_over(self, gift):
        self.gift = gift

    def guard(self, callback):
        return callback

    @property
    def address(self):
        return to_address(self.runner.screen)

    @property
    def game(self):
        return self.runner.game

    def all(self, kind):
        return [part for part in parts(self.picture) if isinstance(part, kind)]

    def html(self, name):
        return next(p.html for p in self.all(Panel) if name in p.classes.split())

    def text(self, name):
        return unescape(" ".join(re.sub("<[^>]*>", " ", self.html(name)).split()))

    def buttons(self):
        """Each label, in the widgets or in the HTML, with its intent."""
        found = {}
        for panel in self.all(Panel):
            for attributes, inner in re.findall("<button([^>]*)>(.*?)</button>", panel.html):
                label = re.search('aria-label="([^"]*)"', attributes) or re.search(
                    "(?:^|<b>|<bdi>)([^<]+)", inner
                )
                if do := re.search('data-do="([^"]*)"', attributes):
                    found[unescape(label[1]).partition(": ")[0]] = unescape(do[1])
        return found | {button.label: button.do for button in self.all(Button) if button.do}

    def field(self, label):
        return next(field for field in self.all(Field) if field.label == label)

    def chosen(self, label):
        field = self.field(label)
        return field.options.get(field.value, field.value)

    def press(self, *labels):
        for label in labels:
            self.runner.send(Intent(self.buttons()[label]))
        return self

    def choose(self, label, option):
        field = self.field(label)
        values = {text: value for value, text in field.options.items()}
        self.runner.send(Intent(field.do, values[option] if values else str(option)))
        return self

    def click(self, place):
        (board,) = self.all(BoardPicture)
        self.runner.send(Intent(board.do, place))
        return self

    def guess(self, cell, **values):
        self.press(cell).runner.send(Intent("guess", urlencode(values)))
        return self

    def upload(self, text):
        self.runner.send(Intent("open", file=text.encode()))
        return self

    def reloaded(self):
        return Tab(self.address)

    def shared(self):
        return Tab(self.press("Menu", "Share this position").gift.address)

    def downloaded(self):
        """Another tab, in which the download has been opened from the start screen."""
        return Tab().upload(self.press("Menu", "Download the game").gift.text)
