"""Reference positions, random notes, and an independent brute-force oracle."""

import json
import random
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st

from clue_widgets.deduce import Notes, OverBudget
from clue_widgets.model.cards import Deck

DATA = Path(__file__).parent / "data"
TYPED = DATA / "typed-notes"
POSITIONS = [json.loads(line) for line in (DATA / "positions.jsonl").read_text().splitlines()]
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
LARGEST_DECK = Deck(*([f"{kind}{n}" for n in range(12)] for kind in "SWR"))
TANGLED = [
    f"{NAMES[n % 10 - 1]} suggests S{n % 10 + 2}, W{n // 3 + 2}, R{(7 * n + n // 10) % 9 + 3}; "
    f"{NAMES[n % 10]} shows a card"
    for n in range(30)
]
"""Lines that tie the largest deck's cards together, and settle none of them."""

SEEDS = st.integers(0, 2**32)


def examples(number):
    return settings(max_examples=number, derandomize=True, deadline=None, database=None)


def refuse(*_):
    raise OverBudget


def two_of_each():
    """Three players, and the writer holds two cards of each kind."""
    return Notes("Ann, Bo, Cy", "Ann", "Scarlet, Mustard, Candlestick, Knife, Kitchen, Ballroom")


def played(
    rng,
    deck,
    players,
    turns,
    seated,
    *,
    face_up=0,
    extras=0.0,
    quick=False,
    face_down=0,
    everyone=False,
):
    """Notes of random questions and random refuters, and the true hands by holder.

    `extras` is the share of other lines. If `quick`, the next player can always answer, which
    gives the least certainty for the most lines.
    """
    names = NAMES[:players]
    hands = {"envelope": [rng.choice(kind) for kind in deck.kinds]}
    pile = [card for card in deck.cards if card not in hands["envelope"]]
    rng.shuffle(pile)
    hands |= {name: pile[face_up + face_down + seat :: players] for seat, name in enumerate(names)}
    if face_down:
        hands["face down"] = pile[face_up : face_up + face_down]
    me = rng.choice(names) if seated else None
    sizes = [len(hands[name]) for name in names]
    blank = Notes(
        names,
        me,
        hands.get(me),
        face_up=pile[:face_up],
        hand_sizes=sizes,
        deck=deck,
        face_down=face_down,
        everyone_shows=everyone,
    )
    lines, revealed = [], set()
    while len(lines) < turns:
        seat = len(lines) % players
        asker, cards = names[seat], [rng.choice(kind) for kind in deck.kinds]
        if rng.random() < extras:
            lines.append(_extra(rng, hands, asker, cards, revealed))
            continue
        asked = [name for name in names[seat + 1 :] + names[:seat] if name not in revealed]
        able = [name for name in asked if set(cards) & set(hands[name])]
        if quick and able[:1] != asked[:1]:
            continue
        answers = []
        for name in able if everyone else able[:1]:
            shown = rng.choice([card for card in cards if card in hands[name]])
            answers.append(f"{name} shows {shown if me in (asker, name) else 'a card'}")
        lines.append(f"{asker} suggests {', '.join(cards)}; {'; '.join(answers) or 'nobody shows'}")
    return blank.add(*lines), hands


def _extra(rng, hands, player, cards, revealed):
    chance = rng.random()
    if chance < 0.15:
        revealed.add(player)
        return f"{player} reveals {', '.join(hands[player])}"
    if chance < 0.6:
        verdict = "right" if cards == hands["envelope"] else "wrong"
        return f"{player} accuses {', '.join(cards)}; {verdict}"
    holder, card = rng.choice(list(hands)), rng.choice(cards)
    return f"{holder} {'has' if card in hands[holder] else 'lacks'} {card}"


def small_notes(seed, seated=None):
    """Any kind of notes on a deck small enough to list every deal."""
    rng = random.Random(seed)
    deck = Deck(rng.randint(1, 3), rng.randint(2, 3), rng.randint(3, 4))
    seated = rng.random() < 0.6 if seated is None else seated
    players, turns, face_up = rng.randint(2, 4), rng.randint(0, 6), rng.randint(0, 1)
    rules = {"face_down": rng.choice([0, 0, 1, 2]), "everyone": rng.random() < 0.4}
    return played(rng, deck, players, turns, seated, face_up=face_up, extras=0.3, **rules)[0]


def all_deals(notes):
    """Every deal that fits, as a dict from holder to a set of cards."""
    sizes = (*notes.hand_sizes.items(), *[("face down", notes.face_down)] * bool(notes.face_down))
    deals = _dealt(notes.deck, sizes, notes.face_up, notes.me, notes.hand)
    return [deal for deal in deals if fits(notes, deal)]


@cache
def _dealt(deck, sizes, face_up, me, hand):
    deals = [
        {"envelope": set(cards)} for cards in product(*deck.kinds) if not {*cards} & {*face_up}
    ]
    for player, size in sizes:
        deals = [
            deal | {player: set(cards)}
            for deal in deals
            for cards in combinations(
                sorted(set(deck.cards).difference(face_up, *deal.values())), size
            )
            if player != me or set(cards) == set(hand)
        ]
    return deals


def fits(notes, deal):
    """Whether every event line is true of a deal, going by the lines' text."""
    return all(is_true(entry, deal, passers) for entry, passers in with_passers(notes))


def with_passers(notes):
    revealed, seats = set(), list(notes.players)
    for entry in notes.entries:
        passers = []
        if entry.verb == "suggests":
            at = seats.index(entry.player)
            around = [*seats[at + 1 :], *seats[:at], None]
            asked = around[: around.index(None if notes.everyone_shows else entry.refuter)]
            passers = [p for p in asked if p not in revealed and p not in dict(entry.replies)]
        if entry.verb == "reveals":
            revealed.add(entry.player)
        yield entry, passers


def is_true(entry, deal, passers):
    cards, hand = set(entry.cards), deal[entry.player]
    if entry.verb == "suggests":
        answered = all(({card} if card else cards) & deal[by] for by, card in entry.replies)
        return answered and not any(cards & deal[player] for player in passers)
    if entry.verb == "accuses":
        return (cards == deal["envelope"]) == entry.right
    return {"has": cards <= hand, "lacks": not cards & hand, "reveals": cards == hand}[entry.verb]


def at_random(cards):
    return {card: Fraction(1, len(cards)) for card in cards}


def by_length(cards):
    """A refuter whose choice depends on which cards they are."""
    return {card: Fraction(len(card), sum(map(len, cards))) for card in cards}


def likelihood(notes, deal, refuter):
    """The chance of the cards that others showed the writer, given a deal that fits."""
    weight = Fraction(1)
    for entry in notes.entries:
        for by, card in entry.replies:
            if card and by != notes.me:
                weight *= refuter([c for c in entry.cards if c in deal[by]])[card]
    return weight


def as_sets(deal):
    """A `Deal` in the oracle's form."""
    return {"envelope": set(deal.envelope)} | {p: set(hand) for p, hand in deal.hands.items()}


def cells(notes):
    return list(product(notes.deck.cards, notes.holders))
