"""Says why no deal fits some notes."""

from collections.abc import Sequence

from ..errors import Conflict
from ..logic.conflict import distinct, smallest
from ..logic.evidence import Evidence, claim_of
from ..notation.entries import Entry
from ..notation.header import Header, numbered
from .phrases import Cite, Wording
from .prover import contradiction
from .steps import steps_for

_LINES_EXPLAINED = 12
_STEPS_SHOWN = 8


def conflict_in(header: Header, entries: Sequence[Entry]) -> Conflict:
    """The error for notes that no deal fits, with a smallest set of lines that conflict."""
    base = Evidence.of(header)
    for noun, cards in zip(header.deck.nouns, base.can[-3:], strict=True):
        if not cards:
            lines = sorted(header.typed[key] for key in ("hand", "face up") if key in header.typed)
            return Conflict(
                f"{numbered(lines) + ': ' if lines else ''}Every {noun.name} is in your hand or "
                "face up, but one must be in the envelope.",
                lines,
            )
    claims = distinct([claim_of(header, entry) for entry in entries])
    guilty = [entries[index] for index in smallest(base, claims)]
    lines = [entry.line for entry in guilty]
    verdict = "conflict" if len(lines) > 1 else "cannot be true"
    message = f"{numbered(lines)} {verdict}. {reason(header, guilty, 'line')}".strip()
    return Conflict(f"{message} Correct or remove {'one' if lines[1:] else 'it'}.", lines, guilty)


def reason(header: Header, guilty: Sequence[Entry], cite: Cite) -> str:
    """Why these entries conflict, or nothing if that would take too long to say."""
    if len(guilty) > _LINES_EXPLAINED:
        return ""
    steps = steps_for(contradiction(header, guilty), Wording(header, cite))
    return " ".join(map(str, steps)) if len(steps) <= _STEPS_SHOWN else ""
