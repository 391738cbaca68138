"""An assignment's key: each student's problem with its answers. It does not hold the secret."""

from pathlib import Path

import msgspec

from ...files.text import read_text, write_bytes
from ...model.errors import ClueError
from ..roster import Enrolment
from .parts import Form, GradedProblem, Part, lettered

KEY_FILE = "key.json"
_FORMAT = 1
_MOST_BYTES = 200_000_000


class _Part(msgspec.Struct):
    ask: str
    answer: int | float
    working: str
    form: Form
    tolerance: float
    points: int
    mistakes: dict[str, float]


class Handout(msgspec.Struct):
    """What one student was given."""

    student: Enrolment
    file: str
    stamp: str
    story: str
    parts: list[_Part]

    @classmethod
    def of(cls, student: Enrolment, file: str, stamp: str, problem: GradedProblem) -> "Handout":
        """The stored form of a problem."""
        parts = msgspec.convert(problem.parts, list[_Part], from_attributes=True)
        return cls(student, file, stamp, problem.story, parts)

    @property
    def problem(self) -> GradedProblem:
        """The problem, as it was drawn."""
        return GradedProblem(self.story, [Part(**msgspec.structs.asdict(p)) for p in self.parts])


class _Format(msgspec.Struct):
    format: int


class Key(_Format):
    """One assignment."""

    title: str
    known_by: list[str]
    """The headings of the class list's columns that the problems were drawn from."""
    handouts: list[Handout]

    @classmethod
    def empty(cls, title: str, known_by: list[str]) -> "Key":
        """A key with no students yet."""
        return cls(_FORMAT, title, known_by, [])

    @property
    def points(self) -> dict[str, int]:
        """What each part is worth, by its letter. It is the same for every student."""
        return {letter: p.points for letter, p in lettered(self.handouts[0].parts).items()}

    def save(self, folder: Path) -> None:
        """Write it into the assignment's folder."""
        write_bytes(folder / KEY_FILE, msgspec.json.format(msgspec.json.encode(self)), ClueError)


def load_key(folder: Path) -> Key:
    """The key in a folder that `assign` wrote."""
    path = folder / KEY_FILE
    if not path.is_file():
        raise ClueError(
            f"{folder} has no {KEY_FILE}. Name the folder that assign wrote with --out."
        )
    text = read_text(path, _MOST_BYTES, ClueError)
    try:
        if msgspec.json.decode(text, type=_Format).format != _FORMAT:
            raise ClueError(f"{path} was written by a later version. Upgrade clue-widgets.")
        key = msgspec.json.decode(text, type=Key)
    except msgspec.DecodeError as error:
        raise ClueError(
            f"{path} is damaged: {error}. Run assign again into a new folder, with the same secret."
        ) from None
    if not key.handouts:
        raise ClueError(f"{path} lists no students.")
    return key
