"""A projector and three phones: a poll, a revote, and a round of tables."""

import pytest
from playwright.sync_api import expect

import clue_widgets as clue
from clue_widgets.serve.join.matches import live
from tests.browser.test_matches import PHONE, awaited
from tests.classes.support import SHORT, brier, rows_of
from tests.matches.hosting import hosting

SEED = 7
_SMALLEST = """(selector) => Math.min(...[...document.querySelectorAll(selector)]
  .map((element) => parseFloat(getComputedStyle(element).fontSize)))"""


def expect_readable(projector, selector):
    """All of it is in sight, in type that is at least a thirty-third of the screen's height."""
    projector.expect_in_sight(
        projector.page.locator(selector), projector.page.locator(".clue-foot")
    )
    assert projector.page.evaluate(_SMALLEST, selector) >= 720 / 33
    assert projector.page.evaluate("document.documentElement.scrollHeight") == 720
    projector.expect_accessible()


def type_answer(phone, text):
    phone.page.get_by_label("Or type your chance").fill(text)
    phone.press("Send")


def test_a_poll_a_revote_and_a_round_of_tables(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(live, "secret_seed", lambda: SEED)
    with hosting(tmp_path) as server:
        projector = visit(f"{server.url}join/class", 1280, 720)
        screen = projector.page
        expect_readable(projector, ".clue-code, .clue-count p")
        phones = [visit(screen.locator(".clue-address").inner_text(), **PHONE) for _ in range(3)]
        for phone, name in zip(phones, ("Ada", "<b>Ben</b>", "Ada"), strict=True):
            phone.page.get_by_label("Your name").fill(name)
            phone.press("Join")
            expect(phone.status).to_contain_text("You are in")
        ada, ben, other = phones

        projector.press("Ask a question", "3. Conditioning and Bayes")
        slider = ada.page.get_by_role("slider")
        expect(slider).to_be_visible()
        ada.expect_in_sight(ada.status, slider, ada.button("Send"), ada.page.locator(".clue-lines"))
        slider.tap()
        type_answer(ben, "1/4")
        type_answer(other, "0,25")
        expect(ada.page.locator(".clue-saved")).to_contain_text("Your answer: 50%")
        expect(ben.page.get_by_role("slider")).to_have_value("25")
        ada.expect_accessible()
        expect(screen.locator(".clue-tally")).to_have_text("3 of 3 have answered")
        expect_readable(projector, "h2, .clue-detail p, .clue-lines li, .clue-counter p")

        projector.press("Discuss and vote again")
        expect(ada.status).to_contain_text("Talk it over")
        slider.press("ArrowLeft")
        type_answer(ben, "40%")
        expect(screen.locator(".clue-tally")).to_have_text("2 of 3 have answered")
        other.page.context.set_offline(True)
    with hosting(tmp_path, server.port):
        expect(screen.locator(".clue-lost")).to_be_hidden()
        screen.reload()
        projector.press("Reveal")
        first, second = (
            screen.get_by_alt_text(f"Histogram. {name}") for name in ("First", "After")
        )
        expect(second).to_have_attribute(
            "alt", "Histogram. After discussion: 3 answers. Exact 43%. Mean 38%. Naive 25%."
        )
        assert first.bounding_box()["y"] == second.bounding_box()["y"]
        expect_readable(projector, "h2, .clue-histograms img, .clue-reasons p")
        screen.get_by_text("The histogram as a table").click()
        expect(screen.get_by_role("row", name="20% to under 30% 2 1")).to_be_visible()
        other.page.context.set_offline(False)
        for phone, chance in zip(phones, (0.49, 0.4, 0.25), strict=True):
            expect(phone.page.locator(".clue-verdict")).to_contain_text(
                f"score is {brier(chance):.3f}"
            )
        other.expect_accessible()
        assert "Ada" not in screen.content()
        projector.press("Scores", "Show the leaderboard")
        expect(screen.locator(".clue-leaders")).to_contain_text("<b>Ben</b>")
        expect_readable(projector, ".clue-leaders td, .clue-plot td")

        projector.press("Tables", "3", "The same for all tables", "Short, with no board")
        projector.press("Seat the class")
        for phone in phones:
            expect(phone.page.locator(".clue-hand .clue-card")).to_have_count(6)
        late = clue.attend(ada.page.url, name="Late").seat
        envelope = clue.Game(3, SEED, SHORT).reveal().envelope
        winner = awaited(phones)
        winner.accuse(*envelope)
        expect(screen.locator("h2")).to_have_text("1 of 2 tables has finished")
        expect_readable(projector, "h2, .clue-tiles b")
        for phone in phones:
            expect(phone.status).to_contain_text("Keep the solution to yourself")
            assert envelope.phrase not in phone.page.content()
        projector.press("End the round", "Yes, end it")
        for phone in phones:
            expect(phone.page.locator(".clue-finale")).to_contain_text(envelope.phrase)
        expect(screen.locator(".clue-comparison")).to_contain_text("White won")
        expect_readable(projector, ".clue-comparison :is(th, td)")
        assert late.game().reveal().envelope == envelope

        with screen.expect_download() as download:
            projector.press("Menu", "Download the CSV")
        download.value.save_as(saved := tmp_path / "class.csv")
        scores = [
            float(row["score"])
            for row in rows_of(saved)
            if row["student"] == "Ada (2)" and row["score"]
        ]
        assert (len(rows_of(saved)), scores) == (9, [pytest.approx(brier(0.25))])

        projector.press("Teacher’s link", "Copy it, without showing it")
        ben.page.goto(screen.locator(".clue-secret").input_value())
        ben.press("Invite")
        expect(screen.locator(".clue-qr")).to_be_visible()
        assert "#" not in ben.page.url
        for each in (projector, *phones):
            each.page.goto("about:blank")
