"""The start screen: a character, a table size and "Play", with everything else folded away."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..bots import BOTS
from ..model.cards import Card
from ..model.edition import Edition, from_stored, stored
from ..model.names import counted, listed
from ..model.options import Rules, deck_of
from ..render import art
from ..render.cards import face
from ..render.markup import picture, tag
from ..rules.setup import MOST_PLAYERS, characters
from ..session.driver import Speed
from ..session.game import Game, record_of
from ..session.history import GameRecord
from .choices import FACE_DOWN_FOR_TWO, OWN, RIVALS, RulesForm, is_own, sizes
from .deal import parse_seed
from .parts import Value, menu
from .picture import Box, Button, Field, Intent, box, panel
from .sheet.state import Level

_HUMAN = "human"
_ROW_OF_PORTRAITS = 6


class StartForm(Value, frozen=True):
    """What has been chosen for the next game."""

    order: tuple[int, ...] = tuple(range(6))
    """The first seats' characters, as places among the suspects. The others follow in order."""
    size: int = 4
    rivals: str = "novice"
    kinds: tuple[str, ...] = (_HUMAN, *["novice"] * 5)
    """Who plays the first seats: a human, or a bot by name. `rivals` play the others."""
    expanded: bool = False
    seed: str = ""
    options: frozenset[str] = RulesForm.of(Rules()).options
    deck_size: int = 0
    level: Level = "hand"
    speed: Speed = "normal"
    """With `level`, how a link asks for the first game to be shown."""
    edition: str = ""
    face_down: int = 0
    deal: str = ""
    put_aside: str = ""
    """The edition from a file, while another is chosen."""

    @property
    def rules_form(self) -> RulesForm:
        """The part that is about the rules."""
        return RulesForm(self.options, self.deck_size, self.edition, self.face_down)

    @property
    def characters(self) -> tuple[Card, ...]:
        """Everyone who can be played."""
        rules = self.rules_form._replace(deck_size=0).rules()
        return tuple(map(deck_of(rules).character, characters(rules)))

    @property
    def seating(self) -> tuple[int, ...]:
        """`order`, with each character in it once."""
        count = len(self.characters)
        return tuple(
            place for place in dict.fromkeys((*self.order, *range(count))) if place < count
        )

    @property
    def players(self) -> tuple[str, ...]:
        """Each seat's character."""
        return tuple(str(self.characters[place]) for place in self.seating[: self.size])

    @property
    def played_by(self) -> tuple[str, ...]:
        """`kinds`, for each seat."""
        return (*self.kinds, *[self.rivals] * MOST_PLAYERS)[: len(self.players)]


def update_start(form: StartForm, intent: Intent) -> StartForm:
    """The form after an intent."""
    value = intent.value
    match intent.do.split(":"):
        case ["character", seat, *given]:
            # Whoever had the seat takes that character's old one.
            old, new = form.seating[int(seat)], int("".join(given) or value)
            return replace(form, order=tuple({old: new, new: old}.get(c, c) for c in form.seating))
        case ["kind", seat]:
            kinds = [*form.played_by, *form.kinds[len(form.players) :]]
            kinds[int(seat)] = value
            return replace(form, kinds=tuple(kinds))
        case ["rivals"]:
            kinds = [kind if kind == _HUMAN else value for kind in form.kinds]
            return replace(form, rivals=value, kinds=tuple(kinds))
        case ["size"]:
            return _resized(form, int(value))
        case ["edition"]:
            own = form.edition if is_own(form.edition) else form.put_aside
            return with_edition(form, from_stored(own) if value == OWN else Edition.named(value))
        case ["expand"]:
            return replace(form, expanded=not form.expanded)
        case ["seed" | "deal" as name]:
            return replace(form, **{name: value})
    return replace(form, **form.rules_form.after(intent)._asdict())


def with_edition(form: StartForm, edition: Edition) -> StartForm:
    """The form with another edition. It keeps the last that came from a file."""
    own = form.edition if is_own(form.edition) else form.put_aside
    return replace(form, edition=stored(edition), put_aside="" if is_own(stored(edition)) else own)


