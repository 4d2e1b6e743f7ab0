"""The searches. Each releases the GIL, and stops on Ctrl-C."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from goren import _native
from goren._native import Board
from goren._played import Games, census
from goren._saving import StrPath
from goren.book import Book
from goren.keys import Limits, Question
from goren.proof import Proof
from goren.reports import Answer, Defence, MoveTable, Review

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Keywords(Question, total=False):
    """
    book: Read and add to this book.
    threads: The number of threads; every core by default.
    memory: The megabytes for the tables; 256 by default.
    """

    book: Book | StrPath | None
    threads: int | None
    memory: int


class LimitKeywords(Limits, total=False):
    """Those of them that puzzles take."""

    threads: int | None
    memory: int


class BookKeywords(LimitKeywords, total=False):
    """Those that audits and the engine take."""

    book: Book | StrPath | None


def solve(board: Board, *, proof: bool = False, prove_draws: bool = False, **keywords: Unpack[Keywords]) -> Answer:
    """Who wins from here, and how? The keywords are the options of `goren solve`.

    The mode "vcf" attacks by fours, "vct" by threats, and the default, "full", by any move; only that
    finds losses. The time is 10 seconds by default, and None is no limit.

    proof: Hand over `answer.proof` for a win or loss.
    prove_draws: Hand it over for a draw.
    """
    with _search(_unlimited_if_none(keywords), proof=proof, prove_draws=prove_draws) as search:
        return _answer(search.solve(board))


def solve_many(
    boards: Iterable[Board], *, proof: bool = False, prove_draws: bool = False, **keywords: Unpack[Keywords]
) -> Iterator[Answer]:
    """As `solve` for each board: in order, lazily, and a board to a core. The limits hold for each.

    A board is copied when it is taken, so a generator may go on changing one.
    """
    with _search(_unlimited_if_none(keywords), proof=proof, prove_draws=prove_draws) as search:
        batch = _native.Batch(search)
        try:
            for board in boards:
                batch.put(board)
                while solved := batch.get(has_all_boards=False):
                    yield _answer(solved)
            while solved := batch.get(has_all_boards=True):
                yield _answer(solved)
        finally:
            batch.cancel()


def moves(
    board: Board,
    *,
    only: Iterable[str] | None = None,
    wins: int | None = None,
    games: Games | None = None,
    **keywords: Unpack[Keywords],
) -> MoveTable:
    """What is each move worth? It tries `only` those given, and stops at so many `wins`.

    The defaults are those of `solve`, and the limits hold for all the moves together.

    games: Files, folders or boards. Each entry then says how often it was `played` there, and what it `scored`.
    """
    points = only.replace(",", " ").split() if isinstance(only, str) else only
    with _search(_unlimited_if_none(keywords)) as search:
        played = None if games is None else census(board, games)
        return MoveTable(*search.moves(board, None if points is None else list(points), wins, played))


def defend(board: Board, **keywords: Unpack[Keywords]) -> Defence:
    """Which moves hold against the opponent's threat?

    The mode is "vct" by default, and the limits hold for all the moves together.
    """
    with _search(_unlimited_if_none(keywords)) as search:
        return Defence(*search.defend(board))


def review(board: Board, **keywords: Unpack[Keywords]) -> Review:
    """Where was the game won and lost? Each position gets 0.2 s, unless a limit is given.

    With `nodes` alone the review is the same on every run.
    """
    with _search(keywords) as search:
        told, annotated = search.review(board)
    report = Review(*told)
    report.annotated = annotated
    return report


# `help` cannot see into `**keywords`, so each docstring ends with a list of them.
for _function in (solve, solve_many, moves, defend, review):
    _parts = [inspect.getdoc(part) or "" for part in (_function, Question, Keywords)]
    _function.__doc__ = "\n\n".join(_parts)


def _answer(solved: tuple[tuple[str, str], _native.Proof | None]) -> Answer:
    told, proof = solved
    answer = Answer(*told)
    if proof:
        answer.proof = Proof(proof)
    return answer


def _unlimited_if_none(keywords: Mapping[str, Any]) -> Mapping[str, Any]:
    """`time=None` is no limit, whereas a time that is left out has its default."""
    if "time" in keywords and keywords["time"] is None:
        return {**keywords, "time": 0}
    return keywords


@contextmanager
def _search(
    keywords: Mapping[str, Any], *, known: type = Keywords, proof: bool = False, prove_draws: bool = False
) -> Iterator[_native.Search]:
    names = sorted(known.__annotations__)
    for name in keywords:
        if name not in names:
            raise TypeError(f"{name!r} is no keyword of this search; use one of {', '.join(names)}")
    question = {name: value for name, value in keywords.items() if name in Question.__annotations__}
    book = keywords.get("book")
    opened = book if book is None or isinstance(book, Book) else Book(book)
    try:
        yield _native.Search(
            question,
            proof=bool(proof),
            prove_draws=bool(prove_draws),
            book=opened._native if opened else None,
            threads=keywords.get("threads"),
            memory=keywords.get("memory"),
        )
        if opened:
            opened._warn_of_failure()
    finally:
        if opened and opened is not book:
            opened.close()
