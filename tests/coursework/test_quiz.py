"""The banks, read back as each format's documentation says that they are read."""

import re
import zipfile
from html import unescape
from xml.etree import ElementTree

import pytest

from clue_widgets.lessons.coursework.drawing import topic_of
from tests.coursework.support import EXAMPLE, SECRET, with_secret

QTI = {"": "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"}
AWKWARD = """\
from clue_widgets.lessons import GradedProblem, Part

def awkward(draws):
    story = f"1. <b>{draws.one(range(99))}</b> & *$5* or $6 ]]> 5--3"
    story += "\\n... x\\nEND_GROUP\\n```{.python .run}"
    answers = [(0, "count"), (-3, "count"), (0.0005, "probability"), (-2.00004, "number")]
    return GradedProblem(story, [Part(f"= {n}?", n, "% é", form=form) for n, form in answers])
"""


def quiz(folder, form, *options):
    out = folder / ("bank.xml" if form == "moodle" else "bank.zip")
    result = with_secret(folder, "quiz", "--format", form, "--out", out, "--variants", 3, *options)
    return result, out


def words(html):
    """text2qti curls quotes."""
    text = unescape(re.sub("<[^>]*>", "", html.replace("</p>", " ")))
    return " ".join(text.translate(str.maketrans("‘’“”", "''\"\"")).split())


@pytest.fixture(params=[*range(1, 10), EXAMPLE, AWKWARD], ids=[*range(1, 10), "own", "awkward"])
def topic(request, tmp_path):
    """The options that choose it, and each part's three variants."""
    if isinstance(request.param, int):
        options, made = ("--lesson", request.param), topic_of(request.param)
    else:
        (tmp_path / "mine.py").write_text(request.param, "utf-8")
        exec(request.param, names := {})
        options, made = ("--problem", tmp_path / "mine.py"), topic_of(list(names.values())[-1])
    return options, list(zip(*(made.variant(n, SECRET).parts for n in range(3)), strict=True))


def test_moodle_xml(tmp_path, topic):
    options, banks = topic
    _, out = quiz(tmp_path, "moodle", *options)
    assert out.read_bytes().startswith(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>')
    questions = iter(ElementTree.parse(out).getroot())
    for letter, bank in zip("abcde", banks, strict=False):
        category = next(questions)
        assert category.get("type") == "category"
        assert re.fullmatch(
            rf"\$course\$/top/[^/]+/Part {letter}", category.findtext("category/text")
        )
        for part, question in zip(bank, questions, strict=False):
            assert question.get("type") == "numerical" and question.findtext("name/text")
            asked = words(question.findtext("questiontext[@format='html']/text"))
            assert asked.startswith(" ".join(f"{part.story} {part.ask}".split()))
            assert words(question.findtext("generalfeedback/text")) == " ".join(
                part.solution.split()
            )
            assert int(question.findtext("defaultgrade")) == part.points
            right, *wrong = question.findall("answer")
            assert [each.get("fraction") for each in (right, *wrong)] == ["100", *"0" * len(wrong)]
            assert float(right.findtext("text")) == pytest.approx(part.answer, rel=1e-14)
            assert float(right.findtext("tolerance")) == part.tolerance
            assert [words(each.findtext("feedback/text")) for each in wrong] == list(part.mistakes)
    assert next(questions, None) is None


def test_qti_for_canvas(tmp_path, topic):
    options, banks = topic
    _, out = quiz(tmp_path, "qti", *options)
    with zipfile.ZipFile(out) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        (about,) = (name for name in archive.namelist() if name.endswith("assessment_meta.xml"))
        total = ElementTree.fromstring(archive.read(about)).findtext("{*}points_possible")
        assert float(total) == sum(bank[0].points for bank in banks)
        path = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
        groups = ElementTree.fromstring(archive.read(path)).findall(
            "assessment/section/section", QTI
        )
    for bank, group in zip(banks, groups, strict=True):
        assert group.findtext(".//selection_number", namespaces=QTI) == "1"
        assert int(group.findtext(".//points_per_item", namespaces=QTI)) == bank[0].points
        for part, item in zip(bank, group.findall("item", QTI), strict=True):
            kind, asked, told, low, high = (
                item.findtext(path, namespaces=QTI)
                for path in (
                    ".//qtimetadatafield[fieldlabel='question_type']/fieldentry",
                    "presentation/material/mattext",
                    "itemfeedback[@ident='general_fb']//mattext",
                    ".//vargte",
                    ".//varlte",
                )
            )
            assert kind == "numerical_question"
            assert words(asked).startswith(" ".join(f"{part.story} {part.ask}".split()))
            assert words(told) == " ".join(part.solution.split())
            for slack in (
                part.answer - part.tolerance - float(low),
                float(high) - part.answer - part.tolerance,
            ):
                assert -1e-12 < slack < 0.000101


def test_a_refusal_names_its_cause(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(AWKWARD.replace("99", "2"), "utf-8")
    assert (
        "only 2 different" in quiz(tmp_path, "moodle", "--problem", tmp_path / "mine.py")[0].stderr
    )
    assert quiz(tmp_path, "moodle", "--lesson", 1)[0].exit_code == 0
    assert "already there" in quiz(tmp_path, "moodle", "--lesson", 2)[0].stderr
    assert "ends in .zip" in quiz(tmp_path, "qti", "--lesson", 1, "--out", "bank.xml")[0].stderr
    monkeypatch.setattr("clue_widgets.cli.extras.find_spec", lambda name: None)
    assert 'pip install ".[canvas]"' in quiz(tmp_path, "canvas", "--lesson", 1)[0].stderr
