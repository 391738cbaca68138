import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from click.testing import CliRunner

import clue_widgets as clue
from clue_widgets.cli import main
from clue_widgets.screens.address.query import from_address, to_address
from clue_widgets.serve.notebooks import shipped
from tests.screens.tab import Tab
from tests.screens.test_coming_back import crowded

REPO = "https://github.com/OWNER/REPO"
LAB = "https://gitlab.com/a/b/c"
HUB = "--hub=https://hub.example.org"
HASH = "0123abcd" * 5


@pytest.fixture(autouse=True)
def not_on_a_hub(monkeypatch):
    monkeypatch.delenv("NBGITPULLER_PARENTPATH", raising=False)


def links(*arguments):
    """Each listed link by its title. The hub's come last, and win."""
    result = CliRunner().invoke(main, ["links", *arguments])
    assert result.exit_code == 0, result.output
    return dict(re.findall(r"^- ([^\[].*): (http\S+)$", result.output, re.MULTILINE))


def refusal(*arguments):
    result = CliRunner().invoke(main, ["links", *arguments])
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


def pulled(*arguments):
    """What nbgitpuller is told by the game's link."""
    query = parse_qs(urlsplit(links(*arguments, HUB)["Play Clue"]).query)
    return {key: value for key, (value,) in query.items()}


def destination(link):
    return urlsplit(parse_qs(urlsplit(link).query)["urlpath"][0])


@pytest.mark.parametrize(
    ("arguments", "spec"),
    [
        ([REPO], "gh/OWNER/REPO/HEAD"),
        ([f"{REPO}.git/"], "gh/OWNER/REPO/HEAD"),
        (["git@github.com:OWNER/REPO.git"], "gh/OWNER/REPO/HEAD"),
        (["https://www.GitHub.com/OWNER/REPO/tree/term%2F2?tab=x"], "gh/OWNER/REPO/term%2F2"),
        ([f"{REPO}/tree/term/2", "--ref=term/2"], "gh/OWNER/REPO/term%2F2"),
        ([f"{REPO}/tree/{HASH}/notebooks"], f"gh/OWNER/REPO/{HASH}"),
        ([f"{REPO}/commit/0123abc#diff-1"], "gh/OWNER/REPO/0123abc"),
        ([f"{LAB}/-/commit/{HASH}"], f"gl/a%2Fb%2Fc/{HASH}"),
        (["https://github.com/tree/blob/tree/main"], "gh/tree/blob/main"),
        (["https://gitlab.com/a/b/commit/c/-/tree/main"], "gl/a%2Fb%2Fcommit%2Fc/main"),
        (["https://x.org/a/b/raw/c.git"], "git/https%3A%2F%2Fx.org%2Fa%2Fb%2Fraw%2Fc.git/HEAD"),
        (["https://x.org/a/b/-/tree/main"], "git/https%3A%2F%2Fx.org%2Fa%2Fb/main"),
        ([f"https://x.org/a/b/src/commit/{HASH}/c"], f"git/https%3A%2F%2Fx.org%2Fa%2Fb/{HASH}"),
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
    course = [title.partition(".")[0] for title in found][-10:]
    assert course == ["Opener", *(f"Lesson {number}" for number in range(1, 10))]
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
    dealt = from_address(destination(found["Play deal 7"]).query, 0).games[0]
    assert (dealt.record.seed, len(dealt.players)) == (7, 5)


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


@pytest.mark.parametrize(
    "arguments",
    [
        *([REPO, "--ref", ref] for ref in (HASH, HASH.upper(), "0123abc", "20260115")),
        *([f"{REPO}/{page}/{HASH}"] for page in ("tree", "commit", "commits")),
        [f"{REPO}/commit/01ab"],
        [f"{REPO}/blob/{HASH}/README.md"],
        [f"{LAB}/-/tree/0123abcd"],
        [f"{LAB}/-/commit/{HASH}"],
        [REPO, "--ref=refs/pull/1/head"],
    ],
)
def test_a_commit_will_do_for_binder_but_not_for_a_hub(arguments):
    assert "/HEAD?" not in links(*arguments)["Play Clue"]
    assert "nbgitpuller, which takes only a branch or a tag" in refusal(*arguments, HUB)


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ([REPO, "--ref=refs/heads/20260115"], "20260115"),
        ([REPO, "--ref=refs/tags/20260115"], "20260115"),
        ([REPO, "--ref=refs/heads/term/2"], "term/2"),
        ([REPO, "--ref=2026"], "2026"),
        ([f"{REPO}/tree/refs/heads/20260115"], "20260115"),
        ([f"{REPO}/releases/tag/term/2"], "term/2"),
        ([f"{REPO}/commit/{HASH}", "--ref=main"], "main"),
        ([f"{LAB}/-/tree/20260115?ref_type=heads"], "20260115"),
        ([f"{LAB}/-/tags/20260115"], "20260115"),
    ],
)
def test_a_hub_gets_the_short_name_of_a_branch_or_tag(arguments, name):
    assert pulled(*arguments)["branch"] == name


