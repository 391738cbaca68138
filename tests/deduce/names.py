"""Names that could be taken for something else, and notes that use them."""

import random

from clue_widgets import ClueError, Deck, Notes
from clue_widgets.deduce.notation import grammar, header, keys, naming
from clue_widgets.model.cards import standard_deck

_PHRASES = [p for p in vars(grammar).values() if isinstance(p, grammar.Phrases)]
OWN_WORDS = sorted(
    {" ".join(phrase) for phrases in _PHRASES for phrase in phrases._meanings}
    | {word for phrases in _PHRASES for phrase in phrases._meanings for word in phrase}
    | {*grammar._LINKS - {","}, *header.PRONOUNS, *keys.FORMS, naming.ENVELOPE}
    | {"to", "or", "nor", "turn", "nothing", "orchid"}
)
OTHERS = [
    "A",
    "B",
    "J.R.",
    "Bo Jr.",
    "1",
    "2.",
    "007",
    "3)",
    "a)",
    "- Bo",
    "* *1",
    "Ann",
    "Ann Lee",
]
OTHERS += [
    "Zoë",
    "Zoe\u0308",
    "ılgın",
    "Straße",
    "Ｂｏ",
    "张，三",
    "x：y",
    "The–Hall",
    "Ne\u037e",
    "O’Hara",
]
CARD_NAMES = sorted({*standard_deck().spellings, *standard_deck(orchid=True).spellings})
OFTEN = ["a", "card", "i", "me", "no", "one", "shows", "has", "reveals", "orchid", "and", "the"]


def some_names(rng, count):
    """Names from the grammar's own words, some of them made of others."""
    names = []
    while len(names) < count:
        name = rng.choice(rng.choice([OWN_WORDS, OWN_WORDS, OFTEN, OTHERS, CARD_NAMES]))
        if names and rng.random() < 0.3:
            name = " ".join(rng.sample([rng.choice(names), rng.choice([name, *OFTEN])], 2))
        name = rng.choice([str, str.title, str.title, str.upper])(name)
        if name.casefold() not in map(str.casefold, names):
            names.append(name)
    return names


def some_table(seed):
    """A set-up under such names, with the deal behind it. Refused names are drawn again."""
    rng = random.Random(seed)
    while True:
        names, seats = some_names(rng, 14), rng.randint(2, 4)
        usual = standard_deck(orchid=rng.random() < 0.2).kinds
        kinds = [rng.choice([names[3 * k : 3 * k + 3], usual[k]]) for k in range(3)]
        try:
            deck = Deck(*kinds)
            envelope = [rng.choice(kind) for kind in deck.kinds]
            pile = rng.sample([c for c in deck.cards if c not in envelope], len(deck) - 3)
            face_up = [pile.pop() for _ in range(rng.randint(0, 2))]
            hands = [pile[seat::seats] for seat in range(seats)]
            players = rng.sample(names, seats)
            me, hand = rng.choice([(None, None), (players[0], hands[0])])
            sizes = list(map(len, hands))
            notes = Notes(players, me, hand, face_up=face_up, hand_sizes=sizes, deck=deck)
        except ClueError:
            continue
        return notes, dict(zip(notes.holders, [*hands, envelope], strict=True))


def some_notes(seed):
    """True notes under such names, with every kind of line."""
    (notes, hands), rng = some_table(seed), random.Random(seed)
    for seat, asker in [*enumerate(notes.players)] * 2:
        named = [rng.choice(kind) for kind in notes.deck.kinds]
        order = notes.players[seat + 1 :] + notes.players[:seat]
        refuter = next((other for other in order if {*hands[other]} & {*named}), None)
        held = [card for card in named if card in hands.get(refuter, ())]
        notes = notes.suggests(asker, *named, refuter=refuter, shown=rng.choice([*held, None]))
        notes = notes.accuses(asker, *named, right=named == hands["envelope"])
    for holder, hand in hands.items():
        notes = notes.has(holder, rng.choice(hand)) if hand else notes
        notes = notes.lacks(holder, *rng.sample([c for c in notes.deck.cards if c not in hand], 2))
    last = rng.choice(notes.players)
    return notes.reveals(last, *hands[last])
