"""Two deals that one seat cannot tell apart."""

import clue_widgets as clue


def plays_alike(twin, game, seat):
    """Play the game's actions on the twin's deal. Whether `seat` witnesses the same events."""
    try:
        for action in game.history:
            unseen = isinstance(action, clue.Show) and action not in twin.legal_actions()
            twin.apply(twin.legal_actions()[0] if unseen else action)
    except (clue.ClueError, IndexError):
        return False
    return twin.view(seat).events == game.view(seat).events and twin.to_act == game.to_act
