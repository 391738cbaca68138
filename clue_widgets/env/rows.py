"""Rows count from the observer's seat, so that one policy can play in any seat."""

from ..model.view import View


def player_rows(view: View) -> dict[str, int]:
    """Row 0 is the observer, row 1 the player on their left, and so on round the table."""
    mine, seats = view.players.index(view.seat), len(view.players)
    return {player: (seat - mine) % seats for seat, player in enumerate(view.players)}


def holder_rows(view: View) -> dict[str, int]:
    """The players, then any cards "face down", then the "envelope"."""
    return {holder: row for row, holder in enumerate(view.holders)} | player_rows(view)
