"""The practice page, in the words of someone using it."""

from playwright.sync_api import expect

from tests.browser.pages import BoardPage

SAVED = "JSON.parse(localStorage['practice-game'])"


class PracticePage(BoardPage):
    def visit(self, path="/practice/"):
        self.page.goto(path)
        return self.shown()

    def shown(self):
        expect(self.page).to_have_title("Practice · Minesweeper Live")
        expect(self.page.locator("#game[data-status]")).to_be_visible()
        return self

    @property
    def layout(self):
        under = self.page.evaluate(f"{SAVED}.under")
        return ["".join("*" if mark == "*" else "." for mark in line) for line in under]

    @property
    def bests(self):
        return self.page.locator("#bests li")

    def choose(self, difficulty=None, *, no_guess=False, **sizes):
        self.button("Settings").click()
        if difficulty:
            self.pick_board(difficulty)
        for name, value in sizes.items():
            self.page.fill(f"[name={name}]", str(value))
        self.page.set_checked("[name=no_guess]", no_guess)
        self.button("Start game").click()

    def start(self, *arguments, **options):
        self.choose(*arguments, **options)
        expect(self.part("settings")).to_be_hidden()

    def begin(self):
        self.cell(*(self.marked("start") or [(2, 2)])[0]).click()

    def win(self):
        if "#" * len(self.lines[0]) * len(self.lines) == "".join(self.lines):
            self.begin()
        self.clear(self.layout)
        self.expect_status("won")


def wait_until_kept(page):
    """Until this browser could open practice with no connection."""
    while not page.evaluate("Mines.offline.practiceAddress()"):
        page.wait_for_timeout(100)
