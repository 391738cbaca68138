"""The keys of header lines, and lines that only look as if they had one."""

import difflib
import re
from collections.abc import Container

from ...model.cards import KINDS
from ...model.errors import NotesError
from ...model.names import fold, listed, quoted
from .grammar import Grammar, is_action, unnumbered
from .words import read_list, words

KEYS = ("players", "me", "hand", "face up", "hand sizes", *(f"{kind}s" for kind in KINDS))
FORMS = {key: key for key in KEYS}
FORMS |= {"my hand": "hand", "my cards": "hand", "faceup": "face up", "hand size": "hand sizes"}

# Rules that some tables play. Taking one for a title would give wrong odds.
_OTHER_RULES = ("answers", "face down")
_LONGEST_KEY = 3


def labelled(line: str) -> tuple[str, str] | None:
    """The text before and after a line's first colon."""
    label, *value = re.split("[:：]", unnumbered(line), maxsplit=1)
    return (label.strip(), value[0].strip()) if value else None


def field_of(line: str) -> tuple[str, str] | None:
    """The key and the value of a header line."""
    label, value = labelled(line) or ("", "")
    key = FORMS.get(" ".join(words(label)))
    return (key, value) if key else None


def refuse_unknown_key(line: str, given: Container[str] = (), title: bool = False) -> None:
    """Refuse a line that was meant for the header. A possible `title` must clearly have been."""
    if not (parts := labelled(line)):
        return
    label, value = parts
    short = 0 < len(words(label)) <= _LONGEST_KEY and not is_action(label, value)
    close = _nearest_key(label, given)
    if close or (short and (not title or _sets_up(label, value))):
        guess = f'; did you mean "{close}:"?' if close else "."
        known = listed(f'"{key}:"' for key in KEYS)
        raise NotesError(
            f"There is no header {quoted(label)}{guess} The headers are {known}. "
            "Start a title or a comment with #."
        )


def check_title(grammar: Grammar, line: str) -> None:
    """Refuse a line above the header that looks like a header line gone wrong."""
    given = grammar.header.typed
    label, value = labelled(line) or ("", "")
    lists_players = "," in value and all(map(grammar.is_holder, read_list(value)))
    if not lists_players or _nearest_key(label, given):  # "Guests: Ann, Bo" is a title.
        refuse_unknown_key(line, given, title=True)
    typed = words(unnumbered(line))
    cards = {found[0] for at in range(len(typed)) if (found := grammar.cards.first(typed, at))}
    keyed = any(
        typed[: len(form.split())] == tuple(form.split())
        for form, key in FORMS.items()
        if key not in given
    )
    opens_with_player = bool(grammar.holders.first(typed, 0))
    if (keyed and (cards or "," in line)) or (
        len(cards) > 1 and (":" in line or opens_with_player)
    ):
        raise NotesError(
            f"Cannot tell whether {quoted(line)} is a title or evidence. Write a header line "
            'as in "hand: Plum, Rope", or start a title with #.'
        )


def _nearest_key(label: str, given: Container[str]) -> str | None:
    """The key, not yet given, that a label may be a misspelling of."""
    missing = [form for form, key in FORMS.items() if key not in given]
    close = difflib.get_close_matches(fold(label)[:30], missing, n=1, cutoff=0.75)
    return FORMS[close[0]] if close else None


def _sets_up(label: str, value: str) -> bool:
    """True of "planets: Mars, Venus", and false of "Date: Friday, 12 March"."""
    label = fold(label)
    is_plural = label.endswith("s") and not label.endswith(("notes", "ss", "'s", "’s"))
    is_list = "," in value and len(read_list(value)) > 1 and not re.search(r"\d", value)
    return label in _OTHER_RULES or (is_plural and is_list)
