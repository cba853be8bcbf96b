"""What a game's socket takes."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, FiniteFloat, TypeAdapter

from games.runtime.messages import MoveId, Strict


class Click(Strict):
    type: Literal["reveal", "flag", "unflag", "chord"]
    id: MoveId
    row: int
    col: int
    seen: Annotated[int, Field(ge=0, lt=2**31)] | None = None


class Command(Strict):
    type: Literal["pause", "resume", "hint", "new"]
    id: MoveId


class Query(Strict):
    type: Literal["sync", "ping", "lookahead", "cursors"]


class Pointing(Strict):
    """Where the player's cursor is, in cells from the board's corner. Null takes it away."""

    type: Literal["cursor"]
    row: FiniteFloat | None
    col: FiniteFloat | None


GameMessage: TypeAlias = Click | Command | Query | Pointing
GAME_MESSAGES: TypeAdapter[GameMessage] = TypeAdapter(
    Annotated[GameMessage, Field(discriminator="type")]
)
