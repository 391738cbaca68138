"""The start screen: a character, a table size and "Play", with everything else folded away."""

from collections.abc import Mapping

from msgspec.structs import replace

from ..bots import BOTS
from ..model.cards import standard_deck
from ..model.options import Rules
from ..render import art
from ..render.cards import face
from ..render.markup import picture, tag
from ..rules.setup import MOST_PLAYERS
from ..session.driver import Speed
from ..session.game import Game, record_of
from ..session.history import GameRecord
from .choices import RIVALS, SIZES, RulesForm
from .deal import parse_seed
from .parts import Value, menu
from .picture import Box, Button, Field, Intent, box, panel
from .sheet.state import Level

_HUMAN = "human"


class StartForm(Value, frozen=True):
    """What has been chosen for the next game."""

    order: tuple[int, ...] = tuple(range(MOST_PLAYERS))
    """Each seat's character, as a place among the suspects."""
    size: int = 4
    rivals: str = "novice"
    kinds: tuple[str, ...] = (_HUMAN, *["novice"] * (MOST_PLAYERS - 1))
    """Who plays each seat: a human, or a bot by name."""
    expanded: bool = False
    seed: str = ""
    options: frozenset[str] = RulesForm.of(Rules()).options
    deck_size: int = 0
    level: Level = "hand"
    speed: Speed = "normal"
    """With `level`, how a link asks for the first game to be shown."""

    @property
    def rules_form(self) -> RulesForm:
        """The part that is about the rules."""
        return RulesForm(self.options, self.deck_size)

    @property
    def players(self) -> tuple[str, ...]:
        """Each seat's character."""
        suspects = standard_deck("orchid" in self.options).suspects
        return tuple(suspects[index] for index in self.order[: self.size])


def update_start(form: StartForm, intent: Intent) -> StartForm:
    """The form after an intent."""
    value = intent.value
    match intent.do.split(":"):
        case ["character", seat, *given]:
            # Whoever had the seat takes that character's old one.
            old, new = form.order[int(seat)], int("".join(given) or value)
            return replace(form, order=tuple({old: new, new: old}.get(c, c) for c in form.order))
        case ["kind", seat]:
            kinds = (value if i == int(seat) else kind for i, kind in enumerate(form.kinds))
            return replace(form, kinds=tuple(kinds))
        case ["rivals"]:
            kinds = (kind if kind == _HUMAN else value for kind in form.kinds)
            return replace(form, rivals=value, kinds=tuple(kinds))
        case ["size"]:
            return replace(form, size=int(value))
        case ["expand"]:
            return replace(form, expanded=not form.expanded)
        case ["seed"]:
            return replace(form, seed=value)
    return replace(form, **form.rules_form.after(intent)._asdict())


def dealt(form: StartForm, projector: bool, fresh_seed: int) -> GameRecord:
    """The game on the form. For a projector, bots take the humans' seats too."""
    stand_in = form.rivals if projector else None
    bots = [stand_in if kind == _HUMAN else kind for kind in form.kinds[: form.size]]
    seed = parse_seed(form.seed, fresh_seed)
    return record_of(Game(form.players, seed, form.rules_form.rules(), bots))


def start_picture(form: StartForm, refusal: str, has_game: bool) -> Box:
    """The form, with any message above "Play"."""
    suspects = standard_deck("orchid" in form.options).suspects
    tagline = "One of them did it. Find out who, with what, and where."
    portraits = (
        tag(
            "button.card",
            face(card),
            data_do=f"character:0:{index}",
            aria_label=card.full_name,
            aria_pressed=str(index == form.order[0]).lower(),
        )
        for index, card in enumerate(suspects)
    )
    extras = {"Back to the game": "go:game"} if has_game else {}
    extras |= {
        "Join with a code": "friends:join",
        "Open a saved game": "open",
        "Help me at a real table": "go:real table",
        "Teach with a projector": "play:projector",
        "Teach a live class": "class",
    }
    characters = {str(index): str(card) for index, card in enumerate(suspects)}
    return box(
        "start",
        panel("banner", picture(art.facade()), tag("div", tag("h1", "Clue"), tag("p", tagline))),
        panel(
            "portraits",
            tag("div.caption", "Choose your character"),
            tag("div.cards.large", portraits, role="group", aria_label="Your character"),
        ),
        box(
            "basics row",
            Field("list", "Seats", "size", str(form.size), SIZES),
            Field("list", "Rivals", "rivals", form.rivals, RIVALS),
            Button(f"{'Fewer' if form.expanded else 'More'} options", "expand", "quiet", "expand"),
        ),
        box(
            "drawer",
            *([_seating(form, characters), form.rules_form.picture()] if form.expanded else []),
        ),
        panel("refused", refusal, role="alert"),
        box(
            "ways row",
            Button("Play", "play", "primary begin"),
            Button("Play with friends", "friends:new", "friends"),
        ),
        panel("extras", menu(extras)),
        expanded=form.expanded,
    )


def _seating(form: StartForm, characters: Mapping[str, str]) -> Box:
    kinds = {_HUMAN: "Human"} | {name: f"Bot: {name}" for name in BOTS}
    rows = (
        box(
            f"seat-{i} row",
            Field("list", f"Seat {i + 1}", f"character:{i}", str(form.order[i]), characters),
            Field("list", f"Seat {i + 1} is", f"kind:{i}", form.kinds[i], kinds, "unlabelled"),
        )
        for i in range(form.size)
    )
    seed = Field("text", "Seed", "seed", form.seed, placeholder="optional: same seed, same deal")
    return box("seating column", *rows, seed)
