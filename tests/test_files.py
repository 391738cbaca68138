import pytest

from clue_widgets import ClueError
from clue_widgets.files.text import decode

SHORT = [
    "Zoë\n",
    '"Renée",,,,\n',
    '"O’Hara",,,,\n',
    "Name;ID\nÅsa Öberg;4355\nZoë;9\n",
    "",
    "Ann\n",
]
MARKED = ["utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", *MARKED])
@pytest.mark.parametrize("text", SHORT)
def test_a_short_file_is_not_mistaken_for_another_encoding(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding), ClueError) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", *MARKED])
def test_any_script_is_read(encoding):
    text = "Ann\nМисс Скарлет\n张三\nप्रिया\n"
    assert decode(text.encode(encoding), ClueError) == text


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        ("名前\n山田　太郎\n".encode("shift_jis"), None, "not a plain text file"),
        (b"Name\nAda\0\nBo\n\n", None, "not a plain text file"),
        ("Ann\nBo".encode("utf-16")[:-1], None, "cut off"),
        ("Zoë".encode("cp1252"), "utf-8", 'not in the encoding "utf-8"'),
        (b"Ann", "klingon", 'no encoding "klingon"'),
        (b"Ann", "base64", 'no encoding "base64"'),
    ],
)
def test_what_cannot_be_decoded_is_refused(data, encoding, cause):
    with pytest.raises(ClueError, match=cause):
        decode(data, ClueError, encoding)
