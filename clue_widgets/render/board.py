"""What stands where on the board. The canvas and the SVG picture both draw from this."""

from ..model.options import STANDARD
from ..model.plan import Square
from ..model.view import View
from . import art
from .markup import Html, picture


def floor(view: View) -> str:
    """The SVG of the mansion without its pieces."""
    assert view.board
    starts = view.deck.suspects if view.rules.edge_start else ()
    marks, face_down = view.rules.red_deck, view.face_down_rooms
    return art.mansion(view.board, question_marks=marks, starts=starts, face_down=face_down)


def pieces(view: View) -> dict[str, art.Point]:
    """The centre of each weapon and token, by the name of its sprite."""
    board = view.board
    assert board
    deck, tokens, weapons = view.deck, list(view.tokens.values()), list(view.weapons.values())
    points: dict[str, art.Point] = {}
    for place in dict.fromkeys([*weapons, *tokens]):
        who, what = ([i for i, at in enumerate(kind) if at == place] for kind in (tokens, weapons))
        if isinstance(place, Square):
            # Tokens that share a corridor square fan out, so that each one shows.
            x, y = art.box(board, place).middle
            step = min(14, 84 / len(who))
            shifts = (step * (rank - (len(who) - 1) / 2) for rank in range(len(who)))
            spots = [(x + shift, y + shift / 2) for shift in shifts]
        else:
            spots = art.gathered(board, place, who, what)
        names = [*(deck.suspects[i] for i in who), *(deck.weapons[i] for i in what)]
        points.update(zip(names, spots, strict=True))
    return {str(name): points[name] for name in (*deck.weapons, *deck.suspects)}


def dice(view: View) -> list[tuple[str, art.Point]]:
    """The sprite and centre of each die, once they are thrown."""
    assert view.board
    return list(zip(map(art.die_name, view.dice or ()), art.dice_points(view.board), strict=False))


def board_svg(view: View) -> str:
    """The whole board as one SVG."""
    sprites = art.sprites(view.deck)
    placed = "".join(
        f'<g transform="translate({x:g} {y:g})">{sprites[name]}</g>'
        for name, (x, y) in [*pieces(view).items(), *dice(view)]
    )
    return floor(view).rstrip().removesuffix("</svg>") + placed + "</svg>"


def board_in_words(view: View) -> str:
    """The positions, for someone who cannot see the picture."""
    places = (f"{card.full_name}: {view.tokens[card]}" for card in view.deck.suspects)
    cards = f" Cards lie face down in: {', '.join(view.face_down_rooms)}." * bool(
        view.rules.face_down
    )
    title = "The mansion" if view.rules.edition == STANDARD else view.rules.edition.title
    return f"{title}. {'. '.join(places)}.{cards}"


def board_picture(view: View) -> Html:
    """The board as an HTML image."""
    return picture(board_svg(view), board_in_words(view), "picture", width=480)
