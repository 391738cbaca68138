"""How the problems write their sums."""

from collections.abc import Iterable, Sequence

from ....model.looks import KINDS
from ....model.names import counted, listed
from ...marking import Value


def decimal(value: Value) -> str:
    """Enough digits for a student to carry on from."""
    return f"{float(value):.6f}".rstrip("0").rstrip(".").replace("-", "−")


def times(factors: Iterable[object]) -> str:
    """A product, such as "3 × 4"."""
    return " × ".join(map(_term, factors))


def plus(terms: Iterable[object]) -> str:
    """A sum, such as "3 + 4"."""
    return " + ".join(map(_term, terms))


def by_kind(counts: Sequence[int]) -> str:
    """Such as "2 suspects, 1 weapon and 3 rooms"."""
    return listed(map(counted, counts, KINDS))


def _term(term: object) -> str:
    return f"{term:,}" if isinstance(term, int) else str(term)
