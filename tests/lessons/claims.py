"""What each lesson's prose asserts beyond what its cells print.

Each function runs in the kernel after the solution notebook, whose names are the attributes of `n`.
It checks the lesson's claims, and returns the figures that it worked out along the way.
"""

from collections import Counter
from fractions import Fraction as F
from itertools import combinations, product
from math import erf, prod, sqrt

import clue_widgets as clue
from clue_widgets.lessons import turns_to

COVERAGE = erf(2 / sqrt(2))


def counting(n):
    left = {s: (6 - s[0]) * (6 - s[1]) * (9 - s[2]) for s in n.shapes if n.chance_of_shape(*s)}
    assert (min(left.values()), max(left.values())) == (left[5, 1, 0], left[1, 1, 4])
    assert sum(n.chance_of_shape(*shape) for shape in left) == 1
    assert 2.5 < left[1, 1, 4] / left[5, 1, 0] < 3
    assert left[1, 1, 4] - n.mean < (n.mean - left[5, 1, 0]) / 3
    assert len({frozenset(ann) for e, ann, _ in n.deals if e == n.envelopes[0]}) == 15
    assert len(n.deals) == clue.Notes("Ann, Bo, Cy", deck=n.small).odds().deals
    for suspects, weapons in [(0, 0), (5, 1), (5, 5)]:
        n.show_hand(suspects, weapons)
    return []


def logic(n):
    assert len(n.left) == n.notes.odds().deals
    assert n.notes.facts().held() == ("Conservatory",)
    assert n.notes.why("Conservatory").lines == (1, 2, 3)
    assert n.clause == {"Bo has Conservatory", "envelope has Conservatory"}
    denial = [*n.evidence, {"envelope lacks Conservatory"}]
    assert n.solve([*n.rules, *denial]) is None
    assert n.solve([*n.rules, *n.evidence]) is not None
    without_sizes = [clause for clause in n.rules if len(clause) != 3 or "lacks" not in min(clause)]
    assert Counter(holder for holder, _ in n.solve([*without_sizes, *denial]))["Bo"] > 2
    assert sum(n.satisfies(world, n.shown) for world in n.worlds) > len(n.worlds) / 2
    return []


def bayes(n):
    odds = n.notes.odds()
    assert n.priors == {holder: odds.probability("Plum", holder) for holder in n.priors}
    assert n.after_pass > F(2, 5) and n.after_show < F(1, 4)
    assert n.P(lambda deal: "Plum" in deal.bo, n.lacks_both) > n.priors["Bo"]
    passed = n.notes.lacks("Bo", "Plum", "Rope", "Hall").odds()
    assert n.all_three < prod(map(passed.probability, ["Plum", "Rope", "Hall"]))
    # The two challenges beside the widget can be met.
    start = n.notes.add("Cy suggests Plum, Rope, Hall; Bo shows a card")
    assert start.has("Bo", "Green").odds().probability("Plum") > n.after_show
    assert (
        0.5
        < start.has("Cy", "Green", "White")
        .has("Bo", "Rope")
        .lacks("Cy", "Plum")
        .odds()
        .probability("Plum")
        < 1
    )
    return [odds.chance("Bo lacks Plum"), odds.probability("Hall", "Bo"), odds.probability("Hall")]


def monty_hall(n):
    assert list(n.chances.values()) == [F(1, 4), F(124, 415), F(11, 29)]
    for name, habit in n.habits.items():
        assert abs(n.seen.odds(habit).probability("Plum") - n.chances[name]) < 1e-12
    assert n.other.odds("random").probability("Plum") > n.other.odds().probability("Plum") > F(1, 4)
    assert all(n.bayes(n.doors, {1: F(q, 4), 2: 1, 3: 0})[2] >= F(1, 2) for q in range(5))
    for likings in [(0, 1, 0), (20, 1, 20), (0, 20, 20)]:
        n.show_habit(*likings)
    contrary = n.chance_of_plum(lambda cards: {"Hall" if cards == ("Rope", "Hall") else "Rope": 1})
    assert contrary < F(1, 4)
    strictest = n.chance_of_plum(n.prefers("suspect", "room", "weapon"))
    assert max(n.chances.values()) < strictest
    return []


