from xml.etree import ElementTree

import clue_widgets as clue
from tests.support import rigged


def test_a_game_draws_its_board_as_svg_and_html():
    game = rigged(Plum="Hall")
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert "Professor Plum: Hall" in game._repr_html_()
    assert game._repr_svg_() != rigged()._repr_svg_()


def test_a_result_tells_only_what_the_table_saw():
    game = rigged(Scarlet="Library")
    game.suggest("Mustard", "Knife")
    result = game.show("Knife")
    assert "Mustard showed Scarlet a card" in result._repr_html_()
    assert "Knife" not in repr(result)


def test_a_widget_carries_a_still_picture():
    bundle = rigged().widget()._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert "<img" in bundle["text/html"]


def test_typed_names_stay_text():
    nasty = "<script>'&\"x"
    deck = clue.Deck([nasty, "B", "C"], ["<i>1", "<i>2", "<i>3"], ["<u>a", "<u>b", "<u>c"])
    game = clue.Game(3, 1, clue.Rules(board=False, deck=deck))
    things = [game.run(), game, game.view(nasty), game.view(nasty).hand, game.reveal()]
    for html in (thing._repr_html_() for thing in things):
        assert "&lt;" in html
        assert not any(markup in html for markup in ("<script", "<i>", "<u>"))
