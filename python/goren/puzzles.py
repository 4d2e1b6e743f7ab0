"""Puzzles, as docs/puzzles.md describes them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

from goren._native import Board
from goren.reports import Attempt, PuzzleCheck
from goren.search import LimitKeywords, _search, _unlimited_if_none

if TYPE_CHECKING:
    from typing_extensions import Unpack


def check_puzzle(board: Board, *, kind: str | None = None, **keywords: Unpack[LimitKeywords]) -> PuzzleCheck:
    """Is the puzzle sound, how long is it, and is its solution the only one?

    kind: The task: "vcf", "three-move", "vct", "stones", a limit such as "stones-4", or one that
        asks for points, such as "double-kill" or "find-foul".
        By default it is `board.info["task"]`, or else the first that the position meets.

    It takes `time`, `nodes`, `threads` and `memory` as `solve` does.
    """
    with _search(_unlimited_if_none(keywords), known=LimitKeywords) as search:
        return PuzzleCheck(*search.check_puzzle(board, kind))


def attempt(
    board: Board,
    moves: str | Iterable[str | SupportsIndex],
    *,
    kind: str | None = None,
    **keywords: Unpack[LimitKeywords],
) -> Attempt:
    """Do these moves meet the puzzle's task? The result is true if that is proved.

    `moves` is a line of play, with the defender's replies, and may stop early. Each of the attacker's
    moves must keep a win that the task allows against every defence, and not only the one played.
    For a task that asks for points they are all of those. A move that cannot be played raises IllegalMove.

    It takes the keywords of `check_puzzle`.
    """
    with _search(_unlimited_if_none(keywords), known=LimitKeywords) as search:
        return Attempt(*search.attempt(board, moves, kind))
