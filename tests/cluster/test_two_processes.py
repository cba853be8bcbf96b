from tests.support.rooms import Party
from tests.support.visitor import Visitor


def test_a_game_is_followed_from_another_process_from_its_deal_to_its_successor(two_servers):
    first, second = two_servers
    player = Visitor(first)
    game = player.new_game(difficulty="beginner")

    with player.join(game) as playing, Visitor(second).join(game) as watching:
        playing.until("watchers", watchers=1)
        playing.move("reveal", 4, 4)
        playing.move("pause")
        playing.move("resume")
        won = playing.clear(first.layout(game["id"]))

        assert watching.until("diff", status="won")["result"]["time_ms"] == won["elapsed_ms"]
        assert watching.board == playing.board
        successor = playing.move("new")
        assert watching.until("next_game")["game"] == successor["game"]


def test_first_clicks_on_two_processes_deal_one_layout(two_servers):
    first, second = two_servers
    player = Visitor(first)
    for _ in range(10):
        game = player.new_game(difficulty="expert")
        with player.join(game) as here, player.join(game, server=second) as there:
            sent = here.send("reveal", 8, 8), there.send("reveal", 8, 8)

            answers = here.answer_to(sent[0]), there.answer_to(sent[1])

            assert sorted(answer["type"] for answer in answers) == ["ack", "diff"]
            assert here.board == there.board


def test_a_move_resent_to_another_process_is_not_applied_again(two_servers):
    first, second = two_servers
    player = Visitor(first)
    game = player.new_game()

    with player.join(game) as here, player.join(game, server=second) as there:
        here.move("flag", 0, 0, id="once")
        here.move("unflag", 0, 0)
        there.send("flag", 0, 0, id="once")

        assert there.until("ack") == {"type": "ack", "id": "once", "seq": 2}


def test_a_latecomers_move_may_arrive_before_the_news_of_their_seat(two_servers):
    first, second = two_servers
    party, latecomer = Party(Visitor(first)), Visitor(second).sign_up()
    [game] = party.start()
    with party.host.join(game) as here:
        first.sql(
            "INSERT INTO games_seat (game_id, number, player_id) SELECT game.id, 1, player.id"
            " FROM games_game game, players_player player WHERE code = ? AND username = ?",
            game["id"],
            latecomer.name,
        )

        with latecomer.join(game) as there:
            there.move("flag", 0, 0)

        assert here.until("diff")["by"] == latecomer.name
