"""The notebook that a student is given. It holds no answer, and nothing of the secret."""

import re
from hashlib import blake2b
from string import ascii_lowercase

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ...model.names import counted
from ...serve.notebooks import KERNEL
from ..roster import Enrolment
from .markdown import paragraphs
from .parts import GradedProblem, lettered

STAMP = re.compile(r"clue-stamp-[a-z]{12}")

_HOW = """\
Your numbers are your own. Each part is marked by itself, so answer all that you can.

1. In each answer cell, replace the three dots with a number, or with Python that works it out.
   **Do not round until the end**, and then keep four decimal places. Put a percentage in quotes:
   `"25%"`. Add cells if you need them, but keep the names `answer_a`, `answer_b` and so on.
   A cell should run in a few seconds.
2. Run the cell. It says whether your answer can be read, and never whether it is right.
3. At the end, choose **Kernel ▸ Restart Kernel and Run All Cells**, since that is how it will be
   marked. Then save, and hand in this `.ipynb` file."""
_IMPORTS = """\
from fractions import Fraction
from itertools import combinations, product
from math import ceil, comb, log2, sqrt
from statistics import NormalDist

from clue_widgets.lessons import check_form"""


def stamp_of(owner: str, problem: GradedProblem) -> str:
    """What tells one notebook from every other, whatever its file is called."""
    digest = blake2b(ascii((owner, repr(problem))).encode(), digest_size=12).digest()
    return "clue-stamp-" + "".join(ascii_lowercase[byte % 26] for byte in digest)


def variable(letter: str) -> str:
    """The name under which a notebook holds the answer to a part."""
    return f"answer_{letter}"


def notebook(title: str, student: Enrolment, problem: GradedProblem, stamp: str) -> str:
    """The text of the file. It has no name in it, unless the student is known by one."""
    cells = [
        new_markdown_cell(
            f"# {paragraphs(title)}\n\n{paragraphs(f'For student {student.id}')}\n\n{_HOW}"
        ),
        new_code_cell(f"# Keep this line. It says whose notebook this is: {stamp}\n{_IMPORTS}"),
        new_markdown_cell(f"## The problem\n\n{paragraphs(problem.story)}"),
    ]
    for letter, part in lettered(problem.parts).items():
        worth = counted(part.points, "point")
        asked = paragraphs(f"{part.ask} {part.wanted}")
        name = variable(letter)
        cells.append(new_markdown_cell(f"### Part {letter} ({worth})\n\n{asked}"))
        cells.append(new_code_cell(f'{name} = ...\ncheck_form({name}, "{part.form}")'))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    metadata = nbformat.from_dict({**KERNEL, "clue_widgets": {"stamp": stamp}})
    return f"{nbformat.writes(new_notebook(cells=cells, metadata=metadata))}\n"
