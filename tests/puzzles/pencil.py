"""The rules of each level, written again as a person would apply them: with sets, and slowly."""

from itertools import combinations, product

ENVELOPE = "envelope"


class Impossible(Exception):
    pass


class Pencil:
    """`places[card]` is everyone who may have a card."""

    def __init__(self, notes):
        self.notes, self.unseen, self.wrong = notes, [], []
        self.sizes = dict(notes.hand_sizes) | (
            {"face down": notes.face_down} if notes.face_down else {}
        )
        others = set(notes.holders) - {notes.me}
        self.places = {
            card: {notes.me} if card in notes.hand else set(others)
            for card in notes.deck.cards
            if card not in notes.face_up
        }
        for entry in notes.entries:
            self.read(entry)

    def read(self, entry):
        cards = [card for card in entry.cards if card in self.places]
        for player in entry.passed or [entry.player] * (entry.verb == "lacks"):
            self.cross(cards, player)
        for player, card in entry.replies:
            self.unseen.append((player, [card] if card else cards))
        if entry.verb in ("has", "reveals") or entry.right:
            self.tick(cards, ENVELOPE if entry.right else entry.player)
        elif entry.verb == "accuses" and len(cards) == 3:
            self.wrong.append(cards)
        if entry.verb == "reveals":
            self.cross(set(self.places) - set(cards), entry.player)

    def cross(self, cards, holder):
        for card in cards:
            self.places[card] = self.places[card] - {holder}

    def tick(self, cards, holder):
        for card in cards:
            self.places[card] = self.places[card] & {holder}

    def may(self, holder, cards=None):
        cards = self.places if cards is None else cards
        return {card for card in cards if holder in self.places.get(card, ())}

    def has(self, holder, cards=None):
        return {card for card in self.may(holder, cards) if len(self.places[card]) == 1}

    def exactly(self, holder, cards, number):
        may, has = self.may(holder, cards), self.has(holder, cards)
        if not len(has) <= number <= len(may):
            raise Impossible
        if len(has) == number:
            self.cross(may - has, holder)
        elif len(may) == number:
            self.tick(may, holder)

    def level_1(self):
        for kind in self.notes.deck.kinds:
            self.exactly(ENVELOPE, kind, 1)
        for player, cards in self.unseen:
            if not (may := self.may(player, cards)):
                raise Impossible
            if len(may) == 1:
                self.tick(may, player)
        for cards in self.wrong:
            if len(has := self.has(ENVELOPE, cards)) >= 2:
                self.cross(set(cards) - has or cards, ENVELOPE)

    def apart(self, player):
        """Each selection of a player's unexplained cards that must all differ."""
        unmet = {
            frozenset(self.may(player, cards))
            for who, cards in self.unseen
            if who == player and not self.has(player, cards)
        }
        for number in range(len(unmet) + 1):
            for some in combinations(unmet, number):
                if len(set().union(*some)) == sum(map(len, some)):
                    yield some

    def level_2(self):
        for player, size in self.sizes.items():
            self.exactly(player, None, size)
            for some in list(self.apart(player)):
                has = self.has(player)
                if any(has & cards for cards in some):
                    continue
                if len(has) + len(some) > size:
                    raise Impossible
                if len(has) + len(some) == size:
                    self.cross(self.may(player) - has - set().union(*some), player)

    def level_3(self):
        """Hall's condition, tried on every group of needs."""
        crosses = []
        for chosen in product(*map(self.apart, self.sizes)):
            needs = [(ENVELOPE, 1, self.may(ENVELOPE, kind)) for kind in self.notes.deck.kinds]
            needs = [need for need in needs if not self.has(ENVELOPE, need[2])]
            for (player, size), some in zip(self.sizes.items(), chosen, strict=True):
                needs += [(player, 1, cards) for cards in some]
                if (rest := size - len(self.has(player)) - len(some)) > 0:
                    needs.append((player, rest, self.may(player) - self.has(player)))
            for group in (g for n in range(len(needs)) for g in combinations(needs, n + 1)):
                cards = set().union(*(need[2] for need in group))
                if len(cards) < (needed := sum(need[1] for need in group)):
                    raise Impossible
                if len(cards) == needed:
                    for holder in self.notes.holders:
                        own = set().union(*(need[2] for need in group if need[0] == holder))
                        crosses.append((cards - own, holder))
        for cards, holder in crosses:
            self.cross(cards, holder)

    def solves(self, level):
        """Whether the rules up to a level, but for the case split, find the envelope."""
        rules, step = [self.level_1, self.level_2, self.level_3][:level], 0
        while step < len(rules):
            before = dict(self.places)
            rules[step]()
            if not all(self.places.values()):
                raise Impossible
            step = step + 1 if self.places == before else 0
        return len(self.may(ENVELOPE)) == 3


def solves(notes, level):
    """At level 4, one supposition about the envelope may be refuted."""
    if level < 4:
        return Pencil(notes).solves(level)
    stuck = Pencil(notes)
    stuck.solves(3)
    for card in sorted(stuck.may(ENVELOPE) - stuck.has(ENVELOPE)):
        case, other = Pencil(notes), Pencil(notes)
        case.places, other.places = dict(stuck.places), dict(stuck.places)
        case.tick([card], ENVELOPE)
        other.cross([card], ENVELOPE)
        try:
            case.solves(3)
        except Impossible:
            if other.solves(3):
                return True
    return False
