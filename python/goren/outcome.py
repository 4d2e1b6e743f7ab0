"""How a game ended."""

from dataclasses import dataclass
from typing import Literal

from goren.keys import Color


@dataclass(frozen=True)
class Outcome:
    """How a game ended, and on which move. `row` holds the winning stones."""

    result: Literal["black", "white", "draw"]
    winner: Color | None
    reason: str
    at: int
    row: list[str]
