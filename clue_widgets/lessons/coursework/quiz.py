"""Banks of numeric questions, for Moodle and for Canvas. Each part has a bank of its own."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from textwrap import indent
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from ...model.errors import ClueError
from ...render.markup import join, tag
from .markdown import paragraphs
from .parts import GradedProblem, Part, banks

_STEP = Decimal("0.0001")
"""text2qti writes four decimal places, and takes no bound nearer to 0 than this."""


def moodle_xml(title: str, variants: Sequence[GradedProblem]) -> bytes:
    """A category for each part, in Moodle's XML format."""
    quiz = Element("quiz")
    for letter, parts in banks(variants).items():
        category = SubElement(quiz, "question", type="category")
        _text(category, "category", f"$course$/top/{title}/Part {letter}")
        for number, part in enumerate(parts, 1):
            question = SubElement(quiz, "question", type="numerical")
            _text(question, "name", _name(title, letter, number))
            _html(question, "questiontext", _question(part))
            _html(question, "generalfeedback", part.solution)
            SubElement(question, "defaultgrade").text = str(part.points)
            # Moodle takes the first answer that fits, so the right one leads.
            _answer(question, part.answer, part.tolerance, 100, "Right.")
            for why, value in part.mistakes.items():
                _answer(question, value, part.tolerance, 0, why)
    ElementTree.indent(quiz)
    text = ElementTree.tostring(quiz, "unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def canvas_qti(title: str, variants: Sequence[GradedProblem]) -> bytes:
    """A zip of QTI 1.2, with a group for each part from which Canvas picks one question."""
    from text2qti.config import Config
    from text2qti.err import Text2qtiError
    from text2qti.qti import QTI
    from text2qti.quiz import Quiz

    lines = [f"Quiz title: {title}"]
    for letter, parts in banks(variants).items():
        lines += ["GROUP", "pick: 1", f"points per question: {parts[0].points}"]
        for number, part in enumerate(parts, 1):
            lines.append(f"Title: {_name(title, letter, number)}")
            lines += [_block("1.", _question(part)), _block("...", part.solution)]
            lines.append(f"=   {_range(part)}")
        lines.append("END_GROUP")
    try:
        quiz = Quiz("\n".join(lines), config=Config())
        # text2qti's own total also counts the variants that are not picked.
        quiz.points_possible = sum(part.points for part in variants[0].parts)
        return bytes(QTI(quiz).zip_bytes())
    except Text2qtiError as error:
        raise ClueError(f"text2qti cannot write this bank: {str(error).splitlines()[-1]}") from None


def _name(title: str, letter: str, number: int) -> str:
    return f"{title}, part {letter}, variant {number:03}"


def _question(part: Part) -> str:
    """Neither system reads a fraction or a percentage."""
    decimal = f"Give a decimal, to within {part.tolerance:g}. Do not round until the end."
    return f"{part.story}\n{part.ask} {part.wanted if part.form == 'count' else decimal}"


def _text(parent: Element, name: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, name, attributes)
    SubElement(element, "text").text = text
    return element


def _html(parent: Element, name: str, text: str) -> None:
    _text(parent, name, join(tag("p", line) for line in text.splitlines()), format="html")


def _answer(question: Element, value: float, tolerance: float, percent: int, feedback: str) -> None:
    answer = _text(question, "answer", f"{value:.15g}", fraction=str(percent))
    SubElement(answer, "tolerance").text = f"{tolerance:g}"
    _html(answer, "feedback", feedback)


def _block(mark: str, text: str) -> str:
    return f"{mark:4}{indent(paragraphs(text), ' ' * 4).lstrip()}"


def _range(part: Part) -> str:
    """The answers that pass, rounded outward, so that none is lost."""
    answer, tolerance = Decimal(str(part.answer)), Decimal(str(part.tolerance))
    low = (answer - tolerance).quantize(_STEP, ROUND_FLOOR) or -_STEP
    high = (answer + tolerance).quantize(_STEP, ROUND_CEILING) or _STEP
    return str(answer) if low == high and answer > 0 else f"[{low}, {high}]"
