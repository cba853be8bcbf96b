"""Racing a ghost in a browser, in the words of someone doing it."""

from playwright.sync_api import expect

from tests.browser.pages import BoardPage


class GhostPage(BoardPage):
    def invited(self, source_id):
        self.page.goto(f"/games/{source_id}/ghost/")
        return self

    def start(self):
        self.page.get_by_role("button", name="Start", exact=True).click()
        return self.at_go()

    def at_go(self):
        """Wait out the countdown."""
        expect(self.page.locator(".countdown")).to_be_visible()
        self.expect_status("playing")
        return self

    @property
    def game_id(self):
        return self.page.url.split("/")[-2]

    def expect_outcome(self, title, sentence):
        expect(self.part("result-title")).to_have_text(title)
        expect(self.part("ghost-verdict")).to_contain_text(sentence)


def beat_the_ghost(page, source_id, layout):
    """Race a win from its link, and clear the board first. The ghost has to be slow enough."""
    race = GhostPage(page).invited(source_id).start()
    race.clear(layout)
    race.expect_outcome("You won!", "You beat the ghost by")
    return race
