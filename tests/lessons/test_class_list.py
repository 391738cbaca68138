import csv
import zipfile

import pytest
from click.testing import CliRunner
from odf import opendocument
from odf import table as ods
from odf.text import P
from openpyxl import Workbook

import clue_widgets as clue
from clue_widgets.cli import main
from clue_widgets.lessons import read_class_list
from clue_widgets.lessons.assignments import identity

CLASS = ["Ada Lovelace", "José Núñez"]
quietly = pytest.mark.filterwarnings("ignore:Read .* student")


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "class.csv").write_bytes(text.encode(encoding))
        return tmp_path / "class.csv"

    return save


def made_key(path, *options):
    """The students in the key that the command makes, and what it says about them."""
    result = CliRunner().invoke(main, ["lessons", "--key", str(path), *options])
    assert result.exit_code == 0, result.output
    rows = csv.DictReader(result.stdout.splitlines())
    return [row["student"] for row in rows if row["lesson"] == "1"], result.stderr


def xlsx(folder, **worksheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in worksheets.items():
        worksheet = book.create_sheet(name)
        for row in rows:
            worksheet.append(row)
    book.save(folder / "class.xlsx")
    return folder / "class.xlsx"


def opendoc(folder, **worksheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in worksheets.items():
        book.spreadsheet.addElement(worksheet := ods.Table(name=name))
        for row in rows:
            worksheet.addElement(line := ods.TableRow())
            for value in row or [""]:
                kind = {"valuetype": "float", "value": value}
                line.addElement(
                    cell := ods.TableCell(
                        **{"valuetype": "string"} if isinstance(value, str) else kind
                    )
                )
                cell.addElement(P(text=str(value)))
    book.save(folder / "class.ods")
    return folder / "class.ods"


@quietly
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\r\nJosé Núñez\r\n",
        "# Tuesday\n\n1. Ada Lovelace\n2. José  Núñez ",
        "Lovelace, Ada\nNúñez, José\n",
        "Name\nLovelace, Ada\nNúñez, José\n",
        'Student,ID\n"Lovelace, Ada",7\n"Núñez, José",8\n,\n',
        "Maths 101;;\n\nID;Name;Email\n7;Ada Lovelace;a@example.org\n8;José Núñez;\n",
        "sep=;\nSurname;Name\nLovelace;Ada\nNúñez;José\n",
        "Last name\tFirst name\tID number\nLovelace\tAda\t7\nNúñez\tJosé\t8\n",
        "First name, Full name\nAda, Ada Lovelace\nJosé, José Núñez\n",
        "Ada Lovelace,,\nJosé Núñez,,\n",
    ],
)
def test_a_class_list_is_read_as_people_save_it(saved, text, encoding):
    assert list(map(identity, read_class_list(saved(text, encoding)))) == list(map(identity, CLASS))


@quietly
def test_numbers_are_kept_as_text_and_any_column_can_be_chosen(saved):
    path = saved("Name,Student ID,Badge\nAda,007,x1\nBo,12.0,x2\n")
    assert read_class_list(path, "student id") == read_class_list(path, 2) == ["007", "12"]
    assert read_class_list(path, "badge") == ["x1", "x2"]
    assert read_class_list(saved("7,Ada\n8,Bo\n"), 2) == ["Ada", "Bo"]
    assert read_class_list(saved("Student No.,Group\n7,A\n8,B\n")) == ["7", "8"]


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", None, "no students"),
        ("Name\n", None, "no students"),
        ("7,Ada\n8,Bo\n", None, "several columns"),
        ("Name,ID\nAda,7\n", "Badge", 'Choose "Name" or "ID"'),
        ("Name,ID\nAda,\n,8\n", None, "Line 3: the student's cell is empty"),
        ("Name,ID\nAda,7\n,8\n", "Name", "Line 3: the student's cell is empty"),
        ("No,Name\n1,Ada\n2,\n", None, "Line 3: the student's cell is empty"),
        ("Etunimi;Sukunimi\nAda;Lovelace\n", None, '1 "Etunimi", 2 "Sukunimi". Pick one'),
        ("ID,Cognome\n7,Lovelace\n8,Núñez\n", None, '1 "ID", 2 "Cognome". Pick one'),
        ("Matricola\n1001\n1002\n", None, '1 "Matricola". Pick one'),
        ("Name,Name\nAda,Lovelace\n", None, 'Columns 1 and 2 are each headed "Name"'),
        ('Name\nAda\n"Bo\nCy\n', None, "Line 3 opens a double quote"),
        ("Name,ID\nAda,7\n#N/A,8\n", None, "Line 3.*spreadsheet's error"),
        ("Name,ID\nLovelace, Ada,7\n", None, "Line 2 has more cells"),
        ("ID\n1.23457E+11\n", None, "rounded"),
        ("PK\3\4\0\0\0\0", None, "not a plain text file"),
    ],
)
def test_an_unclear_class_list_is_refused_with_the_cause(saved, text, column, cause):
    with pytest.raises(clue.ClueError, match=cause):
        read_class_list(saved(text), column)


BRIGHTSPACE = """OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator
#7,#ada,Lovelace,Ada,#
#8,#jose,Núñez,José,#
"""
CANVAS = """Student,ID,SIS User ID,Section,Quiz (1),Final Score
,,,,Manual Posting,
    Points Possible,,,,10.00,(read only)
"Lovelace, Ada",41,7,Logic,7.00,70
"Student, Test",99,,Logic,,
"Núñez, José",42,8,Logic,,
Total,,,,7.00,
"""
GITHUB = "identifier,github_username,github_id,name\n7,ada,501,Ada Lovelace\n8,jose,502,\n"


