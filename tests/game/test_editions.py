"""Edition files: what they can say, and how a faulty one is refused."""

import base64
import re
from pathlib import Path

import pytest

import clue_widgets as clue
from clue_widgets.model.prose import headline, tell
from clue_widgets.render.board import board_in_words
from tests.support import MANOR, STARSHIP, STARSHIP_FILE, random_play

SMALL = """title = "Small"

[suspects]
Ann = {}
Bo = {}

[weapons]
Axe = {}
Bow = {}

[rooms]
Attic = {}
Barn = {}
"""


def with_picture(picture):
    return SMALL.replace("Bow = {}", f"Bow = {{ picture = '''{picture}''' }}")


def test_the_editions_that_come_with_the_game():
    standard, detective = clue.Edition.named("Standard"), clue.Edition.named("master detective")
    assert clue.Rules(edition=standard) == clue.Rules()
    assert (standard.deck, standard.board) == (clue.Deck(), clue.Board.standard())
    for edition in (MANOR, detective):
        assert [len(kind) for kind in edition.deck.kinds] == [10, 8, 12]
    assert not set(MANOR.deck.cards) & set(detective.deck.cards)
    with pytest.raises(clue.UnknownName, match="manor"):
        clue.Edition.named("mannor")


def test_a_copy_of_the_standard_file_plays_the_standard_game():
    copy = clue.Edition(clue.Edition.named("standard").text.replace("Standard", "Ours"))
    games = [clue.Game(4, 7, rules, "logician") for rules in (None, clue.Rules(edition=copy))]
    for game in games:
        game.run()
    assert games[0].history == games[1].history


def test_the_game_knows_no_standard_card_by_name():
    """With every card renamed in the file, nothing that is drawn or said has an old name."""
    text, cards = clue.Edition.named("standard").text, [*clue.Deck().cards, "Orchid"]
    for card in cards:
        text = re.sub(rf"\b{card}\b", card[::-1].title(), text)
    text = re.sub(r"spellings = \[.*?\], ", "", text)
    rules = clue.Rules.classic(edition=clue.Edition(text), red_deck=True, orchid=True)
    game = clue.Game(6, 3, rules, "logician")
    game.run(9)
    view = game.view(game.to_act)
    shown = [game, view, view.notes, view.notes.odds(), view.notes.why(view.deck.rooms[0])]
    said = " ".join(each._repr_html_() for each in shown) + str(clue.hint(view))
    said = re.sub(r"<style>.*?</style>|base64,[^\"]*", "", said, flags=re.DOTALL)
    assert "Telracs" in said and [card for card in cards if card in said] == []


def test_spellings_titles_and_kinds_are_the_edition_s_own():
    deck = STARSHIP.deck
    assert [deck.card(n) for n in ("capt. vega", "DOC", "ray gun")] == ["Vega", "Rigel", "Laser"]
    game = clue.Game(["Captain Vega", "Zoë"], 1, clue.Rules(edition=STARSHIP, board=False))
    assert "Mira with the Laser on Earth" in str(game.suggest("Mira", "Ray Gun", "Terra"))
    with pytest.raises(clue.ClueError, match="planet"):
        deck.card("Laser", "room")


def test_a_game_about_planets_never_speaks_of_rooms():
    said = []
    for seed in range(3):
        game = clue.Game(3, seed, clue.Rules(edition=STARSHIP, red_deck=True, face_down=2))
        for _ in random_play(game, seed, 40):
            view = game.view(game.to_act)
            said += [str(clue.hint(view)), headline(view), board_in_words(view)]
            with pytest.raises(clue.IllegalMove) as refusal:
                game.apply(clue.EndTurn() if view.phase is clue.Phase.START else clue.Passage())
            said.append(str(refusal.value))
        game.run()
        said += [tell(event, view.deck, None) for event in game.view().events]
        said.append(
            re.sub("<style>.*</style>|<[^>]*>", " ", game.review()._repr_html_(), flags=re.S)
        )
    assert "any planet" in " ".join(said)
    assert [s for s in said if re.search(r"\b(rooms?|weapons?|suspects?|mansion)\b", s)] == []


