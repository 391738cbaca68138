from playwright.sync_api import expect

import clue_widgets as clue

ENVELOPE = clue.Game(4, seed=7).reveal().envelope
OVERFLOW = """() => {
  const page = document.querySelector("#rendered_cells");
  return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight];
}"""


def test_a_full_game_by_clicks_fits_a_laptop(voila, visit):
    player = visit(voila.url)
    player.press("Mrs. White", "More options")
    player.page.get_by_label("Seed").fill("7")
    player.press("Play")
    player.expect_painted()

    def fits():
        assert player.page.evaluate(OVERFLOW) == [0, 0]

    player.play_to_the_end(ENVELOPE, fits)
    expect(player.status).to_contain_text("You win!")
    expect(player.page.locator(".clue-finale")).to_contain_text(f"It was {ENVELOPE.phrase}")
    assert player.log.inner_text().count("You suggested") >= 2
    player.press("Play again")
    expect(player.page.locator(".clue-finale")).to_be_hidden()


def test_a_full_game_by_keyboard(voila, visit):
    player = visit(f"{voila.url}?seed=7")

    def tab_to_and_enter(control):
        expect(control).to_be_enabled()
        target = control.element_handle()
        direction = """(target) => target === document.activeElement ? null
          : target.compareDocumentPosition(document.activeElement) & 4 ? "Shift+Tab" : "Tab" """
        for _ in range(60):
            if not (key := target.evaluate(direction)):
                return player.page.keyboard.press("Enter")
            player.page.keyboard.press(key)
        raise AssertionError("Tab never reached the control.")

    player.use = tab_to_and_enter
    player.press("Scarlet, Scarlet: blank")
    expect(player.button("Scarlet, Scarlet: no")).to_be_focused()
    player.page.keyboard.press("ArrowDown")
    expect(player.button("Mustard, Scarlet: blank")).to_be_focused()
    player.press("Roll")
    expect(player.button("Go")).to_be_focused()
    player.play_to_the_end(ENVELOPE)
    expect(player.status).to_contain_text("You win!")


def test_the_board_is_painted_on_load_after_reload_and_while_bots_move(voila, visit):
    player = visit(f"{voila.url}?seed=7&players=6")
    player.expect_painted()
    player.page.reload()
    player.expect_painted()
    player.press("Stay here")
    expect(player.log).to_contain_text("suggested")
    player.expect_painted()
    player.page.reload()
    player.expect_painted()
    expect(player.log).to_contain_text("You stayed in the centre")


def test_the_canvas_lights_previews_explains_and_moves(voila, visit):
    player = visit(f"{voila.url}?seed=7")
    player.choose("Bots", "Paused")
    player.expect_painted()
    player.press("Roll")
    player.expect_ink("H13")
    player.expect_ink("Hall")
    player.expect_ink("Study", present=False)
    door = clue.Square(9, 12)  # a path to the west starts here, inside the centre
    player.choose("Destination", "Hall")
    player.expect_ink(door, present=False)
    player.page.mouse.move(*player.spot("H13"))
    player.expect_ink(door)
    player.page.mouse.click(*player.spot("Kitchen"))
    expect(player.status).to_contain_text("The Kitchen is out of reach")
    expect(player.page.locator(".clue-destination option:checked")).to_have_text("Toward Kitchen")
    player.page.mouse.click(*player.spot("H13"))
    expect(player.log).to_contain_text("You walked 2 steps to H13")
    player.expect_ink("Hall", present=False)
    player.expect_ink("H13")


def test_a_double_click_plays_one_move(voila, visit):
    player = visit(f"{voila.url}?seed=7")
    box = player.button("Roll").bounding_box()
    mouse = player.page.mouse
    mouse.move(box["x"] + 20, box["y"] + 10)
    mouse.down(), mouse.up()
    player.button("Go").hover()  # has taken the place of "Roll"
    mouse.down(click_count=2), mouse.up(click_count=2)
    player.go("Hall")
    expect(player.log).to_contain_text("You entered the Hall")


def test_a_person_playing_on_the_projector_fits_a_laptop(voila, visit):
    player = visit(f"{voila.url}?seed=7&rules=no_board")
    player.press("Menu", "Projector mode on")
    player.choose("Seen by", "White")
    player.pick("Plum")
    assert player.page.evaluate(OVERFLOW) == [0, 0]


def test_six_seats_and_the_accusation_form_fit_a_laptop(voila, visit):
    player = visit(f"{voila.url}?seed=7&players=6")
    player.press("Accuse…")
    player.pick("Plum")
    assert player.page.evaluate(OVERFLOW) == [0, 0]
