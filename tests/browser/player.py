"""Plays the page as a person would."""

import re
from urllib.parse import parse_qs, urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

from clue_widgets import Board, Game
from clue_widgets.render import art

BOARD = Board.standard()

_COLOURS = """(layer) => {
  const canvas = [...document.querySelectorAll(".clue-layer")].at(layer);
  if (!canvas) return 0;
  const copy = new OffscreenCanvas(200, 200).getContext("2d");
  copy.drawImage(canvas, 0, 0, 200, 200);
  return new Set(new Uint32Array(copy.getImageData(0, 0, 200, 200).data.buffer)).size;
}"""
_INK_AT = """([x, y]) => {
  const canvas = [...document.querySelectorAll(".clue-layer")].at(-1);
  const ink = canvas.getContext("2d");
  return ink.getImageData(x * canvas.width, y * canvas.height, 1, 1).data[3] > 0;
}"""
_IN_SIGHT = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const edges = [[x, top + 1], [x, bottom - 1], [left + 1, y], [right - 1, y]];
  return edges.every((point) => element.contains(document.elementFromPoint(...point)));
}"""
_BROKEN_WORDS = """(elements) => elements.flatMap((element) => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), broken = [];
  for (let text; (text = texts.nextNode()); ) {
    for (const word of text.data.matchAll(/\\w+/g)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
})"""


def game_in(url):
    return Game.from_code(parse_qs(urlsplit(url).query)["game"][0])


def fraction_of(place):
    """How far across and down the board a place is."""
    x, y, width, height = art.box(BOARD, BOARD.place(place) if isinstance(place, str) else place)
    across, down = art.size(BOARD)
    return [(x + width / 2) / across, (y + height / 2) / down]


class Player:
    def __init__(self, page, touch=False):
        self.page = page
        self.status = page.locator(".clue-status")
        self.stage = page.locator(".clue-stage")
        self.log = page.locator(".clue-record")
        self.use = lambda control: control.tap() if touch else control.click()

    def button(self, name):
        return self.page.locator(".clue-app").get_by_role("button", name=name, exact=True)

    def cell(self, name):
        return self.page.get_by_role("button", name=f"{name}:")

    def press(self, *names):
        for name in names:
            self.use(self.button(name))

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)

    def sit(self, name, character=None):
        self.page.get_by_label("Your name").fill(name)
        if character:
            self.use(self.page.locator(".clue-sitting").get_by_text(character, exact=True))
        self.press("Take a seat")

    def go(self, place):
        self.choose("Destination", place)
        self.press("Go")

    def roll_and_go(self, place):
        self.press("Roll")
        self.go(place)

    def go_to_the_hall_and_mark(self):
        """In deal 7, make a move and a mark, and wait until the address holds both."""
        self.roll_and_go("Hall")
        self.press("Plum, Green: blank")
        # A destination that is chosen but not yet taken is in `screen=` too.
        self.page.wait_for_url(
            lambda url: "screen=" in url and game_in(url).view("White").room == "Hall"
        )

    def pick(self, *cards):
        for card in cards:
            chip = self.stage.get_by_role("button", name=re.compile(f"^{card}"))
            self.use(chip)
            expect(chip).to_have_attribute("aria-pressed", "true")

    def accuse(self, *cards):
        self.press("Accuse…")
        self.pick(*cards)
        self.press("Accuse", "Yes, accuse")

    def expect_painted(self):
        self.page.wait_for_function(f"({_COLOURS})(0) > 1000 && ({_COLOURS})(-1) > 50", polling=200)

    def expect_accessible(self):
        """axe-core finds nothing serious or critical anywhere on the page."""
        self.page.wait_for_timeout(300)
        found = Axe().run(self.page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(v["id"], node["html"][:200]) for v in serious for node in v["nodes"]] == []

    def expect_in_sight(self, *locators):
        """Each is wholly in the window with nothing over it, though the test has not scrolled."""
        for locator in locators:
            expect(locator.first).to_be_visible()
            for each in locator.element_handles():
                try:
                    self.page.wait_for_function(_IN_SIGHT, arg=each, timeout=10_000)
                except PlaywrightError:
                    raise AssertionError(f"Not in sight: {locator} {each.bounding_box()}") from None

    def expect_whole_words(self, locator):
        """No word is split over two lines, even in a notebook's cell on a phone."""
        size = self.page.viewport_size
        self.page.set_viewport_size({**size, "width": 266})
        expect(locator.first).to_be_visible()
        assert locator.evaluate_all(_BROKEN_WORDS) == []
        self.page.set_viewport_size(size)

    def spot(self, place):
        """Where a place is on the screen."""
        canvas = self.page.locator(".clue-layer").last
        canvas.scroll_into_view_if_needed()
        box, (x, y) = canvas.bounding_box(), fraction_of(place)
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def expect_ink(self, place, present=True):
        test = f"(at) => ({_INK_AT})(at) === {str(present).lower()}"
        self.page.wait_for_function(test, arg=fraction_of(place), polling=50)

    def title(self):
        """Wait until the game needs this player, and say what for."""
        heading = self.status.locator("h2")
        pattern = re.compile(r"^Your turn[,:]|^Show |wins?!?$")
        while not pattern.search(title := heading.inner_text()):
            expect(heading).to_have_text(pattern)
        return title

    def act(self, goal, cards):
        """Make one move toward a room, naming `cards` if there is a chance to."""
        title, log = self.title(), self.log.inner_text()
        if title.startswith("Show "):
            self.use(self.page.locator(".clue-showable button").first)
        elif title.startswith("Your turn,"):
            self.press("Roll")
        elif "move up to" in title:
            field = self.page.get_by_label("Destination", exact=True)
            expect(field).to_contain_text("Stay")
            ways = field.locator("option").all_inner_texts()
            wanted = (goal, f"Toward {goal}", "Stay")
            self.go(next(way for start in wanted for way in ways if way.startswith(start)))
        elif "suggest" in title:
            self.pick(*cards[:2])
            self.press("Suggest")
        elif "accuse?" in title:
            self.accuse(*cards)
        else:
            return False
        self.page.wait_for_function(
            """([title, log]) => document.querySelector(".clue-status h2").innerText !== title
              || document.querySelector(".clue-record").innerText !== log""",
            arg=[title, log],
        )
        return True

    def play_to_the_end(self, envelope, after_each=lambda: None):
        """Question the table twice, then walk to the centre and name the envelope."""
        self.choose("Bots", "Instant")
        for _ in range(200):
            self.title()
            self.page.wait_for_timeout(60)
            after_each()
            goal = "Centre" if self.log.inner_text().count("You suggested") >= 2 else "Ballroom"
            if not self.act(goal, ("Peacock", "Knife") if goal != "Centre" else envelope):
                return
        raise AssertionError("The game did not end.")