def test_a_name_like_a_hash_is_shown_the_way_and_a_tag_gets_a_warning():
    assert "put refs/heads/ before it" in refusal(REPO, "--ref=20260115", HUB)
    for kind, warned in (("tags", True), ("heads", False)):
        result = CliRunner().invoke(main, ["links", REPO, HUB, f"--ref=refs/{kind}/v1"])
        assert ("copies a tag once" in result.stderr, "Warning" in result.stdout) == (warned, False)


@pytest.mark.parametrize(
    ("repository", "page"),
    [
        (REPO, "tree/main/notebooks"),
        (REPO, "tree/refs/heads/main/notebooks/"),
        (REPO, "blob/main/notebooks/clue.ipynb"),
        (REPO, "commits/main/notebooks"),
        (LAB, "-/tree/main/notebooks?ref_type=heads"),
        (LAB, "-/blob/main/README.md"),
        (LAB, "tree/main/notebooks"),
        ("https://git.example.org/a/b", "-/tree/main/notebooks"),
        ("https://git.example.org/a/b", "tree/main/notebooks"),
        ("https://codeberg.org/a/b", "src/branch/main/notebooks"),
        ("https://bitbucket.org/a/b", "src/main/notebooks/"),
    ],
)
def test_a_page_inside_a_branch_is_ambiguous_until_ref_settles_it(repository, page):
    assert re.search("ambiguous.*--ref", refusal(f"{repository}/{page}"))
    assert links(f"{repository}/{page}", "--ref=main", HUB) == links(repository, "--ref=main", HUB)


@pytest.mark.parametrize(
    ("parent", "folder"),
    [("work", "work/"), ("./a//b/", "a/b/"), (".", ""), ("", ""), ("a b#?", "a%20b%23%3F/")],
)
def test_a_hubs_parent_folder_goes_in_the_page_but_not_the_target(parent, folder, monkeypatch):
    monkeypatch.setenv("NBGITPULLER_PARENTPATH", "/elsewhere")
    assert pulled(REPO, "--hub-parent", parent) == {
        "repo": REPO,
        "targetpath": "REPO",
        "urlpath": f"voila/render/{folder}REPO/notebooks/clue.ipynb",
    }


def test_on_the_hub_its_own_variable_gives_the_parent_and_binder_ignores_it(monkeypatch):
    on_binder = links(REPO)
    monkeypatch.setenv("NBGITPULLER_PARENTPATH", "work")
    assert links(REPO) == on_binder
    lesson = destination(links(REPO, HUB)["A game, step by step"])
    assert lesson.path == "lab/tree/work/REPO/notebooks/step_by_step.ipynb"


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
        ([REPO, "--ref", "main@{1}"], "not the name of a branch"),
        ([REPO, "--ref", "refs/heads/"], "not the name of a branch"),
        ([f"{LAB}/-/issues/3"], "is not a repository"),
        (["https://example.org/a/b", "--ref=0123abc"], "all 40 digits"),
        ([REPO, "--hub-parent=work"], "Name the hub with --hub"),
        ([REPO, HUB, "--hub-parent=/home/ann/work"], "--hub-parent (or NBGITPULLER_PARENTPATH)"),
        ([REPO, HUB, "--hub-parent=a/../../b"], "--hub-parent (or NBGITPULLER_PARENTPATH)"),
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


@pytest.mark.parametrize(
    ("arguments", "site"),
    [
        ((REPO, "--site"), "https://owner.github.io/REPO/"),
        (("git@github.com:Ann/Ann.github.io.git", "--site"), "https://ann.github.io/"),
        (
            (LAB, "--site", "https://example.org/a%20b/index.html?seed=1"),
            "https://example.org/a%20b/index.html",
        ),
        (("--site=https://example.org",), "https://example.org/"),
    ],
)
def test_a_sites_links_open_its_screens(arguments, site):
    printed = CliRunner().invoke(main, ["links", "--seed=7", *arguments]).output.split("## ")[1]
    found = re.findall(r"^- .*: (http\S+)$", printed, re.MULTILINE)
    assert {link.partition("?")[0] for link in found} == {site}
    screens = [from_address(link.partition("?")[2], 1).showing for link in found]
    assert screens == ["start", "game", "puzzle", "real table", "game"]


def test_a_long_position_on_a_site_goes_after_the_hash():
    address = to_address(crowded(Tab("projector=1&seed=7&turn=5&seat=White")))
    link = links("--site=https://example.org", f"--position=?{address}")["Play the position"]
    assert len(link.partition("#")[0]) < 100
    assert from_address(link.partition("?")[2], 1) == from_address(address, 1)


def test_a_site_whose_address_is_not_known_is_asked_for():
    assert "Give the site's address" in refusal(LAB, "--site")
    assert "is a repository, not a site" in refusal("--site", REPO)
    assert "must be a web address" in refusal(REPO, "--site=example.org")
    assert "Missing argument" in CliRunner().invoke(main, ["links"]).output
