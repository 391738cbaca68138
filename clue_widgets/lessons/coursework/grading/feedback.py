"""A page for each student: their marks, and the working with their own numbers."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from ....render.markup import Content, join, tag
from ..key import Handout, Key
from .grades import Grade
from .marks import MarkedPart

_STYLE = """
body{font:17px/1.5 system-ui,sans-serif;color:#1d2330;background:#fff;max-width:44em;
margin:0 auto;padding:.5em 1em 2em;overflow-wrap:anywhere}
h1{font-size:1.6em;margin-bottom:0}h2{font-size:1.15em}h3{font-size:1em;margin:1em 0 0}
p{margin:.5em 0}section{border-top:1px solid #ccd;margin-top:1.5em}
.clue-score{font-size:1.4em;font-weight:700}
.clue-right,.clue-wrong,.clue-note{border-left:4px solid;padding:.4em .8em}
.clue-right{border-color:#1b9e5a;background:#1b9e5a1f}
.clue-wrong{border-color:#d55e00;background:#d55e001f}
.clue-note{border-color:#e69f00;background:#e69f001f}
"""


def page(key: Key, handout: Handout, grade: Grade) -> str:
    """One file, with no script. A student with no marks may yet hand in, so gets no working."""
    student, most = handout.student, sum(key.points.values())
    who = student.id if student.name in ("", student.id) else f"{student.name} ({student.id})"
    body = join(
        tag("h1", key.title),
        tag("p", f"Feedback for {who}"),
        tag("p.score", f"{grade.score} of {most} points" if grade.marks else "Not marked"),
        (tag("p.note", remark.note) for remark in grade.remarks),
        tag("section", tag("h2", "The problem"), _lines(handout.story)) if grade.marks else None,
        (_part(letter, mark) for letter, mark in grade.marks.items()),
    )
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"{tag('title', f'{key.title}: {who}')}<style>{_STYLE}</style>{tag('main', body)}</html>\n"
    )


def page_name(handout: Handout) -> str:
    """The notebook's name, with .html."""
    return Path(handout.file).with_suffix(".html").name


def upload(key: Key, grades: Sequence[Grade]) -> bytes | None:
    """A zip of the pages, named so that the system that the work came from hands them back."""
    pages = {
        f"{grade.sender.prefix}feedback.html": page(key, grade.handout, grade)
        for grade in grades
        if grade.handout and grade.sender
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in pages.items():
            archive.writestr(name, text)
    return data.getvalue() if pages else None


def said(mark: MarkedPart) -> str:
    """What a student is told about one answer."""
    if mark.verdict.status == "unanswered":
        return "○ Running your notebook gave no answer."
    if mark.verdict:
        return f"✓ Right. You gave {mark.given}."
    return f"✗ Not right. You gave {mark.given}. {mark.verdict.message}".strip()


def _part(letter: str, mark: MarkedPart) -> Content:
    return tag(
        "section",
        tag("h2", f"Part {letter}: {mark.points} of {mark.part.points}"),
        _lines(f"{mark.part.ask} {mark.part.wanted}"),
        tag("p.right" if mark.verdict else "p.wrong", said(mark)),
        tag("h3", "Working"),
        _lines(mark.part.solution),
    )


def _lines(text: str) -> Content:
    return [tag("p", line) for line in text.splitlines()]
