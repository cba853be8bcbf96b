"""A duel as two programs play it."""

from tests.support.programs import wait_until
from tests.support.rooms import at_go
from tests.support.visitor import cells_marked


def seek(visitor):
    return visitor.post("/api/duels/queue").raise_for_status().json()["room"]


class Duel:
    def __init__(self, one, other):
        self.rivals = one, other
        assert seek(one) is None
        self.link = seek(other)
        assert seek(one) == self.link
        self.api = f"/api/rooms/{self.link['id']}"

    def ready(self, visitor):
        return visitor.send("PATCH", f"{self.api}/me", json={"is_ready": True})

    def start(self):
        assert [self.ready(visitor).json() for visitor in self.rivals][-1]["round"]

    def clear(self, visitor):
        game = visitor.get(self.api).json()["game"]
        with visitor.join(game) as socket:
            at_go(socket).clear(visitor.server.layout(game["id"]))

    def lose(self, visitor, *, after_cells=0):
        game = visitor.get(self.api).json()["game"]
        layout = visitor.server.layout(game["id"])
        with visitor.join(game) as socket:
            hidden = cells_marked(at_go(socket).board, "#")
            safe = [cell for cell in cells_marked(layout, ".") if cell in hidden]
            for cell in *safe[:after_cells], cells_marked(layout, "*")[0]:
                socket.move("reveal", *cell)

    def over(self, viewer=None):
        """The round, once it has closed."""

        def round_():
            return (viewer or self.rivals[0]).get(self.api).json()["round"]

        wait_until(lambda: round_()["is_over"], what="the duel to end")
        return round_()

    def ratings(self):
        entries = self.rivals[0].get("/api/duels/ratings").json()["entries"]
        rows = {row["player"]: row for row in entries}
        return [rows.get(visitor.name) for visitor in self.rivals]