def _resized(form: StartForm, size: int) -> StartForm:
    """Two players get cards face down, unless a number has been chosen."""
    before, after = (FACE_DOWN_FOR_TWO * (each == 2) for each in (form.size, size))
    return replace(form, size=size, face_down=after if form.face_down == before else form.face_down)


def dealt(form: StartForm, projector: bool, fresh_seed: int) -> GameRecord:
    """The game on the form. For a projector, bots take the humans' seats too."""
    stand_in = form.rivals if projector else None
    bots = [stand_in if kind == _HUMAN else kind for kind in form.played_by]
    seed = parse_seed(form.seed, fresh_seed)
    return record_of(Game(form.players, seed, form.rules_form.rules(), bots, form.deal))


def start_picture(form: StartForm, refusal: str, has_game: bool) -> Box:
    """The form, with any message above "Play"."""
    suspects, rules = form.characters, form.rules_form.rules()
    tagline = "One of them did it. Find out who, with what, and where."
    portraits = (
        tag(
            "button.card",
            face(card),
            data_do=f"character:0:{index}",
            aria_label=card.full_name,
            aria_pressed=str(index == form.seating[0]).lower(),
        )
        for index, card in enumerate(suspects)
    )
    extras = {"Back to the game": "go:game"} if has_game else {}
    extras |= {
        "Join with a code": "friends:join",
        "Open a saved game": "open",
        "Open an edition": "open:edition",
        "Help me at a real table": "go:real table",
        "Teach with a projector": "play:projector",
        "Teach a live class": "class",
    }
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
            form.rules_form.edition_field(form.put_aside),
            Field("list", "Seats", "size", str(len(form.players)), sizes(rules)),
            Field("list", "Rivals", "rivals", form.rivals, RIVALS),
            Button(f"{'Fewer' if form.expanded else 'More'} options", "expand", "quiet", "expand"),
        ),
        box(
            "drawer",
            *([_seating(form, suspects), form.rules_form.picture()] if form.expanded else []),
        ),
        panel("note", None if form.expanded else _note(form, rules)),
        panel("refused", refusal, role="alert"),
        box(
            "ways row",
            Button("Play", "play", "primary begin"),
            Button("Play with friends", "friends:new", "friends"),
            Button("Puzzles", "go:puzzle", "friends to-puzzles"),
        ),
        panel("extras", menu(extras)),
        expanded=form.expanded,
        many=len(suspects) > _ROW_OF_PORTRAITS,
    )


def _note(form: StartForm, rules: Rules) -> str:
    """What is unusual about the next game, while the options that say so are folded away."""
    notes = {
        f"{counted(rules.face_down, 'card')} face down": rules.face_down,
        "a chosen deal": form.deal.strip(),
        f"no board, as {rules.edition.title} has no floor plan": not rules.edition.board,
    }
    return f"With {listed(said)}." if (said := [n for n, is_so in notes.items() if is_so]) else ""


def _seating(form: StartForm, suspects: Sequence[Card]) -> Box:
    names = {str(place): str(card) for place, card in enumerate(suspects)}
    kinds = {_HUMAN: "Human"} | {name: f"Bot: {name}" for name in BOTS}
    rows = (
        box(
            f"seat-{i} row",
            Field("list", f"Seat {i + 1}", f"character:{i}", str(form.seating[i]), names),
            Field("list", f"Seat {i + 1} is", f"kind:{i}", kind, kinds, "unlabelled"),
        )
        for i, kind in enumerate(form.played_by)
    )
    seed = Field("text", "Seed", "seed", form.seed, placeholder="optional: same seed, same deal")
    deck = deck_of(form.rules_form.rules())
    example = f"such as envelope: {deck.weapons[0]}; {form.players[0]}: {deck.suspects[1]}"
    deal = Field("text", "Deal", "deal", form.deal, placeholder=example)
    return box("seating column", *rows, seed, deal)