def information(n):
    advice = {question.cards: question.bits for question in n.notes.advise()}
    asked = [("Plum", "Rope", "Hall"), ("Plum", "Rope", "Kitchen"), ("Plum", "Knife", "Kitchen")]
    for cards, bits in zip(asked, n.bits.values(), strict=True):
        assert abs(advice[cards] - bits) < 1e-9
    assert abs(max(advice.values()) - (n.before - n.after)) < 1e-9
    assert abs(n.a["Nobody shows"].total() * 112 - 1) < 1e-9
    assert abs(n.c["Nobody shows"].total() * 4 - 1) < 1e-9
    for known in list(n.evidence)[1:]:
        assert n.evidence[known].advise("Kitchen")[0].bits > 1
        n.show_advice("Hall", known)
    left = [len(n.c["Bo shows Plum"]), len(n.c["Nobody shows"])]
    return [*left, *n.bits.values(), n.notes.lacks("Bo", "Plum").odds().probability("Plum")]


def simulation(n):
    allowed = [card for card in n.unseen if card not in n.named]
    hands = list(combinations(allowed, 6))
    limit = sum(F(1, sum(card not in bo for card in n.kinds[0])) for bo in hands) / len(hands)
    assert n.sampler is n.bo_first and abs(n.p - limit) < n.margin < abs(n.p - n.truth)
    assert abs(n.mended - n.truth) < n.margin
    runs = [n.with_margin(n.reject, 100) for _ in range(100)]
    assert 88 <= sum(abs(p - n.truth) <= margin for p, margin in runs) < 100
    suspects, weapons = ["Plum", "Green", "White"], ["Rope", "Knife"]
    rows = [[e for e in product(suspects, weapons) if bo not in e] for bo in suspects[1:] + weapons]
    guilty = [sum("Plum" in envelope for envelope in row) for row in rows]
    assert (list(map(len, rows)), guilty) == ([4, 4, 3, 3], [2, 2, 1, 1])
    shares = [F(count, len(row)) for count, row in zip(guilty, rows, strict=True)]
    lacks_hall = n.notes.odds().chance("Bo lacks Hall")
    assert F(n.kept, n.notes.odds().deals) == F(1, 4) ** 2 * lacks_hall
    tiny = F(sum(guilty), sum(map(len, rows)))
    return [limit, *shares, sum(shares) / 4, tiny, lacks_hall, COVERAGE, 0.2 * 400]


def markov_chains(n):
    assert (n.T.sum(axis=1).round(12) == 1).all()
    assert abs(n.one_step_ahead - n.to_study["Centre"]) < 1e-9
    assert n.to_study["Dining Room"] < n.to_study["Centre"]
    assert n.on_foot["Kitchen"] > n.on_foot["Dining Room"] > n.on_foot["Centre"]
    assert round(n.longer[-1] - 20 / 7, 1) == 0.5
    board = clue.Board.standard()
    assert "Conservatory" in board.exits["Ballroom"]
    assert abs(turns_to("Lounge")["Ballroom"] - 2) < 1e-9
    study, kitchen = board.plan.rooms["Study"], board.plan.rooms["Kitchen"]
    assert study[:2] == (0, 0) and kitchen.row + kitchen.height == board.plan.height
    n.show_map("Kitchen", False)
    return [n.totals.size]


def detective(n):
    results = (n.first, n.honest, n.bluffing, n.unheard)
    assert not any(result.forfeits for result in results)
    assert n.first.standings["Detective"].interval[0] > 2 / 3
    honest, bluffing = n.honest.standings["Detective"], n.bluffing.standings["Bluffer"]
    assert honest.rate < 0.05 and honest.interval[1] < bluffing.interval[0]
    assert bluffing.interval[0] < 1 / 3 < bluffing.interval[1]
    assert any(n.bluffing.replay(number).view().out for number in range(n.bluffing.games))
    assert 0.3 < n.unheard.standings["Bluffer"].interval[1] < 1 / 3
    n.view.notes.add(*n.hunches(n.view))
    assert 1 / 3 < 0.4 - 2 * sqrt(0.4 * 0.6 / 300) < 0.35
    clue.Game(3, bots=["logician", "sleuth", n.MyBot])
    n.show_luck(3000)
    return [COVERAGE, 0.4 * 300]
