"""Each lesson's opening guess, as a poll. Its choices are the words that `my_guess` takes."""

from collections.abc import Callable
from itertools import product
from math import sqrt

from msgspec.structs import replace

from ...deduce import ENVELOPE, Notes, percent
from ...model.cards import Deck
from ...model.errors import ClueError
from ...model.names import quoted
from ...model.numbers import is_whole
from .question import ReadyPoll, cell_poll, evidence_of, free_poll

_PLAYERS, _NAMED = ("Ann", "Bo", "Cy"), ("Plum", "Rope", "Hall")
_ROLLS = [a + b for a, b in product(range(1, 7), repeat=2)]
_GAMES, _LENGTH, _SPREAD = 100, 25, 8


def _opening() -> Notes:
    return Notes(_PLAYERS, "Ann", "Scarlet, Mustard, Candlestick, Knife, Kitchen, Ballroom")


def _with(poll: ReadyPoll, detail: str = "", notes: Notes | None = None) -> ReadyPoll:
    evidence = evidence_of(notes) if notes else None
    return poll._replace(question=replace(poll.question, detail=detail, evidence=evidence))


def _counting() -> ReadyPoll:
    hands = {
        "A": "Scarlet, Mustard, White, Green, Peacock, Knife",
        "B": "Scarlet, Knife, Kitchen, Ballroom, Library, Study",
    }
    a, b = (len(Notes(_PLAYERS, "Ann", hand).odds().solutions) for hand in hands.values())
    poll = free_poll(
        "Which hand would you rather be dealt?",
        [*map(": ".join, hands.items()), "Equal: they are equally good"],
        "A" if a < b else "B",
        explanation=f"Hand A leaves {a} envelopes possible, and hand B leaves {b}.\n"
        "The counts multiply, so cards of one kind grow more valuable as they pile up.",
    )
    detail = "The envelope has one of 6 suspects, one of 6 weapons and one of 9 rooms."
    return _with(poll, f"{detail} Each hand rules out six cards.")


def _logic() -> ReadyPoll:
    notes = Notes(_PLAYERS, "Ann", "Scarlet, Candlestick", deck=Deck(3, 3, 3)).add(
        "Cy suggests Mustard, Knife, Kitchen; Bo shows a card",
        "Cy suggests White, Lead Pipe, Ballroom; Bo shows a card",
        "Bo suggests Scarlet, Candlestick, Conservatory; Ann shows Scarlet",
    )
    (certain,) = notes.facts().held()
    poll = free_poll(
        "Can you be certain of any card in the envelope?",
        ["No", *(card for card in notes.deck.cards if card not in notes.hand)],
        certain,
        explanation="\n".join(step.text for step in notes.why(certain).steps),
    )
    return _with(poll, notes=notes)


def _bayes() -> ReadyPoll:
    notes = _opening().lacks("Bo", *_NAMED)
    detail = "It began at 1/4. You suggest Plum, the Rope and the Hall, and Bo passes."
    return _with(cell_poll(notes, "Plum", ENVELOPE), f"{detail} Cy has yet to answer.", notes)


def _monty_hall() -> ReadyPoll:
    notes = _opening().suggests("Ann", *_NAMED, refuter="Bo", shown="Rope")
    same, up = (percent(notes.odds(refuter).probability("Plum")) for refuter in (None, "random"))
    poll = free_poll(
        "Does the chance that Plum is in the envelope go up, go down, or stay the same?",
        ["Up", "Down", "Same"],
        explanation="There is no answer until you say how Bo chooses which card to show.\n"
        f"If he shows the Rope whenever he has it, Plum stays at {same}.\n"
        f"If he picks at random among the cards that he could show, Plum rises to {up}.",
    )
    detail = "Plum began at 1/4. You suggest Plum, the Rope and the Hall, and Bo shows the Rope."
    return _with(poll, detail, notes)


def _information() -> ReadyPoll:
    asked = {"A": "Plum, Rope, Hall", "B": "Plum, Rope, Kitchen", "C": "Plum, Knife, Kitchen"}
    worth = {str(each.cards): each.bits for each in _opening().advise()}
    poll = free_poll(
        "Which suggestion will teach you most about the envelope, on average?",
        list(map(": ".join, asked.items())),
        max(asked, key=lambda name: worth[asked[name]]),
        explanation=", ".join(f"{name} is worth {worth[asked[name]]:.2f} bits" for name in asked)
        + ", if a refuter picks a card at random.\nName three unknowns, and you are nearly always "
        "shown one, while the other two go untested. Name one, and the silence that solves a third "
        "of the case comes far more often.",
    )
    return _with(poll, "It is your first turn. You may name cards that you hold.", _opening())


