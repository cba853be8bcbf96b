import re

from playwright.sync_api import expect

from tests.browser.pages import BoardPage, follow, sign_up
from tests.support.server import Server
from tests.support.visitor import PASSWORD, Visitor, cells_marked


def test_a_friend_watches_a_win_that_then_stands_on_the_leaderboard_and_in_the_admin(
    new_page, tmp_path
):
    with Server(tmp_path) as server:
        ada, bob, admin = (new_page(base_url=server.url) for _ in range(3))
        sign_up(ada, "ada")
        sign_up(bob, "bob")
        follow(ada, "Friends")
        ada.get_by_label("Player's name").fill("BOB")
        ada.get_by_role("button", name="Send request").click()
        expect(ada.get_by_text("Your request to bob is sent.")).to_be_visible()
        bob.goto("/friends/")
        bob.get_by_role("button", name="Accept ada").click()

        playing = BoardPage(ada).visit("/")
        playing.button("Settings").click()
        with ada.expect_response(lambda response: response.request.method == "PUT"):
            ada.get_by_label("Who may watch").select_option("friends")
        playing.button("Close").click()
        playing.reveal(4, 4)
        watching = BoardPage(bob)
        bob.get_by_role("link", name="Watch ada").click()
        watching.connected()
        expect(playing.part("watchers")).to_have_text("1 watching")
        for cell in cells_marked(server.layout(playing.game_id), "."):
            if playing.cell(*cell).get_attribute("data-cell") == "#":
                playing.reveal(*cell)
                watching.expect_lines(*playing.lines)
        watching.expect_status("won")
        expect(playing.part("rank")).to_contain_text("Rank 1")
        line = re.compile(rf"1\s+ada\s+{playing.part('time').text_content().split()[0]}\ss")

        bob.goto(
            playing.page.get_by_role("link", name="no-guess leaderboard").get_attribute("href")
        )
        expect(bob.get_by_role("row").last).to_have_text(line, use_inner_text=True)
        flags = "--noinput", "--username=root", "--email="
        server.manage("createsuperuser", *flags, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        admin.goto("/admin/")
        admin.get_by_label("Username").fill("root")
        admin.get_by_label("Password").fill(PASSWORD)
        admin.get_by_role("button", name="Log in").click()
        admin.get_by_role("link", name="Leaderboards").click()
        admin.get_by_role("link", name="No guessing").click()
        expect(admin.get_by_role("row").last).to_have_text(line, use_inner_text=True)
        for page in ada, bob:
            page.close()


def test_a_friend_is_invited_from_the_list_and_told_in_mid_game(new_page, play, server):
    ada, bob = Visitor(server).sign_up(), Visitor(server).sign_up()
    ada.befriend(bob)
    inviting, invited = new_page(ada), play(visitor=bob).page
    inviting.goto("/friends/")

    inviting.get_by_role("button", name=f"Invite {bob.name} to play").click()

    expect(invited.get_by_text(f"{ada.name} invites you to a co-op game.")).to_be_visible()
    follow(invited, "Join")
    invited.get_by_role("button", name="Join").click()
    expect(inviting.locator("[data-part=roster]")).to_contain_text(bob.name)
