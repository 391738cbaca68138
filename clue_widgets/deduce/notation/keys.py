"""The keys of header lines, and lines that only look as if they had one."""

import difflib
import re
from collections.abc import Container, Sequence

from ...model.edition import SHIPPED
from ...model.errors import NotesError
from ...model.looks import KINDS
from ...model.names import fold, listed, quoted
from .grammar import Grammar, is_action, unnumbered
from .words import read_list, words

_TABLE_KEYS = ("players", "me", "hand", "face up", "hand sizes", *(f"{kind}s" for kind in KINDS))
_RULE_KEYS = ("face down", "answers")
KEYS = (*_TABLE_KEYS, *_RULE_KEYS, "edition")
FORMS = {key: key for key in _TABLE_KEYS}
FORMS |= {"my hand": "hand", "my cards": "hand", "faceup": "face up", "hand size": "hand sizes"}

ANSWERS = dict.fromkeys(("everyone", "everybody", "all", "everyone who can"), True)
ANSWERS |= dict.fromkeys(("first", "the first", "first only", "one"), False)
"""Whether everyone who can, shows."""
_RULE_LINE = re.compile(r"(face ?down|answers?)(?: cards)?(?: ,| =)? (\d+(?: cards?)?|every\w+)")
_LONGEST_KEY = 3


def labelled(line: str) -> tuple[str, str] | None:
    """The text before and after a line's first colon."""
    label, *value = re.split("[:：]", unnumbered(line), maxsplit=1)
    return (label.strip(), value[0].strip()) if value else None


def field_of(line: str) -> tuple[str, str] | None:
    """The key and the value of a header line."""
    label, value = labelled(line) or ("", "")
    form, said = " ".join(words(label)), " ".join(words(value))
    key = FORMS.get(form, form if form in _RULE_KEYS else None)
    # With any other value, a line that starts with one of these words may be a title.
    if form == "edition" and said.removeprefix("the ") in SHIPPED:
        key = form
    elif rule := _RULE_LINE.fullmatch(" ".join(words(unnumbered(line)))):
        key, value = "answers" if rule[1].startswith("answer") else "face down", rule[2]
    return (key, value) if key else None


def refuse_unknown_key(line: str, given: Container[str] = (), title: bool = False) -> None:
    """Refuse a line that was meant for the header. A possible `title` must clearly have been."""
    if not (parts := labelled(line)):
        return
    label, value = parts
    short = 0 < len(words(label)) <= _LONGEST_KEY and not is_action(label, value)
    close = _nearest_key(label, given, () if title and not _is_rule(value) else _RULE_KEYS)
    if fold(label) == "edition" and not title:
        raise NotesError(
            f"There is no edition {quoted(value)}. Choose {listed(SHIPPED, 'or')}, or list its "
            'cards after "suspects:", "weapons:" and "rooms:".'
        )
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


def _nearest_key(label: str, given: Container[str], more: Sequence[str] = ()) -> str | None:
    """The key, not yet given, that a label may be a misspelling of."""
    forms = FORMS | {key: key for key in more}
    missing = [form for form, key in forms.items() if key not in given]
    close = difflib.get_close_matches(fold(label)[:30], missing, n=1, cutoff=0.75)
    return forms[close[0]] if close else None


def _is_rule(value: str) -> bool:
    return value.isdecimal() or fold(value) in ANSWERS


def _sets_up(label: str, value: str) -> bool:
    """True of "planets: Mars, Venus", and false of "Date: Friday, 12 March"."""
    label = fold(label)
    is_plural = label.endswith("s") and not label.endswith(("notes", "ss", "'s", "’s"))
    is_list = "," in value and len(read_list(value)) > 1 and not re.search(r"\d", value)
    return is_plural and is_list
