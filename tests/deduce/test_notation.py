import pickle
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clue_widgets.deduce import Notes
from clue_widgets.model.cards import Deck
from clue_widgets.model.errors import ClueError, Contradiction, NotesError
from tests.deduce import cases
from tests.deduce.cases import SEEDS, TYPED, examples, small_notes, two_of_each

CLEAN = (TYPED / "clean.txt").read_text()
HEADER = CLEAN.split("\n\n")[0] + "\n"


@pytest.mark.parametrize("name", ["clean", "same-as-spoken", "same-from-notepad"])
def test_typed_samples_equal_the_clean_one(name):
    notes = Notes.read(TYPED / f"{name}.txt")
    assert notes == Notes.parse(CLEAN)
    assert hash(notes) == hash(Notes.parse(CLEAN))
    assert str(notes) == CLEAN


@pytest.mark.parametrize(
    ("name", "lines", "cause"),
    [
        ("card-not-named", (7,), "not one of the three"),
        ("conflict", (7, 12), r"Cy showed the Knife \(line 7\). But Cy passed on the Knife"),
        ("misspelt", (7,), '"Libary"; did you mean Library'),
        ("no-hand-sizes", (2,), "18 cards do not divide among 4 players"),
        ("overfull-hand", (5, 6, 7, 8), "4 different cards, but Bo holds only 3"),
    ],
)
def test_refused_samples(name, lines, cause):
    with pytest.raises(NotesError, match=cause) as caught:
        Notes.read(TYPED / f"refused-{name}.txt")
    assert caught.value.lines == lines


