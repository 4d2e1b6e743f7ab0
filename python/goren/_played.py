"""What was played from a position."""

import os
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from goren import _native
from goren._native import Board
from goren._saving import StrPath
from goren.errors import FormatError, GorenWarning
from goren.files import _in_path, _with_defaults

Games = StrPath | Board | Iterable[StrPath | Board]


def census(board: Board, games: Games) -> _native.Census:
    counted = _native.Census(board)
    for source in [games] if isinstance(games, str | os.PathLike | Board) else games:
        for game in [source] if isinstance(source, Board) else _in_file(Path(source), board.size):
            counted.add(game)
    for remark in counted.remarks():
        warnings.warn(remark, GorenWarning, stacklevel=3)
    return counted


def _in_file(path: Path, size: int) -> Iterator[Board]:
    has_games = False
    for game in _in_path(path, _with_defaults({}) | {"assumed_size": size}, "raise"):
        has_games = True
        yield game.board
    if not has_games:
        raise FormatError(f"{path} holds no games")
