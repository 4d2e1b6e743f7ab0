"""What the engine thinks, and would play. Nothing here is a proof."""

from __future__ import annotations

import operator
import secrets
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from goren import _native
from goren._native import Board, Match
from goren.errors import GorenWarning
from goren.keys import Estimate
from goren.reports import EvenStart
from goren.search import BookKeywords, LimitKeywords, _search, _unlimited_if_none

if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt
    from typing_extensions import Unpack


class Policy(NamedTuple):
    """The network's opinion of some boards."""

    chances: npt.NDArray[np.float32]
    """For each board, each point's chance of being the best move, laid out as by `Board.to_array`."""
    scores: npt.NDArray[np.float32]
    """For each board, the expected score of the side to move, from 0 to 1."""


def estimate(board: Board, **keywords: Unpack[LimitKeywords]) -> Estimate:
    """The chances of the side to move, and the line that seems best. A game that is over raises ValueError.

    It takes `time`, `nodes`, `threads` and `memory` as `solve` does. It thinks for 0.2 s, unless a limit is given.
    """
    with _search(_unlimited_if_none(keywords), known=LimitKeywords) as search:
        return Estimate(_native.estimate(search, board))


def choose(board: Board | Match, level: int = 8, *, seed: int | None = None, **keywords: Unpack[BookKeywords]) -> str:
    """A move for the side to move, or in a match the next action. A game that is over raises ValueError.

    level: From 1, which a beginner can beat, to 8.
    seed: With the same one, and `threads=1`, a level below 8 chooses the same on every run.

    It takes the keywords of `estimate`, and a `book`.
    """
    if not isinstance(board, Board | Match):
        raise TypeError(f"{board!r} is no Board or Match")
    with _search(_unlimited_if_none(keywords), known=BookKeywords) as search:
        return _native.choose(search, board, level, _seed(seed))


def policy(boards: Iterable[Board]) -> Policy:
    """Each move's chance and each board's expected score, with no search. The boards are of one size.

    A board's chances add up to 1, and only legal points have any. A game that is over has none, and its true score.
    """
    # The program `goren` imports this package too, and NumPy is slow to import.
    import numpy as np

    batch = [boards] if isinstance(boards, Board) else [board.copy() for board in boards]
    sizes = sorted({board.size for board in batch}) or [15]
    if len(sizes) > 1:
        raise ValueError(f"the boards have the sizes {sizes}; give those of one size at a time")
    chances, scores = (np.frombuffer(data, np.float32) for data in _native.policy(batch))
    return Policy(chances.reshape(len(batch), sizes[0], sizes[0]), scores)


def balance(
    stones: int = 3,
    count: int = 1,
    *,
    rule: str = "freestyle",
    size: int = 15,
    seed: int | None = None,
    **keywords: Unpack[LimitKeywords],
) -> list[EvenStart]:
    """Starts of so many `stones` that seem even, no two of them mirror images, as from `goren balance`.

    With a `seed` they are the same on every run. If `count` cannot be found, it warns and gives fewer.
    It takes `time`, `nodes`, `threads` and `memory`, and the limits hold for each start.
    """
    with _search(_unlimited_if_none(keywords), known=LimitKeywords) as search:
        starts = [EvenStart(start) for start in _native.balance(search, rule, size, stones, count, _seed(seed))]
    if len(starts) < count:
        message = f"found {len(starts)} of {count} even starts; give another number of stones, or a larger size"
        warnings.warn(message, GorenWarning, stacklevel=2)
    return starts


def _seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else operator.index(seed) % 2**64
