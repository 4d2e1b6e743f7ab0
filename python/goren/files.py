"""Games in every format of docs/formats.md."""

import itertools
import os
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from goren import _native
from goren._native import Board
from goren._saving import StrPath, extension, packed
from goren.errors import FormatError, GorenWarning

_KEYWORDS = dict.fromkeys(["rule", "size", "to_move", "format", "encoding", "lines"]) | dict.fromkeys(
    ["rows_down", "skip_i", "swap_signs"], False
)


def read(
    path: StrPath, *, reaching: Board | None = None, errors: Literal["raise", "warn"] = "raise", **keywords: Any
) -> Iterator[Board]:
    """The games of a file or folder, one after another, each as the board at the end of its main line.

    The content tells the format. A bad game raises FormatError, or with errors="warn" is passed over.
    In a folder, files that are no games are passed over. With `reaching`, so are the games that never
    have the position of that board, in any order of moves or mirrored.

    These keywords beat the file, as the program's flags do: rule, size, to_move, format, encoding,
    lines, rows_down, skip_i and swap_signs.
    """
    if errors not in ("raise", "warn"):
        raise ValueError('errors is "raise" or "warn"')
    games = _in_path(Path(path), _with_defaults(keywords), errors)
    if reaching is not None:
        finder = _native.Finder(reaching)
        games = (game for game in games if finder.is_in(game.board))
    return map(_with_origin, games)


def loads(text: str | bytes, **keywords: Any) -> list[Board]:
    """The games in a text, a link or a file's bytes. It takes the keywords of `read`."""
    if isinstance(text, str):
        text, keywords = text.encode(), keywords | {"encoding": "utf-8"}
    return list(map(_with_origin, _games(None, text, _with_defaults(keywords), "raise", may_be_stray=False)))


def write(
    path: StrPath,
    games: Board | Iterable[Board],
    *,
    format: str | None = None,
    encoding: str | None = None,
    force: bool = False,
) -> None:
    """Writes games as sgf, psq, lib, db, jsonl, moves, diagram, offsets or svg, by default as the extension says.

    What the format cannot hold is named in a warning; SGF holds everything. `encoding` is for the
    comments of a .lib. With no games, nothing is written.

    A file of that name is replaced only if nothing that it holds is lost, and else FileExistsError is
    raised. `force` replaces it anyway, unless the games were read from it and some text could not be decoded.
    """
    written = _written(games, format or extension(path), encoding)
    if written.games:
        _native.save_games(path, packed(path, written.data), force, written.damaged)
    else:
        warnings.warn(f"{os.fspath(path)} was not written, since there are no games", GorenWarning, stacklevel=2)


def dumps(games: Board | Iterable[Board], format: str = "sgf") -> str:
    """As `write`, but returns the text."""
    if format.lower() in ("lib", "db"):
        raise ValueError(f"a .{format.lower()} is not text; use goren.write")
    return _written(games, format, None).data.decode()


def _written(games: Board | Iterable[Board], format: str, encoding: str | None) -> _native.Written:
    written = _native.write([games] if isinstance(games, Board) else games, format, encoding)
    for loss in written.warnings:
        warnings.warn(loss, GorenWarning, stacklevel=3)
    return written


def _with_defaults(keywords: dict[str, Any]) -> dict[str, Any]:
    if unknown := keywords.keys() - _KEYWORDS.keys():
        raise TypeError(f"unexpected keyword {min(unknown)!r}; use {', '.join(_KEYWORDS)}")
    return _KEYWORDS | keywords


def _is_hidden(file: Path, top: Path) -> bool:
    # To open a book as a game would release the locks of a search that is using it.
    is_book = file.name.endswith((".book", "-wal", "-shm"))
    return is_book or any(part == ".git" or part.startswith(".goren-") for part in file.relative_to(top).parts)


class _Game(NamedTuple):
    """A game as it is read. Its `info` takes longer than its moves, and is made only for one that is handed on."""

    board: Board
    file: Path | None
    number: int


def _with_origin(game: _Game) -> Board:
    source = {"source": os.fspath(game.file)} if game.file else {}
    game.board.info.update(source, index=game.number)
    return game.board


def _in_path(top: Path, keywords: dict[str, Any], errors: str) -> Iterator[_Game]:
    top.stat()
    files: Iterable[Path] = [top]
    if top.is_dir():
        files = (found for found in sorted(top.rglob("*")) if found.is_file() and not _is_hidden(found, top))
    return (game for file in files for game in _games(file, b"", keywords, errors, may_be_stray=file != top))


def _games(
    file: Path | None, data: bytes, keywords: dict[str, Any], errors: str, *, may_be_stray: bool
) -> Iterator[_Game]:
    name, reader = os.fspath(file or "the text"), None
    for index in itertools.count():
        try:
            reader = reader or _native.Reader(file, data, keywords, may_be_stray)
            found = reader.next()
        except FormatError as error:
            message = f"{name}, game {index + 1}: {error}" if reader else f"{name}: {error}"
            if errors == "raise":
                raise FormatError(message) from None
            warnings.warn(message, GorenWarning, stacklevel=3)
            if reader:
                continue
            return
        if not found:
            return
        board, doubts = found
        for doubt in doubts:
            warnings.warn(f"{name}, game {index + 1}: {doubt}", GorenWarning, stacklevel=3)
        yield _Game(board, file, index)