def test_nine_rooms_take_the_mansion_s_places():
    ours, theirs = clue.Board.standard(), STARSHIP.board
    for room, planet in zip(clue.Deck().rooms, STARSHIP.deck.rooms, strict=True):
        walks = ours.routes("Centre")[room], theirs.routes("Centre")[planet]
        assert walks[0][:-1] == walks[1][:-1]


def test_other_numbers_of_rooms_need_a_plan_or_no_board():
    small = clue.Edition(SMALL)
    with pytest.raises(clue.SetupError, match=r"2 rooms and no floor plan.*board=False"):
        clue.Rules(edition=small)
    game = clue.Game(2, 1, clue.Rules(edition=small, board=False))
    game.run()
    assert game.winner


def test_suspects_without_a_colour_get_one_that_is_unlike_the_others():
    colours = [bytes.fromhex(card.look.colour[1:]) for card in STARSHIP.deck.suspects]
    gaps = [
        sum(abs(a - b) for a, b in zip(one, other, strict=True))
        for place, one in enumerate(colours)
        for other in colours[:place]
    ]
    assert min(gaps) > 70


def test_numbered_cards_keep_their_numbers_as_letters():
    tools = "".join(f'"Tool {number}" = {{}}\n' for number in (1, 2, 10, 12))
    deck = clue.Edition(SMALL.replace("Axe = {}\nBow = {}\n", tools)).deck
    assert [card.look.letters for card in deck.weapons] == ["T1", "T2", "T10", "T12"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_is_the_same_edition(encoding, tmp_path):
    (path := tmp_path / "e.toml").write_text(STARSHIP.text, encoding, newline="\r\n")
    assert clue.Edition.read(path) == STARSHIP


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Bo = {}", "Bo = {", 5, "not valid TOML"),
        ("Bo = {}", "Bo Peep = {}", 5, "straight quotes"),
        ('"Small"', "“Small”", 1, "straight quotes"),
        ('"Small"', '""', 1, "Give a title"),
        ("Bo = {}", "Ann = {}", 5, "set twice"),
        ("Bow = {}", 'Bow = { spellings = ["Barn"] }', 13, "could mean the weapon Bow"),
        ("Bow = {}", 'Bow = { colour = "red" }', 9, "hex digits"),
        ("Bow = {}", 'Bow = { speling = ["Arc"] }', 9, "spellings"),
        ("Bow = {}", 'Bow = { picture = "ropes" }', 9, "rope"),
        ("Bow = {}", "", 7, "List 2 to 12 weapons, not 1"),
        ("Barn = {}", "Envelope = {}", 13, "another meaning"),
        ("Barn = {}", '"Barn, red" = {}', 13, "Barn, red"),
        ("Barn = {}", f"{'B' * 31} = {{}}", 13, "30"),
        ("[weapons]\nAxe = {}\nBow = {}", 'weapons = ["Axe", "Bow"]', 7, "above the first"),
        ("Barn = {}", "Barn = {}\npassages = []", 14, r"\[board\] above passages"),
        ("Bo = {}", "Bo", 5, '"Its Name" = {}'),
        ("Bo = {}", "Dr.Who = {}", 5, '"Dr.Who"'),
        ("Bo = {}", 'Bo = { titles = ["Dr" "Sir"] }', 5, "comma"),
        ("Bo = {}", "Bo = {}\nbo = {}", 6, "bo is listed twice"),
        ("Bo = {}", 'Bo = {}\nCy = { replaces = "Anne" }', 6, "did you mean Ann"),
        ("Bow = {}", 'Bow = { replaces = "Axe" }', 9, "Only a suspect"),
        ("[rooms]", "[roms]", 11, "rooms"),
        ("title", "format = 2\ntitle", 1, "upgrade"),
    ],
)
def test_a_faulty_file_is_refused_with_the_line_and_the_cause(old, new, line, cause):
    with pytest.raises(clue.EditionError, match=rf"^Line {line}: .*{cause}") as refusal:
        clue.Edition(SMALL.replace(old, new))
    assert refusal.value.line == line


