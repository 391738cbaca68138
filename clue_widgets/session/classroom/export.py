"""Every answer and score of a class, as one CSV."""

from collections.abc import Iterator, Mapping

from ...files.spreadsheet import as_csv
from .record import AttemptRecord, ClassRecord, PollRecord, TablesRecord
from .scores import exact_chance, naive_answer, points_for, score

COLUMNS = (
    *("student", "kind", "number", "round", "question", "answer"),
    *("exact", "naive", "score", "points", "bits", "turns"),
)
_PUZZLE_COLUMNS = ("wrong", "hints", "seconds")
"""They follow the others, in a class that has had a puzzle."""
Row = dict[str, object]


def class_csv(room: ClassRecord) -> str:
    """A row for each answer, seat at a table and attempt at a puzzle, or else for the student."""
    names = room.names
    rows = [row for n, poll in enumerate(room.polls, 1) for row in _answers(n, poll, names)]
    rows += [row for n, tables in enumerate(room.tables, 1) for row in _seats(n, tables, names)]
    rows += [_attempt(each, room, names) for each in room.attempts]
    active = {row["student"] for row in rows}
    rows += [
        {"student": name, "kind": "no answers"} for name in names.values() if name not in active
    ]
    columns = COLUMNS + _PUZZLE_COLUMNS * bool(room.puzzles)
    return as_csv(columns, ([_cell(row.get(column)) for column in columns] for row in rows))


def _cell(value: object) -> object:
    return round(value, 12) if isinstance(value, float) else "" if value is None else value


def _answers(number: int, poll: PollRecord, names: Mapping[int, str]) -> Iterator[Row]:
    choices, key = poll.question.choices, poll.key
    exact, naive = (None if n is None else float(n) for n in (exact_chance(key), naive_answer(key)))
    for place, answers in enumerate(poll.rounds, 1):
        later = poll.rounds[-1] if place < len(poll.rounds) else {}
        for student in sorted(answers):
            answer, scored = answers[student], score(key, answers[student])
            counts = poll.stage == "revealed" and student not in later
            yield {
                "student": names[student],
                "kind": "vote" if key.bits else "choice" if choices else "chance",
                "number": number,
                "round": place,
                "question": poll.question.text,
                "answer": choices[int(answer)] if choices else answer,
                "exact": exact if key.choice is None else choices[key.choice],
                "naive": naive,
                "score": scored,
                "points": points_for(scored) if counts and scored is not None else None,
                "bits": key.bits[int(answer)] if key.bits else None,
            }


def _seats(number: int, tables: TablesRecord, names: Mapping[int, str]) -> Iterator[Row]:
    for result in tables.results or ():
        for seat in result.seats:
            if seat.student and seat.student in names:
                lost = "lost" if result.is_over else "unfinished"
                ending = "won" if seat.character == result.winner else lost
                yield {
                    "student": names[seat.student],
                    "kind": "table",
                    "number": number,
                    "question": f"Table {result.table}, as {seat.character}",
                    "answer": "played by a bot" if seat.is_bot else ending,
                    "bits": seat.bits,
                    "turns": result.turns,
                }


def _attempt(record: AttemptRecord, room: ClassRecord, names: Mapping[int, str]) -> Row:
    attempt, is_solved = record.attempt, record.attempt.ending == "solved"
    return {
        "student": names[record.student],
        "kind": "puzzle",
        "number": record.puzzle,
        "question": f"A puzzle of level {room.puzzles[record.puzzle - 1].level}",
        "answer": "solved" if is_solved else "unsolved",
        "wrong": attempt.wrong,
        "hints": attempt.hints,
        "seconds": round(record.seconds) if is_solved else None,
    }
