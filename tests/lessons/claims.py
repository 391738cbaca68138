"""What each lesson's prose asserts beyond what its cells print.

Each function runs in the kernel after the solution notebook, whose names are the attributes of `n`.
It checks the lesson's claims, and returns the figures that it worked out along the way.
"""

import re
from collections import Counter
from fractions import Fraction as F
from itertools import combinations, product
from math import comb, erf, prod, sqrt
from statistics import NormalDist, mean, pstdev, pvariance
from textwrap import dedent

import numpy as np
from pytest import approx

import clue_widgets as clue
from clue_widgets.lessons import check_guess, turns_to
from clue_widgets.lessons.build import SOURCES
from clue_widgets.lessons.scenarios import prefers

COVERAGE = erf(2 / sqrt(2))


def text_of(lesson):
    return next(SOURCES.glob(f"0{lesson}_*.md")).read_text(encoding="utf-8")


def folded_table(lesson):
    """The rows of the table that answers a lesson's case for paper, without its heading."""
    table = re.search(r"</summary>\n\n(\|.*?)\n\n", text_of(lesson), re.DOTALL)[1]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]


def is_the_answer(lesson, result):
    """Whether `check_guess` agrees with what the notebook worked out for itself."""
    return check_guess(lesson, result).heading.startswith("Well guessed")


def opener(n):
    assert n.game.to_act == "Plum" and list(n.game.bots) == ["Green", "White"]
    # However the student plays, no bot ends the game at once, and it cannot drag on.
    for student in ["random", "novice", "logician", "inquisitor", "sleuth", clue.Bot]:
        game = clue.Game(n.game.players, 0, n.game.rules, [student, *n.bots[1:]])
        assert game.reveal() == n.game.reveal()
        game.run()
        # The student goes first, so their own win ends a round two turns early.
        assert 4 <= (game.turn + 2 * (game.winner == "Plum")) / 3 <= 13
    assert n.puzzle.level == 1 and len(n.puzzle.notes.entries) <= 5
    return []


def counting(n):
    left = {s: (6 - s[0]) * (6 - s[1]) * (9 - s[2]) for s in n.shapes if n.chance_of_shape(*s)}
    assert (min(left.values()), max(left.values())) == (left[5, 1, 0], left[1, 1, 4])
    assert sum(n.chance_of_shape(*shape) for shape in left) == 1
    assert 2.5 < left[1, 1, 4] / left[5, 1, 0] < 3
    assert left[1, 1, 4] - n.mean < (n.mean - left[5, 1, 0]) / 3
    assert len({frozenset(ann) for e, ann, _ in n.deals if e == n.envelopes[0]}) == 15
    assert len(n.deals) == clue.Notes("Ann, Bo, Cy", deck=n.small).odds().deals
    assert len(n.deals) == n.count_deals(3, 3, 3)
    assert (left[5, 1, 0], left[1, 1, 4]) == (45, 125) and is_the_answer(1, "A")
    sizes = [clue.Notes("Ann, Bo, Cy").has("Ann", *n.hand_a[:k]).odds() for k in (1, 4, 5)]
    first, fourth, fifth = (len(odds.solutions) for odds in sizes)
    assert (F(first, 6 * 6 * 9), F(fifth, fourth)) == (F(5, 6), F(1, 2))
    for suspects, weapons in [(0, 0), (5, 1), (5, 5)]:
        n.show_hand(suspects, weapons)
    return [len(n.envelopes), n.P(lambda e: "Scarlet" in e and "Knife" in e, n.envelopes)]


def logic(n):
    rows = [(p, r, p or r, not p, (p or r) and not p) for p, r in product([True, False], repeat=2)]
    assert folded_table(2) == [["FT"[cell] for cell in row] for row in rows]
    assert len(n.left) == n.notes.odds().deals
    certain = [card for card in n.deck.cards if n.entailed(f"envelope has {card}", n.left)]
    assert certain == ["Conservatory"] and is_the_answer(2, *certain)
    assert n.notes.why("Conservatory").lines == (1, 2, 3)
    assert n.clause == {"Bo has Conservatory", "envelope has Conservatory"}
    denial = [*n.evidence, {"envelope lacks Conservatory"}]
    assert Counter(holder for holder, _ in n.solve([*n.rules, *denial]))["Bo"] > 2
    exec(dedent(re.search(r"(?m)^    for player.*\n.*", text_of(2))[0]), vars(n))
    assert n.solve([*n.rules, *denial]) is None
    assert n.solve([*n.rules, *n.evidence]) is not None
    assert sum(n.satisfies(world, n.shown) for world in n.worlds) > len(n.worlds) / 2
    return []


