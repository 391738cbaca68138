"""Reads the whole text of case notes into a header and entries."""

import re
import unicodedata
from collections.abc import Container, Iterator

from ...model.cards import SPARE, Deck, standard_deck, usual_name
from ...model.edition import Edition, recognised
from ...model.errors import ClueError, NotesError
from ...model.looks import KINDS
from ...model.names import fold, quoted
from .entries import MOST_ENTRIES, Entry, each_readable, placed
from .grammar import LONGEST_LINE, Grammar, unnumbered
from .header import Header, blaming
from .keys import ANSWERS, KEYS, check_title, field_of, labelled, refuse_unknown_key
from .words import BREAK, Phrases, caseless, read_list, words

MOST_CHARACTERS = 2_000_000
MOST_BYTES = 2 * MOST_CHARACTERS + 2

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"))

Line = tuple[int, str]


def read(
    text: str, disputed: bool = False, edition: Edition | None = None
) -> tuple[Header, tuple[Entry, ...]]:
    """The header and entries of typed notes. Whether any deal fits them is not checked here.

    If they may be `disputed`, the entries are not checked against each other or the hand sizes.
    An `edition` supplies the cards, unless the notes name or list others.
    """
    if not isinstance(edition, Edition | None):
        raise NotesError(f"Give the edition as an Edition, not {quoted(edition)}.")
    fields: dict[str, Line] = {}
    above: list[Line] = []
    below: list[Line] = []
    lines = lines_of(text)
    for number, line in lines:
        key, value = field_of(line) or ("", "")
        if key in fields:
            first = fields[key][0]
            raise NotesError(f'Line {number}: "{key}:" is already given on line {first}.', [number])
        if key:
            fields[key] = number, value
        else:
            (below if fields else above).append((number, line))
    if "players" not in fields:
        _refuse_unknown_keys(above, below)
        raise NotesError('The notes need a line that lists the players, as in "players: Ann, Bo".')
    if _is_one_case(lines, fields):
        fields = {key: (number, _capitalised(value)) for key, (number, value) in fields.items()}
    errors = []
    for deck in _decks(fields, below, edition):
        try:
            header = _header(fields, deck, above, below)
            drafts = _drafts(header, above, below)
            if disputed:
                return header, each_readable(header, drafts)
            return header, placed(header, drafts, typed=True)
        except NotesError as error:
            errors.append(error)
    raise max(errors, key=lambda error: error.lines)


def lines_of(text: str) -> list[Line]:
    """The numbered lines that hold more than a comment or a rule."""
    if not isinstance(text, str):
        raise NotesError(f"Give the notes as text, not {quoted(text)}. Notes.read opens a file.")
    if len(text) > MOST_CHARACTERS:
        raise NotesError(f"Notes can hold at most {MOST_CHARACTERS:,} characters.")
    lines = []
    for number, line in enumerate(re.split("\r\n|[\n\r\x85\u2028\u2029]", text), 1):
        line = unicodedata.normalize("NFC", line.partition("#")[0].translate(_INVISIBLE)).strip()
        if len(line) > LONGEST_LINE:
            message = f"Line {number}: A line can hold at most {LONGEST_LINE:,} characters."
            raise NotesError(message, [number])
        if line.strip("-=_*~`—–• \t"):
            lines.append((number, line))
        if len(lines) > MOST_ENTRIES + len(KEYS):
            raise NotesError(f"Notes can hold at most {MOST_ENTRIES:,} event lines.", [number])
    return lines


def _is_one_case(lines: list[Line], fields: dict[str, Line]) -> bool:
    """Whether the typist ignored case, so that the names should get their capitals back."""
    typed = " ".join(line for _, line in lines)
    # Lower case proves nothing unless a standard card is named, which would have had a capital.
    no_cards = len(fields) == len(lines) and fields.keys() <= {"players", "hand sizes"}
    own_cards = any(f"{kind}s" in fields for kind in KINDS)
    return typed.isupper() or (typed.islower() and not no_cards and not own_cards)


def _capitalised(names: str) -> str:
    """With capitals, unless that makes another name of one, as it would of the Turkish "ılgın"."""
    return names.title() if caseless(names.title()) == caseless(names) else names


