"""Seeded use of whatever a picture offers."""

import re
from html import unescape

from clue_widgets.screens.picture import BoardPicture, Button, Field, Intent, Panel
from tests.game.test_saving import TEXT
from tests.screens.tab import parts
from tests.support import STARSHIP

NOTES = """players: Ann, Bo, Cy
me: Ann
hand: Green, Plum, Knife, Rope, Hall, Study
Ann suggests White, Wrench, Lounge; Bo shows Wrench
"""
_ENTERED = {
    "guess": ["percent=40", "up=3&of=7", "up=9&of=2"],
    "typed": ["players=Ann,Bo,Cy", "players=Ann,Bruno,Cy", "players=A"],
    "seed": ["", "7", "x"],
}
# Each verb is equally likely but for these, which move a game along or lead away from it.
_WEIGHTS = {"act": 8, "step": 8, "pick": 6, "arrive": 6, "done": 4, "guess": 6, "send": 6}
_WEIGHTS |= {"play": 3, "branch": 3, "game": 4, "replay": 2, "again": 3, "start": 2, "overlay": 2}
_WEIGHTS |= {"hint": 0.2, "open": 0.4, "accuse": 0.5}


def offered(picture, rng):
    """An intent for each control that can be used."""
    for part in parts(picture):
        if isinstance(part, Panel):
            for do in map(unescape, re.findall('data-do="([^"]*)"', part.html)):
                file = rng.choice([TEXT, NOTES, "{"]).encode() if do == "open" else b""
                file = (
                    rng.choice([STARSHIP.text, "title ="]).encode()
                    if do == "open:edition"
                    else file
                )
                yield Intent(do, rng.choice(_ENTERED.get(do, [""])), file)
        elif isinstance(part, Button) and part.do:
            yield Intent(part.do)
        elif isinstance(part, BoardPicture) and part.do:
            yield Intent(part.do, str(rng.choice([*part.previews, "Study", "H13"])))
        elif isinstance(part, Field) and part.do:
            values = {"list": list(part.options), "tick": ["", "on"], "text": _ENTERED["seed"]}
            yield Intent(part.do, str(rng.choice(values.get(part.kind, range(part.last + 1)))))


def any_intent(picture, rng, avoid=()):
    by_verb = {}
    for intent in offered(picture, rng):
        if (verb := intent.do.partition(":")[0]) not in avoid:
            by_verb.setdefault(verb, []).append(intent)
    (verb,) = rng.choices(list(by_verb), [_WEIGHTS.get(verb, 1) for verb in by_verb])
    return rng.choice(by_verb[verb])
