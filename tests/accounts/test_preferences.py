from concurrent.futures import ThreadPoolExecutor

from tests.support.visitor import Visitor


def change(visitor, **values):
    return visitor.send("PATCH", "/api/preferences", json=values)


def test_changes_made_at_once_are_all_kept(two_servers):
    ada = Visitor(two_servers[0])
    change(ada, theme="dark")
    values = {f"name{n}": n for n in range(12)}

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda name: change(ada, **{name: values[name]}), values))

    assert ada.get("/api/preferences").json() == {"theme": "dark", **values}


def test_a_change_past_the_limit_is_refused_and_loses_nothing(server):
    ada = Visitor(server)
    full = {f"name{n}": n for n in range(64)}
    assert change(ada, **full).json() == full

    refusal = change(ada, name0=1, another=True)

    assert refusal.status_code == 400
    assert "64" in refusal.json()["message"]
    assert ada.get("/api/preferences").json() == full
