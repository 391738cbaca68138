"""How the problems write their sums."""

from collections.abc import Iterable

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


def _term(term: object) -> str:
    return f"{term:,}" if isinstance(term, int) else str(term)
