"""What stands where on the board. The canvas and the SVG picture both draw from this."""

from ..model.cards import full_name
from ..model.view import View
from . import art
from .markup import Html, picture


def floor(view: View) -> str:
    """The SVG of the mansion without its pieces."""
    assert view.board
    starts = tuple(map(str, view.deck.suspects)) if view.rules.edge_start else ()
    return art.mansion(view.board, question_marks=view.rules.red_deck, starts=starts)


def pieces(view: View) -> dict[str, art.Point]:
    """The centre of each weapon and token, by the name of its sprite."""
    board = view.board
    assert board
    points = {
        weapon: art.weapon_point(board, room, index)
        for index, (weapon, room) in enumerate(view.weapons.items())
    }
    places = list(view.tokens.values())
    for index, (suspect, place) in enumerate(view.tokens.items()):
        x, y = art.token_point(board, place, index)
        # Tokens that share a corridor square fan out, so that each one shows.
        sharing = 1 if isinstance(place, str) else places.count(place)
        shift = 14 * (places[:index].count(place) - (sharing - 1) / 2) if sharing > 1 else 0
        points[suspect] = (x + shift, y + shift / 2)
    return points


def dice(view: View) -> list[tuple[str, art.Point]]:
    """The sprite and centre of each die, once they are thrown."""
    assert view.board
    return list(zip(map(str, view.dice or ()), art.dice_points(view.board), strict=False))


def board_svg(view: View) -> str:
    """The whole board as one SVG."""
    sprites = art.sprites()
    placed = "".join(
        f'<g transform="translate({x:g} {y:g})">{sprites[name]}</g>'
        for name, (x, y) in [*pieces(view).items(), *dice(view)]
    )
    return floor(view).rstrip().removesuffix("</svg>") + placed + "</svg>"


def board_in_words(view: View) -> str:
    """The positions, for someone who cannot see the picture."""
    places = (f"{full_name(suspect)}: {place}" for suspect, place in view.tokens.items())
    return f"The mansion. {'. '.join(places)}."


def board_picture(view: View) -> Html:
    """The board as an HTML image."""
    return picture(board_svg(view), board_in_words(view), "picture", width=480)
