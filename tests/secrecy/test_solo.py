from tests.secrecy.recording import Recording, twin_of
from tests.support.visitor import Visitor, cells_marked

# Far from the first click, and alike in everything but what lies under them.
PROBES = [(15, col) for col in range(30)]


def play_scene(player, spectator, layout=None, *, to_the_end=False):
    """Returns what each received, the layout, and the board as it was shown."""
    server = player.server
    recordings = Recording(player), Recording(spectator)
    game = player.new_game(difficulty="expert")
    if layout:
        server.plant(game["id"], layout)

    with player.join(game) as playing, spectator.join(game) as watching:
        playing.until("watchers", watchers=1)
        recordings[0].listen(playing)
        recordings[1].listen(watching)
        moves = [("flag", *cell) for cell in PROBES] + [("reveal", 0, 0), ("chord", 0, 0)]
        moves += [(kind, *cell) for kind in ("reveal", "chord", "unflag") for cell in PROBES]
        for number, move in enumerate([*moves, ("pause",), ("resume",), ("reveal", 99, 0)]):
            playing.move(*move, id=f"m{number}")
        watching.move("reveal", 8, 8, id="refused")
        layout, board = server.layout(game["id"]), playing.board
        if to_the_end:
            row, col = next(c for c in cells_marked(layout, "*") if c[0] < 15)
            playing.move("reveal", row, col, id="fatal")
        for visitor, socket in (player, playing), (spectator, watching):
            socket.send("sync")
            socket.until("snapshot")
            api = f"/api/games/{game['id']}"
            for path in "/", game["url"], f"{game['url']}replay/", api, f"{api}/replay":
                visitor.get(path)
    received = [recording.text(game["id"]) for recording in recordings]
    player.new_game(difficulty="expert", replaces=game["id"])  # Or the next scene would list it.
    return received, layout, board


def test_nothing_that_a_player_or_a_spectator_receives_depends_on_a_hidden_mine(server):
    player, spectator = Visitor(server), Visitor(server)
    player.new_game()  # Becoming a guest sets a cookie, once.

    dealt, layout, board = play_scene(player, spectator)
    planted, _, _ = play_scene(player, spectator, twin_of(layout, board))

    assert dealt[0] == planted[0]
    assert dealt[1] == planted[1]
    assert all('"type":"diff"' in text and "game_running" in text for text in dealt)


def test_the_recordings_do_differ_once_the_mines_are_shown(server):
    player, spectator = Visitor(server), Visitor(server)
    player.new_game()

    dealt, layout, board = play_scene(player, spectator, to_the_end=True)
    again, _, _ = play_scene(player, spectator, twin_of(layout, board), to_the_end=True)

    assert dealt[0] != again[0]
    assert dealt[1] != again[1]
