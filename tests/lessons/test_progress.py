import pytest

from games.lessons.catalogue import lessons
from games.players.models import Player

pytestmark = pytest.mark.django_db


def test_a_lesson_is_finished_once_and_listed_in_the_lessons_order(client):
    assert client.get("/api/lessons").json() == {"finished": []}
    assert not Player.objects.exists()

    for slug in "1-2", "numbers", "1-2":
        progress = client.put(f"/api/lessons/{slug}").json()

    assert progress == client.get("/api/lessons").json() == {"finished": ["numbers", "1-2"]}
    assert client.get("/how-to-play/").context["boot"]["finished"] == ["numbers", "1-2"]


def test_an_unknown_lesson_is_refused_and_makes_no_guest(client):
    assert client.put("/api/lessons/1-9").status_code == 404
    assert not Player.objects.exists()


def test_the_guided_game_comes_first():
    assert [slug for slug, lesson in lessons().items() if lesson.get("one_board")] == ["first-game"]
    assert next(iter(lessons())) == "first-game"