def test_a_fault_in_the_plan_is_found_on_its_own_line():
    lines = MANOR.text.split("\n")
    row = next(n for n, line in enumerate(lines) if "XXXX" in line) + 2
    lines[row] = lines[row].replace(".", "§", 1)
    with pytest.raises(clue.EditionError, match=f"^Line {row + 1}: .*§"):
        clue.Edition("\n".join(lines))


def test_a_title_can_have_any_emoji():
    assert clue.Edition(SMALL.replace("Small", "Lab 👩‍🔬")).title == "Lab 👩‍🔬"


def test_the_limits(tmp_path):
    (path := tmp_path / "e.toml").write_text(SMALL + "#" * 100_000)
    with pytest.raises(clue.EditionError, match="100,000 bytes"):
        clue.Edition.read(path)
    many = "".join(f"Room{number} = {{}}\n" for number in range(7))
    with pytest.raises(clue.EditionError, match="up to 36 cards, and this has 37"):
        clue.Edition(MANOR.text.replace("\n[rooms]\n", f"\n[rooms]\n{many}"))
    with pytest.raises(clue.EditionError, match="Cannot read"):
        clue.Edition.read(tmp_path / "missing.toml")


@pytest.mark.parametrize(
    "picture",
    [
        "<svg><script>alert(1)</script></svg>",
        '<svg onload="alert(1)"/>',
        '<svg><image href="other.png"/></svg>',
        '<svg><use href="other.svg#a"/></svg>',
        '<svg><rect fill="url(other.svg#a)"/></svg>',
        '<svg><style>@import "other.css";</style></svg>',
        "<svg><foreignObject/></svg>",
        '<!DOCTYPE svg [<!ENTITY a "b">]><svg/>',
        "https://pictures.example/bow.png",
        "../bow.png",
        "data:text/html;base64,PGI+",
        "data:image/png;base64,PGI+",
    ],
)
def test_a_picture_can_run_no_script_and_fetch_nothing(picture):
    with pytest.raises(clue.EditionError, match=r"^Line 9: .*(picture|PNG)"):
        clue.Edition(with_picture(picture))


def test_every_picture_is_drawn_as_an_image_that_holds_it():
    png = base64.b64encode(b"\x89PNG\r\n\x1a\n" + b"pixels").decode()
    for picture, inside in [("🏹", "🏹"), (f"data:image/png;base64,{png}", png)]:
        html = clue.Edition(with_picture(picture))._repr_html_()
        images = re.findall(r'<img[^>]* src="data:image/svg\+xml;base64,([^"]*)"', html)
        assert len(images) == html.count("<img") == 6
        assert sum(inside in base64.b64decode(image).decode() for image in images) == 1


def test_text_stays_text():
    text = STARSHIP.text.replace("Altair", '"<b>&x</b>"').replace("Pluto", '"<i>\\"y"')
    text = text.replace("Mutiny on", "<u>").replace('"gadget"', '"<q>"')
    edition = clue.Edition(text)
    game = clue.Game(7, 1, clue.Rules(edition=edition, face_down=2))
    game.run(8)
    view = game.view("<b>&x</b>")
    html = "".join(each._repr_html_() for each in (edition, view, view.notes, game.reveal()))
    images = [base64.b64decode(i).decode() for i in re.findall(r"svg\+xml;base64,([^\"]*)", html)]
    assert "&lt;b&gt;&amp;x" in html and any("&lt;i&gt;" in image for image in images)
    assert not re.search('<b>&x|<i>"y|<u>|<q>', " ".join([html, *images]), re.IGNORECASE)


def test_a_game_opens_where_its_edition_file_is_not(tmp_path):
    (path := tmp_path / "e.toml").write_bytes(STARSHIP_FILE.read_bytes())
    game = clue.Game(7, 2, clue.Rules(edition=clue.Edition.read(path)))
    game.run(10)
    game.save(tmp_path / "game.json")
    Path.unlink(path)
    for again in (clue.load(tmp_path / "game.json"), clue.Game.from_code(game.code)):
        assert (again.rules, again.view("Zoë")) == (game.rules, game.view("Zoë"))
