"""The screens before a game: asking for a code, and the lobby."""

from ...bots import BOTS
from ...model.names import counted
from ...model.options import deck_of
from ...render import art
from ...render.cards import face
from ...render.markup import Content, Html, picture, tag
from ...render.summary import rules_summary
from ...rules.setup import characters
from ...session.match.names import LONGEST_NAME
from ...session.match.view import MatchView, Occupant
from ..choices import RulesForm, sizes
from ..parts import bar, refusal_panel
from ..picture import Box, Button, Field, Panel, Picture, box, panel
from .invite import Invite, invitation
from .seats import chosen_deal, claim_form, occupant, settings
from .state import MatchScreen

_KINDS = {"": "Free seat"} | {name: f"Bot: {name}" for name in BOTS}


def banner() -> Panel:
    """The top of a page that leads somewhere else."""
    return panel("banner", picture(art.facade()), tag("div", tag("h1", "Clue")))


def name_field(name: str, label: str = "Your name") -> Html:
    """Where a person's name is typed."""
    field = tag(
        "input",
        name="name",
        value=name,
        required=True,
        maxlength=4 * LONGEST_NAME,
        autocomplete="given-name",
        autocapitalize="words",
    )
    return tag("label.field", label, field)


def code_picture(refusal: str, server: str) -> Box:
    """Where a code is typed."""
    digits = tag(
        "input.code",
        name="code",
        inputmode="numeric",
        autocomplete="off",
        maxlength=300,
        data_focus=True,
    )
    form = tag(
        "form.stack",
        tag("label.field", "The code of your table or class", digits),
        tag("button.submit", "Join"),
        data_do="code",
    )
    return box(
        "start",
        banner(),
        panel("refused", refusal, role="alert"),
        panel("entrance", form, tag("a", "Open a new table", href=f"{server}join/new")),
    )


def lobby_picture(screen: MatchScreen, match: MatchView, invite: Invite, table_view: bool) -> Box:
    """The seats, the invitation, and the opener's choices."""
    free = sum(seat.is_free for seat in match.seats)
    may_sit = not (match.mine or table_view)
    form = _sit_form(screen, match) if may_sit and free else None
    leave = Button("Leave my seat", "leave", "quiet") if match.mine else None
    return box(
        "lobby",
        bar("Clue", *filter(None, [leave])),
        panel(
            "status",
            _status(screen, match, free, may_sit),
            role="status",
            aria_live="polite",
            tabindex="-1",
        ),
        refusal_panel(screen.refusal),
        box(
            "columns",
            panel("sitting card-like", None if table_view else claim_form(match), form),
            panel("invite card-like", invitation(invite, not table_view)),
            box("table column card-like", *_seats(match), *_choices(screen, match)),
        ),
        box("controls", box("actions", _start(match, free))) if match.is_opener else None,
        table_view=table_view,
        guest=not (match.is_opener or table_view),
    )


def _start(match: MatchView, free: int) -> Button:
    label = "Fill with bots and start" if free else "Start"
    has_people = any(seat.name for seat in match.seats)
    label += " without me" if has_people and not match.mine else ""
    return Button(label, "start" if has_people else None, "primary wide", "start")


def _status(screen: MatchScreen, match: MatchView, free: int, may_sit: bool) -> Content:
    mine = match.mine and deck_of(match.rules).character(match.mine.character)
    title = f"You are {mine.full_name}" if mine else "A table of Clue"
    state = f"{counted(free, 'seat')} still free." if free else "Every seat is taken."
    if may_sit and not free and not match.is_opener:
        title, state = "This table is full", "You can stay and watch."
    if may_sit and screen.had_seat:
        title = "You no longer have a seat here"
    then = "The game begins when whoever opened the table starts it."
    if match.starts_when_full:
        then = "The game begins when every seat is taken."
    elif match.is_opener:
        then = "Invite your friends, and start when they are here." if free else "Start when ready."
        then = f"Take one if you are playing. {then}" if may_sit and free else then
    return tag("h2", title), tag("p", f"{state} {then}")


def _sit_form(screen: MatchScreen, match: MatchView) -> Html:
    names, deck = characters(match.rules), deck_of(match.rules)
    takers = {seat.character: seat.name for seat in match.seats if seat.name}
    # Others choose at the same time, so only the opener's choice from the start screen is made.
    ready = match.seats[0].character if match.is_opener else None

    def portrait(name: str) -> Html:
        radio = tag(
            "input.unseen",
            type="radio",
            name="character",
            value=name,
            checked=name == ready and name not in takers,
            disabled=name in takers,
            aria_label=deck.character(name).full_name,
        )
        return tag("label.card", radio, face(deck.character(name)), data_key=name)

    return tag(
        "form.stack",
        name_field(screen.name),
        tag(
            "fieldset",
            tag("legend", "Your character, or any that is free"),
            tag("div.cards", map(portrait, names)),
        ),
        tag("button.submit", "Take a seat"),
        data_do="sit",
    )


def _seats(match: MatchView) -> list[Picture]:
    def control(seat: Occupant) -> Picture | None:
        if not match.is_opener or seat == match.mine:
            return None
        if seat.name:
            return Button("Remove", f"remove:{seat.character}", "quiet")
        return Field(
            "list", f"{seat.character} is", f"kind:{seat.character}", seat.bot, _KINDS, "unlabelled"
        )

    size = Field("list", "Seats", "size", str(len(match.seats)), sizes(match.rules))
    rows = (
        box(
            f"seat-{seat.character.replace(' ', '-')} row",
            panel("who", occupant(seat, match)),
            control(seat),
        )
        for seat in match.seats
    )
    return [
        box(
            "title row",
            panel("who", tag("h2", "In turn order")),
            size if match.may_rearrange else None,
        ),
        *rows,
    ]


def _choices(screen: MatchScreen, match: MatchView) -> list[Picture]:
    form = RulesForm.of(match.rules)
    summary = tag("details", tag("summary", "How to play"), rules_summary(match.rules))
    parts: list[Picture] = [panel("help column", settings(match, screen.rival), chosen_deal(match))]
    if match.may_rearrange and len(match.seats) == 2 and not match.rules.face_down:
        parts.append(panel("tip", tag("p.minor", "Two play best with four cards face down.")))
    # A board or a deck from Python is more than the form can hold.
    if match.may_rearrange and form.rules() == match.rules:
        label = "Hide the rules" if screen.expanded else "Choose the rules"
        parts.append(Button(label, "toggle:expanded", "quiet", "expand"))
        if screen.expanded:
            parts += form.edition_field(), form.picture()
    return [*parts, panel("how", summary)]
