"""Games set up to order, and random play."""

from pathlib import Path
from random import Random

from hypothesis import strategies as st
from msgspec.structs import replace

import clue_widgets as clue
from clue_widgets.model.red import RED_DECK
from clue_widgets.rules.state import begin

MANOR = clue.Edition.named("manor")
STARSHIP_FILE = Path(__file__).with_name("game") / "editions" / "starship.toml"
STARSHIP = clue.Edition.read(STARSHIP_FILE)
SOLUTION = ("Plum", "Rope", "Library")
HANDS = {
    "Scarlet": ["Scarlet", "Candlestick", "Kitchen", "Ballroom"],
    "Mustard": ["Mustard", "Knife", "Conservatory", "Dining Room"],
    "White": ["White", "Lead Pipe", "Billiard Room", "Lounge"],
    "Green": ["Green", "Revolver", "Hall", "Study"],
}


def rigged(rules=None, dice=None, **places):
    """Four players with HANDS and SOLUTION. Scarlet is to move, with `dice` if they are given."""
    game = clue.Game(4, seed=1, rules=rules)
    deck = game.view().deck
    game._state = begin(
        replace(
            game._state.setup,
            envelope=deck.triple(*SOLUTION),
            hands=tuple(deck.hand(hand) for hand in HANDS.values()),
            face_up=deck.hand(["Peacock", "Wrench"]),
            first="Scarlet",
        )
    )
    put(game, **places)
    if dice:
        set_table(game, dice=dice, rolls=1, phase=clue.Phase.MOVE)
    return game


def set_table(game, **changes):
    game._state = replace(game._state, table=replace(game._state.table, **changes))


def put(game, **places):
    view = game.view()
    tokens = dict(view.tokens) | {who: view.board.place(at) for who, at in places.items()}
    set_table(game, tokens=tuple(tokens.values()))


def drawing(effect, **options):
    """A rigged game in which Scarlet is about to draw a red card, by moving to H8."""
    game = rigged(clue.Rules(red_deck=True, **options), dice=(1, 1), Scarlet="H9")
    wanted = [card.effect for card in RED_DECK].index(effect)
    set_table(game, discards=tuple(i for i in range(len(RED_DECK)) if i != wanted))
    return game


def told(game, kind, seat=None):
    return [event for event in game.view(seat).events if type(event) is kind]


def random_action(game, rng):
    """Each kind of action is equally likely, except that accusations are rare."""
    actions = game.legal_actions()
    kinds = list(dict.fromkeys(map(type, actions)))
    kind = rng.choices(kinds, [0.08 if kind is clue.Accuse else 1 for kind in kinds])[0]
    board = game.view().board
    marks = board.plan.question_marks if board else ()
    choices = [action for action in actions if type(action) is kind]
    lively = [a for a in choices if kind is clue.Move and (isinstance(a.to, str) or a.to in marks)]
    return rng.choice(lively or choices)


def random_play(game, seed, actions):
    """Play at random, yielding before each action."""
    rng = Random(seed)
    for _ in range(actions):
        if game.is_over:
            return
        yield
        game.apply(random_action(game, rng))


@st.composite
def any_rules(draw):
    flags = ["reveal_wrong_accuser", "deal_leftovers", "edge_start", "accuse_anywhere"]
    options = {name: draw(st.booleans()) for name in [*flags, "stay_and_suggest", "blocking"]}
    match draw(st.sampled_from(["red", "board", "no board", "small deck"])):
        case "small deck":
            deck = clue.Deck(*(draw(st.integers(3, 5)) for _ in range(3)))
            return clue.Rules(board=False, deck=deck, **options)
        case kind:
            board, red = kind != "no board", kind == "red"
            return clue.Rules(board=board, red_deck=red, orchid=draw(st.booleans()), **options)


def any_game():
    return st.builds(clue.Game, st.integers(3, 6), st.integers(0, 10**6), any_rules())


@st.composite
def any_edition_game(draw):
    """Any edition and size of table, with any of the rules, and perhaps a chosen deal."""
    edition = draw(st.sampled_from([clue.Edition.named("standard"), MANOR, STARSHIP]))
    flags = ["everyone_shows", "reveal_wrong_accuser", "deal_leftovers", "edge_start", "blocking"]
    options = {name: draw(st.booleans()) for name in [*flags, "accuse_anywhere", "board"]}
    options |= {"red_deck": options["board"] and draw(st.booleans())}
    rules = clue.Rules(edition=edition, face_down=draw(st.sampled_from([0, 1, 4])), **options)
    deck = edition.deck
    deal = draw(
        st.sampled_from([None, {"envelope": deck.rooms[:1], deck.suspects[0]: deck.weapons[:1]}])
    )
    return clue.Game(
        draw(st.integers(2, len(deck.suspects))), draw(st.integers(0, 10**6)), rules, deal=deal
    )