@pytest.mark.parametrize(
    ("text", "options", "students", "left_out"),
    [
        (BRIGHTSPACE, [], CLASS, []),
        (BRIGHTSPACE, ["--column", "OrgDefinedId"], ["7", "8"], []),
        (BRIGHTSPACE, ["--column", "Username"], ["ada", "jose"], []),
        (CANVAS, [], ["Lovelace, Ada", "Núñez, José"], [2, 3, 5, 7]),
        (CANVAS, ["--column", "SIS User ID"], ["7", "8"], [2, 3, 5, 7]),
        (CANVAS.replace("Manual Posting", "Manuell"), ["--column", "3"], ["7", "8"], [2, 3, 5, 7]),
        (GITHUB, [], ["7", "8"], []),
        ("Name,ID,Grade\nAda,7,A\nSum,8,9\nTotal,2,n/a\n", [], ["Ada", "Sum"], [4]),
        (
            "Quiz,ID,Student\n10,,Points Possible\n7,1,Ada\n8,2,Sum\n15,,Total\n",
            [],
            ["Ada", "Sum"],
            [2, 5],
        ),
        ("ID;Group\n--;--\n1 001;A\n1,002E+03;A\n1003,0;B\n", [], ["1001", "1002", "1003"], [2]),
        ("#,Name\n1,Ada Lovelace\n# 2,José Núñez\n", [], CLASS, []),
        (
            "# Tuesday\n#1001\n# 1002\n#late\n1003\nTotal: 3\n",
            [],
            ["1001", "1002", "1003"],
            [1, 4, 6],
        ),
        (
            "Logic\nName,ID\nAda,7\n# moved\nName,ID\nBo,8\nAverage,7.5\n",
            [],
            ["Ada", "Bo"],
            [1, 4, 5, 7],
        ),
        ("Surname,First name\nNo,Ada\nSum,Wing\n", [], ["Ada No", "Wing Sum"], []),
        ("Ada\nNo\nTotal\nBo\n", [], ["Ada", "No", "Total", "Bo"], []),
        (
            "Etu;Suku\nAda;Lovelace\nJosé;Núñez\n",
            ["--column", "etu", "--column", "Suku"],
            CLASS,
            [],
        ),
        ("Kód;Név\n7;Ada Lovelace\n8;José Núñez\n", ["--column", "2"], CLASS, [1]),
    ],
)
def test_every_row_is_a_student_or_is_reported(saved, text, options, students, left_out):
    found, said = made_key(saved(text), *options)
    assert found == students
    assert f"Read {len(students)} students" in said and f'"{students[0]}"' in said
    reported = [line.split()[3] for line in said.splitlines() if line.startswith("Left out line")]
    assert reported == [f"{line}," for line in left_out]


def test_a_program_is_warned_of_rows_left_out_and_of_another_column(saved):
    with pytest.warns(match='line 5, "Student, Test.*test student'):
        read_class_list(saved(CANVAS))
    with pytest.warns(match='"identifier" for everyone, since line 3 has no name'):
        assert read_class_list(saved(GITHUB)) == ["7", "8"]


def test_an_encoding_can_be_named_and_the_report_shows_when_to(saved):
    names = [*"ABCDEF", "Мисс Скарлет"]
    path = saved("\r\n".join(names), "cp1251")
    assert 'and 2 more.\nIf "Ìèññ Ñêàðëåò" looks garbled' in made_key(path)[1]
    found, said = made_key(path, "--encoding", "cp1251")
    assert found == names and "garbled" not in said
    with pytest.raises(clue.ClueError, match="--encoding"):
        read_class_list(saved("山田　太郎", "shift_jis"))


ROWS = [
    ["Logic 1"],
    [],
    ["", "Student ID", "Name"],
    ["", 7, CLASS[0]],
    ["", 123456789012345, CLASS[1]],
]


@pytest.mark.parametrize("write", [xlsx, opendoc])
def test_a_workbook_is_read(tmp_path, write):
    path = write(tmp_path, Notes=[["Room 4"]], Monday=ROWS, Blank=[])
    found, said = made_key(path)
    assert found == CLASS and 'worksheet "Notes"' in said and 'line 1, "Logic 1"' in said
    assert made_key(path, "--column", "student id")[0] == ["7", "123456789012345"]
    assert made_key(path, "--column", "3")[0] == CLASS


@pytest.mark.parametrize("write", [xlsx, opendoc])
def test_a_workbook_of_two_classes_needs_a_choice(tmp_path, write):
    path = write(tmp_path, Monday=ROWS, Friday=[["Name"], ["Bo"]])
    with pytest.raises(clue.ClueError, match='"Monday" or "Friday" with --worksheet'):
        read_class_list(path)
    assert made_key(path, "--worksheet", "friday")[0] == ["Bo"]


def test_a_workbook_that_cannot_be_trusted_is_refused(tmp_path):
    with pytest.raises(clue.ClueError, match=r"Line 2.*rounded"):
        read_class_list(xlsx(tmp_path, Class=[["ID"], [12345678901234567]]))
    with pytest.raises(clue.ClueError, match="too large"):
        read_class_list(xlsx(tmp_path, Class=[*[[]] * 300, {"XFD": "stray"}]))
    with zipfile.ZipFile(tmp_path / "essay.docx", "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
    with pytest.raises(clue.ClueError, match="cannot be read as a workbook"):
        read_class_list(tmp_path / "essay.docx")


def test_text_that_is_named_like_a_workbook_is_still_text(tmp_path):
    (tmp_path / "class.xls").write_text("Last Name\tFirst Name\nLovelace\tAda\n", "utf-16")
    assert read_class_list(tmp_path / "class.xls") == CLASS[:1]
