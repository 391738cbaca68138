"""Two deals that a seat cannot tell apart send that seat the same bytes."""

import json
from random import Random

import pytest

import clue_widgets as clue
from clue_widgets.screens.picture import Intent
from clue_widgets.screens.sheet.levels import LEVELS
from clue_widgets.serve.join import database
from clue_widgets.serve.join.matches import live
from clue_widgets.session.saving import action_words
from tests.app.test_secrecy import redeal
from tests.matches.hosting import hosting
from tests.matches.page import Page, call

CODE = "23456789"
TOKENS = {player: f"{place + 1}" * 32 for place, player in enumerate(clue.Deck().suspects[:4])}


def overheard(game, folder, monkeypatch):
    """All that each seat and the table view are sent, while a server plays this game."""
    monkeypatch.setattr(database, "new_code", lambda: CODE)
    monkeypatch.setattr(live, "_dealt", lambda record: record.seed and game.at(0))
    with hosting(folder) as server:
        clue.Match.open(server.url, 4, seed=game.reveal().seed, rules=game.rules)
        answers = {p: [call(server.url, CODE, t, "Sit", name=f"{p}!")] for p, t in TOKENS.items()}
        where = {"server": "http://clue.example/"}
        pages = {p: Page(server.url, CODE, token, **where) for p, token in TOKENS.items()}
        pages[None] = Page(server.url, f"{CODE}/table", TOKENS["Scarlet"], **where)
        pages[None].press("Menu", "Show the spectator’s sheet")

        def pry(player, kind, **fields):
            answers[player].append(call(server.url, CODE, TOKENS[player], kind, **fields))

        for revision, action in enumerate(game.history):
            do, names = action_words(action)
            pry(game.at(action=revision).to_act, "Play", revision=revision, do=do, names=names)
            for player, page in pages.items():
                page.settle()
                if player and do == "show":
                    # A resend is known as one, which must not tell what another seat has shown.
                    for card in game.view().deck.cards:
                        pry(player, "Play", revision=revision, do=do, names=[card])
        for player, page in pages.items():
            for level in LEVELS.values():
                page.choose("Sheet", level).press("Rope, envelope")
            for do in (
                "hint",
                "replay",
                "review",
                "download:game",
                "overlay:menu",
                "download:notes",
            ):
                page.send(Intent(do))
            page.press("Seats")
            if player:
                pry(player, "Look")
                pry(player, "Fetch")
    # How often an unchanged picture is confirmed depends on timing alone.
    sent = {
        p: [m | {"answered": 0} for m in page.heard if m.get("parts", 1)]
        for p, page in pages.items()
    }
    return {p: json.dumps([answers.get(p), sent[p]]) for p in pages}


@pytest.mark.parametrize(
    ("rules", "seat"),
    [(clue.Rules(board=False), "Mustard"), (clue.Rules.classic(red_deck=True), "Green")],
    ids=["short", "classic"],
)
def test_a_seat_and_the_table_view_are_sent_the_same_bytes(rules, seat, tmp_path, monkeypatch):
    game = clue.Game(4, seed=2**63 + 5, rules=rules, bots="novice")
    game.run(turns=6 if rules.board else 4)
    twin = redeal(game, seat, Random(1))
    if not rules.board:
        twin._seed += 1  # With no dice, not even the seed need be the same.
    assert any(isinstance(action, clue.Show) for action in game.history)
    assert twin.reveal().envelope != game.reveal().envelope

    one, other = (overheard(g, tmp_path / str(id(g)), monkeypatch) for g in (game, twin))
    assert (one[seat], one[None]) == (other[seat], other[None])
    (dealt_otherwise,) = (p for p in game.players if game.view(p).hand != twin.view(p).hand)
    assert one[dealt_otherwise] != other[dealt_otherwise]
    for text in one.values():
        assert not any(secret in text for secret in ("C1-", str(2**63)[:12], *TOKENS.values()))
