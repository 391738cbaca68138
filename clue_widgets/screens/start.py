"""The start screen: a character, a table size and "Play", with everything else folded away."""

from collections.abc import Mapping

from msgspec.structs import replace

from ..bots import BOTS
from ..model.cards import Deck, full_name, standard_deck
from ..model.options import Rules
from ..render import art
from ..render.cards import face
from ..render.markup import picture, tag
from ..rules.setup import FEWEST_PLAYERS, MOST_PLAYERS
from ..session.driver import Speed
from ..session.game import Game, record_of
from ..session.history import GameRecord
from .deal import parse_seed
from .parts import Value, menu
from .picture import Box, Button, Field, Intent, box, panel
from .sheet.state import Level

_HUMAN = "human"
_DIFFICULTY = {"random": "Very easy", "novice": "Easy", "logician": "Hard", "sleuth": "Very hard"}
_OPTIONS = {
    "board": "Use the board (off makes a short game)",
    "red_deck": "Red bonus cards on the question marks",
    "orchid": "Dr. Orchid replaces Mrs. White",
    "reveal_wrong_accuser": "A wrong accuser’s cards are turned face up",
    "deal_leftovers": "Deal out the leftover cards",
    "edge_start": "Start at the edges, Scarlet first",
    "accuse_anywhere": "Accuse from anywhere",
    "stay_and_suggest": "Stay in a room and suggest again",
    "blocking": "Tokens block corridors and doors",
}
_NEED_BOARD = ("red_deck", "stay_and_suggest", "blocking")
_DECKS = {"0": "All 21 cards", "4": "4 × 4 × 4", "3": "3 × 3 × 3"}


def _ticked(rules: Rules) -> frozenset[str]:
    return frozenset(name for name in _OPTIONS if getattr(rules, name))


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
    options: frozenset[str] = _ticked(Rules())
    deck_size: int = 0
    level: Level = "hand"
    speed: Speed = "normal"
    """With `level`, how a link asks for the first game to be shown."""

    def applies(self, option: str) -> bool:
        """Whether a rule option means anything, given the others."""
        return "board" in self.options or option not in _NEED_BOARD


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
        case ["size" | "deck_size" as name]:
            return replace(form, **{name: int(value)})
        case ["expand"]:
            return replace(form, expanded=not form.expanded)
        case ["seed"]:
            return replace(form, seed=value)
        case ["option", name]:
            return replace(form, options=form.options | {name} if value else form.options - {name})
        case ["preset", name]:
            return replace(form, options=_ticked(Rules.classic() if name == "classic" else Rules()))
    return form


def dealt(form: StartForm, projector: bool, fresh_seed: int) -> GameRecord:
    """The game on the form. For a projector, bots take the humans' seats too."""
    suspects = standard_deck("orchid" in form.options).suspects
    players = [suspects[index] for index in form.order[: form.size]]
    stand_in = form.rivals if projector else None
    bots = [stand_in if kind == _HUMAN else kind for kind in form.kinds[: form.size]]
    options = {name: name in form.options for name in _OPTIONS if form.applies(name)}
    deck = None
    if (size := form.deck_size) and not options["board"]:
        deck, options["orchid"] = Deck(suspects[:size], size, size), False
    seed = parse_seed(form.seed, fresh_seed)
    return record_of(Game(players, seed, Rules(**options, deck=deck), bots))


def start_picture(form: StartForm, refusal: str, has_game: bool) -> Box:
    """The form, with any message above "Play"."""
    suspects = standard_deck("orchid" in form.options).suspects
    tagline = "One of them did it. Find out who, with what, and where."
    portraits = (
        tag(
            "button.card",
            face(card),
            data_do=f"character:0:{index}",
            aria_label=full_name(card),
            aria_pressed=str(index == form.order[0]).lower(),
        )
        for index, card in enumerate(suspects)
    )
    sizes = {str(size): str(size) for size in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)}
    levels = {name: f"{_DIFFICULTY[name]} ({name})" for name in BOTS}
    extras = {"Back to the game": "go:game"} if has_game else {}
    extras |= {
        "Open a saved game": "open",
        "Help me at a real table": "go:real table",
        "Teach with a projector": "play:projector",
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
            Field("list", "Seats", "size", str(form.size), sizes),
            Field("list", "Rivals", "rivals", form.rivals, levels),
            Button(f"{'Fewer' if form.expanded else 'More'} options", "expand", "quiet", "expand"),
        ),
        box("drawer", *([_seating(form, characters), _rules(form)] if form.expanded else [])),
        panel("refused", refusal, role="alert"),
        Button("Play", "play", "primary begin"),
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


def _rules(form: StartForm) -> Box:
    presets = (
        Button(f"{name.capitalize()} rules", f"preset:{name}", "quiet")
        for name in ("standard", "classic")
    )
    ticks = (
        Field("tick", label, f"option:{n}" if form.applies(n) else None, "on" * (n in form.options))
        for n, label in _OPTIONS.items()
    )
    do = None if "board" in form.options else "deck_size"
    deck = Field("list", "Deck", do, str(form.deck_size), _DECKS)
    return box("options column", box("presets row", *presets), *ticks, deck)
