"""Who meets whom.

The bots stand in a circle, and a table is a list of distances along it. One deal is played with
that table starting from each bot in turn, so every bot plays every seat of the deal exactly once.
Two bots meet as often as the distance between them occurs, so the distances are used evenly.
"""

from ....rules.luck import Draws


def tables(bots: int, seats: int, deals: int, seed: int) -> tuple[tuple[int, ...], ...]:
    """For each deal, how far along the circle each seat's bot is from the first seat's."""
    draws = Draws(seed, "tables")
    met, followed = [0] * bots, [0] * bots
    chosen = []
    for _ in range(deals):
        table = [0]
        while len(table) < seats:
            costs = {
                spot: (_cost(spot, table, met), followed[spot - table[-1]])
                for spot in range(bots)
                if spot not in table
            }
            least = min(costs.values())
            spot = draws.one([spot for spot, cost in costs.items() if cost == least])
            for other in table:
                met[spot - other] += 1
                met[other - spot] += 1
            followed[spot - table[-1]] += 1
            table.append(spot)
        followed[-table[-1]] += 1
        chosen.append(tuple(table))
    return tuple(chosen)


def _cost(spot: int, table: list[int], met: list[int]) -> int:
    """How much taking this spot would add to the sum of the squares of `met`."""
    distances = [way * (spot - other) % len(met) for other in table for way in (1, -1)]
    return sum(2 * met[distance] + distances.count(distance) for distance in distances)