def bayes(n):
    odds = n.notes.odds()
    assert n.priors == {holder: odds.probability("Plum", holder) for holder in n.priors}
    assert n.after_pass > F(2, 5) and n.after_show < F(1, 4)
    assert is_the_answer(3, n.after_pass) and n.passing < F(1, 4)
    assert odds.chance("Bo has Plum", given="Bo lacks Rope, Hall") > n.priors["Bo"]
    lacks = {holder: int(holder != "Bo") for holder in n.priors}
    after = n.bayes(n.priors, lacks)
    rows = [[p, lacks[h], p * lacks[h], after[h]] for h, p in n.priors.items()]
    assert [row[1:] for row in folded_table(3)[:3]] == [list(map(str, row)) for row in rows]
    assert after["envelope"] == n.P(n.plum, lambda deal: "Plum" not in deal.bo)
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
    hall = [odds.probability("Hall", "Bo"), odds.probability("Hall")]
    # Without the Rope and the Hall, Bo leaves Cy less space for Plum.
    assert odds.chance("Cy has Plum", given="Bo lacks Rope, Hall") < n.priors["Cy"]
    reverse = odds.chance("Bo lacks Plum, Rope, Hall", given="envelope has Plum")
    return [odds.chance("Bo lacks Plum"), after["Cy"], *hall, reverse]


def monty_hall(n):
    exact = [F(1, 4), F(124, 415), F(11, 29)]
    assert list(n.chances.values()) == approx(exact) and is_the_answer(4, "it depends")
    by_library = [
        prefers("weapon", "suspect", "room"),
        "random",
        prefers("suspect", "weapon", "room"),
    ]
    assert [n.seen.odds(each).probability("Plum") for each in by_library] == approx(exact)
    # The net's first two factors are the same for every deal: so are the envelopes' counts.
    envelopes = n.notes.odds().solutions
    assert {each.chance for each in envelopes} == {F(1, len(envelopes))}
    assert n.notes.odds().deals == len(envelopes) * comb(12, 6)
    assert n.deals.total() == n.notes.odds().count("Rope", "Bo")
    assert n.other.odds("random").probability("Plum") > n.other.odds().probability("Plum") > F(1, 4)

    def switch(opens_three):
        """Every placing of the car and every toss of four, kept if the host opens door 3."""
        kept = [car for car in (1, 2) for toss in range(4) if car == 2 or toss < opens_three]
        return F(kept.count(2), len(kept))

    assert switch(4) == min(map(switch, range(5))) == F(1, 2) and switch(4) < switch(3) < switch(2)
    for sliders in [(0, 0, 0), (1, 0, 1), (1, 1, 1)]:
        n.show_habit(*sliders)
    lowest = n.chance_of_plum(lambda held: held != ("Rope", "Hall"))
    highest = n.chance_of_plum(lambda held: held == ("Rope",))
    assert lowest < F(1, 4) and max(exact) < highest
    return [*exact, switch(2), lowest, highest, F(1, 3) / 2]


def information(n):
    b = n.answers(["Plum", "Rope", "Kitchen"])
    assert list(n.bits.values()) == approx(list(map(n.information, [n.a, b, n.c])))
    assert is_the_answer(5, max(n.bits, key=n.bits.get))
    assert max(n.worth.values()) == approx(n.before - n.after) == n.curve[0.25]
    assert n.a["Nobody shows"].total() == approx(1 / 112)
    table = {reply: (left.total(), len(left)) for reply, left in n.c.items()}
    shown, silent = (approx(3 / 8), 84), (approx(1 / 4), 28)
    assert table == {"Bo shows Plum": shown, "Cy shows Plum": shown, "Nobody shows": silent}
    assert n.c["Bo shows Plum"] == approx(n.c["Cy shows Plum"]) and len(n.a) == 7
    who = n.entropy([chance for chance, _ in table.values()]) - n.bits["C"]
    assert who == approx(3 / 4) and max(n.curve.values()) == 1
    for known in list(n.evidence)[1:]:
        assert n.evidence[known].advise("Kitchen")[0].bits > 1
        n.show_advice("Hall", known)
    return [who, n.entropy([2, 1, 1]), *n.bits.values()]


def simulation(n):
    allowed = [card for card in n.unseen if card not in n.named]
    hands = list(combinations(allowed, 6))
    limit = sum(F(1, sum(card not in bo for card in n.kinds[0])) for bo in hands) / len(hands)
    assert is_the_answer(6, "reject") and abs(n.estimate(n.reject, 10_000) - n.truth) < 0.01
    assert limit - n.truth < 2 * sqrt(limit * (1 - limit) / 200) / 2
    assert n.sampler is n.bo_first and abs(n.p - limit) < n.margin < abs(n.p - n.truth)
    assert abs(n.mended - n.truth) < n.margin
    runs = [n.with_margin(n.reject, 100) for _ in range(100)]
    assert 88 <= sum(abs(p - n.truth) <= margin for p, margin in runs) < 100
    suspects, weapons = ["Plum", "Green", "White"], ["Rope", "Knife"]
    rows = [[e for e in product(suspects, weapons) if bo not in e] for bo in suspects[1:] + weapons]
    guilty = [sum("Plum" in envelope for envelope in row) for row in rows]
    written = [(int(row[1][-1]), int(row[2])) for row in folded_table(6)]
    assert written == list(zip(map(len, rows), guilty, strict=True))
    shares = [F(count, len(row)) for count, row in zip(guilty, rows, strict=True)]
    lacks_hall = n.notes.odds().chance("Bo lacks Hall")
    assert F(n.kept, n.notes.odds().deals) == F(1, 4) ** 2 * lacks_hall
    tiny = F(sum(guilty), sum(map(len, rows)))
    return [limit, *shares, sum(shares) / 4, tiny, lacks_hall, COVERAGE, 0.2 * 400]