def _simulation() -> ReadyPoll:
    notes = _opening().lacks("Bo", *_NAMED)
    poll = free_poll(
        "Given enough samples, which way of dealing finds the chance that Plum did it?",
        [
            "Reject: deal as usual, and start again if Bo gets one of the three",
            "Bo first: give Bo six cards that he may have, then deal the rest",
            "Both",
            "Neither",
        ],
        "Reject",
        explanation="Rejecting keeps every deal that fits equally likely, so it finds "
        f"{notes.odds().probability('Plum')}.\n“Bo first” makes each of Bo’s hands equally likely, "
        "though some go with more envelopes than others. More samples only make it surer of a "
        "wrong answer.",
    )
    detail = (
        "Bo has passed on Plum, the Rope and the Hall. Each way makes only deals that fit that,"
    )
    return _with(poll, f"{detail} and can make every one.", notes)


def _nearest(question: str, choices: list[float], turns: float, explanation: str) -> ReadyPoll:
    right = min(choices, key=lambda choice: abs(choice - turns))
    return free_poll(question, choices, right, explanation=explanation)


def _turns_to_get_in() -> float:
    turns = [0.0]
    for distance in range(1, 8):
        turns.append(1 + sum(turns[max(distance - roll, 0)] for roll in _ROLLS) / len(_ROLLS))
    return turns[7]


def _markov_chains() -> ReadyPoll:
    poll = _nearest(
        "On average, about how many turns will it take you to get in?",
        [1, 1.2, 1.4, 1.7, 2],
        turns := _turns_to_get_in(),
        f"It takes {turns:.2f} turns. A roll under 7, which comes "
        f"{sum(roll < 7 for roll in _ROLLS)} times in {len(_ROLLS)}, costs at least one more turn. "
        "A roll over 7 gives nothing back.",
    )
    return _with(poll, "The average roll of two dice is 7. A room is 7 steps away.")


def _detective() -> ReadyPoll:
    poll = free_poll(
        "If you name one of your own cards in every suggestion, will you win more games, or fewer?",
        ["More", "Fewer"],
        explanation="There is no answer until you say who is at the table.\nBluffing pays against "
        "rivals who read your suggestions for hints. Against those who do not, it only wastes part "
        "of each question.",
    )
    return _with(poll, "A bluff may mislead, but it takes the place of a card you could ask about.")


def _spread_of_total() -> float:
    return sqrt(_GAMES * _SPREAD**2)


def _random_variables() -> ReadyPoll:
    poll = _nearest(
        f"{_GAMES} games last about {_GAMES * _LENGTH:,} turns in all, give or take how many?",
        [8, 25, 80, 250, 800],
        turns := _spread_of_total(),
        f"Give or take {turns:.0f} turns. Long games and short ones partly cancel.\nThe variances "
        f"of independent games add up, so the spread grows with the square root of {_GAMES}.",
    )
    detail = f"A game between beginners lasts about {_LENGTH} turns, give or take {_SPREAD}."
    return _with(poll, f"{detail} That is its standard deviation: a typical miss, not the largest.")


LESSONS: dict[str, Callable[[], ReadyPoll]] = {
    "Counting": _counting,
    "Logic": _logic,
    "Conditioning and Bayes": _bayes,
    "Monty Hall in the mansion": _monty_hall,
    "Information": _information,
    "Simulation": _simulation,
    "Dice and Markov chains": _markov_chains,
    "Build a detective": _detective,
    "Random variables": _random_variables,
}
TURNS: dict[int, Callable[[], float]] = {7: _turns_to_get_in, 9: _spread_of_total}
"""The answer in each lesson that asks for a number of turns, of which its poll offers a few."""


def lesson_poll(lesson: object) -> ReadyPoll:
    """The opening guess of a lesson, counted from 1."""
    if not (is_whole(lesson) and 1 <= int(lesson) <= len(LESSONS)):
        raise ClueError(f"The lessons are numbered 1 to {len(LESSONS)}, not {quoted(lesson)}.")
    return list(LESSONS.values())[int(lesson) - 1]()
