import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from click.testing import CliRunner

import clue_widgets as clue
from clue_widgets.cli import main
from clue_widgets.serve.notebooks import shipped
from clue_widgets.ui.address import parse_query

REPO = "https://github.com/OWNER/REPO"


def links(*arguments):
    """Each listed link by its title. The hub's come last, and win."""
    result = CliRunner().invoke(main, ["links", *arguments])
    assert result.exit_code == 0, result.output
    return dict(re.findall(r"^- ([^\[].*): (http\S+)$", result.output, re.MULTILINE))


def destination(link):
    return urlsplit(parse_qs(urlsplit(link).query)["urlpath"][0])


@pytest.mark.parametrize(
    ("arguments", "spec"),
    [
        ([REPO], "gh/OWNER/REPO/HEAD"),
        ([f"{REPO}.git/"], "gh/OWNER/REPO/HEAD"),
        (["git@github.com:OWNER/REPO.git"], "gh/OWNER/REPO/HEAD"),
        (["https://www.GitHub.com/OWNER/REPO/tree/term/2?tab=x"], "gh/OWNER/REPO/term%2F2"),
        ([REPO, "--ref", "v1#(a)"], "gh/OWNER/REPO/v1%23%28a%29"),
        (["https://gitlab.com/a/b/c/-/tree/main"], "gl/a%2Fb%2Fc/main"),
        (["https://example.org/a/b.git"], "git/https%3A%2F%2Fexample.org%2Fa%2Fb.git/HEAD"),
    ],
)
def test_each_kind_of_repository(arguments, spec):
    app = "urlpath=voila%2Frender%2Fnotebooks%2Fclue.ipynb"
    assert links(*arguments)["Play Clue"] == f"https://mybinder.org/v2/{spec}?{app}"


def test_every_link_names_a_notebook_and_every_lesson_has_a_link_and_a_badge():
    found = links(REPO, "--binder", "https://example.org/binder/")
    files = {destination(link).path.partition("/notebooks/")[2] for link in found.values()}
    assert {shipped() / file for file in files} == {
        *shipped().glob("*.ipynb"),
        *shipped().glob("lessons/*.ipynb"),
    }
    assert any(title.startswith("Lesson 1") for title in found)
    output = CliRunner().invoke(main, ["links", REPO, "--binder=https://example.org/binder"]).output
    for link in found.values():
        assert f"[![Binder](https://example.org/binder/badge_logo.svg)]({link})" in output


def test_a_deal_and_a_position_arrive_without_the_token():
    game = clue.Game(3, seed=9)
    game.run(turns=4)
    path = f"voila/render/notebooks/clue.ipynb?game={game.code}&token=s3cret"
    for position in (
        game.code,
        f"https://example.org/user/ann/{path}",
        f"https://example.org/v2/gh/a/b/HEAD?{urlencode({'urlpath': path})}",
    ):
        found = links(REPO, "--seed=7", "--players=5", "--position", position)
        assert destination(found["Play the position"]).query == urlencode({"game": game.code})
    dealt = parse_query(destination(found["Play deal 7"]).query).sitting.game
    assert (dealt.reveal().seed, len(dealt.players)) == (7, 5)


def test_hub_links_open_the_pulled_copy():
    hub = "https://example.org/jupyter/user/teacher/lab?token=s3cret"
    link = links(f"{REPO}.git", "--hub", hub, "--ref=term", "--seed=7")["Play deal 7"]
    assert link.startswith("https://example.org/jupyter/hub/user-redirect/git-pull?")
    assert parse_qs(urlsplit(link).query) == {
        "repo": [REPO],
        "targetpath": ["REPO"],
        "branch": ["term"],
        "urlpath": ["voila/render/REPO/notebooks/clue.ipynb?seed=7"],
    }


def test_typed_text_cannot_become_markup():
    typed = "https://example.org/a/b)[x](<script>"
    output = CliRunner().invoke(main, ["links", typed, "--hub", typed, "--binder", typed]).output
    assert "Play Clue" in output
    assert "<" not in output
    assert "[x]" not in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["."], "must be a web address"),
        (["javascript:alert(1)"], "must be a web address"),
        (["https://github.com/OWNER"], "is not a repository"),
        ([f"{REPO}/blob/main/README.md"], "is not a repository"),
        (["https://me:s3cret@example.org/a/b"], "user name or password"),
        ([REPO, "--ref", "two words"], "not the name of a branch"),
        ([REPO, "--hub", "hub.example.org"], "--hub must be a web address"),
        ([REPO, "--seed", "seven"], "A seed is a whole number"),
        ([REPO, "--players", "9"], "--players"),
        ([REPO, "--position", "nonsense"], "Check --position"),
        ([REPO, "--position", "https://example.org/?token=s3cret"], "names no game"),
    ],
)
def test_bad_input_is_explained(arguments, cause):
    result = CliRunner().invoke(main, ["links", *arguments])
    assert (result.exit_code, cause in result.output, "s3cret" in result.output) == (1, True, False)