def markov_chains(n):
    exact = n.expected_turns(7, n.roll)
    assert is_the_answer(7, exact) and n.turns[7] == approx(float(exact))
    assert round(mean(n.walks), 2) == round(float(exact), 2)
    assert sum(total * chance for total, chance in n.roll.items()) == 7
    assert (n.T.sum(axis=1).round(12) == 1).all()
    assert abs(n.one_step_ahead - n.to_study["Centre"]) < 1e-9
    assert n.to_study["Kitchen"] < n.to_study["Dining Room"] < n.to_study["Centre"]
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
    assert is_the_answer(8, "it depends")
    # The novice looks the quicker only because its long games are cut off.
    assert n.first.standings["novice"].turns < n.first.standings["Detective"].turns
    detective, novice = (n.alone[i].standings[bot] for i, bot in enumerate(["Detective", "novice"]))
    assert detective.rate == novice.rate == 1 and detective.turns + 3 < novice.turns
    again = n.contest(n.Bluffer, n.Detective, games=1500, seed=2).standings["Bluffer"]
    assert n.unheard.standings["Bluffer"].rate < again.interval[0] < again.interval[1] < 1 / 3
    flukes = [chance_of_a_fluke(games) for games in (300, 1000)]
    assert [round(chance, 2) for chance in flukes] == [0.02, 0.02]
    assert 1 / 3 < 0.4 - 2 * sqrt(0.4 * 0.6 / 300) < 0.35
    clue.Game(3, bots=["logician", "sleuth", n.MyBot])
    n.show_luck(3000)
    assert n.puzzle.level == 3 and n.game.players == ("Scarlet", "Mustard", "White")
    assert n.game.to_act == "Scarlet"
    luckiest = []
    for games in (30, 1000):
        rng = n.random.Random(games)
        best = max(sum(rng.random() < 1 / 3 for _ in range(games)) / games for _ in range(20))
        assert best - 2 * sqrt(best * (1 - best) / games) > 1 / 3
        luckiest.append(best)
    return [*luckiest, COVERAGE, 0.4 * 300, *flukes, n.any_fluke(0.02, 20)]


def chance_of_a_fluke(games):
    """How often an average bot's whole interval lies above a third."""
    rates = {wins: wins / games for wins in range(games + 1)}
    lucky = [wins for wins, p in rates.items() if p - 2 * sqrt(p * (1 - p) / games) > 1 / 3]
    return sum(comb(games, wins) * 2 ** (games - wins) for wins in lucky) / 3**games


def random_variables(n):
    small = list(map(sum, combinations([F(1)] * 2 + [F(0)] * 4, 2)))
    assert Counter(small) == {0: 6, 1: 8, 2: 1}
    assert n.variance({k: F(count, 15) for k, count in Counter(small).items()}) == pvariance(small)
    hands = list(map(sum, combinations([1] * 8 + [0] * 10, 6)))
    assert n.hypergeometric == approx({k: ways / len(hands) for k, ways in Counter(hands).items()})
    draws = list(map(sum, product([1] * 4 + [0] * 5, repeat=6)))
    assert n.binomial == approx({k: ways / len(draws) for k, ways in Counter(draws).items()})
    assert (mean(hands), np.mean(draws)) == approx((6 * n.p, 6 * n.p))
    assert np.var(draws) == approx(6 * n.p * (1 - n.p)) and n.covariance < 0
    assert pvariance(hands) == approx(np.var(draws) * (18 - 6) / (18 - 1)) == n.by_pairs
    length, spread = round(mean(n.lengths)), round(pstdev(n.lengths))
    assert (length, spread) == (25, 8) and is_the_answer(9, sqrt(100 * spread**2))
    assert round(pstdev(n.totals(100)), -1) == 80

    def misfit(count):
        """The largest gap between the totals' distribution and the curve's."""
        bell = NormalDist(count * mean(n.lengths), sqrt(count) * pstdev(n.lengths))
        totals = np.array(n.totals(count))
        return max(abs(np.mean(totals <= total) - bell.cdf(total + 0.5)) for total in set(totals))

    assert misfit(100) < 0.03 < 0.05 < misfit(1)
    n.show_totals(100)
    assert n.answer == approx(sum(n.wins[k] for k in range(30, 73)), abs=0.003)
    return [
        mean(small),
        pvariance(small),
        mean(hands),
        (n.covariance + n.p**2) / n.p,
        100 * length,
        100 * spread,
        spread**2,
        sqrt(100 * spread**2),
        COVERAGE,
    ]
