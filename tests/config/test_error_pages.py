import pytest
from django.test import Client
from django.views.defaults import server_error


def test_the_500_page_needs_no_database_and_no_context(rf):
    response = server_error(rf.get("/"))
    assert response.status_code == 500
    assert "We stepped on a mine" in response.text


def test_the_404_page_offers_a_login_that_leads_back(client, db):
    response = client.get("/games/missing/?a=1&b=2")
    assert response.status_code == 404
    assert "Nothing under this square" in response.text
    assert "/accounts/login/?next=/games/missing/%3Fa%3D1%26b%3D2" in response.text


def test_a_form_without_its_token_is_explained(db):
    response = Client(enforce_csrf_checks=True).post("/accounts/logout/")
    assert response.status_code == 403
    assert "That form has expired" in response.text


@pytest.mark.parametrize(
    ("path", "headers"),
    [("/", {"host": "not-listed.example"}), ("/accounts/login/?" + "a=1&" * 2000, {})],
    ids=["unlisted host", "too many fields"],
)
def test_a_bad_request_gets_our_page(client, db, path, headers):
    response = client.get(path, headers=headers)
    assert response.status_code == 400
    assert "made no sense" in response.text