SHOWN = "Ann suggests Green, Knife, Library; Di shows Knife"
UNSEEN = "Bo suggests Plum, Revolver, Dining Room; Cy shows a card"
NOBODY = "Ann suggests Plum, Rope, Hall; nobody shows"
RIGHT = "Cy accuses Green, Revolver, Billiard Room; right"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("- ann SUGGESTS library,green , knife: di shows knife.", SHOWN),
        ("• I suggest Rev. Green, the dagger and the Library — Di showed me the Knife", SHOWN),
        ("12) I suggested Green with the Dagger in the Library – Di showed Dagger to me", SHOWN),
        ("Turn 3: Me suggests Green Knife Library, Bo and Cy pass, Di shows Knife # aha", SHOWN),
        ("Ann suggests Green, Knife, Library\n  Bo passes\n  Cy passes\n  Di shows Knife", SHOWN),
        ("Bo suggests Plum, Gun, Dining-Cy showed Bo a card", UNSEEN),
        ("Ann suggests Plum, Rope, Hall; Bo, Cy and Di passed", NOBODY),
        ("Ann suggests Plum, Rope, Hall; no-one showed a card", NOBODY),
        ("Cy accused Green in the Billiards with the Pistol: right.", RIGHT),
        ("The envelope has the Lead Piping", "envelope has Lead Pipe"),
        ("Cy doesn’t have the Lounge or Miss Scarlett", "Cy lacks Scarlet, Lounge"),
    ],
)
def test_forms_of_a_line(typed, clean):
    assert [entry.text for entry in Notes.parse(HEADER + typed).entries] == [clean]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Zed has Rope", 'no player "Zed"'),
        ("Bo sugests Plum, Rope, Hall; nobody shows", '"sugests"'),
        ("We stopped for tea", "Cannot read"),
        ("Bo suggests Plum, Rope, Hall", "how the suggestion ended"),
        ("Bo suggests Plum, Rope, Hall; Cy passes", "how the suggestion ended"),
        ("Bo suggests Plum, Rope; Cy shows a card", "one suspect, one weapon and one room"),
        ("Bo suggests Plum, Green, Hall; Cy shows a card", "one suspect, one weapon and one room"),
        ("Bo suggests Plum, Rope, Hall, Study; Cy shows a card", "three cards"),
        ("Bo suggests Plum, Rope, Hall; Bo shows a card", "cannot also answer"),
        ("Bo suggests Plum, Rope, Hall; Ann shows Rope and Hall", "only one"),
        ("Bo suggests Plum, Knife, Hall; Cy shows Knief", "did you mean Knife"),
        ("Bo suggests Plum, Knife, Hall; Cy shows a card, Di shows a card", "Only one player"),
        ("Bo suggests Plum, Knife, Hall; Di passes, Cy shows a card", "turn order"),
        ("Bo suggests Plum, Knife, Hall; Cy shows me a card", "shown to Bo"),
        ("Bo accuses Plum, Rope, Hall", "wrong"),
        ("Bo has Knife or Wrench", '"or"'),
        ("Bo: hsa Rope", "After Bo, write"),
        ("Zed: has Rope", 'no player "Zed"'),
        ("Bo has", "at least one card"),
        ("Bo has Knife, Dagger", "twice"),
        ("Bo reveals Knife", "holds 4 cards"),
        ("envelope reveals Knife", "not a player"),
        ("Bo has Rope", "you hold the Rope"),
        ("Bo has Plum", "Plum lies face up"),
        ("hand: Rope", "already given on line 3"),
        ("hand sises: 4, 4, 4, 4", 'did you mean "hand sizes:"'),
        ("hand sizes: 4, 4, 4", "Give 4 hand sizes"),
        ("hand sizes: 5, 5, 4, 4", "add up to 18"),
        ("hand sizes: four", "hand sizes"),
        pytest.param("Bo has " + "Rope, " * 500, "at most 2,500", id="long"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line(line, cause):
    with pytest.raises(NotesError, match=f"(?i)^Line 5.*{cause}") as caught:
        Notes.parse(HEADER + line)
    assert caught.value.lines == (5,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lists the players"),
        ("playrs: Ann, Bo, Cy", 'did you mean "players:"'),
        ("players: Ann, ann, Bo", "Two players"),
        ("players: Ann, Envelope, Bo", "cannot name a player"),
        ("players: Ann, B\x1b[2Jo, Cy", "printable"),
        ("players: " + ", ".join("ABCDEFGHIJK"), "2 to 10 players"),
        ("players: Ann, Bo, Cy\nme: Ann", "hand:"),
        ("players: Ann, Bo, Cy\nhand: Rope", "whose hand"),
        ("players: Ann, Bo, Cy\nme: Ann\nhand: Rope", "holds 6 cards"),
        ("players: Ann, Bo, Cy\nI have Rope", 'who "I" is'),
        ("face upp: Plum, Rope, Hall\nplayers: Ann, Bo, Cy", "Line 1.*face up:"),
        ("suspcts: Ann, Bo, Cy\nplayers: Ann, Bo, Cy", 'Line 1.*did you mean "suspects:"'),
        ("face up Plum, Rope, Hall\nplayers: Ann, Bo, Cy", "Line 1.*title or evidence"),
        ("hand sizes 7, 6, 5\nplayers: Ann, Bo, Cy", "Line 1.*title or evidence"),
        ("players: A, B\nA suggests Plum, Rope, Hall; B shows\nB shows Rope", "Line 3"),
        ("Bo has Rpoe\nplayers: Ann, Bo, Cy", "Line 1.*did you mean Rope"),
        ("Bo sugests Plum, Rope, Hall\nplayers: Ann, Bo, Cy", "Line 1"),
        ("players: Ann, Bo, Cy\nBo has White\nCy has Orchid", "no card"),
        ("players: A, B\nsuspects: X\nweapons: Y\nrooms: P, Q, R, S\nface up: X", "Every suspect"),
        ("players: A, B\nrooms: " + ", ".join(f"R{n}" for n in range(25)), "up to 36 cards"),
        pytest.param("players: A, B\n" + "A has Rope\n" * 10_001, "10,000", id="many lines"),
        pytest.param("x" * 2_000_001, "2,000,000", id="many characters"),
    ],
)
def test_bad_headers_and_oversized_notes(text, cause):
    with pytest.raises(NotesError, match=cause):
        Notes.parse(text)


@pytest.mark.parametrize("line", ["planets: Mars, Venus", "Answerz: everyone", "face dwn: 4"])
@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("{}\nplayers: Ann, Bo, Cy", 1),
        ("players: Ann, Bo, Cy\n{}\nBo has Mars", 2),
        ("players: Ann, Bo, Cy\n{}\nface up: Mars", 2),
        ("{}\nSpieler: Ann, Bo, Cy", 1),
    ],
)
def test_an_unknown_header_is_refused_with_the_known_ones(text, number, line):
    with pytest.raises(NotesError, match=f'no header "{line.partition(":")[0]}"') as caught:
        Notes.parse(text.format(line))
    keys = ["players", "me", "hand", "face up", "hand sizes", "suspects", "weapons", "rooms"]
    keys += ["face down", "answers", "edition"]
    assert all(f'"{key}:"' in str(caught.value) for key in keys)
    assert caught.value.lines == (number,)


@pytest.mark.parametrize(
    "title",
    [
        "Date: Friday, 12 March",
        "Case notes: Friday, at home",
        "Guests: Ann, Bo",
        "Round 2: rematch",
    ],
)
def test_a_title_with_a_colon_is_no_header(title):
    assert Notes.parse(f"{title}\n{CLEAN}") == Notes.parse(CLEAN)