def _decks(fields: dict[str, Line], events: list[Line], edition: Edition | None) -> list[Deck]:
    """The decks that the notes may be using: two if both White and Orchid are mentioned."""
    said = {word for _, line in (*fields.values(), *events) for word in words(line)}
    spares = [False, True] if fold(SPARE.replaces) in said else [True]
    if "suspects" in fields or fold(SPARE.name) not in said:
        spares = [False]
    if "edition" in fields:
        edition = Edition.named(fields["edition"][1])
    if edition and edition.deck != standard_deck():
        decks = [edition.deck]
    else:
        decks = [recognised(standard_deck(spare), edition) for spare in spares]
    keys = [f"{kind}s" for kind in KINDS]
    if not any(key in fields for key in keys):
        return decks
    own = {
        key: [_usual_case(name) for name in read_list(fields[key][1])]
        for key in keys
        if key in fields
    }
    with blaming(*(fields[key][0] for key in own)):
        return [recognised(Deck(*map(own.get, keys, deck.kinds)), edition) for deck in decks]


def _usual_case(name: str) -> str:
    usual = usual_name(name)
    return usual if usual.casefold() == name.casefold() else name


def _header(fields: dict[str, Line], deck: Deck, above: list[Line], below: list[Line]) -> Header:
    values = {key: value for key, (_, value) in fields.items()}
    typed = {key: number for key, (number, _) in fields.items()}
    cards = Phrases[str](deck.spellings.items())
    with blaming(typed.get("hand sizes")):
        sizes = read_sizes(values["hand sizes"]) if "hand sizes" in values else None
    with blaming(typed.get("face down")):
        face_down = read_count(values.get("face down", "0"))
    with blaming(typed.get("answers")):
        everyone_shows = _everyone_shows(values.get("answers", "first"))
    try:
        return Header(
            read_list(values["players"]),
            values.get("me"),
            _cards(values["hand"], cards) if "hand" in values else None,
            _cards(values.get("face up", ""), cards),
            sizes,
            deck,
            typed,
            face_down=face_down,
            everyone_shows=everyone_shows,
        )
    except NotesError:
        _refuse_unknown_keys(above, below, fields)
        raise


def _refuse_unknown_keys(above: list[Line], below: list[Line], given: Container[str] = ()) -> None:
    """A header that cannot be read may only lack the line whose key we do not know."""
    for lines in (above, below):
        for number, line in lines:
            with blaming(number):
                refuse_unknown_key(line, given, title=lines is above)


def _cards(value: str, known: Phrases[str]) -> list[str]:
    if words(value) in ((), ("none",), ("nothing",)) and not known.first(words(value), 0):
        return []
    return read_list(value, known)


def _everyone_shows(value: str) -> bool:
    if (said := " ".join(words(value))) not in ANSWERS:
        raise NotesError(f'Write "answers: everyone" or "answers: first", not {quoted(value)}.')
    return ANSWERS[said]


def read_count(value: str) -> int:
    """How many cards are face down, from "4", "4 cards" or "none"."""
    if not (found := re.fullmatch(r"(\d{1,3})(?: cards?)?|none", value.lower().strip(" ."))):
        raise NotesError(
            f'Give the number of cards face down, as in "face down: 4", not {quoted(value)}. '
            'For one that you have seen, write "face down has Rope".'
        )
    return int(found[1] or 0)


def read_sizes(value: str) -> list[int]:
    """The numbers in "5, 5, 4 and 4"."""
    numbers = [word for word in words(value) if word not in (BREAK, "and", "&")]
    if not all(number.isdecimal() and len(number) < 4 for number in numbers) or "-" in value:
        raise NotesError(f'Give the hand sizes as in "5, 5, 4, 4", not {quoted(value)}.')
    return [int(number) for number in numbers]


def _drafts(header: Header, above: list[Line], below: list[Line]) -> Iterator[Entry]:
    grammar = Grammar(header)
    events: list[Line] = []
    for number, line in above:
        if grammar.is_event(line):
            events.append((number, line))
        else:
            with blaming(number):
                check_title(grammar, line)
    events += joined(grammar, below)
    return (_entry(grammar, *event) for event in events)


def joined(grammar: Grammar, lines: list[Line]) -> list[Line]:
    """The lines, with each reply that has a line of its own put back after its suggestion."""
    events: list[Line] = []
    for number, line in lines:
        if events and grammar.is_reply(line) and grammar.awaits_reply(events[-1][1]):
            events[-1] = events[-1][0], f"{events[-1][1]}; {unnumbered(line)}"[: LONGEST_LINE + 1]
        else:
            events.append((number, line))
    return events


def _entry(grammar: Grammar, number: int, line: str) -> Entry:
    try:
        return grammar.entry(line, number)
    except ClueError:
        with blaming(number):
            if (parts := labelled(line)) and not grammar.is_holder(parts[0]):
                refuse_unknown_key(line)
            raise
