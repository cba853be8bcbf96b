"""A lesson's or a puzzle's page, in the words of someone using it."""

from playwright.sync_api import expect

from games.lessons.catalogue import lessons
from tests.browser.pages import BoardPage
from tests.puzzles import checker
from tests.support.visitor import cells_marked


class ExercisePage(BoardPage):
    def visit(self, path):
        self.page.goto(path)
        return self.shown()

    def shown(self):
        expect(self.page.locator("#exercise [role=grid]")).to_be_visible()
        return self

    @property
    def feedback(self):
        return self.part("feedback")

    @property
    def certain(self):
        """By the independent checker, from what the page shows."""
        total = int(self.part("counter").text_content()) + len(cells_marked(self.lines, "F"))
        return checker.certain(self.lines, total)

    @property
    def safe(self):
        return sorted(self.certain[0])

    @property
    def mines(self):
        return self.certain[1]

    @property
    def unsafe(self):
        return sorted(set(cells_marked(self.lines, "#")) - set(self.safe))

    def press(self, target):
        """As a person who has read the page would, so that it is no double tap."""
        self.page.evaluate("Mines.endGesture()")
        is_touch = self.page.evaluate("navigator.maxTouchPoints")
        target.tap() if is_touch else target.click()

    def dig(self, cell):
        self.press(self.part("dig"))
        self.press(self.cell(*cell))

    def flag(self, cell):
        self.press(self.part("flag"))
        self.press(self.cell(*cell))

    def play_the_guided_game(self):
        positions = lessons()["first-game"]["positions"]
        for position in positions:
            expect(self.part("prompt")).to_have_text(position["prompt"])
            for cell in cells_marked(position["board"], "m"):
                self.flag(cell)
            is_chord = position["task"] == "chord"
            for cell in position["clues"] if is_chord else cells_marked(position["board"], "s"):
                self.dig(cell)
        expect(self.feedback).to_contain_text("You have won")

    def solve_the_lesson(self):
        """One whose tasks are all `solve`, by doing what Show me marks."""
        while True:
            self.press(self.button("Show me"))
            mines, safe = self.marked("hint-mine"), self.marked("hint-safe")
            for cell in mines:
                self.flag(cell)
            for cell in safe:
                if self.lines[cell[0]][cell[1]] == "#":
                    self.dig(cell)
            expect(self.feedback).to_contain_text("Right.")
            if self.part("onward").is_visible():
                return
            self.press(self.part("next"))