def test_titles_encodings_and_header_order(tmp_path):
    text = "Played: Zoë's birthday\r=====\rhand sizes: 6, 6 and 6\rPlayers: Zoë, Mary Jane & Bo.\r"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        (tmp_path / "notes.txt").write_bytes(f"{text}mary-jane has rope".encode(encoding))
        notes = Notes.read(tmp_path / "notes.txt")
        assert str(notes) == "players: Zoë, Mary Jane, Bo\n\nMary Jane has Rope\n"
    with pytest.raises(NotesError, match="Cannot read"):
        Notes.read(tmp_path / "missing.txt")


def test_players_named_after_characters():
    notes = Notes.parse(
        "players: Miss Scarlett, Col. Mustard, Plum\n"
        "Scarlet suggests Mustard, Rope, Hall; Colonel Mustard shows Mustard\n"
        "Prof. Plum suggests Plum, Knife, Study; Scarlett shows Plum the Knife\n"
        "Plum suggests Plum, Wrench, Lounge; Scarlet shows Plum\n"
    )
    assert notes.players == ("Scarlet", "Mustard", "Plum")
    assert [entry.shown for entry in notes.entries] == ["Mustard", "Knife", "Plum"]


def test_orchid_means_that_edition():
    notes = Notes.parse("players: Ann, Bo, Cy\nBo has Dr. Orchid")
    assert "Orchid" in notes.deck.suspects and "White" not in notes.deck.suspects
    blank = notes.with_entries([])
    assert Notes.parse(str(blank)).deck == notes.deck


def test_a_revealed_player_is_not_asked():
    notes = two_of_each().reveals("Bo", "Plum, Green, Rope, Wrench, Hall, Study")
    assert notes.add("Ann suggests Plum, Rope, Lounge; Cy shows Lounge").entries[1].passed == ()
    with pytest.raises(NotesError, match="no longer asked"):
        notes.add("Ann suggests Plum, Rope, Lounge; Bo shows Rope")


@examples(60)
@given(SEEDS)
def test_notes_round_trip(seed):
    notes = small_notes(seed)
    again = Notes.parse(str(notes))
    assert again == notes == pickle.loads(pickle.dumps(notes))
    assert again.entries == notes.entries


@examples(200)
@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.text(max_size=4))
def test_any_slip_of_the_keys_is_read_or_refused(start, length, junk):
    try:
        notes = Notes.parse(CLEAN[:start] + junk + CLEAN[start + length :])
    except ClueError as error:
        assert str(error).isprintable()
    else:
        assert Notes.parse(str(notes)) == notes


def test_building_and_editing_leave_the_original_alone():
    blank = Notes(
        "Ann, Bo, Cy, Di", "Ann", ["Mustard", "Rope", "Kitchen", "Hall"], face_up="Plum, Study"
    )
    notes = (
        blank.suggests("Ann", "Green", "Knife", "Library", refuter="Cy", shown="Knife")
        .add("Bo suggests White, Rope, Hall; I show Rope")
        .suggests("Cy", "Scarlet, Wrench, Lounge", refuter="Bo")
        .suggests("Di", "Peacock", "Pipe", "Ballroom", refuter=None)
        .accuses("Bo", "Peacock", "Pipe", "Ballroom", right=False)
    )
    assert str(notes) == CLEAN
    assert blank.entries == () and blank != notes
    assert [CLEAN.splitlines()[entry.line - 1] for entry in notes.entries] == CLEAN.splitlines()[5:]
    edited = notes.with_entries(["Di has Knife", *notes.entries[1:]])
    assert (edited.facts()["Knife", "Di"], notes.facts()["Knife", "Di"]) == (True, False)
    with pytest.raises(Contradiction) as caught:
        notes.has("Di", "Knife")
    assert caught.value.lines == (6, 11)
    assert [entry.number for entry in caught.value.entries] == [1, 6]


def test_entries_know_their_typed_line():
    notes = Notes.read(TYPED / "same-as-spoken.txt")
    assert [(e.number, e.turn, e.line) for e in notes.entries[:2]] == [(1, 1, 8), (2, 2, 9)]


def test_long_notes_with_one_slip():
    notes, hands = cases.played(random.Random(1), Deck(), 6, 3000, seated=False)
    with pytest.raises(Contradiction) as caught:
        Notes.parse(f"{notes}Bo has {hands['Ann'][0]}")
    assert len(caught.value.lines) == 2
    assert caught.value.lines[-1] == 3003


def test_numpy_waits_until_something_is_counted():
    script = (
        "import sys; from clue_widgets.deduce import Notes\n"
        "notes = Notes('Ann, Bo, Cy').has('Bo', 'Rope'); notes.facts(); notes.why('Rope')\n"
        "assert 'numpy' not in sys.modules; notes.odds(); assert 'numpy' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
