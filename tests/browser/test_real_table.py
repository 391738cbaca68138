"""The companion for a cardboard game, on a phone."""

from playwright.sync_api import expect

import clue_widgets as clue


def test_a_real_table_on_a_phone(voila, visit, tmp_path):
    player = visit(voila.url, 390, 844, has_touch=True, is_mobile=True)
    page, form = player.page, player.page.locator(".clue-form")
    player.stage = form
    player.press("Help me at a real table")
    page.get_by_label("Names in turn order").fill("Ann, Bo, Cy")
    player.expect_accessible()
    player.press("Next")
    player.pick("Plum", "Green", "Rope", "Knife", "Hall", "Study")
    player.expect_accessible()
    player.press("Start")
    for number, cards, refuter in (
        (1, "Scarlet Wrench Lounge", "Nobody"),
        (2, "Scarlet Rope Hall", "Cy"),
    ):
        expect(form).to_contain_text(f"New entry {number}")
        player.pick(*cards.split())
        form.get_by_role("group", name="Who showed").get_by_text(refuter).tap()
        player.press("Add")
    trouble = page.locator(".clue-trouble")
    expect(trouble.locator("li")).to_have_count(2)
    player.expect_accessible()
    assert page.evaluate("document.querySelector('#rendered_cells').scrollWidth") == 390

    page.reload()
    trouble.get_by_role("button", name="Delete entry 2").tap()
    page.get_by_role("button", name="Wrench, envelope:").tap()
    expect(page.locator(".clue-overlay h2")).to_be_in_viewport()
    player.press("Close", "Menu")
    with page.expect_download() as download:
        player.press("Download case notes")
    download.value.save_as(notes := tmp_path / "notes.txt")
    assert clue.Notes.read(notes).facts().solution == ("Scarlet", "Wrench", "Lounge")
    notes.write_text(notes.read_text().replace("Bo", "Bruno"))
    player.press("Menu")
    page.get_by_label("Open case notes").set_input_files(notes)
    expect(page.locator(".clue-sheet")).to_contain_text("Bruno")


def test_long_names_and_two_disputes_on_a_short_phone(voila, visit, tmp_path):
    player = visit(f"{voila.url}?table=1", 360, 600, has_touch=True, is_mobile=True)
    page, form = player.page, player.page.locator(".clue-form")
    player.stage = form
    names = "A, Bartholomew, Christopher-Lee, Dominique Smith, Evangelina, " + "W" * 60
    page.get_by_label("Names in turn order").fill(names)
    page.get_by_text("My edition has other cards").tap()
    page.get_by_label("Suspects").fill("Scarlet\nCol. Mustard\nWhite\nGreen\nPlum\n" + "M" * 60)
    player.press("Next")
    player.pick("Plum", "Rope", "Hall")
    player.expect_in_sight(player.button("Start"))
    player.press("Start")
    trouble = page.locator(".clue-trouble")
    for number, verb, card, said in (
        (1, "has", "Knife", None),
        (2, "lacks", "Knife", "Evangelina has the Knife (entry 1)"),
        (3, "reveals", "Col. Mustard", "Evangelina holds 3 cards, but this lists 1"),
    ):
        expect(form).to_contain_text(f"New entry {number}")
        form.get_by_role("group", name="Who", exact=True).get_by_text("Evangelina").tap()
        player.press(verb)
        player.pick(card)
        player.expect_in_sight(player.button("Add"))
        player.press("Add")
        if said:
            expect(trouble.get_by_text(said)).to_be_in_viewport(ratio=1)
    player.expect_accessible()

    player.press("Menu")
    with page.expect_download() as download:
        player.press("Download case notes")
    download.value.save_as(notes := tmp_path / "notes.txt")
    page.reload()
    expect(trouble.locator(".clue-dispute")).to_have_count(2)
    trouble.get_by_role("button", name="Delete entry 3").tap()
    expect(trouble.locator(".clue-dispute")).to_have_count(1)
    player.press("Menu")
    page.get_by_label("Open case notes").set_input_files(notes)
    expect(trouble.locator(".clue-dispute")).to_have_count(2)
    page.wait_for_timeout(400)  # The page scrolls to a new dispute again once it has settled.

    page.get_by_role("rowheader", name="Lounge").scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="Lounge, envelope:")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".clue-grid .clue-caveat")).to_be_in_viewport(ratio=0.9)
    assert page.evaluate("document.querySelector('#rendered_cells').scrollWidth") == 360
